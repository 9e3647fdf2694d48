import csv

import pytest
from django.test import Client

PAGE = "/odds/crash/"


def column(page, section, number):
    return " ".join(row[number] for row in page.rows(section))


def evenly_spread(rounds, rtp):
    """Points with the right shares, in an order that has a likely longest run."""
    points = [max(1, rtp / ((n * 0.6180339887 + 0.5) % 1)) for n in range(rounds)]
    points[:20] = sorted(points[:20])
    return "\n".join(f"{point:.4f}x" for point in points)


def test_the_page_shows_the_chance_and_price_of_each_target(stranger):
    page = stranger.get(PAGE)
    assert column(page, "#reach", 1) == (
        "90% 66% 49.5% 33% 19.8% 9.9% 3.96% 1.98% 0.99% 0.198% 0.099%"
    )
    assert column(page, "#reach", 2) == (
        "88.2% 64.7% 48.5% 32.3% 19.4% 9.7% 3.88% 1.94% 0.97% 0.194% 0.097%"
    )
    assert page.rows("#reach")[8] == ["×100", "0.99%", "0.97%", "101.0", "103.1"]
    assert {tuple(row[2:]) for row in page.rows("#loss")} == {("99%", "0.10")}
    assert column(page, "#busts", 0) == "99% 98% 97% 96%"
    assert column(page, "#busts", 1) == "1.98% 2.97% 3.96% 4.95%"
    assert column(page, "#busts", 2) == "66% 65.3% 64.7% 64%"


def test_the_page_shows_streaks_droughts_reaction_and_other_sites(stranger):
    page = stranger.get(PAGE)
    assert column(page, "#streaks", 1) == "3 6 9 25 47 167"
    assert column(page, "#streaks", 2) == "0.00000001% 0.002% 0.11% 11% 35.3% 81.9%"
    assert ["×100.00", "300", "5.05%"] in page.rows("#droughts")
    assert "×2.00 after 11.6 s" in page.read("#reaction")
    assert page.rows("#reaction") == [
        ["0", "×2.00", "49.5%", "99%"],
        ["150", "×2.01", "49.25%", "99%"],
        ["300", "×2.03", "48.77%", "99%"],
    ]
    assert column(page, "#operators", 1) == "99% 97% 97% 96.2% to 98.9%"
    assert page.rows("#operators")[3][2] == "48.1% to 49.45%"


def test_the_figures_follow_the_readers_inputs(stranger):
    page = stranger.get(f"{PAGE}?edge=4&target=3&rounds=2&bankroll=20&stake=10")
    assert page.read("#ruin strong") == "46.24%"  # 0.68 squared
    assert page.rows("#longest-run") == [["1", "43.52%", "89.76%"], ["2", "46.24%", "46.24%"]]
    assert "4.95% of rounds end" in page.read("#busts")


@pytest.mark.parametrize(
    "query",
    [
        "rounds=1&edge=0&target=1.01",
        "rounds=100000&target=1000000&edge=5&bankroll=10",
        "rounds=100000&bankroll=" + "9" * 24,
    ],
)
def test_the_ends_of_the_limits_answer(stranger, query):
    assert stranger.get(f"{PAGE}?{query}").status == 200


def test_the_figures_come_as_json_and_csv(client, db):
    tables = client.get(PAGE, {"format": "json", "edge": "3"}).json()["tables"]
    assert tables["reach"][2]["reached_at_97_percent"] == "48.5"
    rows = csv.DictReader(client.get(PAGE, {"format": "csv"}).text.splitlines())
    assert [row["median_longest_run"] for row in rows if row["table"] == "streaks"][-1] == "167"


@pytest.mark.parametrize(
    ("name", "value", "why"),
    [
        ("edge", "5.01", "0% to 5%"),
        ("rounds", "100001", "100,000"),
        ("target", "1", "1.01"),
        ("stake", "-1", "negative"),
        ("bankroll", "9.99", "one stake"),
    ],
)
def test_bad_input_is_named_beside_its_field(stranger, name, value, why):
    page = stranger.get(f"{PAGE}?{name}={value}")
    assert page.status == 400
    assert why in page.read(f"#error_{name}")


@pytest.mark.parametrize(
    ("rounds", "rtp", "verdict"),
    [
        (50, 0.99, "Too few rounds to tell"),
        (2500, 0.99, "These points fit 99%"),
        (2000, 0.90, "These points do not fit 99%"),
    ],
)
def test_a_paste_gets_a_verdict(stranger, rounds, rtp, verdict):
    page = stranger.post(PAGE, {"points": evenly_spread(rounds, rtp), "rtp": "99%"})
    assert page.read("#rigged .verdict h2") == verdict


def test_a_paste_needs_no_token_and_answers_as_json(db):
    paste = {"points": "1.00 1.50 3.00 1.20", "rtp": "97", "format": "json"}
    answer = Client(enforce_csrf_checks=True).post(PAGE, paste).json()
    assert answer["verdict"] == "too_few"
    assert answer["tables"]["estimate"][0]["estimated_rtp_percent"] == "75.75"
    assert " ".join(row["seen"] for row in answer["tables"]["checks"]) == "1 3 2 1 0 0 0 2"


def test_a_bad_paste_stays_text_and_is_named_beside_its_field(stranger):
    page = stranger.post(PAGE, {"points": "\n2.31\n1.50\n</textarea><b>", "rtp": "0.99"})
    assert page.status == 400
    assert page.read("#id_points").endswith("</textarea><b>")
    assert page.read("#error_points").startswith("Line 4:")
    assert "in percent" in page.read("#error_rtp")
    assert "Enter the crash points" in stranger.post(PAGE, {}).read("#error_points")


def test_going_broke_respects_the_max_profit(stranger, settings):
    settings.MAX_PROFIT = 10 * 10**6
    page = stranger.get("/odds/crash/?edge=1&target=100&stake=10&bankroll=10&rounds=1")
    assert page.read("#ruin strong") == "50.5%"  # at 2.00, where 100.00 would give 99.01%
    assert "These figures are for ×2.00" in page.read("#ruin")


def test_an_exact_half_in_going_broke_rounds_to_even(stranger):
    for edge, chance in (("0.01", "50%"), ("0.03", "50.02%"), ("0.05", "50.02%")):
        page = stranger.get(f"/odds/crash/?edge={edge}&stake=10&bankroll=10&rounds=1")
        assert page.read("#ruin strong") == chance  # 50.005, 50.015 and 50.025


def test_the_misquoted_median_is_the_one_that_counting_gives(stranger):
    def chance_that_no_run_passes(length, win=0.99 / 50):
        by_run = [1.0] + [0.0] * length
        for _ in range(1_000):
            by_run = [sum(by_run) * win, *(chance * (1 - win) for chance in by_run[:-1])]
        return sum(by_run)

    assert chance_that_no_run_passes(166) < 0.5 <= chance_that_no_run_passes(167)
    assert "the median longest run is 167." in stranger.get(f"{PAGE}?edge=3").read("#misquoted")
