"""What the readers of other people's JSON share: a typed record becomes evidence, or a gap."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, Any

from msgspec import Meta, Struct

from games.fair.messages import Message
from games.fair.refusal import Refusal, quoted
from verifier.engine import dates
from verifier.engine.evidence import Evidence, Medium, Origin, Remark
from verifier.engine.typed_json import typed

# The player chose what to keep, so a hole in the nonces says nothing about the house.
RECORDS = Medium()
OPEN = Message("open", "This bet was still being played, so it is not checked.")
_TOO_LARGE = Decimal(10**20)
_TIME_KEYS = ("created_at", "createdAt", "betTime", "timestamp", "at", "date")

Given = dict[str, object]
Amount = object  # as written, for `paid` to read
Text = Annotated[str, Meta(min_length=1)]


class Record(Struct):
    """Only the fields that a subclass types are read, so it leaves out the personal ones."""

    def given(self) -> Given:
        """Under the verifier's names, with `bet_id` and `currency`. None stands for not told."""
        raise NotImplementedError


def as_text(value: object) -> str:
    """As a person would enter it: no exponent, and no more digits than a field takes."""
    if isinstance(value, list):
        return ",".join(map(as_text, value))
    if not isinstance(value, Decimal):
        return str(value)
    if not (text := amount_text(value)):
        raise Refusal.of("not_a_number", "A number should be from 0 to 10^20.")
    return text


def amount(written: Amount) -> Decimal | None:
    """None where it is no amount."""
    try:
        number = written if type(written) is Decimal else typed(written, Decimal, strict=False)
    except Refusal:
        return None
    return number if number.is_finite() and 0 <= number < _TOO_LARGE else None


def amount_text(written: Amount) -> str:
    """Empty where it is no amount."""
    if type(written) is int and 0 <= written < 10**20:
        return str(written)
    number = amount(written)
    return "" if number is None else f"{number:.20f}"[:24].rstrip("0").rstrip(".")


def amounts(**written: Amount) -> dict[str, str]:
    """What is no amount gets a text that its field refuses, and so costs only the claims that need it."""
    return {name: amount_text(each) or "no amount" for name, each in written.items()}


def paid(stake: Amount, payout: Amount, multiplier: Amount = None) -> Given:
    """On a loss, a record's multiplier may be the one that was played for."""
    if multiplier is None or not amount(payout):
        return Given(amounts(stake=stake, payout=payout))
    return Given(amounts(stake=stake, payout=payout, multiplier=multiplier))


def expect(is_so: bool, field: str) -> None:
    if not is_so:
        raise Refusal.of(
            "unexpected", "`{name!s}` does not fit the rest of the record.", name=field
        )


def _time_of(raw: object, depth: int = 2) -> int | None:
    """A capture notes the time itself, or leaves it in the casino's answer."""
    if not isinstance(raw, dict):
        return None
    own = (dates.read(raw[key]) for key in _TIME_KEYS if key in raw)
    inner = (_time_of(each, depth - 1) for each in raw.values() if depth)
    return next(filter(None, own), None) or next(filter(None, inner), None)


def evidence_of(
    operator: str, game: str, kinds: Mapping[str, type[Record]], line: int, raw: Any
) -> Evidence:
    """A record that is not as its type says is left unchecked, since the fault may be ours."""
    given, why = {}, None
    try:
        if game in kinds:
            told = typed(raw, kinds[game], strict=False).given()
            given = {name: as_text(value) for name, value in told.items() if value is not None}
        else:
            why = Message(
                "unknown_game", "The results of {game} cannot be read.", game=quoted(game)
            )
    except Refusal as refusal:
        why = Message(
            "damaged", "This bet is not laid out as we expect. {why}", why=refusal.message
        )
    origin, currency = Origin(RECORDS, line, given.pop("bet_id", "")), given.pop("currency", "")
    origin.at = _time_of(raw)
    evidence = Evidence.of(operator, game, given)
    evidence.origin, evidence.currency = origin, currency
    evidence.remark = Remark.of("gap", why) if why else None
    return evidence
