"""Video poker, ranked as Jacks or Better. The outcomes are five cards dealt, then five to draw."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction

from games.fair.fields import Field, Values
from games.fair.messages import phrase
from verifier.engine import claims, inputs
from verifier.engine.parts.cards import BY_RANK, is_flush, is_straight, rank
from verifier.engine.pay import Pay, Undecided

_ALIKE: dict[tuple[int, ...], int] = {(2, 2): 2, (3,): 3, (3, 2): 6, (4,): 7}
_HIGH = {1, 11, 12, 13}
_cards = claims.faces(BY_RANK)


def ranking(hand: list[str]) -> int:
    """Its place in a pay table: nothing, jacks or better, two pair, three of a kind, straight,
    flush, full house, four of a kind, straight flush, royal flush.

    >>> ranking("AS 2H 3C 4D 5S".split())
    4
    """
    ranks = Counter(map(rank, hand))
    if is_straight(hand):
        return 4 if not is_flush(hand) else 9 if ranks.keys() >= _HIGH else 8
    if is_flush(hand):
        return 5
    alike = tuple(count for _, count in ranks.most_common() if count > 1)
    return _ALIKE.get(alike, int(any(ranks[each] == 2 for each in _HIGH)))


def final_hand(cards: list[str], held: Sequence[str]) -> list[str]:
    dealt, spare = cards[:5], iter(cards[5:])
    if not set(held) <= set(dealt):
        raise Undecided.of(
            "not_dealt",
            "“held” names a card that is not among those dealt: {dealt}.",
            "held",
            dealt=", ".join(dealt),
        )
    return [card if card in held else next(spare) for card in dealt]


def _held(text: str) -> tuple[str, ...]:
    # Holding nothing has a word, since an empty field means that the player did not say.
    held = () if text.lower() == "none" else tuple(_cards(text))
    if len(held) > 5:
        raise inputs.too_many("held", 5)
    return held


HELD = Field(
    "held", phrase("Cards held"), _held, phrase("Such as JS,10D, or “none”."), example="none"
)


def pay(pays: Callable[[Values], Sequence[Fraction]], *choices: Field) -> Pay:
    """`pays` gives the table in the order of `ranking`, and may depend on further `choices`."""
    return Pay(
        (HELD, *choices),
        lambda cards, values: pays(values)[ranking(final_hand(cards, values["held"]))],
    )
