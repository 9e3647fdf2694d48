import csv
from urllib.parse import urlencode

import pytest

from games.fair.deck import CARDS

# From the rules' specification: preset, counts, fraction, percentage, the 2% rule.
CASES = [
    ("Hearts, one draw", "unseen=47&outs=9&draws=1", "9/47", "19.1%", "18%"),
    ("Hearts, two draws", "unseen=47&outs=9&draws=2", "378/1081", "35%", "36%"),
    ("Pesten, one draw", "unseen=47&outs=15&draws=1", "15/47", "31.9%", "30%"),
    ("Pesten, two draws", "unseen=47&outs=15&draws=2", "585/1081", "54.1%", "60%"),
    ("Rummy, three draws", "unseen=37&outs=4&dead=1&draws=3", "893/3885", "23%", "18%"),
]


def cards(page, selector):
    return [card["data-outcome"] for card in page.soup.select(f"{selector} [data-outcome]")]


@pytest.mark.parametrize(("preset", "counts", "fraction", "chance", "rule"), CASES)
def test_each_known_case_is_shown_from_counts_and_from_its_preset(
    stranger, preset, counts, fraction, chance, rule
):
    typed = stranger.get(f"/outs/?{counts}")
    picked = stranger.get(typed.soup.select_one(f"a:-soup-contains('{preset}')")["href"])
    for page in (typed, picked):
        assert (page.read("#fraction"), page.read("#chance")) == (fraction, chance)
        assert page.rows("#rules")[1][:2] == ["2% rule", rule]


def test_the_rummy_preset_finds_its_dead_out_and_shows_the_working(stranger):
    page = stranger.get(stranger.get("/outs/").soup.select("#presets a")[-1]["href"])
    assert (cards(page, "#live"), cards(page, "#dead")) == (["5C", "QC", "QD"], ["8C"])
    for part in ("3 live among 37 unseen", "C(37, 3) = 7,770", "C(34, 3) = 5,984"):
        assert part in page.read("#working")
    assert page.rows("#rules")[1:] == [["2% rule", "18%", "-5.0"], ["100/U rule", "24.3%", "1.3"]]


def test_the_tables_give_each_number_of_outs_and_of_draws(stranger):
    page = stranger.get("/outs/?unseen=47&outs=9&draws=2")
    # 703, 342 and 36 of the 1,081 pairs.
    assert page.rows("#spread") == [
        ["0", "65.03%", "100.00%"],
        ["1", "31.64%", "34.97%"],
        ["2", "3.33%", "3.33%"],
    ]
    assert page.rows("#by-draws")[0] == ["1", "19.1%", "18%", "19.1%"]
    assert len(page.soup.select("#by-draws svg[role=img] polyline")) == 3


@pytest.mark.parametrize(
    ("query", "advice"),
    [
        ("unseen=47&outs=9&draws=1", "Trust the 100/U rule here: it is exact."),
        ("unseen=47&outs=9&draws=2", "Trust the 2% rule here: it is off by 1.0 points."),
        (
            "unseen=47&outs=15&draws=2",
            "Trust neither rule here: at best they are off by 5.9 points.",
        ),
        ("unseen=50&outs=9&draws=1", "Either rule will do here: both are exact."),
    ],
)
def test_the_page_says_which_rule_to_trust(stranger, query, advice):
    assert stranger.get(f"/outs/?{query}").read("#advice") == advice


def test_two_decks_with_jokers_count_every_copy_and_the_form_keeps_the_picks(stranger):
    page = stranger.get("/outs/?decks=2&jokers=yes&seen=qh,JK,2C,2C&wanted=QH+JK")
    assert cards(page, "#live") == ["QH", "JK", "JK", "JK"]
    assert page.read("#fraction") == "1/26"
    ticked = [(box["name"], box["value"]) for box in page.soup.select("input[checked]")]
    assert len(ticked) == 6
    again = stranger.get(f"/outs/?decks=2&jokers=yes&{urlencode(ticked)}")
    assert again.read("#working") == page.read("#working")


def test_the_picker_opens_empty_and_without_complaint(stranger):
    page = stranger.get("/outs/?decks=1")
    assert page.status == 200
    assert page.soup.select("#wanted input")
    assert not page.soup.select("input[checked], .error, #answer")


def test_the_figures_come_as_json_and_csv(stranger):
    address = "/outs/?unseen=37&outs=4&dead=1&draws=3&format="
    data = stranger.client.get(address + "json").json()
    assert (data["live"], data["chance"], data["chance_percent"]) == (3, "893/3885", "23.0")
    assert data["exactly"][3] == "1/7770"
    rows = list(csv.DictReader(stranger.get(address + "csv").html.splitlines()))
    assert [row["chance_percent"] for row in rows[:3]] == ["23.0", "18", "24.3"]


@pytest.mark.parametrize(
    ("query", "chance"),
    [
        ("unseen=1000&outs=500&draws=500", "over 99.9%"),
        ("unseen=1000&outs=2000&dead=1000&draws=1000", "100.0%"),
        ("unseen=1000&outs=1", "0.1%"),
        ("unseen=1&outs=1", "100.0%"),
        ("unseen=5&outs=3&dead=3", "0.0%"),
        ("unseen=5&outs=3&draws=0", "0.0%"),
    ],
)
def test_sizes_at_the_limits_are_answered(stranger, query, chance):
    assert stranger.get(f"/outs/?{query}").read("#chance") == chance


@pytest.mark.parametrize(
    ("query", "field", "cause"),
    [
        ("unseen=1001&outs=1", "unseen", "1 to 1,000"),
        ("unseen=0&outs=0", "unseen", "1 to 1,000"),
        ("unseen=1e9&outs=1", "unseen", "whole number"),
        ("outs=1", "unseen", "Enter the unseen cards"),
        ("unseen=5&outs=6", "outs", "more live outs (6) than unseen cards (5)"),
        ("unseen=5&outs=-1", "outs", "from 0"),
        ("unseen=5&outs=2&dead=-1", "dead", "from 0"),
        ("unseen=5&outs=2&dead=3", "dead", "at most 2"),
        ("unseen=5&outs=2&draws=6", "draws", "more draws than unseen"),
        ("unseen=5&outs=2&draws=%00", "draws", "whole number"),
        ("seen=QH&seen=QH&wanted=AS", "seen", "queen of hearts is picked 2 times"),
        ("decks=2&seen=QH,QH,QH&wanted=AS", "seen", "has only 2"),
        ("wanted=AS,AS", "wanted", "ace of spades is picked 2 times"),
        ("wanted=JK", "wanted", "the pack has none"),
        ("wanted=<b>", "wanted", "“<B>” is not a card"),
        ("seen=AS", "wanted", "at least one card"),
        ("wanted=AS&decks=3", "decks", "1, 2"),
        ("wanted=AS&draws=53", "draws", "at most 52"),
        ("wanted=AS&unseen=9", "seen", "either cards or counts"),
        pytest.param(f"wanted=AS&seen={','.join(CARDS)}", "seen", "none is left", id="all seen"),
    ],
)
def test_bad_input_gets_its_cause_beside_its_field(stranger, query, field, cause):
    page = stranger.get(f"/outs/?{query}")
    assert page.status == 400
    assert cause in page.read(f"#error_{field}")
    assert not page.soup.select("#answer")
    assert cause in stranger.client.get(f"/outs/?{query}&format=json").json()["errors"][field]
