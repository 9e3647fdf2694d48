"""Hi-Lo. Each guess names some of the 13 ranks, against the card before. The ace is low."""

import operator
from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction

from games.fair.fields import Field, Values
from games.fair.messages import joined, phrase
from verifier.engine import claims
from verifier.engine.parts.cards import BY_RANK, LOST, rank
from verifier.engine.pay import Case, Pay, Undecided

Guess = Callable[[int, int], bool]  # from the new rank and the one before
_RANKS = range(1, 14)
_MOST_PRICED = 5  # guesses: the different pays multiply with each

COMPARISONS: dict[str, Guess] = {
    "higher": operator.gt,
    "higherequal": operator.ge,
    "lower": operator.lt,
    "lowerequal": operator.le,
    "equal": operator.eq,
    "skip": lambda *_: True,
}
# The same rank wins, except where the guess could then not lose.
HI_OR_LO: dict[str, Guess] = {
    "hi": lambda new, before: new >= max(before, 2),
    "lo": lambda new, before: new <= min(before, 12),
    "skip": lambda *_: True,
}
START = Field(
    "start",
    phrase("Start card"),
    claims.faces(BY_RANK),
    phrase("You chose it, so it is not a draw."),
    example="7H",
)


def pay(returns: Fraction, guesses: Mapping[str, Guess]) -> Pay:
    """`returns` over the chance of all the guesses, for cards that are drawn one by one."""

    def winners(guess: str, before: int) -> list[int]:
        return [new for new in _RANKS if guesses[guess](new, before)]

    def multiplier(cards: list[str], values: Values) -> Fraction:
        due, before, made = returns, rank(values["start"][0]), values["guesses"]
        for guess, card in zip(made, cards, strict=False):
            if rank(card) not in (wins := winners(guess, before)):
                return LOST
            due, before = due * 13 / len(wins), rank(card)
        if len(made) > len(cards) or set(made) <= {"skip"}:
            raise Undecided.of("unfinished", "These guesses and cards do not make a finished bet.")
        return due

    def odds(_: object, values: Values) -> list[Case] | None:
        if len(made := values["guesses"]) > _MOST_PRICED:
            return None
        # The runs of ranks that win so far, by their last rank and the product of their chances.
        runs = Counter({(rank(values["start"][0]), 1): 1})
        for guess in made:
            earlier, runs = runs, Counter()
            for (before, ways), count in earlier.items():
                wins = winners(guess, before)
                runs.update({(new, ways * len(wins)): count for new in wins})
        every, by_ways = 13 ** len(made), Counter[int]()
        for (_last, ways), count in runs.items():
            by_ways[ways] += count
        won = [
            Case(Fraction(count, every), returns * every / ways)
            for ways, count in sorted(by_ways.items(), reverse=True)
        ]
        return [Case(1 - Fraction(by_ways.total(), every), LOST), *won]

    names = list(guesses)
    made = Field(
        "guesses",
        phrase("Guesses"),
        claims.faces(names),
        joined(*names, by=", "),
        example=names[0],
        shown_as="terms",
    )
    return Pay((START, made), multiplier, returns, odds=odds)
