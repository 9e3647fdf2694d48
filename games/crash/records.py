"""What may be shown of rounds and bets. Nothing else reads a round's secret for a page."""

from typing import Any

from games.accounts.models import Player
from games.crash import rules
from games.crash.models import CrashBet, CrashRound
from games.fair.amounts import chips_text, hundredths_text
from games.rounds.records import Record, wager_record

FORMER_PLAYER = "A former player"
_UNPROVED: Record = {"crash_point": None, "proof": None}


def _optional(point: int | None) -> str | None:
    return None if point is None else hundredths_text(point)


def promised(round_: CrashRound) -> Record:
    """What binds the house before the flight."""
    if chain := round_.chain:
        names = ("salt", "salt_source", "terminating_hash", "first_round", "last_round")
        return {name: getattr(chain, name) for name in names}
    return {"commitment": round_.commitment}


def revealed(round_: CrashRound) -> Record:
    if round_.stage != CrashRound.Stage.CRASHED:
        return dict(_UNPROVED)
    own: Record = {"server_seed": round_.secret, "client_seeds": round_.client_seeds}
    if round_.chain_id:
        own = {"hash": round_.secret}
    return {"crash_point": _optional(round_.point), "proof": own | promised(round_)}


def bet_record(bet: CrashBet) -> Record:
    return {
        "type": "crash_bet",
        "id": bet.public_id,
        "table": bet.table,
        "round": bet.round.number,
        "target": hundredths_text(bet.target),
        "seed": bet.seed,
        "cashed_at": _optional(bet.cashed_at),
        **wager_record(bet),
        **(_UNPROVED if bet.status == "void" else revealed(bet.round)),
    }


def public_bets(round_: CrashRound) -> list[Record]:
    """In the order placed. A seed is shown only where it counts."""
    columns = ("public_id", "stake", "status", "cashed_at", "payout", "seed")
    names = ("wallet__player__username", "wallet__player__public_id")
    rows: Any = round_.bets.exclude(status="withdrawn").order_by("id").values_list(*columns, *names)
    return [
        {
            "id": public_id,
            "round": round_.number,
            "player": Player.name_for(username, tag) if tag else FORMER_PLAYER,
            "stake": chips_text(stake),
            "status": status,
            "cashed_at": _optional(cashed_at),
            "payout": None if payout is None else chips_text(payout),
            "seed": seed if place < rules.COUNTED_SEEDS else None,
        }
        for place, (public_id, stake, status, cashed_at, payout, seed, username, tag) in enumerate(
            rows
        )
    ]
