"""When the benchmark fails, and how it keeps its figures."""

import pytest

from tests.bench.figures import Figure
from tests.bench.recorded import HEAD, Recorded

ROW = "| move | a move | 8 ms | 1 ms | **8** | 2 | 4 |\n"


@pytest.fixture
def doc(tmp_path):
    (path := tmp_path / "performance.md").write_text(f"Above\n\n{HEAD}{ROW}\n| below |\n")
    return path


@pytest.mark.parametrize(
    ("work", "ratio", "on_postgres", "is_worse"),
    [
        ("a move", 11, False, False),
        ("a move", 13, False, True),
        ("a move", 3.5, True, True),
        ("new work", 4, False, False),
        ("new work", 5, False, True),
    ],
)
def test_only_a_ratio_clearly_above_its_record_fails(doc, work, ratio, on_postgres, is_worse):
    figure = Figure(work, ratio * 2, 2, "ms", goal=4)
    assert Recorded(doc, on_postgres).is_worse("move", figure) == is_worse


def test_a_figure_far_inside_its_goal_may_vary(doc):
    assert not Recorded(doc, True).is_worse("move", Figure("a move", 4, 1, "ms", goal=10))


def test_recording_replaces_a_parts_rows_and_keeps_the_other_databases_ratio(doc):
    Recorded(doc, False).replace("move", [Figure("a move", 6, 2, "ms", 4)])
    Recorded(doc, False).replace("audit", [Figure("an audit", 1_500, 300, "s", 3)])
    rows = "| audit | an audit | 1,500 s | 300 s | **5** |  | 3 |\n"
    rows += "| move | a move | 6 ms | 2 ms | 3 | 2 | 4 |\n"
    assert doc.read_text() == f"Above\n\n{HEAD}{rows}\n| below |\n"
