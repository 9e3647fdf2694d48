"""What the dice sites have in common: their roll and pay, their evidence, and where the values are."""

from fractions import Fraction

from games.fair.amounts import Figure
from games.fair.messages import phrase
from verifier.engine.commitments import PRESUMABLY_OF_TEXT
from verifier.engine.parts.dice import above_or_below, unconfirmed
from verifier.engine.parts.digests import Digest
from verifier.engine.parts.game import Game, declared
from verifier.engine.parts.readers import window
from verifier.engine.parts.results import Roll
from verifier.engine.pay import Pay
from verifier.engine.scheme import Operator

WHERE = phrase(
    "A bet's fairness details give your seed and the hashed server seed, and its nonce if the site has one. Changing your seeds reveals the server seed."
)
_ONE_ANSWER = phrase(
    "It reproduces one answer in a third party's tests (github.com/Seuntjie900/Gambler.Bot.Core), which looks like a real bet but does not say so. The commitment is not confirmed."
)


def pay(roll: Roll, edge: str, priced_of: int = 0) -> Pay:
    """`edge` is in percent."""
    source = phrase(
        "The pay rule is that of a third party's betting programs (github.com/Seuntjie900), with an edge of {edge}%.",
        edge=Figure(edge),
    )
    return unconfirmed(above_or_below(roll, 1 - Fraction(edge) / 100, priced_of=priced_of), source)


def dice(digest: Digest, places: int, edge: str = "1") -> Game:
    """A roll under 100, with so many decimals."""
    roll = Roll(window, 100 * 10**places, places)
    return Game("dice", phrase("Dice"), digest, roll, pay(roll, edge))


def from_gambler_bot(
    slug: str, name: str, games: list[Game], also_called: tuple[str, ...]
) -> Operator:
    """A site whose recipe and one known answer are from github.com/Seuntjie900/Gambler.Bot.Core."""
    weak = declared(*games, evidence=_ONE_ANSWER, strength="weak", commitment=PRESUMABLY_OF_TEXT)
    return Operator(slug, name, WHERE, weak, also_called)
