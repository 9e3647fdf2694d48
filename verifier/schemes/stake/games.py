"""Stake's seed-pair games. Those of one draw or one board are declared here."""

import math
from dataclasses import replace
from fractions import Fraction

from games.fair.amounts import hundredths_text
from games.fair.fields import Values, whole
from games.fair.messages import phrase
from verifier.engine import pictures
from verifier.engine.parts import rules
from verifier.engine.parts.digests import STREAM, Draws
from verifier.engine.parts.game import IN_FLOATS, Game, declared
from verifier.engine.parts.readers import WORD, pick, word
from verifier.engine.parts.results import (
    Drawn,
    Faces,
    Places,
    Plain,
    Roll,
    Segment,
    Sum,
    Times,
    pockets,
)
from verifier.engine.pay import Pay
from verifier.schemes.stake import bands, cards, pay, roulette, runs, slots
from verifier.schemes.stake.pay import confirmed
from verifier.schemes.stake.unconfirmed import ASSUMED, Multipliers, unconfirmed

_GEMS = ("green", "purple", "yellow", "red", "cyan", "pink", "blue")
_ROLL = Roll(pick, 10_001, places=2)
_MINES = Places(pick, range(25), rules.MINES)
_TARGET = rules.target()
_LIMBO = Times(word, WORD, lambda w, _: _uncut_limbo(w), "0.99 × 2^24 / (floor(w / 256) + 1)")
_DRILL = Times(
    word,
    WORD,
    lambda w, _: Fraction(98 * WORD, 100 * (WORD - w)),
    "0.98 × 2^32 / (2^32 − w)",
    200_000_000,
)
_DRILL_PAYS = Pay(
    (rules.TARGET, whole("drill", phrase("Drill chosen, from 0"), 0, 2, example="0")),
    lambda drawn, values: _TARGET.multiplier([drawn[values["drill"]]], values),
    odds=lambda _, v: rules.either(_DRILL.chance_of_reaching(v["target"], v), v["target"]),
)


def _uncut_limbo(w: int) -> Fraction:
    """Neither cut to two decimals nor raised to 1."""
    return Fraction(99 * 2**24, 100 * ((w >> 8) + 1))


def _limbo_in_doubles(game: Game, values: Values) -> dict[str, list[str]]:
    w = Draws(STREAM, values).word()
    return {IN_FLOATS: [hundredths_text(max(100, math.floor(2**24 / ((w >> 8) + 1) * 0.99 * 100)))]}


def _other_limbos(game: Game, values: Values) -> dict[str, str]:
    w = Draws(STREAM, values).word()
    results = {
        phrase("the published formula 0.99 × 2^32 / w"): 99 * WORD // max(1, w),
        phrase("the published formula 0.99 × 10^8 / (floor(10^8 w / 2^32) + 1)"): (
            99 * 10**8 // (w * 10**8 // WORD + 1)
        ),
        phrase("rounding instead of cutting"): round(100 * _uncut_limbo(w)),
    }
    return {how: hundredths_text(max(100, result)) for how, result in results.items()}


def _drills(draws: Draws, values: Values) -> Drawn:
    return Drawn([_DRILL.draw(draws, values).outcomes[0] for _ in range(3)])


SEED_PAIR_GAMES = declared(
    Game("dice", phrase("Dice"), STREAM, _ROLL, confirmed(pay.DICE)),
    Game(
        "limbo",
        phrase("Limbo"),
        STREAM,
        _LIMBO,
        confirmed(replace(_TARGET, returns=pay.RETURN)),
        variants=_limbo_in_doubles,
        lookalikes=_other_limbos,
    ),
    Game("mines", phrase("Mines"), STREAM, _MINES, pay.mines(_MINES), own_inputs=(pay.RUNNING,)),
    Game(
        "keno",
        phrase("Keno"),
        STREAM,
        Places(pick, rules.KENO_NUMBERS, 10),
        confirmed(rules.keno(pay.TABLES, "classic", "low", "medium", "high"), table="keno {risk}"),
    ),
    Game(
        "plinko",
        phrase("Plinko"),
        STREAM,
        Sum(pick, rules.ROWS),
        pay.by_place("plinko", "rows", "low", "medium", "high", "expert"),
    ),
    Game("roulette", phrase("Roulette"), STREAM, pockets(pick), confirmed(roulette.PAY)),
    Game(
        "wheel",
        phrase("Wheel"),
        STREAM,
        Segment(pick, rules.SEGMENTS),
        pay.by_place("wheel", "segments", "low", "medium", "high"),
    ),
    Game(
        "diamonds",
        phrase("Diamonds"),
        STREAM,
        Faces(pick, _GEMS, 5, aliases={"orange": "pink"}, picture=pictures.gems),
        confirmed(pay.DIAMONDS),
    ),
    Game("prime-dice", phrase("Prime Dice"), STREAM, _ROLL, unconfirmed(pay.DICE, ASSUMED)),
    Game(
        "drill",
        "Drill",  # a name, which as a phrase would be translated as the outs drill
        STREAM,
        Plain(_drills, Multipliers("2.94,1.77,6.10")),
        unconfirmed(_DRILL_PAYS, ASSUMED),
    ),
    *cards.GAMES,
    *runs.GAMES,
    *bands.GAMES,
    *slots.GAMES,
    evidence=phrase(
        "It reproduces the answers of Stake's own calculator, as recorded by github.com/provably-fair-betting/verifierform-stake."
    ),
    strength="fair",
)
