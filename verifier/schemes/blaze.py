"""Blaze's crash and double, from third parties' copies of its code."""

from fractions import Fraction

from games.fair import parsing
from games.fair.fields import Field, Values
from games.fair.messages import phrase
from verifier.chains import bets
from verifier.chains.checkpoints import Chain
from verifier.chains.eras import ChainCrash, ChainGame, Era
from verifier.chains.formulas import Draw, Modulus
from verifier.engine import claims
from verifier.engine.parts.rules import either
from verifier.engine.pay import Case, Pay
from verifier.engine.scheme import Operator

CHAIN = Chain(
    "blaze-first",
    (5_354_430, "16fcfdf842d6bfef2ad44ad2a24827fe4dff265c8dbf0e2ee720363a1a0480ae"),
    anchor="492bd10144a3525e2745718fe4d25e08affbea483872d8e8b86191b20ce0a7a8",
    numbered=False,
)
CRASH_SALT = "0000000000000000000415ebb64b0d51ccee0bb55826e43846e5bea777d91966"
DOUBLE_SALT = "0000000000000000000292453e3be843129d4a0fb13f6249935524225b545c7b"
OF_CRASH = phrase(
    "Many copies of Blaze's code agree, but we hold one known answer. Its hash leads to the published anchor."
)
OF_DOUBLE = phrase(
    "Only third parties' code gives this recipe, and we hold no round to test it on."
)

COLOURS = ["white", *7 * ["red"], *7 * ["black"]]  # by number
PAYS = {"red": 2, "black": 2, "white": 14}


class Wheel(Draw):
    formula = "floor(digest × 15 / 2^256)"

    def number(self, whole: int) -> int:
        return whole * len(COLOURS) >> 256

    def outcomes(self, digest: bytes) -> list[str]:
        return [str(self.number(int.from_bytes(digest)))]

    def explain(self, digest: bytes) -> list[tuple[str, str]]:
        colour = COLOURS[int(self.outcomes(digest)[0])]
        return [
            (phrase("formula"), self.formula),
            (phrase("colour"), phrase("{term}", term=colour)),
        ]


class EarlierWheel(Wheel):
    formula = "float64(digest) mod 15"

    def number(self, whole: int) -> int:
        return int(float(whole)) % len(COLOURS)  # the rounding to 53 bits is part of the recipe


# Neither has a known chain, so a hash does not tell which of them it is from.
DOUBLE_ERAS = (
    Era("first", phrase("Blaze, from December 2023"), DOUBLE_SALT, Wheel(), OF_DOUBLE),
    Era(
        "earlier",
        phrase("Blaze, before December 2023"),
        "0000000000000000002aeb06364afc13b3c4d52767e8c91db8cdb39d8f71e8dd",
        EarlierWheel(),
        phrase(
            "Weak: it agrees with 1,001 rows from a third party's script (github.com/flyingwr/blaze-games-finder). "
            "The date is inferred from the block of the newer salt."
        ),
    ),
)


def _multiplier(outcomes: list[str], values: Values) -> Fraction:
    return Fraction(PAYS[values["colour"]] if COLOURS[int(outcomes[0])] == values["colour"] else 0)


def _odds(_: object, values: Values) -> list[Case]:
    colour = values["colour"]
    return either(Fraction(COLOURS.count(colour), len(COLOURS)), Fraction(PAYS[colour]))


class Double(ChainGame):
    game = "double"
    name = phrase("Double")
    claimed = claims.field(lambda text: [str(parsing.whole_number(text, 0, 14))], "11")
    pay = Pay(
        (Field("colour", phrase("Colour you bet on"), choices=tuple(PAYS), example="red"),),
        _multiplier,
        odds=_odds,
    ).assumed(
        bets.ASSUMED, phrase("None: it is assumed to pay 2 on red and black, and 14 on white.")
    )


OPERATOR = Operator(
    "blaze",
    "Blaze",
    phrase(
        "A finished round shows its hash as the server seed. Copy it, and the round before's too."
    ),
    [
        ChainCrash(
            OF_CRASH,
            [Era("first", "Blaze", CRASH_SALT, Modulus(15, bust=0), OF_CRASH, CHAIN)],
            strength="weak",
            caveat=phrase("We know only Blaze's chain of 2019. A later one may have another salt."),
        ),
        Double(OF_DOUBLE, DOUBLE_ERAS, strength="weak"),
    ],
    ("blaze.com", "blaze.ac", "blaze.bet.br"),
)
