"""A crowded crash round, watched across two servers on one PostgreSQL."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

from tests.support.crowd import guests, post
from tests.support.postgres import Cluster
from tests.support.site import PATIENT, Site, wait_until
from tests.support.staging import end_pause, play_out


def watch(site, player, joined):
    """The player's bet once it has settled, its round's crash, and the most bets ever shown of a round."""
    screen, crashes, own, most = {}, {}, None, 0
    with (
        site.client() as client,
        client.stream("GET", "/crash/crowd/events", params={"player": player}) as stream,
    ):
        for line in stream.iter_lines():
            if not line.startswith("data: "):
                continue
            event = json.loads(line[6:])
            joined.add(player)
            for gone in event.get("gone", ()):
                del screen[gone]
            screen |= {bet["id"]: bet for bet in event.get("bets", ())}
            own = next((bet for bet in screen.values() if bet["player"] == player), own)
            if own:
                most = max(most, sum(bet["round"] == own["round"] for bet in screen.values()))
            if (event.get("round") or {}).get("crash_point"):
                crashes[event["round"]["number"]] = event["round"]
            if own and own["round"] in crashes:
                return own, crashes[own["round"]], most
    raise AssertionError("the stream ended")


def test_a_bet_placed_on_one_server_is_told_to_its_player_on_the_other(tmp_path):
    shared = {"workers": 1, **PATIENT}
    with (
        ThreadPoolExecutor(2) as pool,  # outermost, so that a failure ends the streams first
        Cluster(durable=False) as cluster,
        Site(tmp_path / "a", database_url=cluster.url, **shared) as a,
        Site(
            tmp_path / "b",
            database_url=cluster.url,
            FAIRHAND_DATA_DIR=a.env["FAIRHAND_DATA_DIR"],
            **shared,
        ) as b,
    ):
        crowd, joined = list(dict(guests(a, 40)).items()), set()  # guests may share a name
        watching = [
            pool.submit(watch, site, name, joined)
            for site, (name, _) in zip((a, b), crowd[-2:], strict=True)
        ]
        wait_until(lambda: len(joined) == 2)
        end_pause(a, "crowd")

        async def bet():
            # The two who are watched have the smallest stakes, and bet on the other's server.
            ports = [(a.port, b.port)[(len(crowd) - n + 1) % 2] for n in range(len(crowd))]
            return await asyncio.gather(
                *(
                    post(port, "crowd", session, action="start", stake=50 - n, target="1.50")
                    for n, (port, (_, session)) in enumerate(zip(ports, crowd, strict=True))
                )
            )

        assert all(b"fairhand-receipt/1" in answer for answer in asyncio.run(bet()))
        play_out(a, "crowd")
        seen = [each.result(240) for each in watching]
        wait_until(lambda: not a.sql("SELECT 1 FROM crash_crashbet WHERE payout IS NULL"), 240)
        stored = a.sql(
            "SELECT public_id, number, seed, stake, point, payout FROM crash_crashbet b"
            " JOIN crash_crashround r ON r.id = b.round_id ORDER BY b.id"
        )
        a.assert_wallets_equal_ledgers()

    assert len(stored) == len(crowd)
    for *_, stake, point, payout in stored:
        assert payout == (stake * 3 // 2 if point >= 150 else 0)
    for own, round_, most in seen:
        bets = [row for row in stored if row[1] == own["round"]]
        ((*_, point, payout),) = (row for row in bets if row[0] == own["id"])
        assert (Decimal(round_["crash_point"]) * 100, Decimal(own["payout"]) * 10**6) == (
            point,
            payout,
        )
        assert round_["proof"]["client_seeds"] == [row[2] for row in bets[:3]]
        assert most <= 20 + 3 + 1
