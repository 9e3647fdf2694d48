from fractions import Fraction
from functools import cache
from typing import Any

from games.dice.rules import RULES, most_winning_rolls
from games.fair.amounts import Edge, hundredths_text
from games.fair.fields import Values
from games.fair.messages import phrase
from games.fair.rules import Bet
from games.fair.strategy import uncapped
from games.rounds.odds import InstantOdds

TARGETS = (1, 10, 100, 500, 1000, 2500, 3333, 4950, 5000, 6667, 7525, 9000, 9500, 9800)


def _under(edge: Edge, target: int) -> Bet:
    return uncapped(edge, side="under", target=hundredths_text(target))


@cache
def _worst(edge: Edge) -> tuple[Fraction, int]:
    return max((RULES.edge(_under(edge, t)), t) for t in range(1, most_winning_rolls(edge) + 1))


class DiceOdds(InstantOdds):
    typical = phrase("under 49.50")
    bets = {
        "even": {"side": "under", "target": "49.50"},
        "safe": {"side": "under", "target": "90.00"},
        "long": {"side": "over", "target": "99.00"},
    }

    def sheet(self, values: Values) -> dict[str, Any]:
        edge = values["edge"]
        most = most_winning_rolls(edge)
        listed = [*(target for target in TARGETS if target < most), most]
        bets = [_under(edge, target) for target in listed]
        worst, at = _worst(edge)
        return {
            **self.by_target(phrase("Rolling under"), phrase("target, rolling under"), bets),
            "worst": worst,
            "worst_target": at,
        }


ODDS = DiceOdds(RULES)
