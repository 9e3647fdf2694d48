"""What may be shown of rounds and bets. Nothing else reads a round's secret for a page."""

from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from games.crash import rules, seating
from games.crash.models import CrashBet, CrashRound
from games.fair.amounts import hundredths_text
from games.fair.records import CrashBetRecord, Proof
from games.rounds import reveal_mark
from games.rounds.records import wager_fields

Shown = dict[str, Any]  # JSON for a table's viewers, whose events carry only the keys that changed


def _optional(point: int | None) -> str | None:
    return None if point is None else hundredths_text(point)


def _promise(round_: CrashRound) -> Proof:
    if chain := round_.chain:
        return Proof(
            salt=chain.salt,
            salt_source=chain.salt_source,
            salt_signature=chain.salt_signature,
            terminating_hash=chain.terminating_hash,
            first_round=chain.first_round,
            last_round=chain.last_round,
        )
    return Proof(commitment=round_.commitment)


def _may_reveal(round_: CrashRound) -> bool:
    if round_.stage != CrashRound.Stage.CRASHED:
        return False
    reveal_mark.before_showing(round_.secret)
    return True


def crash_point(round_: CrashRound) -> str | None:
    return _optional(round_.point) if _may_reveal(round_) else None


def proof(round_: CrashRound) -> Proof | None:
    if not _may_reveal(round_):
        return None
    if round_.chain_id:
        return replace(_promise(round_), hash=round_.secret)
    return replace(_promise(round_), server_seed=round_.secret, client_seeds=round_.client_seeds)


def promised(round_: CrashRound) -> Shown:
    """What binds the house before the flight."""
    return dict(to_builtins(_promise(round_)))


def revealed(round_: CrashRound) -> Shown:
    return {"crash_point": crash_point(round_), "proof": to_builtins(proof(round_))}


def bet_record(bet: CrashBet) -> CrashBetRecord:
    void = bet.status == "void"
    return CrashBetRecord(
        table=bet.table,
        round=bet.round.number,
        target=hundredths_text(bet.target),
        seed=bet.seed,
        cashed_at=_optional(bet.cashed_at),
        crash_point=None if void else crash_point(bet.round),
        proof=None if void else proof(bet.round),
        **wager_fields(bet),
    )


def seed_counts(bet: CrashBet) -> bool | None:
    """Whether it is among its round's first seeds as things stand. None if it has none in play."""
    if bet.seed is None or bet.status in ("withdrawn", "void"):
        return None
    earlier = bet.round.bets.filter(id__lt=bet.pk).exclude(status="withdrawn")
    return not earlier[rules.COUNTED_SEEDS - 1 :].exists()


def public_bets(round_: CrashRound) -> list[Shown]:
    """In the order placed. A seed is shown only where it counts."""
    return [dict(seating.shown(seat)) for seat in seating.seats(round_)]
