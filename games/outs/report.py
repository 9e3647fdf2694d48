"""An answer as the pages show it: words, tables and a chart."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from games.fair.amounts import Figure, percent, rounded
from games.fair.messages import Message, phrase
from games.outs.rules import PER_OUT, Question
from games.ui.charts import line_chart
from games.ui.sheets import Sheet

TWO_PERCENT = phrase("{share} rule", share=percent(PER_OUT, 0))
SMALL_DECK = phrase("100/U rule")
FEWEST_DRAWS_CHARTED = 10
CLOSE_ENOUGH = Fraction(3, 100)


def headline(chance: Fraction) -> str:
    """Rounding never turns a near thing into a sure one."""
    step = Fraction(1, 1000)
    if 1 - step < chance < 1:
        return phrase("over {chance}", chance=percent(1 - step, 1))
    return percent(chance, 1)


def points_text(error: Fraction) -> str:
    size = rounded(abs(error) * 100, 1)
    return Figure(f"-{size}") if error < 0 and Fraction(size) else size


def advice(question: Question) -> str:
    two = abs(question.two_percent_rule - question.chance)
    small = abs(question.small_deck_rule - question.chance)
    best, error = (TWO_PERCENT, two) if two < small else (SMALL_DECK, small)
    gap = phrase("off by {points} points", points=points_text(error)) if error else phrase("exact")
    if error > CLOSE_ENOUGH:
        return Message("trust_neither", "Trust neither rule here: at best they are {gap}.", gap=gap)
    if two == small:
        return Message("trust_either", "Either rule will do here: both are {gap}.", gap=gap)
    return Message("trust_one", "Trust the {rule} here: it is {gap}.", rule=best, gap=gap)


def _rules_of_thumb(question: Question) -> Sheet:
    chance, two, small = question.chance, question.two_percent_rule, question.small_deck_rule
    return Sheet(
        phrase("The rules of thumb against the exact chance"),
        {
            "method": phrase("Method"),
            "chance_percent": phrase("Chance"),
            "error_in_points": phrase("Error in points"),
        },
        [
            (phrase("Exact"), percent(chance, 1), points_text(Fraction(0))),
            (TWO_PERCENT, percent(two, 0), points_text(two - chance)),
            (SMALL_DECK, percent(small, 1), points_text(small - chance)),
        ],
    )


def answer(question: Question) -> dict[str, Any]:
    return {
        "question": question,
        "headline": headline(question.chance),
        "fraction": f"{question.chance.numerator}/{question.chance.denominator}",
        "rules": _rules_of_thumb(question),
        "advice": advice(question),
        "per_out": percent(PER_OUT, 0),
        "per_out_here": percent(Fraction(1, question.unseen)),
    }


def spread(question: Question) -> Sheet:
    chances = zip(question.exactly(), question.at_least(), strict=True)
    return Sheet(
        phrase("The chance of each number of outs, rounded"),
        {
            "outs_drawn": phrase("Outs drawn"),
            "exactly_percent": phrase("Exactly"),
            "at_least_percent": phrase("At least"),
        },
        [(n, percent(exactly), percent(at_least)) for n, (exactly, at_least) in enumerate(chances)],
    )


def by_draws(question: Question) -> dict[str, Any]:
    last = min(question.unseen, max(question.draws, FEWEST_DRAWS_CHARTED))
    steps = [replace(question, draws=draws) for draws in range(last + 1)]
    lines = {
        phrase("Exact"): [step.chance for step in steps],
        TWO_PERCENT: [step.two_percent_rule for step in steps],
        SMALL_DECK: [step.small_deck_rule for step in steps],
    }
    title = phrase("The chance of at least one out, by number of draws")
    rows = [(n, *(percent(line[n], 1) for line in lines.values())) for n in range(1, last + 1)]
    # The rules run far past certainty, which would flatten the exact line.
    series = {
        name: [(n, 100 * min(chance, Fraction(1))) for n, chance in enumerate(line)]
        for name, line in lines.items()
    }
    columns = {
        "draws": phrase("Draws"),
        "exact_percent": phrase("Exact"),
        "2_rule_percent": TWO_PERCENT,
        "100u_rule_percent": SMALL_DECK,
    }
    return {
        "by_draws": Sheet(title, columns, rows),
        "chart": line_chart(title, series, phrase("Draws"), phrase("Percent")),
    }


def as_json(question: Question) -> dict[str, object]:
    return {
        "unseen": question.unseen,
        "outs": question.outs,
        "dead": question.dead,
        "draws": question.draws,
        "live": question.live,
        "chance": str(question.chance),
        "chance_percent": rounded(question.chance * 100, 1),
        "exactly": [str(chance) for chance in question.exactly()],
        "at_least": [str(chance) for chance in question.at_least()],
        "advice": advice(question),
    }
