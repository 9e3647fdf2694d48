import csv
import io

import pytest

from games.catalogue import SLUGS
from games.ui import progress
from tests.games.rps.test_rules import LADDER


def test_the_rps_ladder_and_its_prose(stranger):
    page = stranger.get("/odds/rps/")
    shown = {int(row[0]): (row[1][1:], row[2]) for row in page.rows(".figures")}
    assert [(wins, *shown[wins]) for wins, _, _ in LADDER] == LADDER
    for figure in ("1.00% per throw is 1.50% per win", "1.5 throws", "1 in 9"):
        assert figure in page.text
    assert "2.00% per throw is 3.00% per win" in stranger.get("/odds/rps/?edge=2").text


def test_the_flip_ladder(stranger):
    shown = " ".join(row[1][1:] for row in stranger.get("/odds/flip/").rows(".figures"))
    assert shown == "1.96 3.84 7.52 14.75 28.92 56.69 111.12 217.79 426.87 836.68"


def test_dice_and_limbo_return_by_target(stranger):
    dice = {row[0]: row[2] for row in stranger.get("/odds/dice/").rows(".figures")}
    assert (dice["49.50"], dice["98.00"]) == ("x2.00", "x1.0102")
    assert {row[3] for row in stranger.get("/odds/limbo/?edge=3").rows(".figures")} == {"97.0000%"}


def test_the_index_compares_one_bet_with_runs(stranger):
    rows = {row[0]: row[1:5] for row in stranger.get("/odds/").rows(".figures")}
    assert rows["Rock, paper, scissors"] == ["1.00%", "1.50%", "4.50%", "14.03%"]
    assert rows["Crash: crowd table"] == ["3.00%", "3.00%", "8.73%", "26.26%"]  # 1 - 0.97^n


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


@pytest.mark.parametrize("slug", [*SLUGS, "crash"])
def test_every_games_replay_wins_about_as_often_as_it_should(stranger, slug):
    measured, exact = rates(stranger, slug, rounds=3_000)[0]
    assert measured == pytest.approx(exact, abs=3.5)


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
