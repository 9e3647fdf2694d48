"""What another operator's bets were expected to give, from the odds of their games."""

from fractions import Fraction
from itertools import islice

from games.fair import budget
from games.fair.fields import Values
from games.fair.refusal import Refusal
from verifier.audit.checking import Checked
from verifier.engine import pay
from verifier.engine.drawn import DrawnGame

MOST_CASES = 200  # a game with more is not priced bet by bet
_REMEMBERED = 8_192

Kind = tuple[object, ...]


def kind_of(checked: Checked) -> Kind | None:
    """All that a bet's odds depend on, where it has a pay rule and every choice is given."""
    game, given = checked.scheme, checked.evidence.inputs
    if not (isinstance(game, DrawnGame) and game.pay and checked.report) or checked.report.errors:
        return None
    if game.open_ended:  # its choices were made on seeing the draws before them
        return None
    if any(checked.values[choice.name] in (None, []) for choice in game.pay.choices):
        return None
    return (game, *map(given.get, game.terms))


def cases_of(game: DrawnGame, values: Values) -> list[pay.Case]:
    """Empty where the odds are not solved, or not cheap."""
    budget.draw()
    try:
        cases = list(islice(game.cases(values) or (), MOST_CASES + 1))
    except Refusal:
        return []
    return cases if len(cases) <= MOST_CASES else []


class Prices:
    """Players repeat their bets, so each kind is priced once."""

    def __init__(self) -> None:
        self.gains: dict[Kind, Fraction | None] = {}  # on a stake of 1, in an audit's units

    def price(self, checked: Checked) -> None:
        """Where there are no odds, the report keeps what the operator's declared return gives."""
        game, report, stake = checked.scheme, checked.report, checked.values.get("stake")
        if stake is None or (kind := kind_of(checked)) is None:
            return
        assert isinstance(game, DrawnGame)
        assert report is not None
        if kind not in self.gains:
            if len(self.gains) >= _REMEMBERED:
                self.gains.clear()
            cases = cases_of(game, checked.values)
            returned = sum((case.chance * case.multiplier for case in cases), Fraction())
            self.gains[kind] = (returned - 1) * 10**pay.PLACES if cases else None
        if (gain := self.gains[kind]) is not None:
            report.expected = round(stake * gain)
