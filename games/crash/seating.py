"""Who is at a table, and how much of that a viewer is told."""

import heapq
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import Q

from games.accounts.models import Player
from games.crash import rules
from games.crash.models import CrashRound
from games.fair.amounts import chips_text, hundredths_text

FORMER_PLAYER = "A former player"
LARGEST = 20  # stakes listed of each round
_NAMES = ("wallet__player__username", "wallet__player__public_id")
_COLUMNS = ("id", "public_id", *_NAMES, "seed", "stake", "status", "cashed_at", "payout")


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
    return Roster().read(round_)


class Roster:
    """One round's seats. Within a stage it reads only the bets that are new or newly settled.

    Bets are numbered under the table's lock, so none can turn up behind one already read.
    """

    def __init__(self) -> None:
        self.stage = ""
        self.seats: dict[int, Seat] = {}
        self.seeds: dict[int, str | None] = {}
        self.settled: set[int] = set()

    def read(self, round_: CrashRound) -> list[Seat]:
        """In the order placed."""
        bets = round_.bets.order_by("id")
        if round_.stage == self.stage:
            settled = set(round_.bets.exclude(status="open").values_list("id", flat=True))
            newest = max(self.seeds, default=0)
            bets = bets.filter(Q(id__gt=newest) | Q(id__in=settled - self.settled))
        rows: Any = list(bets.values_list(*_COLUMNS))
        for pk, public_id, username, tag, seed, stake, status, cashed_at, payout in rows:
            name = Player.name_for(username, tag) if tag else FORMER_PLAYER
            self.seeds[pk] = seed
            self.seats[pk] = Seat(
                round_.number, pk, public_id, name, stake, status, cashed_at, payout, None
            )
            if status != "open":
                self.settled.add(pk)
            if status == "withdrawn":
                del self.seats[pk]
        self.stage, seated = round_.stage, list(self.seats.values())
        first, rest = seated[: rules.COUNTED_SEEDS], seated[rules.COUNTED_SEEDS :]
        return [seat._replace(seed=self.seeds[seat.pk]) for seat in first] + rest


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
