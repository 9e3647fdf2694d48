import csv
import hashlib
import hmac
import io
from fractions import Fraction
from itertools import count

import pytest

from games.catalogue import SLUGS
from games.fair.amounts import Figure
from games.ui import progress
from games.ui.sheets import without_idle_zeros
from tests.games.rps.test_rules import LADDER


def test_the_rps_ladder_and_its_prose(stranger):
    page = stranger.get("/odds/rps/")
    shown = {int(row[0]): (row[1][1:], row[2]) for row in page.rows(".figures")}
    for wins, pays, edge in LADDER:
        assert shown[wins] == (pays, without_idle_zeros(Figure(edge)))
    for figure in ("1% per throw is 1.5% per win", "1.5 throws", "1 in 9"):
        assert figure in page.text
    assert "2% per throw is 3% per win" in stranger.get("/odds/rps/?edge=2").text


def test_the_flip_ladder(stranger):
    shown = " ".join(row[1][1:] for row in stranger.get("/odds/flip/").rows(".figures"))
    assert shown == "1.96 3.84 7.52 14.75 28.92 56.69 111.12 217.79 426.87 836.68"


def test_dice_and_limbo_return_by_target(stranger):
    dice = {row[0]: row[2] for row in stranger.get("/odds/dice/").rows(".figures")}
    assert (dice["49.50"], dice["98.00"]) == ("×2.00", "×1.0102")
    assert {row[3] for row in stranger.get("/odds/limbo/?edge=3").rows(".figures")} == {"97%"}


def test_the_index_compares_one_bet_with_runs(stranger):
    rows = {row[0]: row[1:5] for row in stranger.get("/odds/").rows(".figures")}
    assert rows["Rock, paper, scissors"] == ["1%", "1.5%", "4.5%", "14.03%"]
    assert rows["Crash: crowd table"] == ["3%", "3%", "8.73%", "26.26%"]  # 1 - 0.97^n


@pytest.mark.parametrize("path", ["/odds/", *(f"/odds/{slug}/" for slug in SLUGS)])
def test_each_page_takes_any_edge_in_range_and_answers_as_data(stranger, path):
    for edge in ("0", "5"):
        assert stranger.get(f"{path}?edge={edge}").soup.select_one(".chart svg")
    tables = stranger.client.get(path, {"format": "json"}).json()["tables"]
    rows = list(csv.DictReader(io.StringIO(stranger.download(f"{path}?format=csv").decode())))
    assert len(rows) == sum(map(len, tables.values())) == len(stranger.get(path).rows(".figures"))
    assert "0% to 5%" in stranger.get(f"{path}?edge=5.01").read("#error_edge")
    assert stranger.client.get(path, {"format": "json", "edge": "-1"}).status_code == 400


def rates(stranger, slug, **asked):
    answer = stranger.client.get(f"/odds/{slug}/replay/", {"seed": "a", "format": "json", **asked})
    return [
        [float(value) for value in list(row.values())[1:]]
        for row in answer.json()["tables"]["rates"]
    ]


def test_the_rps_replay_lands_near_the_exact_rates(stranger):
    one, _, three, throws, _ = rates(stranger, "rps", rounds=10_000)
    assert [one[1], three[1], throws[1]] == [50, 12.5, 1.5]
    assert [one[0], three[0], throws[0]] == pytest.approx([50, 12.5, 1.5], rel=0.08)
    assert rates(stranger, "rps", rounds=200) != rates(stranger, "rps", rounds=200, seed="b")


def fraction(key, message):
    return Fraction(int(hmac.new(key, message, "sha256").hexdigest()[:13], 16), 2**52)


def draw(nonce, cursor=0):
    return fraction(b"a", f"replay-{nonce}-{cursor}".encode())


def likelier_call_wins(nonce):
    first, second = (int(13 * draw(nonce, cursor)) + 1 for cursor in (0, 1))
    if first in (1, 13):
        return second != first
    return second >= first if first <= 7 else second <= first


def rock_wins(nonce):
    hands = (int(3 * draw(nonce, cursor)) for cursor in count())
    return next(hand for hand in hands if hand != 0) == 2


def crash_doubles(nonce):
    link = hashlib.sha256(str(nonce).encode()).digest()
    return Fraction(95, 100) / (1 - fraction(b"a", link)) >= 2


# A strategy, its exact chance in percent at an edge of 5%, and whether round n of seed "a" wins.
# All are worked out here from the rules in the docs.
REPLAYS = {
    "hilo": ("likelier", 77.51, likelier_call_wins),  # (2 x (12+12+11+10+9+8) + 7) / 169
    "rps": ("one", 50, rock_wins),
    "flip": ("one", 50, lambda n: draw(n) < Fraction(1, 2)),
    "dice": ("even", 49.5, lambda n: draw(n) < Fraction(4950, 10_000)),
    "limbo": ("even", 47.5, lambda n: Fraction(95, 100) / (1 - draw(n)) >= 2),
    "crash": ("even", 47.5, crash_doubles),
}


@pytest.mark.parametrize("slug", REPLAYS)
def test_every_games_replay_wins_just_the_rounds_that_its_seed_gives(stranger, slug):
    strategy, chance, wins = REPLAYS[slug]
    measured, exact = rates(stranger, slug, strategy=strategy, rounds=2_000, edge="5")[0]
    assert (measured, exact) == (sum(map(wins, range(2_000))) / 20, chance)


def test_a_long_replay_streams_its_progress_and_then_its_result(stranger, monkeypatch):
    monkeypatch.setattr(progress, "PATIENCE_SECONDS", 0)
    response = stranger.client.get("/odds/dice/replay/", {"seed": "a", "rounds": 200_000})
    pieces = iter(response.streaming_content)
    assert b"<progress" in next(pieces) + next(pieces)
    page = stranger.download("/odds/dice/replay/?seed=a&rounds=6000").decode()
    assert page.index('value="66"') < page.index("After 6,000 rounds") < page.index("<footer")
    assert "1 to 200,000" in stranger.get("/odds/dice/replay/?seed=a&rounds=200001").read(
        "#error_rounds"
    )


def test_the_edge_carries_over_between_odds_pages(stranger):
    for path in ("/odds/", "/odds/rps/", "/odds/crash/", "/odds/dice/replay/"):
        links = stranger.get(f"{path}?edge=2.50").soup.select("main a[href^='/odds/']")
        assert {link["href"].partition("?")[2].split("&")[0] for link in links} == {"edge=2.50"}
