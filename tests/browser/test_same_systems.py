"""The browser's rule for a run against the Python, on the sitting that auto-play prices."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from games.fair.amounts import CENT, CHIP, ONE
from games.odds.autoplay import planned_sitting
from games.systems.rules import SYSTEMS
from tests.browser.test_second_implementation import in_chromium

PLAY = """async (cases) => {
  const { opening, after, ending } = await import("/systems/rules.js");
  return cases.map(({ system, rounds, pays, wins, ...amounts }) => {
    const plan = { system, rounds };
    for (const [name, amount] of Object.entries(amounts)) plan[name] = amount === null ? null : BigInt(amount);
    const steps = [];
    for (let now = opening(plan); !ending(plan, now); ) {
      now = after(plan, now, wins[now.played] ? (now.stake * BigInt(pays)) / 10000n : 0n);
      steps.push([Number(now.result), Number(now.stake), ending(plan, now)]);
    }
    return steps;
  });
}"""


def random_case(random):
    stake = random.choice([10, 11, 100, random.randint(10, 500)]) * CENT
    changes = [None, 0, 10_000, -5_000, -9_999, random.randint(-9_999, 30_000)]
    return {
        "system": random.choice(list(SYSTEMS)),
        "stake": stake,
        "rounds": random.randint(1, 40),
        "loss": stake * random.choice([1, 3, 7, 100]) + random.choice([0, 0, 1, stake - 1]),
        "goal": random.choice([None, stake, 5 * stake, random.randint(1, 20 * stake)]),
        "onWin": random.choice(changes),
        "onLoss": random.choice(changes),
        "pays": random.choice([20_000, 20_000, 10_100, random.randint(10_100, 40_000)]),
        "wins": [random.random() < 0.45 for _ in range(40)],
    }


def in_python(case):
    def share(name, whole):
        return None if case[name] is None else Fraction(case[name], whole)

    plan = case | {"loss": share("loss", CHIP), "goal": share("goal", CHIP)}
    plan |= {"on_win": share("onWin", 100), "on_loss": share("onLoss", 100)}
    sitting = planned_sitting(plan, Fraction(1, 4), case["pays"], balance=10**6 * CHIP)
    steps = []
    for now in sitting.play(Fraction(case["pays"] * won, ONE) for won in case["wins"]):
        steps.append([(now.balance - sitting.bankroll) * CHIP, now.stake * CHIP, now.ending])
        if now.stake > sitting.max_stake:  # the house's to refuse, and not the browser's
            return None
    return steps


@pytest.mark.slow
def test_both_ask_for_the_same_stakes_and_stop_at_the_same_bet():
    random = Random(28)
    cases = [case for case in (random_case(random) for _ in range(1000)) if in_python(case)]
    (played,) = in_chromium(PLAY, cases)
    for case, steps in zip(cases, played, strict=True):
        assert steps == in_python(case), case
        assert min(result for result, _, _ in steps) >= -case["loss"]
    met = Counter((case["system"], steps[-1][2]) for case, steps in zip(cases, played, strict=True))
    assert len(met) == 3 * len(SYSTEMS)
