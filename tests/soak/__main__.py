"""`make soak`: two servers and 50 players, while workers are killed and the database restarts."""

import argparse
import json
import os
import re
import signal
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random

from tests.soak.crowd import Crowd
from tests.soak.player import JsonPlayer, PagePlayer
from tests.support.postgres import Cluster
from tests.support.site import Site, wait_until

PLAYERS = 50
RESTARTS = 4
LONGEST_SECONDS = 7_200


def cause_faults(sites, cluster, players, playing, moves, kills):
    """Spread over the moves. Returns when the moves and the faults are all done."""
    random, done, deadline = Random(0), Counter(), time.monotonic() + LONGEST_SECONDS
    restart_at = {kills * n // (RESTARTS + 1) for n in range(1, RESTARTS + 1)}
    for fault in range(kills + 1):
        while sum(player.counts["moves"] for player in players) < moves * (fault + 1) / (kills + 1):
            assert time.monotonic() < deadline, "out of time"
            for each in playing:
                if each.done():
                    each.result()
            time.sleep(0.1)
        if fault == kills:
            break
        worker = random.choice(wait_until(lambda: random.choice(sites).workers_now()))
        with suppress(ProcessLookupError):
            os.kill(int(worker), signal.SIGKILL)
            done["kills"] += 1
        if fault in restart_at:
            done["database restarts"] += 1
            if cluster:
                cluster.crash()
                cluster.start()
            else:  # SQLite lives in its users, so it restarts, and recovers its log, when they all die
                for act in (Site.kill, Site.start):
                    for site in sites:
                        act(site)
    return done


def check_books(site, players, folder):
    for number, player in enumerate(players):
        text = player.send("/account/export.jsonl")
        (folder / f"export-{number}").write_text(text)
        stored = {
            record["id"]: record for record in map(json.loads, text.splitlines()) if "id" in record
        }
        for wager_id, states in player.shown.items():
            if wager_id not in stored:  # an export leaves withdrawn bets out
                query = f"SELECT status FROM crash_crashbet WHERE public_id = '{wager_id}'"
                assert site.sql(query) == [("withdrawn",)], (
                    f"{wager_id} was shown and is not stored"
                )
                continue
            record = stored[wager_id]
            for outcomes, stake, status, payout in states:
                assert (list(outcomes), stake) == (
                    record.get("outcomes", [])[: len(outcomes)],
                    record["stake"],
                )
                assert status == "open" or (status, payout) == (record["status"], record["payout"])
    assert not site.sql(
        "SELECT ref FROM accounts_entry WHERE amount > 0 AND ref IS NOT NULL GROUP BY ref HAVING COUNT(*) > 1"
    )
    assert not site.sql(
        "SELECT p.id FROM rounds_pair p JOIN rounds_round r ON r.pair_id = p.id GROUP BY p.id, p.round_count"
        " HAVING COUNT(*) <> p.round_count OR MAX(r.nonce) <> p.round_count - 1"
    )
    site.assert_wallets_equal_ledgers()
    for command in (("audit", *folder.glob("export-*")), ("reconcile",)):
        done = site.run(*command)
        assert done.stdout.startswith("verified"), done.stdout[:3_000] + done.stderr
        print(f"  {command[0]}: {done.stdout.splitlines()[0]}")


def check_receipts(site, players, folder):
    """Every receipt that was sent is still stored as it was, and each player's are judged clean."""
    key, total = players[0].send("/fair/key").strip(), 0
    for number, player in enumerate(players):
        text = player.send("/account/receipts.txt")
        stored = re.findall(r"fairhand-receipt/1\n.*\n\n.*\n", text)
        assert player.receipts and player.receipts <= set(stored)  # noqa: PT018
        serials = [json.loads(note.split("\n")[1])["serial"] for note in stored]
        assert serials == list(range(1, len(stored) + 1))
        (file := folder / f"receipts-{number}").write_text(text)
        done = site.run("audit", file, folder / f"export-{number}", "--key", key)
        assert done.stdout.startswith("verified"), done.stdout[:3_000] + done.stderr
        total += len(stored)
    sent = sum(len(player.receipts) for player in players)
    print(f"  receipts: {sent:,} sent, {total:,} stored, and every player's judged clean")


def soak(database, moves, kills):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="fairhand-soak-")))
        cluster = stack.enter_context(Cluster()) if database == "postgres" else None
        settings = {"FAIRHAND_CRASH_SPEED": "5"}
        settings |= {} if cluster else {"FAIRHAND_DATA_DIR": str(folder / "data")}
        sites = [
            stack.enter_context(Site(folder / n, database_url=cluster and cluster.url, **settings))
            for n in "ab"
        ]
        ports = [site.port for site in sites]
        players = [(JsonPlayer if n % 5 else PagePlayer)(n, ports) for n in range(PLAYERS)]
        crowd = Crowd(sites)
        enough, began = threading.Event(), time.monotonic()

        def play(player):
            player.join()
            while not enough.is_set():
                player.step()
            player.rotate()

        with ThreadPoolExecutor(PLAYERS + 1) as pool:
            playing = [pool.submit(play, player) for player in players]
            playing.append(pool.submit(crowd.play, enough))
            try:
                faults = cause_faults(sites, cluster, players, playing, moves, kills)
            finally:
                enough.set()
            for each in playing:
                each.result()
        wait_until(lambda: not sites[0].sql("SELECT 1 FROM crash_table WHERE busy"), 200)
        counts = sum((player.counts for player in players), faults + crowd.counts)
        print(
            f"{database}, {time.monotonic() - began:.0f} s: "
            + ", ".join(f"{n:,} {what}" for what, n in counts.items())
        )
        crowd.check(sites[0])
        check_books(sites[0], players, folder)
        check_receipts(sites[0], players, folder)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--moves", type=int, default=100_000)
parser.add_argument("--kills", type=int, default=100)
parser.add_argument(
    "--database", choices=["sqlite", "postgres"], help="default: one and then the other"
)
given = parser.parse_args()
for kind in [given.database] if given.database else ["sqlite", "postgres"]:
    soak(kind, given.moves, given.kills)
