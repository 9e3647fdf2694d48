"""A crowded table, and then a bare fan-out that sends the same events at the same moments."""

import asyncio
import json
import re
import resource
import sys
import time
from decimal import Decimal
from urllib.parse import urlencode

import uvloop

from tests.bench.figures import Figure
from tests.bench.serving import served
from tests.support.postgres import free_port

VIEWERS, BETTORS, ROUNDS = 2_000, 200, 3
BETS_SPREAD_OVER = 4  # seconds
EVENT = re.compile(rb'data: \{"now":(\d+)(.*)\n\n')


class Viewer(asyncio.Protocol):
    """Only notes what came and when, so that it takes little of the machine."""

    def connection_made(self, transport):
        self.transport, self.arrivals = transport, []
        transport.write(b"GET /crash/chain/events HTTP/1.1\r\nHost: localhost\r\n\r\n")

    def data_received(self, data):
        self.arrivals.append((time.time(), sys.intern(data.decode("latin-1"))))

    def events(self, after=0):
        """(when it came, when it was made, the rest of it), in milliseconds."""
        pending = b""
        for at, data in self.arrivals:
            whole, gap, pending = (pending + data.encode("latin-1")).rpartition(b"\n\n")
            found = EVENT.findall(whole + gap)
            yield from ((at * 1e3, int(now), rest) for now, rest in found if int(now) > after)


async def gather_viewers(port):
    connect = asyncio.get_running_loop().create_connection
    viewers = [(await connect(Viewer, "127.0.0.1", port))[1] for _ in range(VIEWERS)]
    await asyncio.sleep(0.8)
    return viewers, time.time() * 1e3


def p99(viewers, began, count):
    """Fails unless every viewer had the same `count` events."""
    told, delays = set(), []
    for viewer in viewers:
        viewer.transport.close()
        events = list(viewer.events(began))[:count]
        told.add((len(events), hash(tuple(event[1:] for event in events))))
        delays += (came - made for came, made, _ in events)
    assert [length for length, _ in told] == [count]
    return sorted(delays)[len(delays) * 99 // 100]


async def post(port, cookies, **form):
    body = urlencode(form | {"csrfmiddlewaretoken": cookies["csrftoken"]})
    jar = "; ".join(f"{name}={value}" for name, value in cookies.items())
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(
        f"POST /crash/chain/ HTTP/1.1\r\nHost: localhost\r\nCookie: {jar}\r\nHX-Request: true\r\n"
        "Connection: close\r\nContent-Type: application/x-www-form-urlencoded\r\n"
        f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
    )
    assert (await reader.read()).startswith(b"HTTP/1.1 200")
    writer.close()


async def stage_begins(viewer, stage):
    seen = len(viewer.arrivals)
    while not any(f'"stage":"{stage}"' in data for _, data in viewer.arrivals[seen:]):
        await asyncio.sleep(0.05)


async def crowded_table(site, jars):
    async def bet(number, cookies):
        await asyncio.sleep(BETS_SPREAD_OVER * number / BETTORS)
        await post(
            site.port, cookies, action="start", stake="1", target=f"{1.1 + number / 200:.2f}"
        )

    async def cash_out(number, cookies):
        await asyncio.sleep(1.5 + number / 25)
        await post(site.port, cookies, action="cashout")

    viewers, began = await gather_viewers(site.port)
    for _ in range(ROUNDS):
        await stage_begins(viewers[0], "betting")
        crash = asyncio.create_task(stage_begins(viewers[0], "crashed"))
        await asyncio.gather(*(bet(*each) for each in enumerate(jars)))
        await asyncio.gather(crash, *(cash_out(*each) for each in enumerate(jars[-50:])))
    while site.sql("SELECT 1 FROM crash_crashbet WHERE payout IS NULL"):  # a late bet waits a round
        await stage_begins(viewers[0], "crashed")
    await asyncio.sleep(0.5)
    events = list(viewers[0].events(began))
    await asyncio.sleep(1)
    return events, p99(viewers, began, len(events))


def check_bets(site, events):
    told = {}
    for _, now, rest in events:
        told |= {bet["id"]: bet for bet in json.loads(b'{"now":%d%s' % (now, rest)).get("bets", ())}
    stored = site.sql(
        "SELECT public_id, stake, target, point, cashed_at, payout FROM crash_crashbet b"
        " JOIN crash_crashround r ON r.id = b.round_id"
    )
    assert len(stored) > BETTORS * (ROUNDS - 1)
    for public_id, stake, target, point, cashed_at, payout in stored:
        assert cashed_at <= min(target, point) if cashed_at else target > point
        assert (
            payout == stake * (cashed_at or 0) // 100 == Decimal(told[public_id]["payout"]) * 10**6
        )
    site.assert_wallets_equal_ledgers()


async def bare_fan_out(events, script):
    script.write_text(
        json.dumps([((now - events[0][1]) / 1e3, rest.decode()) for _, now, rest in events])
    )
    arguments = ("-m", "tests.bench.server.fan_out", str(port := free_port()), str(VIEWERS), script)
    server = await asyncio.create_subprocess_exec(sys.executable, *arguments, stdout=-1)
    await server.stdout.readline()
    viewers, _ = await gather_viewers(port)
    await server.wait()
    return p99(viewers, 0, len(events))


def figures():
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with served() as site:
        jars = [dict(site.guest("/rps/").client.cookies) for _ in range(BETTORS)]
        events, ours = uvloop.run(crowded_table(site, jars))
        check_bets(site, events)
        bare = uvloop.run(bare_fan_out(events, site.folder / "script"))
    yield Figure("2,000 viewers and 200 bettors: 99th-percentile delivery", ours, bare, "ms", 2)
