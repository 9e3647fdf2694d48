"""The crash tables under real gunicorn, with two workers."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import pairwise

import pytest

from tests.support.site import PATIENT, Site, wait_until
from tests.support.staging import fly, new_round, stage


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), FAIRHAND_CRASH_SPEED="40") as running:
        yield running


@pytest.fixture(scope="module")
def held(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("held"), **PATIENT) as running:
        yield running


def events(site, slug):
    with site.client() as client, client.stream("GET", f"/crash/{slug}/events") as stream:
        yield from (
            json.loads(line[6:]) for line in stream.iter_lines() if line.startswith("data: ")
        )


def test_all_viewers_see_the_same_rounds_with_none_skipped_or_repeated(site):
    def watch(_):
        crashes = []
        for event in events(site, "chain"):
            if (event.get("round") or {}).get("crash_point"):
                crashes.append((event["round"]["number"], event["round"]["crash_point"]))
            if len(crashes) == 5:
                return crashes
        raise AssertionError("the stream ended")

    with ThreadPoolExecutor(12) as pool:
        seen = list(pool.map(watch, range(12)))
    stored = dict(
        site.sql("""SELECT number, point FROM crash_crashround WHERE "table" = 'chain'""")
    )
    assert sorted(stored) == list(range(1, len(stored) + 1))
    for crashes in seen:
        assert all(b - a == 1 for (a, _), (b, _) in pairwise(crashes))
        assert all(stored[number] == int(point.replace(".", "")) for number, point in crashes)


def bet_three_ways(site):
    for target in ("1.10", "2", "50"):
        assert site.guest("/crash/crowd/").press("start", target=target).status == 200


def all_settle_as_hours_pass(site):
    earlier = "flies_at = flies_at - 3600000, crashes_at = crashes_at - 3600000"
    stage(site, f"UPDATE crash_crashround SET {earlier}")
    return not site.sql("SELECT 1 FROM crash_crashbet WHERE payout IS NULL")


@pytest.mark.one_in(3)
@pytest.mark.parametrize("killed_in", ["flying", "betting", "crashed"])
def test_after_kill_9_every_bet_settles_by_its_target(held, killed_in):
    site = held
    with closing(events(site, "crowd")) as watched:
        next(watched)
        number = new_round(site, "crowd")
        bet_three_ways(site)
        if killed_in != "betting":
            fly(site, seconds=2, point=300, crashed=killed_in == "crashed", slug="crowd")
        now_in = (
            f"""SELECT stage FROM crash_crashround WHERE "table" = 'crowd' AND number = {number}"""
        )
        wait_until(lambda: site.sql(now_in) == [(killed_in,)])
        if killed_in == "crashed":
            bet_three_ways(site)  # these wait for the next round
        site.kill()
    assert site.sql(now_in) == [(killed_in,)]
    assert site.sql("SELECT 1 FROM crash_crashbet WHERE payout IS NULL")
    site.start()

    wait_until(lambda: all_settle_as_hours_pass(site))
    settled = site.sql(
        "SELECT stake, target, point, payout FROM crash_crashbet b JOIN crash_crashround r ON r.id = b.round_id"
    )
    assert [row[3] for row in settled] == [
        stake * target // 100 * (target <= point) for stake, target, point, _ in settled
    ]
    site.assert_wallets_equal_ledgers()


def test_a_stop_signal_ends_the_streams_and_the_server(site):
    stream = events(site, "chain")
    assert next(stream)["whole"]
    site.process.terminate()
    list(stream)  # a stream that was cut off, rather than ended, would raise here
    assert site.process.wait(30) == 0
    assert "Traceback" not in site.log
