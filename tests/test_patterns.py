"""A pattern whose work grows faster than its text lets one cell hold a process for minutes."""

import re

import pytest

from tests.support.backtracking import steps
from tests.support.patterns import Use, pumps, uses

MOST_STEPS = 200_000


def outgrows(use, pump, length):
    """Twice the text takes twice the steps of a linear pattern, and four times of a quadratic one."""
    start, piece, end = pump
    count = max(4, length // len(piece))
    once, twice = (
        steps(use.pattern, use.method, start + piece * n + end, MOST_STEPS)
        for n in (count, 2 * count)
    )
    return twice > 2.5 * once or twice == MOST_STEPS


def bad_text(use):
    """A loop with a bound looks quadratic until the text is longer than that."""
    suspects = (pump for pump in pumps(use.pattern) if outgrows(use, pump, 24))
    return next((pump for pump in suspects if outgrows(use, pump, 300)), None)


@pytest.mark.slow
def test_every_pattern_is_linear():
    found = list(uses())
    assert len(found) > 100
    assert {use.place: pump for use in found if (pump := bad_text(use))} == {}


@pytest.mark.one_in(3)
@pytest.mark.parametrize(
    ("slow", "mended", "method"),
    [
        (r"\s*x?\s*\d", r"\s*+x?\s*\d", "fullmatch"),
        (r"\d\s*x?\s*", r"\d\s*+x?\s*", "fullmatch"),
        (r"(?:a+)+b", r"a+b", "match"),
        (r"0+$", r"(?<!0)0+$", "finditer"),
        (r"\d+\.\d*?0*$", r"\d+\.(?:\d*[1-9])?0*$", "match"),
    ],
)
def test_a_slow_pattern_is_told_from_its_mended_twin(slow, mended, method):
    assert bad_text(Use("", re.compile(slow), method))
    assert not bad_text(Use("", re.compile(mended), method))
