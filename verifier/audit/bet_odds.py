"""The exact odds of another house's bet, reduced to the floats that statistics need."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from games.fair import budget
from games.fair.fields import Values
from games.fair.refusal import Refusal
from verifier.engine.drawn import DrawnGame
from verifier.engine.scheme import Scheme

# Every choice is made before the draw. In mines or crash, the record of a lost bet hides how far
# the player meant to go, so odds taken from that record would be wrong.
SETTLED_AT_ONCE = {"dice", "limbo", "plinko", "wheel", "keno", "roulette", "diamonds"}
MOST_CASES = 100_000  # listed in one audit. Later kinds of bet go without odds.
RARE = Fraction(1, 20)
_NOT_TERMS = {"server_seed", "commitment", "client_seed", "nonce", "stake"}


class Odds(NamedTuple):
    returns: Fraction
    variance: float  # of the multiplier
    third: float  # its third absolute moment about the mean
    win: float  # the chance of more than the stake
    top: float  # the chance of the highest prizes, where smaller wins exist too; else 0
    top_above: float  # those prizes pay more than this


class BetOdds:
    def __init__(self) -> None:
        self.known: dict[tuple[object, ...], Odds | None] = {}
        self.listed = 0

    def of(self, scheme: Scheme | None, inputs: dict[str, str], values: Values) -> Odds | None:
        if not isinstance(scheme, DrawnGame) or scheme.game not in SETTLED_AT_ONCE:
            return None
        key = (id(scheme), *(i for i in inputs.items() if i[0] in values and i[0] not in _NOT_TERMS))
        if key not in self.known and self.listed < MOST_CASES:
            self.listed += 5  # so that bets with no cases cannot fill the memory
            self.known[key] = self._work_out(scheme, values)
        return self.known.get(key)

    def _work_out(self, scheme: DrawnGame, values: Values) -> Odds | None:
        rule, chances = scheme.pay, defaultdict[Fraction, Fraction](Fraction)
        if not rule or any(
            values[f.name] in (None, []) for f in rule.choices if f.name not in rule.optional
        ):
            return None
        try:
            for case in () if rule.doubt(values) else scheme.cases(values) or ():
                budget.draw()
                self.listed += 1
                chances[case.multiplier] += case.chance
        except Refusal:
            return None
        return _reduced(chances) if chances else None


def _reduced(chances: dict[Fraction, Fraction]) -> Odds:
    mean = sum((pays * chance for pays, chance in chances.items()), Fraction())
    variance, third = (
        sum(float(abs(pays - mean)) ** n * float(chance) for pays, chance in chances.items())
        for n in (2, 3)
    )
    wins = sorted((pays for pays in chances if pays > 1), reverse=True)
    top, above = Fraction(), Fraction()
    for pays, lower in zip(wins, wins[1:], strict=False):
        if top + chances[pays] > RARE:
            break
        top, above = top + chances[pays], (pays + lower) / 2
    win = sum(chances[pays] for pays in wins)
    return Odds(mean, variance, third, float(win), float(top), float(above))
