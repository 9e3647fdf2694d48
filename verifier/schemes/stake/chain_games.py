"""Stake's shared games. Recipes: its calculator, as recorded by github.com/provably-fair-betting."""

import re
import struct
from dataclasses import replace
from fractions import Fraction

from games.fair.amounts import Edge
from games.fair.messages import joined, phrase
from games.fair.refusal import Refusal
from verifier.chains import bets, crash
from verifier.chains.checkpoints import Chain
from verifier.chains.eras import ChainCrash, ChainGame, Era
from verifier.chains.formulas import Draw, Ratio32
from verifier.engine import claims


class StakePoint(Ratio32):
    """Stake gives the uncut point as a 32-bit float, which may round past a hundredth."""

    def variant(self, digest: bytes, claimed: str) -> str | None:
        why = super().variant(digest, claimed)
        uncut = self.settled(digest)[0]
        if why is None and struct.pack("f", float(claimed)) == struct.pack("f", float(uncut)):
            return phrase("the uncut result as a 32-bit float")
        return why


CHAIN = Chain(
    "stake-first",
    (6_221_090, "cc537daff38b7e3c6ed9c1254f215e7db1eb4303397ee53d6ee2b88364c0cb30"),
    anchor="78a9757d3be42b74a3f70239078ad9317125fe9ee630d5bdada46de963e56752",
)
SALT = "0000000000000000001b34dc6a1e86083f95500b096231436e9b25cbdd0075c4"
_OF_CRASH = phrase(
    "The terminating hash and the salt are Stake's own (bitcointalk topic 5162888), and all 444 real bets fit."
)
CRASH = ChainCrash(
    _OF_CRASH,
    [
        Era("first", "Stake", SALT, StakePoint(), _OF_CRASH, CHAIN),
        Era(
            "us",
            "Stake.us",
            "000000000000000000066448f2f56069750fc40c718322766b6bdf63fdcf45b8",
            StakePoint(),
            phrase("Several public scripts give this salt. We hold no round to test it on."),
            strength="weak",
            on_request=True,
        ),
    ],
    strength="strong",
    pay=bets.confirmed(Fraction(99, 100), phrase("All 444 real bets were paid so.")),
)

SLIDE_CHAIN = Chain(
    "stake-slide",
    (3_925_498, "9e6551f40e1f3c6ccda442b5af676c68c8ab019031cb60b46239a174874e6033"),
    anchor="8fdb3105bc0eee5ab95ebd3b94084a261422af67b53fca4d2ba480f32e3b7bae",
    anchor_is_operators=False,
    numbered=True,
)
_OF_SLIDE = phrase(
    "It agrees with Stake's calculator, and all 191 real bets fit. We have not seen its anchor published."
)


class Slide(ChainCrash):
    game = "slide"
    name = phrase("Slide")
    by_hand = ()


SLIDE = Slide(
    _OF_SLIDE,
    [
        Era(
            "current",
            phrase("Stake, slide"),
            "00000000000000000000644330e1340fc6e894a95c37060bdd180ed11d068944",
            StakePoint(Edge(200)),
            _OF_SLIDE,
            SLIDE_CHAIN,
        ),
        Era(
            "earlier",
            phrase("Stake, slide's earlier salt"),
            "0000000000000000000b20f796f5421cac95c4efb06c6bbf6408d6f9b5d7b9dc",
            StakePoint(Edge(200)),
            phrase("This salt's chain is unknown, and we hold no round to test it on."),
            strength="weak",
            on_request=True,
        ),
    ],
    strength="strong",
    pay=bets.confirmed(Fraction(98, 100), phrase("All 191 real bets were paid so.")),
)

ANIMALS = [
    "lion",
    "cheetah",
    *2 * ["elephant"],
    *2 * ["crocodile"],
    *4 * ["rhino"],
    *10 * ["penguin"],
]


def _words(digest: bytes) -> list[int]:
    return [int.from_bytes(digest[at : at + 4]) for at in (0, 4, 8)]


class Animals(Draw):
    def outcomes(self, digest: bytes) -> list[str]:
        return [ANIMALS[word % 20] for word in _words(digest)]

    def explain(self, digest: bytes) -> list[tuple[str, str]]:
        return [
            (
                f"n{at}",
                joined(f"{word:08x} = {word}; mod 20 = {word % 20}", ANIMALS[word % 20], by=": "),
            )
            for at, word in enumerate(_words(digest))
        ]


def _three_animals(text: str) -> list[str]:
    named = re.findall(r"[^\s,;]+", text.lower())
    if len(named) != 3 or not set(named) <= set(ANIMALS):
        raise Refusal.of(
            "not_three_animals",
            "Name three animals in order, from: {animals}.",
            animals=", ".join(dict.fromkeys(ANIMALS)),
        )
    return named


class Zoo(ChainGame):
    game = "zoo"
    name = phrase("Zoo")
    claimed = claims.field(_three_animals, "rhino, penguin, lion")
    salt = replace(crash.SALT, required=True, help=phrase("The seed on the game's fairness page."))


_OF_ZOO = phrase("It agrees with Stake's calculator. Its chain, salt and pay table are unknown.")
ZOO = Zoo(_OF_ZOO, [Era("first", phrase("Stake, zoo"), "", Animals(), _OF_ZOO)], strength="fair")

CHAIN_GAMES = (CRASH, SLIDE, ZOO)
