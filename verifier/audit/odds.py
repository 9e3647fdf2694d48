"""The exact odds of another house's bet, reduced to what an audit adds up and tests."""

from fractions import Fraction
from itertools import islice, pairwise
from typing import NamedTuple

from games.fair import budget
from games.fair.fields import Values
from games.fair.refusal import Refusal
from verifier import prices
from verifier.audit.checking import Checked
from verifier.engine import pay
from verifier.engine.risks import PayOdds
from verifier.engine.scheme import Scheme

# Every choice is made before the draw. In mines or crash, the record of a lost bet hides how far
# the player meant to go, so odds taken from that record would be wrong.
SETTLED_AT_ONCE = {"dice", "limbo", "plinko", "wheel", "keno", "roulette", "diamonds"}
MOST_CASES = 200  # a game with more is not priced bet by bet
RARE = Fraction(1, 20)
_REMEMBERED = 8_192

Kind = tuple[object, ...]


class BetOdds(NamedTuple):
    win: float  # the chance of more than the stake
    top: float  # the chance of the highest prizes, where smaller wins exist too; else 0
    top_above: float  # those prizes pay more than this
    pays: PayOdds


class _Priced(NamedTuple):
    gain: Fraction | None = None  # on a stake of 1, in an audit's units
    odds: BetOdds | None = None
    chances: dict[Fraction, Fraction] | None = None


def kind_of(checked: Checked) -> Kind | None:
    """All that a bet's odds depend on, where it has a pay rule and every choice is given."""
    game, given = checked.scheme, checked.evidence.inputs
    if not (game and game.result and game.pay and checked.report) or checked.report.errors:
        return None
    if game.result.open_ended:  # its choices were made on seeing the draws before them
        return None
    if any(checked.values[choice.name] in (None, []) for choice in game.pay.choices):
        return None
    return (game, *[given.get(term.name) for term in game.terms])


def cheap_chances(game: Scheme, values: Values) -> dict[Fraction, Fraction]:
    """Of each multiplier. Empty where the odds are not solved, or not cheap."""
    budget.check()
    try:
        cases = list(islice(game.cases(values) or (), MOST_CASES + 1))
    except Refusal:
        return {}
    return prices.chances_of(cases) if len(cases) <= MOST_CASES else {}


class Prices:
    """Players repeat their bets, so each kind is priced once."""

    def __init__(self) -> None:
        self.known: dict[Kind, _Priced] = {}

    def price(self, checked: Checked) -> BetOdds | None:
        """Sets what the report expects. With no odds, it keeps the operator's declared return."""
        gain, odds, _ = self._of(checked)
        if gain is not None and checked.report and (stake := checked.values["stake"]) is not None:
            checked.report.expected = round(stake * gain)
        return odds

    def chances(self, checked: Checked) -> dict[Fraction, Fraction] | None:
        return self._of(checked).chances

    def _of(self, checked: Checked) -> _Priced:
        if not (checked.scheme and (kind := kind_of(checked))):
            return _Priced()
        if kind not in self.known:
            if len(self.known) >= _REMEMBERED:
                self.known.clear()
            self.known[kind] = _priced(checked.scheme, checked.values)
        return self.known[kind]


def _priced(game: Scheme, values: Values) -> _Priced:
    if not (game.pay and (chances := cheap_chances(game, values))):
        return _Priced()
    mean = sum((pays * chance for pays, chance in chances.items()), Fraction())
    is_testable = game.game in SETTLED_AT_ONCE and not game.pay.doubt(values)
    odds = _reduced(chances) if is_testable else None
    return _Priced((mean - 1) * 10**pay.PLACES, odds, chances)


def _reduced(chances: dict[Fraction, Fraction]) -> BetOdds:
    wins = sorted((pays for pays in chances if pays > 1), reverse=True)
    top, above = Fraction(), Fraction()
    for pays, lower in pairwise(wins):
        if top + chances[pays] > RARE:
            break
        top, above = top + chances[pays], (pays + lower) / 2
    win = sum(chances[pays] for pays in wins)
    return BetOdds(float(win), float(top), float(above), PayOdds(chances))
