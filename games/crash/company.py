"""Who is at a table, and how much of that a viewer is told."""

import heapq
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from games.accounts.models import Player
from games.crash import rules
from games.crash.models import CrashRound
from games.fair.amounts import chips_text, hundredths_text

FORMER_PLAYER = "A former player"
LARGEST = 20  # stakes listed of each round


class Seat(NamedTuple):
    """What is public of a bet. Seats sort in the order placed."""

    round: int
    pk: int
    id: str
    player: str
    stake: int
    status: str
    cashed_at: int | None
    payout: int | None
    seed: str | None  # only where it counts


def seats(round_: CrashRound) -> list[Seat]:
    columns = ("id", "public_id", "stake", "status", "cashed_at", "payout", "seed")
    names = ("wallet__player__username", "wallet__player__public_id")
    rows: Any = round_.bets.exclude(status="withdrawn").order_by("id").values_list(*columns, *names)
    return [
        Seat(
            round_.number,
            pk,
            public_id,
            Player.name_for(username, tag) if tag else FORMER_PLAYER,
            stake,
            status,
            cashed_at,
            payout,
            seed if place < rules.COUNTED_SEEDS else None,
        )
        for place, (pk, public_id, stake, status, cashed_at, payout, seed, username, tag) in (
            enumerate(rows)
        )
    ]


@lru_cache(maxsize=256)  # a listed bet goes into every bettor's own event
def shown(seat: Seat) -> dict[str, Any]:
    return {
        "id": seat.id,
        "round": seat.round,
        "player": seat.player,
        "stake": chips_text(seat.stake),
        "status": seat.status,
        "cashed_at": None if seat.cashed_at is None else hundredths_text(seat.cashed_at),
        "payout": None if seat.payout is None else chips_text(seat.payout),
        "seed": seat.seed,
    }


def _by_round(everyone: Iterable[Seat]) -> list[tuple[int, list[Seat]]]:
    rounds: dict[int, list[Seat]] = {}
    for seat in everyone:
        rounds.setdefault(seat.round, []).append(seat)
    return sorted(rounds.items())


def listed(everyone: Iterable[Seat]) -> set[Seat]:
    """Each round's largest stakes, the earlier of equals first, and the bets whose seeds count."""
    chosen: set[Seat] = set()
    for _, bets in _by_round(everyone):
        chosen.update(heapq.nsmallest(LARGEST, bets, key=lambda seat: (-seat.stake, seat.pk)))
        chosen.update(seat for seat in bets if seat.seed)
    return chosen


def totals(everyone: Iterable[Seat]) -> list[dict[str, Any]]:
    return [
        {
            "round": number,
            "bets": len(bets),
            "staked": chips_text(sum(seat.stake for seat in bets)),
            "cashed_out": sum(seat.status == "won" for seat in bets),
            "paid": chips_text(sum(seat.payout or 0 for seat in bets)),
        }
        for number, bets in _by_round(everyone)
    ]
