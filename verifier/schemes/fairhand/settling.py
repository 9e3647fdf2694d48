"""The terms of a house bet, and the claims about how it ended. The house pays to the millionth."""

from collections.abc import Callable
from dataclasses import replace

from games.fair import parsing
from games.fair.amounts import chips_text, multiplier_text
from games.fair.fields import Field, Values
from games.fair.messages import Message, phrase
from games.fair.rules import DEFAULT_MAX_PROFIT
from verifier.engine import claims, pay
from verifier.engine.report import Report

CURRENCY, PLACES = phrase("chips"), 6

FIELDS = (
    replace(pay.STAKE, parse=parsing.stake, default="1.00"),
    replace(pay.PAYOUT, parse=parsing.chips),
    replace(pay.MULTIPLIER, parse=lambda text: parsing.decimal(parsing.without_times(text), 4)),
    pay.STATUS,
)
EDGE = Field("edge", phrase("Edge in percent"), parsing.edge, numeric=True, advanced=True)
MAX_PROFIT = Field(
    "max_profit",
    phrase("Max profit"),
    parsing.max_profit,
    default=chips_text(DEFAULT_MAX_PROFIT),
    numeric=True,
    advanced=True,
)
STILL_OPEN = Message("open", "This round was still open, so it has no result yet.")
VOID = Message(
    "void",
    "This bet was called off and refunded, as after a restore, so it has no result to check.",
)
PLAYED_PAST = Message(
    "void", "This bet was called off, yet play went on under the same secret. No restore does that."
)
_LEFT_OPEN = Message(
    "paid_while_open",
    "These moves leave the round open (is a last “cashout” missing?), but it was paid.",
)


def version_field(known: Callable[[int], object]) -> Field:
    """`known` refuses a version that this release lacks."""

    def read(text: str) -> int:
        known(version := parsing.whole_number(text, 1, 999))
        return version

    return Field("rules", phrase("Rules version"), read, default="1", numeric=True, advanced=True)


def check(report: Report, values: Values, status: str, multiplier: int, payout: int | None) -> None:
    """Hold the claims against how the rules say that the bet ended."""
    told, times, paid = values["status"], values["multiplier"], values["payout"]
    if told == "void" and status == "open":
        status, payout = "void", values["stake"]
        report.obstacle = VOID
    elif told == "open":
        report.obstacle = STILL_OPEN
    if told:
        report.compare("status", status, told, claims.about_status)
    if times is not None:
        report.compare("multiplier", multiplier, times, _about_multiplier)
    if paid is not None:
        report.compare("payout", payout, paid, _about_payout)


def _about_multiplier(due: int, claimed: int) -> str:
    return claims.about_multiplier(multiplier_text(due), multiplier_text(claimed))


def _about_payout(due: int | None, paid: int) -> str:
    return _LEFT_OPEN if due is None else claims.about_payout(chips_text(due), chips_text(paid))
