from itertools import count

import pytest

from games.outs import deals

HEARTS = next(
    code
    for code in map(str, count())
    if (deals.deal(code).kind, deals.deal(code).draws) == ("Hearts", 2)
)


def test_a_fresh_drill_gets_an_address_that_deals_the_same_hand_again(stranger):
    first, second = stranger.get("/outs/drill/"), stranger.get("/outs/drill/")
    assert first.path != second.path
    assert stranger.get(first.path).soup.select("#deal") == first.soup.select("#deal") != []
    assert not first.soup.select("#answer, #marks")


def test_an_answer_is_marked_against_the_outs_and_the_exact_chance(stranger):
    page = stranger.get(f"/outs/drill/?code={HEARTS}&outs=9&estimate=36%25")
    assert page.read("#marks") == (
        "Right: the hand has 9 live outs. Your estimate of 36% is 1.0 points from the exact 35%."
    )
    assert len(page.soup.select("#live .card")) == 9
    assert stranger.get(page.soup.select_one("#open")["href"]).read("#fraction") == "378/1081"


def test_a_wrong_count_is_corrected(stranger):
    page = stranger.get(f"/outs/drill/?code={HEARTS}&outs=13&estimate=20,5")
    assert "You counted 13, but the hand has 9" in page.read("#marks")


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("code=a&outs=-1&estimate=5", "outs"),
        ("code=a&outs=53&estimate=5", "outs"),
        ("code=a&outs=1&estimate=100.1", "estimate"),
        ("code=a&outs=1&estimate=", "estimate"),
        ("code=%00", "code"),
        ("code=" + "a" * 65, "code"),
    ],
)
def test_bad_input_is_refused_beside_its_field_and_gives_nothing_away(stranger, query, field):
    page = stranger.get(f"/outs/drill/?{query}")
    assert page.status == 400
    assert page.read(f"#error_{field}")
    assert not page.soup.select("#answer")
