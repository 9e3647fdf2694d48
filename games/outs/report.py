"""An answer as the pages show it: words, tables and a chart."""

from dataclasses import asdict, replace
from fractions import Fraction
from typing import Any

from games.fair.amounts import percent, rounded
from games.outs.rules import PER_OUT, Question
from games.ui.charts import line_chart
from games.ui.sheets import Table

TWO_PERCENT = f"{percent(PER_OUT, 0)} rule"
SMALL_DECK = "100/U rule"
FEWEST_DRAWS_CHARTED = 10
CLOSE_ENOUGH = Fraction(3, 100)


def headline(chance: Fraction) -> str:
    """Rounding never turns a near thing into a sure one."""
    step = Fraction(1, 1000)
    if 1 - step < chance < 1:
        return f"over {percent(1 - step, 1)}"
    return percent(chance, 1)


def points(error: Fraction) -> str:
    size = rounded(abs(error) * 100, 1)
    return f"-{size}" if error < 0 and Fraction(size) else size


def advice(question: Question) -> str:
    two = abs(question.two_percent_rule - question.chance)
    small = abs(question.small_deck_rule - question.chance)
    best, error = (TWO_PERCENT, two) if two < small else (SMALL_DECK, small)
    gap = f"off by {points(error)} points" if error else "exact"
    if error > CLOSE_ENOUGH:
        return f"Trust neither rule here: at best they are {gap}."
    if two == small:
        return f"Either rule will do here: both are {gap}."
    return f"Trust the {best} here: it is {gap}."


def _rules(question: Question) -> Table:
    chance, two, small = question.chance, question.two_percent_rule, question.small_deck_rule
    return Table(
        "The rules of thumb against the exact chance",
        ("Method", "Chance", "Error in points"),
        [
            ("Exact", percent(chance, 1), points(Fraction(0))),
            (TWO_PERCENT, percent(two, 0), points(two - chance)),
            (SMALL_DECK, percent(small, 1), points(small - chance)),
        ],
    )


def answer(question: Question) -> dict[str, Any]:
    return {
        "question": question,
        "headline": headline(question.chance),
        "fraction": f"{question.chance.numerator}/{question.chance.denominator}",
        "rules": _rules(question),
        "advice": advice(question),
        "per_out": percent(PER_OUT, 0),
        "per_out_here": percent(Fraction(1, question.unseen)),
    }


def spread(question: Question) -> Table:
    chances = zip(question.exactly(), question.at_least(), strict=True)
    return Table(
        "The chance of each number of outs, rounded",
        ("Outs drawn", "Exactly", "At least"),
        [(n, percent(exactly), percent(at_least)) for n, (exactly, at_least) in enumerate(chances)],
    )


def by_draws(question: Question) -> dict[str, Any]:
    last = min(question.unseen, max(question.draws, FEWEST_DRAWS_CHARTED))
    steps = [replace(question, draws=draws) for draws in range(last + 1)]
    lines = {
        "Exact": [step.chance for step in steps],
        TWO_PERCENT: [step.two_percent_rule for step in steps],
        SMALL_DECK: [step.small_deck_rule for step in steps],
    }
    title = "The chance of at least one out, by number of draws"
    rows = [(n, *(percent(line[n], 1) for line in lines.values())) for n in range(1, last + 1)]
    # The rules run far past certainty, which would flatten the exact line.
    series = {
        name: [(n, 100 * min(chance, Fraction(1))) for n, chance in enumerate(line)]
        for name, line in lines.items()
    }
    return {
        "by_draws": Table(title, ("Draws", *lines), rows),
        "chart": line_chart(title, series, "Draws", "Percent"),
    }


def data(question: Question) -> dict[str, Any]:
    return {
        **asdict(question),
        "live": question.live,
        "chance": str(question.chance),
        "chance_percent": rounded(question.chance * 100, 1),
        "exactly": [str(chance) for chance in question.exactly()],
        "at_least": [str(chance) for chance in question.at_least()],
        "advice": advice(question),
    }
