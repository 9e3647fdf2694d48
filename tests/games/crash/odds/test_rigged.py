import random

import numpy as np
import pytest

from games.crash.odds import rigged
from games.crash.odds.views import PASTE
from games.fair.point import point
from games.fair.refusal import Refusal
from verifier.views import rigged as page


def read_points(text):
    return page.read_points(PASTE[0].read(text))


def played(rounds, edge, seed=1):
    source = random.Random(seed)
    return [point(source.getrandbits(52), edge) for _ in range(rounds)]


def spread(rounds, chance, most=None):
    """The chance of each number of hits, from the ratio of each to the one before."""
    hits = np.arange(most or rounds)
    ratios = np.log((rounds - hits) / (hits + 1) * chance / (1 - chance))
    return np.exp(rounds * np.log1p(-chance) + np.append(0, ratios.cumsum()))


def alarm_chance(check, rounds, chance):
    return 1 - spread(rounds, chance)[check.least : check.most + 1].sum()


def run_chance(length, rounds, win):
    """By a Markov chain on the losses so far."""
    step = np.diag([1 - win] * length, 1)
    step[:length, 0], step[length, length] = win, 1
    return np.linalg.matrix_power(step, rounds)[0, length]


@pytest.mark.parametrize("edge", [0, 100, 300])
@pytest.mark.parametrize("rounds", [1, 30, 500, 2000, 13_000])
def test_all_the_false_alarms_add_up_to_at_most_1_in_100(rounds, edge):
    report, rtp = rigged.examine([200] * rounds, edge), 100 - edge / 100
    total = alarm_chance(report.busts, rounds, 1 - rtp / 101)
    total += sum(alarm_chance(check, rounds, rtp / t) for t, check in report.tail.items())
    total += 1 - run_chance(report.streak.least, rounds, rtp / 200)
    total += run_chance(report.streak.most + 1, rounds, rtp / 200)
    assert total <= 0.01


def test_90_passed_off_as_99_is_caught_in_2000_rounds_99_times_in_100():
    report = rigged.examine(played(2000, 1000), 100)
    assert report.verdict == "alarm"
    assert alarm_chance(report.busts, 2000, 1 - 90 / 101) > 0.99
    # Even by a site that keeps its bust rate looking honest.
    assert alarm_chance(report.tail[110], 2000, 90 / 110) > 0.99


def test_the_rounds_said_to_tell_99_from_97_are_just_enough():
    needed = rigged.rounds_to_tell(100, 300)

    def power(rounds):
        allowed = spread(rounds, 2 / 101, 400).cumsum().searchsorted(0.9975)
        return 1 - spread(rounds, 4 / 101, allowed).sum()

    assert power(needed - 1) < 0.99 <= min(map(power, range(needed, 3 * needed)))


# The figures of the next three tests were computed with SciPy 1.17 (`binom` and `binomtest`).
@pytest.mark.parametrize(("edge", "needed"), [(0, 1275), (100, 1939), (300, 3198), (5000, 16863)])
def test_the_rounds_needed_at_other_returns(edge, needed):
    assert rigged.rounds_to_tell(edge, edge + 200) == needed


@pytest.mark.parametrize(
    ("rounds", "busts", "doubles"),
    [(1, (0, 1), (0, 1)), (500, (2, 20), (210, 285)), (13000, (214, 303), (6242, 6628))],
)
def test_what_chance_allows_is_the_binomial_quantiles(rounds, busts, doubles):
    report = rigged.examine([200] * rounds, 100)
    assert [(c.least, c.most) for c in (report.busts, report.tail[200])] == [busts, doubles]


@pytest.mark.parametrize(
    ("busts", "rounds", "ends"),
    [
        (0, 10, (0.5492802717, 1.0)),
        (10, 10, (0.0, 0.4507197283)),
        (41, 2000, (0.9689234494, 0.987302537)),
        (15000, 32000, (0.5233988907, 0.5390901688)),
    ],
)
def test_the_interval_is_clopper_and_pearsons(busts, rounds, ends):
    assert rigged.rtp_interval(busts, rounds) == pytest.approx([1.01 * e for e in ends], abs=1e-9)


def test_a_capped_tail_and_a_bunched_order_each_raise_the_alarm_alone():
    honest = played(3000, 100)
    assert rigged.examine(honest, 100).verdict == "consistent"
    assert rigged.examine([min(p, 9000) for p in honest], 100).verdict == "alarm"
    assert rigged.examine(sorted(honest), 100).verdict == "alarm"


@pytest.mark.parametrize(
    "text",
    [
        "2.31x\r\n1.00x\r\n\r\n1204.50x\r\n",
        "2,31 1,00 1204,5",
        "2,31, 1,00, 1.204,50",
        "2,31x,1,00x,1204,50x",
        "x2.31; X1; ×1,204.50",
        "2.31 x | 1.00 x | 1'204.50 x",
        "2.31x1.00x1,204.50x",
        "[2.31,1,1204.5]",
        "2.31x\n1.00x\n1,204.50x",
        "['2.31','1.00','1204.50']",
        '\ufeff"2.3199"\t"1.009"\t"1204.5"',
        "2,31\n1,00\n1 204,50x",
        "2,31х 1,00х 1\xa0204,50х",
    ],
)
def test_common_spellings_read_alike(text):
    assert read_points(text) == [231, 100, 120450]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("2.31\nbust", "Line 2: .*not a crash point"),
        ("-2.00", "No crash points"),
        ("1e9", "No crash points"),
        ("0.99", "No crash points"),
        ("2.31 0.99" + " 1.50" * 30, "“0.99” is not a crash point"),
        ("1,204", "No crash points"),
        ("2,31,1,05", "No crash points"),
        ("9" * 5000, "No crash points"),
        ("6120444 1.64x 6120445 2.10x 6120446 1.00x", "No crash points"),
        (" x, ", "No crash points"),
        ("2.00 " * 13_108, "64 KB"),
    ],
    ids=lambda value: value[:12],
)
def test_what_cannot_be_read_is_refused_with_its_cause(text, why):
    with pytest.raises(Refusal, match=why):
        read_points(text)


@pytest.mark.parametrize("row", ["{} {}", "{},{}", "{}\t{}x", "#{}; {}", "{}, {}"])
def test_pasted_round_numbers_are_no_crash_points(row):
    points = played(50, 100)
    rows = (row.format(6_120_444 + 2 * n, f"{p / 100:.2f}") for n, p in enumerate(points))
    assert read_points("\n".join(rows)) == points


def test_points_are_read_however_unlikely_they_are():
    assert read_points("1.00\n" * 30) == [100] * 30
    assert read_points("9 12") == [900, 1200]
