"""A crowded table, a bare fan-out that sends the same events at the same moments, and a rush of bets."""

import asyncio
import json
import re
import resource
import sys
import time
from datetime import UTC, datetime
from decimal import Decimal
from urllib.parse import urlencode

import uvloop

from tests.bench.figures import Figure
from tests.bench.serving import cpu_seconds, peak_megabytes, served
from tests.support.crowd import guests, post, request
from tests.support.postgres import free_port

VIEWERS, BETTORS, RUSH = 10_000, 1_000, 5_000
BETS_SPREAD_OVER, WATCHED_FOR = 4.5, 16  # seconds
RUSH_SPREAD_OVER = 4  # seconds, of the five that a round takes bets for
MOST_LISTED = 2 * 20  # the largest stakes of this round and the next
EVENT = re.compile(rb'data: \{"now":(\d+)(.*)\n\n')


class Viewer(asyncio.Protocol):
    """Only notes what came and when, so that it takes little of the machine."""

    def __init__(self, player, slug="chain"):
        self.player, self.slug = player, slug

    def connection_made(self, transport):
        self.transport, self.arrivals = transport, []
        query = urlencode({"player": self.player or ""})
        asking = f"GET /crash/{self.slug}/events?{query} HTTP/1.1\r\nHost: localhost\r\n\r\n"
        transport.write(asking.encode())

    def data_received(self, data):
        self.arrivals.append((time.time(), sys.intern(data.decode("latin-1"))))

    def events(self, after=0, until=float("inf")):
        """(when it came, when it was made, the rest of it), in milliseconds."""
        pending = b""
        for at, data in self.arrivals:
            whole, gap, pending = (pending + data.encode("latin-1")).rpartition(b"\n\n")
            for now, rest in EVENT.findall(whole + gap):
                if after < int(now) <= until:
                    yield at * 1e3, int(now), rest


async def gather_viewers(port, names=()):
    """Those who follow a player come last."""
    connect, viewers = asyncio.get_running_loop().create_connection, []
    for name in [None] * (VIEWERS - len(names)) + list(names):
        viewers.append((await connect(lambda name=name: Viewer(name), "127.0.0.1", port))[1])
    while not all(any('"whole"' in data for _, data in each.arrivals) for each in viewers):
        await asyncio.sleep(0.1)
    return viewers


