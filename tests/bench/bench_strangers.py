"""A player's slowest bet while strangers, from eight addresses, give one worker heavy work."""

import gzip
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx

from tests.bench.bench_stored import with_history
from tests.bench.figures import Figure, seconds
from tests.bench.histories import export_records
from tests.bench.serving import HiLoPlayer, served
from tests.support.history import as_file
from tests.support.site import TLS

ADDRESSES, BURST, WATCHED_SECONDS, ROUNDS = 8, 16, 6, 100_000
ALLOWED_MS = 1_000
HEADER = b"operator,game,server_seed,client_seed,nonce,claimed\n"
POINTS = b"1.37\n2.05\n1.00\n7.41\n"


def uploads():
    yield "an export of 20,000 rounds", as_file(export_records(20_000))
    yield "90 MB of empty rows, gzipped", gzip.compress(HEADER + b"\n" * (90 << 20), 1)
    yield "18 million crash points, gzipped", gzip.compress(b"crash\n" + POINTS * 4_500_000, 1)
    yield "a cell of 60,000 spaces", b"crash\n" + POINTS * 100 + b"1" + b" " * 60_000 + b"!\n"


def slowest_bet(site, player, count, method, path, **sending):
    """In milliseconds. The strangers hang up on what takes longer than we watch."""

    def ask(number):
        own = httpx.HTTPTransport(verify=TLS, local_address=f"127.0.0.{2 + number % ADDRESSES}")
        with (
            httpx.Client(transport=own, timeout=WATCHED_SECONDS, trust_env=False) as stranger,
            suppress(httpx.ReadTimeout),
        ):
            answer = stranger.request(method, site.url + path, **sending)
            # A file that is turned away unread would be no load.
            assert answer.is_success or "limited to" in answer.text, answer.text[:300]

    with ThreadPoolExecutor(count) as pool:
        asked, taken = [pool.submit(ask, number) for number in range(count)], []
        while not (taken and all(each.done() for each in asked)):
            taken.append(seconds(player.move))
            time.sleep(0.02)
    for each in asked:
        each.result()
    return max(taken) * 1e3


def figures():
    # With rate limits, as on a real site: their counts are the strangers' writes to the database.
    with served(FAIRHAND_RATE_LIMITS="on") as site:
        cookies = with_history(site, ROUNDS).client.cookies
        ((pair,),) = site.sql("SELECT commitment FROM rounds_pair WHERE stage = 'active'")
        player = HiLoPlayer(site)

        def figure(during, *request, **sending):
            slowest = slowest_bet(site, player, *request, **sending)
            work = f"the slowest bet during {during}, against a second"
            return Figure(work, slowest, ALLOWED_MS, "ms", 1)

        yield figure(
            f"{BURST} fetches of the evidence of {ROUNDS:,} rounds",
            *(BURST, "GET", f"/account/evidence.jsonl?pair={pair}"),
            headers={"Cookie": f"sessionid={cookies['sessionid']}"},
        )
        for name, file in uploads():
            for count in (1, BURST):
                request = count, "POST", "/verify/audit/?format=json"
                yield figure(f"{count} × {name}", *request, files={"file": file})
