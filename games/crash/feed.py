"""A table as its viewers see it, and the events that keep them up to date."""

from collections.abc import Iterator

import msgspec

from games.accounts.snapshot import snapshot
from games.crash import clock, records, tables
from games.crash.models import CrashRound, Table
from games.crash.records import Shown
from games.fair.amounts import hundredths_text

PAST = 12
HEARTBEAT_MS = 2_000
MOST_CAUGHT_UP = 5


def view(slug: str, number: int | None = None) -> Shown:
    """The public state at a round, by default the present one."""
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
        bets = [bet for _, round_ in sorted(live.items()) for bet in records.public_bets(round_)]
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
        "bets": bets,
    }


def _event(now: int, data: Shown) -> bytes:
    return b"data: " + msgspec.json.encode({"now": now, **data}) + b"\n\n"


class Feed:
    """One process's reading of one table. An event carries only what changed."""

    def __init__(self, slug: str) -> None:
        self.slug = slug
        self.version = -1
        self.state: Shown = {}
        self.now = self.last_sent = 0

    def poll(self) -> bytes:
        """Advance the table, and return the events for viewers who have had all earlier ones."""
        table = tables.advance(self.slug, watched=True)
        changes = []
        if table.version != self.version:
            changes = [self._change_to(state) for state in list(self._states())]
            self.version = table.version
        self.now = clock.now()
        changes = [change for change in changes if change]
        if not changes and self.now - self.last_sent < HEARTBEAT_MS:
            return b""
        self.last_sent = self.now
        return b"".join(_event(self.now, change) for change in changes or [{}])

    def whole(self) -> bytes:
        """The state at the last poll, for a viewer who has just joined."""
        return _event(self.now, {"whole": True, **self.state})

    def _states(self) -> Iterator[Shown]:
        present = view(self.slug)
        if (before := self.state.get("round")) and present["round"]:
            # Another process may have run past a crash between two polls here.
            number = present["round"]["number"]
            unseen = before["number"] + (before["stage"] == CrashRound.Stage.CRASHED)
            yield from (
                view(self.slug, n) for n in range(max(unseen, number - MOST_CAUGHT_UP), number)
            )
        yield present

    def _change_to(self, state: Shown) -> Shown:
        before, self.state = self.state, state
        change = {k: state[k] for k in ("round", "next", "past") if state[k] != before.get(k)}
        known = {bet["id"]: bet for bet in before.get("bets", ())}
        if bets := [bet for bet in state["bets"] if known.pop(bet["id"], None) != bet]:
            change["bets"] = bets
        if known:
            change["gone"] = list(known)
        return change
