"""The charts and the table of a priced system. This imports NumPy."""

from collections.abc import Mapping, Sequence
from typing import Any, SupportsFloat

from games.fair.messages import phrase
from games.systems.comparison import BOLD
from games.systems.price import SittingPrice
from games.ui.charts import histogram, line_chart
from games.ui.sheets import Sheet
from verifier.systems import wording
from verifier.systems.answer import SystemAnswer
from verifier.systems.result_ranges import ranges
from verifier.views import systems_replay

Line = Sequence[tuple[SupportsFloat, SupportsFloat]]  # rounds played, and the balance then


def figures(answer: SystemAnswer) -> dict[str, Any]:
    price = answer.price
    assert price
    sitting, replay = price.sitting, answer.replay
    runs: dict[str, Line] = (
        {phrase("your replay"): systems_replay.balances(replay)} if replay else {}
    )
    return {
        "summary": wording.summary(price),
        "sitting": {
            "system": wording.NAMES[sitting.system],
            "stake": wording.exact(sitting.stake),
            "bankroll": wording.exact(sitting.bankroll),
            "rounds": sitting.rounds,
        },
        "spread": spread_chart(price, runs),
        "replay": replay and systems_replay.shown(replay, price),
        "ends": _ends_chart(price),
        "side_by_side": _side_by_side(answer),
        "has_bold_bet": BOLD in answer.side_by_side,
        "is_cut_short": answer.others is None,
    }


def spread_chart(price: SittingPrice, runs: Mapping[str, Line]) -> str:
    """With up to two named `runs` drawn on it."""
    start = float(price.sitting.bankroll)  # drawn as 0, or a large one would flatten every line
    marks = [
        (played, {share: balance - start for share, balance in at.items()})
        for played, at in sorted(price.spread.items())
    ]
    # Once every line has come to rest, more rounds would only squeeze the part that moves.
    longest = max((float(run[-1][0]) for run in runs.values()), default=0)
    while len(marks) > 2 and marks[-1][1] == marks[-2][1] and marks[-2][0] >= longest:
        marks.pop()
    lines: dict[str, Line] = {
        phrase("the middle sitting"): [(played, at[0.5]) for played, at in marks],
        phrase("1 sitting of 1,000 is this low"): [(played, at[0.001]) for played, at in marks],
        **{name: [(x, float(y) - start) for x, y in run] for name, run in runs.items()},
    }
    return line_chart(
        phrase("The balance over time. The band holds 90 sittings of 100."),
        lines,
        phrase("rounds played"),
        phrase("change in the balance"),
        band=[(played, at[0.05], at[0.95]) for played, at in marks],
    )


def _ends_chart(price: SittingPrice) -> str:
    found = ranges(price)
    edges = [found[0].least, *(each.below for each in found)]
    best = float(price.final.results[-1])
    if edges[-2] < best < edges[-1]:  # a round figure would promise more than any sitting gets
        edges[-1] = best
    return histogram(
        phrase("Where sittings end. The outer bars include all beyond them."),
        edges,
        [(100 * each.chance, wording.percentage(each.chance)) for each in found],
        (phrase("even or ahead"), phrase("behind")),
        phrase("result of the sitting"),
        phrase("chance, %"),
    )


def _side_by_side(answer: SystemAnswer) -> Sheet:
    columns = {
        "system": phrase("System"),
        "reach": phrase("Reaches the goal"),
        "broke": phrase("Cannot go on"),
        "unfinished": phrase("Out of rounds"),
        "loss": phrase("Average loss, if behind"),
        "staked": phrase("Staked in all"),
        "cost": phrase("Average cost"),
        "method": phrase("Method"),
    }
    rows = [
        (
            wording.NAMES[name],
            *wording.chances(each),
            wording.loss_if_behind(each),
            *map(wording.money, (each.staked, each.cost)),
            wording.method(each),
        )
        for name, each in answer.side_by_side.items()
    ]
    return Sheet(
        phrase("The same bankroll and goal under each system, in no order of merit"), columns, rows
    )
