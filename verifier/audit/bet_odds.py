"""The exact odds of another house's bet, reduced to the floats that statistics need."""

from collections import defaultdict
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from verifier.audit.checking import Checked
from verifier.audit.odds import Kind, cases_of, kind_of
from verifier.engine.drawn import DrawnGame

# Every choice is made before the draw. In mines or crash, the record of a lost bet hides how far
# the player meant to go, so odds taken from that record would be wrong.
SETTLED_AT_ONCE = {"dice", "limbo", "plinko", "wheel", "keno", "roulette", "diamonds"}
_REMEMBERED = 8_192
RARE = Fraction(1, 20)


class Odds(NamedTuple):
    variance: float  # of the multiplier
    third: float  # its third absolute moment about the mean
    win: float  # the chance of more than the stake
    top: float  # the chance of the highest prizes, where smaller wins exist too; else 0
    top_above: float  # those prizes pay more than this


class BetOdds:
    def __init__(self) -> None:
        self.known: dict[Kind, Odds | None] = {}

    def of(self, checked: Checked) -> Odds | None:
        game, kind = checked.scheme, kind_of(checked)
        if not (kind and isinstance(game, DrawnGame) and game.pay and game.game in SETTLED_AT_ONCE):
            return None
        if kind not in self.known:
            if len(self.known) >= _REMEMBERED:
                self.known.clear()
            chances = defaultdict[Fraction, Fraction](Fraction)
            for case in () if game.pay.doubt(checked.values) else cases_of(game, checked.values):
                chances[case.multiplier] += case.chance
            self.known[kind] = _reduced(chances) if chances else None
        return self.known[kind]


def _reduced(chances: dict[Fraction, Fraction]) -> Odds:
    mean = sum((pays * chance for pays, chance in chances.items()), Fraction())
    variance, third = (
        sum(float(abs(pays - mean)) ** n * float(chance) for pays, chance in chances.items())
        for n in (2, 3)
    )
    wins = sorted((pays for pays in chances if pays > 1), reverse=True)
    top, above = Fraction(), Fraction()
    for pays, lower in pairwise(wins):
        if top + chances[pays] > RARE:
            break
        top, above = top + chances[pays], (pays + lower) / 2
    win = sum(chances[pays] for pays in wins)
    return Odds(variance, third, float(win), float(top), float(above))
