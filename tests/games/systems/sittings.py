from fractions import Fraction

from games.systems.fields import read_sitting
from games.systems.rules import BetTable

TYPED = {
    "chance": "49.5",
    "multiplier": "2",
    "system": "martingale",
    "stake": "1",
    "bankroll": "1000",
    "goal": "100",
    "rounds": "1000",
}
# It pays nothing, a part, just the stake, or a win.
MIXED = BetTable.of(
    {Fraction(1, 2): Fraction(3, 10), Fraction(1): Fraction(1, 5), Fraction(31, 10): Fraction(1, 5)}
)


def sitting(bet=None, **changes):
    found, errors = read_sitting(TYPED | {name: str(text) for name, text in changes.items()}, bet)
    assert errors == {}
    return found
