"""What the readers of other people's JSON share: a typed record becomes evidence, or a gap."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, Any

from msgspec import Meta, Struct

from games.fair.messages import Message
from games.fair.refusal import Refusal, quoted
from verifier.engine.evidence import Evidence, Medium, Origin, Remark
from verifier.engine.typed import typed

# The player chose what to keep, so a hole in the nonces says nothing about the house.
RECORDS = Medium()

Given = dict[str, object]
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
    if not (value.is_finite() and 0 <= value < 10**20):
        raise Refusal.of("not_a_number", "A number should be from 0 to 10^20.")
    return f"{value:.20f}"[:24].rstrip("0").rstrip(".")


def paid(stake: Decimal, payout: Decimal, multiplier: Decimal | None = None) -> Given:
    """On a loss, a record's multiplier may be the one that was played for."""
    as_text([stake, payout])  # refuses what is no amount
    return {"stake": stake, "payout": payout, "multiplier": multiplier if payout else None}


def expect(is_so: bool, field: str) -> None:
    if not is_so:
        raise Refusal.of(
            "unexpected", "`{name!s}` does not fit the rest of the record.", name=field
        )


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
    evidence = Evidence.of(operator, game, given)
    evidence.origin, evidence.currency = origin, currency
    evidence.remark = Remark("gap", why.code, why) if why else None
    return evidence
