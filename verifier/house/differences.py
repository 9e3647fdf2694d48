"""Where a witness log and the house's record tell one bet differently, in words."""

import re
from collections.abc import Iterator, Mapping

from games.fair.messages import Message, phrase
from games.fair.records import CrashBetRecord
from games.fair.refusal import printable
from verifier.audit.quoting_files import as_written
from verifier.house import witness_log as log
from verifier.house.receipts.signed import Wager, table_name

# What a log and a record may differ in. Any other field goes by its name.
_LABELS = {
    "game": phrase("game"),
    "table": phrase("table"),
    "round": phrase("round"),
    "stake": phrase("stake"),
    "target": phrase("target"),
    "side": phrase("side"),
    "pricing": phrase("pricing"),
    "rules": phrase("rules"),
    "edge": phrase("edge"),
    "max_profit": phrase("max profit"),
    "outcome": phrase("outcome"),
    "payout": phrase("payout"),
    "cashed_at": phrase("cashed at"),
    "crash_point": phrase("crash point"),
    "terminating_hash": phrase("terminating hash"),
    "first_round": phrase("first round"),
    "last_round": phrase("last round"),
}


def _label(name: str) -> str:
    if isinstance(name, Message):
        return name
    return _LABELS.get(name) or as_written(printable(name.replace("_", " ")))


def plain(value: object) -> str:
    """1.5 and 1.50 are the same amount."""
    text = str(value)
    return text.rstrip("0").rstrip(".") if re.fullmatch(r"\d+\.\d*", text) else text


def bet_name(wager: Wager | log.OfRound | log.OfCrashBet) -> str:
    if isinstance(wager, CrashBetRecord | log.OfCrashBet):
        return phrase("{table}, round {round}", table=table_name(wager.table), round=wager.round)
    return phrase("{game!s}, nonce {nonce}", game=printable(wager.game), nonce=wager.nonce)


def differences(
    code: str, wager: Wager, mine: Mapping[str, object], theirs: Mapping[str, object]
) -> Iterator[Message]:
    for name, value in mine.items():
        other = theirs.get(name)
        if value is not None and plain(value) != plain(other):
            yield Message(
                code,
                "{bet}: the {what} was {mine!s} in the log, but the house's record says {theirs!s}.",
                bet=bet_name(wager),
                what=_label(name),
                mine=printable(str(value)),
                theirs=phrase("nothing") if other in (None, "") else printable(str(other)),
            )
