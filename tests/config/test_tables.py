"""The crash tables under real gunicorn, with two workers."""

import json
import signal
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

from tests.support.site import Site, wait_until


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), FAIRHAND_CRASH_SPEED="40") as running:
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


@pytest.mark.parametrize("stage", ["betting", "flying", "crashed"])
def test_after_kill_9_every_bet_settles_by_its_target(site, stage):
    visitors = [site.guest("/crash/crowd/") for _ in range(3)]
    caught = f"""SELECT 1 FROM crash_crashround r JOIN crash_table t ON t.slug = r."table" AND t.number = r.number
                 WHERE r.stage = '{stage}' AND t.slug = 'crowd'
                 AND EXISTS (SELECT 1 FROM crash_crashbet WHERE payout IS NULL)"""
    for _ in range(300):
        for visitor, target in zip(visitors, ("1.10", "2", "50"), strict=True):
            if "start" in visitor.get("/crash/crowd/").actions:
                visitor.press("start", target=target)
        site.signal_all(signal.SIGSTOP)  # frozen, so that the stage seen is the stage killed in
        if site.sql(caught):
            break
        site.signal_all(signal.SIGCONT)
    else:
        pytest.fail(f"never caught the table {stage}")
    site.kill()
    site.start()

    wait_until(lambda: not site.sql("SELECT 1 FROM crash_crashbet WHERE payout IS NULL"))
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
