"""A table as its viewers see it, and the events that keep them up to date."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import msgspec

from games.accounts.snapshot import snapshot
from games.crash import clock, records, seating, tables
from games.crash.models import CrashRound, Table
from games.crash.records import Shown
from games.crash.seating import Roster, Seat
from games.fair.amounts import hundredths_text
from games.rounds import reveal_mark

PAST = 12
HEARTBEAT_MS = 2_000
MOST_CAUGHT_UP = 5
CROWDED_LIST_MS = 1_000  # between changes to the list and totals, once not every bet is listed


def view(slug: str, number: int | None = None, player: str | None = None) -> Shown:
    """The public state at a round, by default the present one, with the named player's bets."""
    state, everyone = _read(slug, {}, number)
    own = {seat for seat in everyone if seat.player == player}
    bets = _in_order(seating.listed(everyone) | own)
    return {**state, "bets": bets, "totals": seating.totals(everyone)}


def _in_order(seats: Iterable[Seat]) -> list[Shown]:
    return [seating.shown(seat) for seat in sorted(seats, key=lambda seat: seat[:2])]


def _read(
    slug: str, rosters: dict[int, Roster], number: int | None = None
) -> tuple[Shown, set[Seat]]:
    """`rosters` holds what earlier readings found, by round."""
    rounds = CrashRound.objects.filter(table=slug)
    with snapshot():
        if number is None:
            number = Table.objects.get(slug=slug).number
        live = {
            r.number: r
            for r in rounds.filter(number__in=[number, number + 1]).select_related("chain")
        }
        crashed = rounds.filter(number__lte=number, stage=CrashRound.Stage.CRASHED).order_by(
            "-number"
        )
        past = list(crashed.values_list("number", "point")[:PAST])
        everyone: set[Seat] = set()
        for round_ in live.values():
            everyone.update(rosters.setdefault(round_.number, Roster()).read(round_))
    for earlier in rosters.keys() - live.keys():
        del rosters[earlier]
    if past:
        reveal_mark.before_showing(f"{slug} round {past[0][0]}")
    current, upcoming = live.get(number), live.get(number + 1)
    return {
        "round": current
        and {
            "number": number,
            "stage": current.stage,
            "flies_at": current.flies_at,
            "speed": current.speed,
            **records.promised(current),
            **records.revealed(current),
        },
        "next": upcoming and {"number": upcoming.number, **records.promised(upcoming)},
        "past": [{"number": n, "crash_point": hundredths_text(point or 0)} for n, point in past],
    }, everyone


def _event(now: int, data: Shown) -> bytes:
    return b"data: " + msgspec.json.encode({"now": now, **data}) + b"\n\n"


@dataclass
class Change:
    """Seats as they were and as they are: of the list, and by name of whoever's own have changed."""

    parts: Shown
    listed: tuple[set[Seat], set[Seat]]
    own: dict[str, tuple[set[Seat], set[Seat]]] = field(default_factory=dict)

    def for_viewer(self, player: str | None) -> Shown:
        """A player's own bets never come from the list, which may be behind or leave them out."""
        old, new = (
            {seat for seat in listed if seat.player != player} | own
            for listed, own in zip(
                self.listed, self.own.get(player or "", (set(), set())), strict=True
            )
        )
        change = dict(self.parts)
        if new:
            change["bets"] = _in_order(new)
        if gone := {seat.id for seat in old} - {seat.id for seat in new}:
            change["gone"] = sorted(gone)
        return change


class Feed:
    """One process's reading of one table. An event carries only what changed."""

    def __init__(self, slug: str) -> None:
        self.slug = slug
        self.version = -1
        self.state: Shown = {}
        self.rosters: dict[int, Roster] = {}
        self.everyone: set[Seat] = set()
        self.by_player: dict[str, set[Seat]] = {}
        self.listed: set[Seat] = set()
        self.list_behind = False
        self.changes: list[Change] = []
        self.now = self.last_sent = self.last_listed = 0

    def poll(self) -> bytes:
        """Advance the table, and return the events for viewers who have had all earlier ones.

        Those who follow one of `concerned()` get `events_for` that player instead.
        """
        if set_back := clock.now() < self.now:
            tables.note_seen(self.slug, version=self.version, at=self.now)
            self.last_listed = 0
        table = tables.advance(self.slug, watched=True)
        readings = list(self._readings()) if table.version != self.version else []
        self.now, self.version = clock.now(), table.version
        self.changes = [self._change_to(*reading) for reading in readings]
        if set_back:
            self.changes.insert(0, Change({"clock_set_back": True}, (set(), set())))
        if self.list_behind and self.now - self.last_listed >= CROWDED_LIST_MS:
            self.changes.append(self._list_again({}))
        events = self.events_for(None)
        if not events and self.now - self.last_sent < HEARTBEAT_MS:
            return b""
        self.last_sent = self.now
        return events or _event(self.now, {})

    def concerned(self) -> set[str]:
        """The players whose bets the last poll has news of."""
        names = {name for change in self.changes for name in change.own}
        return names | {
            seat.player for change in self.changes for side in change.listed for seat in side
        }

    def events_for(self, player: str | None) -> bytes:
        told = (change.for_viewer(player) for change in self.changes)
        events = b"".join(_event(self.now, change) for change in told if change)
        # What everyone else is sent now serves as their heartbeat.
        beat = player is not None and self.last_sent == self.now
        return events or (_event(self.now, {}) if beat else b"")

    def whole(self, player: str | None = None) -> bytes:
        """The state at the last poll, for a viewer who has just joined."""
        others = {seat for seat in self.listed if seat.player != player}
        bets = _in_order(others | self.by_player.get(player or "", set()))
        return _event(self.now, {"whole": True, **self.state, "bets": bets})

    def _readings(self) -> Iterator[tuple[Shown, set[Seat]]]:
        present, everyone = _read(self.slug, self.rosters)
        if (before := self.state.get("round")) and present["round"]:
            # Another process may have run past a crash between two polls here.
            number = present["round"]["number"]
            unseen = before["number"] + (before["stage"] == CrashRound.Stage.CRASHED)
            yield from (
                _read(self.slug, {}, n) for n in range(max(unseen, number - MOST_CAUGHT_UP), number)
            )
        yield present, everyone

    def _change_to(self, state: Shown, everyone: set[Seat]) -> Change:
        parts = {key: value for key, value in state.items() if value != self.state.get(key)}
        self.state |= state
        before, self.everyone = self.everyone, everyone
        own: dict[str, tuple[set[Seat], set[Seat]]] = {}
        for side, seats in enumerate((before - everyone, everyone - before)):
            for seat in seats:
                own.setdefault(seat.player, (set(), set()))[side].add(seat)
        for name, (old, new) in own.items():
            if held := self.by_player.pop(name, set()) - old | new:
                self.by_player[name] = held
        self.list_behind |= bool(own)
        at_once = parts or len(everyone) <= seating.LARGEST
        change = self._list_again(parts) if at_once else Change({}, (set(), set()))
        change.own = own
        return change

    def _list_again(self, parts: Shown) -> Change:
        before, self.listed = self.listed, seating.listed(self.everyone)
        self.list_behind, self.last_listed = False, self.now
        if (totals := seating.totals(self.everyone)) != self.state.get("totals"):
            self.state["totals"] = parts["totals"] = totals
        return Change(parts, (before - self.listed, self.listed - before))
