"""A sitting as people type it, for a form, a command's flags and the API alike."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from games.fair import parsing
from games.fair.fields import Field, Values, read_all, whole
from games.fair.messages import Message, phrase
from games.fair.refusal import Refusal
from games.systems.rules import CUSTOM, SYSTEMS, BetTable, Sitting

MOST_ROUNDS = 10_000
MOST_AMOUNT = 10**15
MOST_MULTIPLIER = 10**9
MOST_RISE = 100_000  # percent
PLACES = 8
RESET = "reset"


def _number(text: str, places: int = PLACES) -> Fraction:
    return Fraction(parsing.decimal(text, places), 10**places)


def _amount(text: str) -> Fraction:
    amount = _number(text.removeprefix("+"))
    if not 0 < amount <= MOST_AMOUNT:
        raise Refusal.of(
            "sitting_amount", "Use an amount above 0, and at most {most:,}.", most=MOST_AMOUNT
        )
    return amount


def _chance(text: str) -> Fraction:
    percent = _number(text.removesuffix("%"))
    if not 0 < percent < 100:
        raise Refusal.of("sitting_chance", "The chance is a percentage above 0 and below 100.")
    return percent / 100


def _multiplier(text: str) -> Fraction:
    multiplier = _number(parsing.without_times(text))
    if not 1 < multiplier <= MOST_MULTIPLIER:
        raise Refusal.of(
            "sitting_multiplier",
            "The multiplier counts the stake too, so it is above 1, and at most {most:,}.",
            most=MOST_MULTIPLIER,
        )
    return multiplier


def _change(text: str) -> Fraction | None:
    """
    >>> _change("Reset"), _change("+100%"), _change("−12,5")
    (None, Fraction(100, 1), Fraction(-25, 2))
    """
    if text.lower() == RESET:
        return None
    refusal = Refusal.of(
        "sitting_change",
        "Write “reset”, or a percentage above −100 and up to {most:,} with at most 2 decimals: "
        "100 doubles the stake, and −50 halves it.",
        most=MOST_RISE,
    )
    size = text[1:] if text[0] in "+-−" else text
    try:
        percent = _number(size.removesuffix("%"), 2) * (-1 if text[0] in "-−" else 1)
    except Refusal:
        raise refusal from None
    if not -100 < percent <= MOST_RISE:
        raise refusal
    return percent


def _figure(name: str, label: str, parse: Any, example: str, help: str = "") -> Field:
    return Field(name, label, parse, help, example=example, required=True, numeric=True)


CHANGE_HELP = phrase("For a custom system: “reset”, or the change of the stake in percent.")

CHANCE = _figure("chance", phrase("Chance to win (%)"), _chance, "49.5")
MULTIPLIER = _figure("multiplier", phrase("Multiplier"), _multiplier, "2")
SYSTEM = Field(
    "system", phrase("System"), choices=tuple(SYSTEMS), example="martingale", required=True
)
STAKE = _figure("stake", phrase("Stake"), _amount, "1", phrase("The first stake: one unit."))
BANKROLL = _figure(
    "bankroll", phrase("Bankroll"), _amount, "1000", phrase("The balance at the start.")
)
GOAL = _figure("goal", phrase("Goal"), _amount, "100", phrase("The profit at which you stop."))
ROUNDS = whole("rounds", phrase("Rounds"), 1, MOST_ROUNDS, default="1000")
MAX_STAKE = Field("max_stake", phrase("Table limit"), _amount, numeric=True, advanced=True)
ON_WIN = Field("on_win", phrase("After a win"), _change, CHANGE_HELP, default=RESET)
ON_LOSS = Field("on_loss", phrase("After a loss"), _change, CHANGE_HELP, default=RESET)

BET_FIELDS = (CHANCE, MULTIPLIER)
SITTING_FIELDS = (SYSTEM, STAKE, BANKROLL, GOAL, ROUNDS, MAX_STAKE, ON_WIN, ON_LOSS)


def read_sitting(
    data: Mapping[str, Any], bet: BetTable | None = None
) -> tuple[Sitting | None, dict[str, str]]:
    """The sitting, or a message for each field at fault. A `bet` stands in for `BET_FIELDS`."""
    values, errors = read_all(SITTING_FIELDS if bet else BET_FIELDS + SITTING_FIELDS, data)
    errors |= _conflicts(values)
    if errors:
        return None, errors
    bet = bet or BetTable.win_or_lose(values.pop("chance"), values.pop("multiplier"))
    if values["system"] != CUSTOM:  # a form sends them whichever system is chosen
        values |= {"on_win": None, "on_loss": None}
    return Sitting(bet, **values), {}


def _conflicts(values: Values) -> dict[str, str]:
    too_low = {
        "bankroll": Message(
            "bankroll_under_stake", "The bankroll is under the stake, so no bet can be placed."
        ),
        "max_stake": Message(
            "limit_under_stake", "The table limit is under the stake, so no bet can be placed."
        ),
    }
    stake = values.get("stake", 0)
    return {name: why for name, why in too_low.items() if (values.get(name) or stake) < stake}
