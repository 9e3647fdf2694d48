from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.fair import cells, parsing
from games.fair.amounts import chips_text, percent
from games.fair.refusal import Refusal


@pytest.mark.parametrize(
    ("text", "millionths"),
    [
        ("1,50", 1_500_000),
        (" 1.5 ", 1_500_000),
        (".1", 100_000),
        ("10000", 10**10),
        ("1,000.50", 1_000_500_000),
        ("1.000,50", 1_000_500_000),
        ("1." + "0" * 22, 1_000_000),
    ],
)
def test_a_stake_is_read_as_people_type_it(text, millionths):
    assert parsing.stake(text) == millionths


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Enter a number"),
        ("-1", "negative"),
        ("NaN", "not a plain number"),
        ("1e99", "no exponent"),
        ("١٢", "not a plain number"),
        ("1.005", "at most 2 decimals"),
        ("1,000", "ambiguous"),
        ("0.09", "0.10 to 10,000.00"),
        ("10000.01", "0.10 to 10,000.00"),
        ("1." + "0" * 23, "24 characters"),
    ],
)
def test_a_bad_stake_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        parsing.stake(text)


def test_amounts_show_two_decimals_and_more_where_they_have_them():
    assert [chips_text(n) for n in (0, 106_000, 1, -1_500_000)] == [
        "0.00",
        "0.106",
        "0.000001",
        "-1.50",
    ]


def test_percentages_round_half_to_even():
    assert [percent(Fraction(n, 100_000)) for n in (1_125, 1_135)] == ["1.12%", "1.14%"]


@given(st.text("'=+-@ a1", max_size=6))
def test_a_guarded_cell_is_never_a_formula_and_reads_back(text):
    assert not cells.guard(text).lstrip().startswith(tuple("=+-@"))
    assert cells.unguard(cells.guard(text)) == text
