"""A small sample of what `python -m tests.bench pastes` runs."""

import pytest

from tests.support.dialogs.rounds import KINDS
from tests.support.dialogs.scoring import scores


@pytest.mark.one_in(4)
@pytest.mark.parametrize("kind", KINDS)
def test_generated_pastes_get_no_false_verdict_and_plain_ones_the_right_one(kind):
    for score in scores(kind, 40):
        assert len(score.missed) <= score.allowed * score.of, "\n".join(map(str, score.missed))