def p99(values):
    return sorted(values)[len(values) * 99 // 100]


def delays(viewers, count, *window):
    """Fails unless every viewer who follows nobody had the same `count` events."""
    told, found = set(), []
    for viewer in viewers:
        viewer.transport.close()
        events = list(viewer.events(*window))
        if not viewer.player:
            told.add((len(events), hash(tuple(event[1:] for event in events))))
        found += (came - made for came, made, _ in events)
    assert [length for length, _ in told] == [count]
    return found


async def bet(site, slug, session, **form):
    answer = await post(site.port, slug, session, action="start", **form)
    assert answer.startswith(b"HTTP/1.1 200") and b"fairhand-receipt/1" in answer  # noqa: PT018


async def crowded_table(site, crowd):
    async def play(number, session):
        await asyncio.sleep(BETS_SPREAD_OVER * number / BETTORS)
        stake, target = 1 + number * 37 % 100, 1.1 + number / BETTORS
        await bet(site, "chain", session, stake=stake, target=f"{target:.2f}")
        if number % 20 == 0:
            await asyncio.sleep(6)
            await post(site.port, "chain", session, action="cashout")

    viewers = await gather_viewers(site.port, [name for name, _ in crowd])
    seen = len(viewers[0].arrivals)
    while not any('"stage":"betting"' in data for _, data in viewers[0].arrivals[seen:]):
        await asyncio.sleep(0.05)
    began = time.time() * 1e3
    playing = (play(number, session) for number, (_, session) in enumerate(crowd))
    await asyncio.gather(asyncio.sleep(WATCHED_FOR), *playing)
    stored = site.sql(
        "SELECT public_id, at, stake, target, point, cashed_at, payout FROM crash_crashbet b"
        " JOIN crash_crashround r ON r.id = b.round_id"
    )
    window = began, time.time() * 1e3
    await asyncio.sleep(2)
    events = list(viewers[0].events(*window))
    return viewers, stored, events, p99(delays(viewers, len(events), *window))


def check_bets(followers, stored):
    """Returns how long each bet took to reach its player, and the most of others' bets that one was shown."""
    told, first_told, most = {}, {}, 0
    for viewer in followers:
        screen = {}
        for came, now, rest in viewer.events():
            event = json.loads(b'{"now":%d%s' % (now, rest))
            for gone in event.get("gone", ()):
                del screen[gone]
            for each in event.get("bets", ()):
                screen[each["id"]] = each
                if each["player"] == viewer.player:
                    told[each["id"]] = each
                    first_told.setdefault(each["id"], came)
            most = max(most, sum(each["player"] != viewer.player for each in screen.values()))
    assert len(stored) == BETTORS
    waits = []
    for public_id, at, stake, target, point, cashed_at, payout in stored:
        # A bet is stamped under the lock, so this counts from a little before its commit.
        stamp = datetime.fromisoformat(at).replace(tzinfo=UTC) if isinstance(at, str) else at
        waits.append(first_told[public_id] - stamp.timestamp() * 1e3)
        if payout is not None:
            assert cashed_at <= min(target, point) if cashed_at else target > point
            assert payout == stake * (cashed_at or 0) // 100
            assert payout == Decimal(told[public_id]["payout"]) * 10**6
    return waits, most


async def bare_fan_out(events, script):
    script.write_text(
        json.dumps([((now - events[0][1]) / 1e3, rest.decode()) for _, now, rest in events])
    )
    arguments = ("-m", "tests.bench.server.fan_out", str(port := free_port()), str(VIEWERS), script)
    server = await asyncio.create_subprocess_exec(sys.executable, *arguments, stdout=-1)
    await server.stdout.readline()
    viewers = await gather_viewers(port)
    await server.wait()
    return p99(delays(viewers, len(events)))


class Bettor(asyncio.Protocol):
    """A connection that is kept alive, as the page's is."""

    def __init__(self):
        self.received, self.answer = b"", asyncio.get_running_loop().create_future()

    def data_received(self, data):
        self.received += data
        head, _, body = self.received.partition(b"\r\n\r\n")
        if body and len(body) == int(re.search(rb"content-length: (\d+)", head)[1]):
            self.answer.set_result(body)


async def rush(site, crowd):
    """A viewer opens the idle crowd table's round. Returns the worker's CPU seconds for all bets."""
    loop = asyncio.get_running_loop()
    lines = [await loop.create_connection(Bettor, "127.0.0.1", site.port) for _ in crowd]
    form = {"action": "start", "stake": "1.00", "target": "2.00", "bet": "", "commitments": ""}
    bets = [request("crowd", key, **form, seed=f"{n:020x}") for n, (_, key) in enumerate(crowd)]
    spent = cpu_seconds(site)
    watching, _ = await loop.create_connection(
        lambda: Viewer(None, "crowd"), "127.0.0.1", site.port
    )
    for number, ((line, _), sent) in enumerate(zip(lines, bets, strict=True)):
        loop.call_later(RUSH_SPREAD_OVER * number / len(crowd), line.write, sent)
    answers = [await bettor.answer for _, bettor in lines]
    spent = cpu_seconds(site) - spent
    for line in (watching, *(line for line, _ in lines)):
        line.close()
    assert all("fairhand-receipt/1" in json.loads(each)["receipts"][0] for each in answers)
    return spent


def figures():
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with served(FAIRHAND_RATE_LIMITS="on") as site:
        crowd = guests(site, RUSH)
        viewers, stored, events, ours = uvloop.run(crowded_table(site, crowd[:BETTORS]))
        memory = peak_megabytes(site.workers_now()[0])
        waits, listed = check_bets(viewers[-BETTORS:], stored)
        del viewers
        bare = uvloop.run(bare_fan_out(events, site.folder / "script"))
        each = uvloop.run(rush(site, crowd)) / RUSH * 1e3
        by_round = site.sql(
            "SELECT COUNT(*) FROM crash_crashbet WHERE \"table\" = 'crowd'"
            " GROUP BY round_id ORDER BY round_id"
        )
        assert sum(count for (count,) in by_round) == RUSH
        site.assert_wallets_equal_ledgers()
    table = f"{VIEWERS:,} viewers and {BETTORS:,} bettors"
    yield Figure(f"{table}: 99th-percentile delivery", ours, bare, "ms", 2)
    yield Figure(
        "a bet, from its commit to its player, against the bare fan-out and 50 ms",
        p99(waits),
        bare + 50,
        "ms",
        1,
    )
    yield Figure(f"{table}: the worker's peak memory, against 400 MB", memory, 400, "MB", 1)
    yield Figure(
        "most of others' bets shown to a viewer, against the bound",
        listed,
        MOST_LISTED,
        "bets",
        1,
    )
    admitted = by_round[0][0]
    yield Figure("bets wanted in one round, against those admitted", RUSH, admitted, "bets", 1)
    yield Figure("the worker's CPU for each of those bets, against 1 ms", each, 1, "ms", 1)
