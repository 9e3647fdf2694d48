"""Bets that many houses offer, priced at each on the same terms."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from games.fair.messages import phrase
from verifier.engine.scheme import Operator, Scheme
from verifier.prices import Price, price
from verifier.schemes import OPERATORS


@dataclass(frozen=True)
class LikeBet:
    key: str
    title: str
    games: tuple[str, ...]
    spellings: tuple[Mapping[str, str], ...]  # of the bet. The first that a house takes is used
    is_alike: Callable[[Price], bool] = lambda _: True

    def offers(self) -> Iterator[tuple[Operator, Scheme, Price]]:
        for operator in OPERATORS.values():
            for scheme in operator.schemes:
                if scheme.game in self.games and operator.slug not in ("any", "custom"):
                    prices = (price(scheme, terms) for terms in self.spellings)
                    if found := next((p for p in prices if p.chances and self.is_alike(p)), None):
                        yield operator, scheme, found


def _about_even(priced: Price) -> bool:
    return len(priced.chances) == 2 and Fraction(45, 100) <= priced.chance_of_profit <= Fraction(
        51, 100
    )


def like_bets(target: str) -> list[LikeBet]:
    """`target` is that of limbo and crash."""
    return [
        LikeBet(
            "dice",
            phrase("Dice, at about even money"),
            ("dice", "primedice", "ultimate-dice", "hash-dice"),
            ({"target": "49.50", "condition": "below"}, {}),
            _about_even,
        ),
        LikeBet(
            "target",
            phrase("Limbo and crash, at ×{target}", target=target),
            ("limbo", "crash", "slide"),
            ({"target": target},),
        ),
        LikeBet(
            "flip",
            phrase("One flip of a coin"),
            ("flip",),
            ({"calls": "heads"}, {"calls": "H"}, {}),
            _about_even,
        ),
        LikeBet(
            "mines",
            phrase("Mines: three mines, three tiles opened"),
            ("mines",),
            ({"mines": "3", "opened": "1,2,3"},),
        ),
        LikeBet(
            "plinko",
            phrase("Plinko: 16 rows, medium risk"),
            ("plinko",),
            ({"rows": "16", "risk": "medium"},),
        ),
        LikeBet(
            "keno",
            phrase("Keno: five numbers, medium risk"),
            ("keno",),
            ({"picks": "1,2,3,4,5", "risk": "medium"},),
        ),
        LikeBet(
            "wheel",
            phrase("Wheel: ten segments, medium risk"),
            ("wheel",),
            ({"segments": "10", "risk": "medium"},),
        ),
        LikeBet(
            "roulette",
            phrase("Roulette, on red"),
            ("roulette",),
            ({"chips": "colorRed:1"}, {}),
            _about_even,
        ),
    ]
