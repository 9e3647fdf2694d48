"""Stake's games of unequal chances: a word falls in one of a table's bands, or on a dartboard."""

import math
import operator
from bisect import bisect_left
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import accumulate, pairwise

from games.fair.fields import Field, Values, whole
from games.fair.messages import phrase
from games.fair.refusal import Refusal
from verifier.engine import shapes
from verifier.engine.parts.digests import STREAM, Draws
from verifier.engine.parts.game import Game
from verifier.engine.parts.readers import WORD, pick, word
from verifier.engine.parts.results import Chances, Drawn, Plain, Result
from verifier.engine.pay import Case, Pay
from verifier.engine.pay_tables import PayTables
from verifier.schemes.stake.pay import TABLES
from verifier.schemes.stake.unconfirmed import (
    DIFFICULTY,
    FROM_THE_GAME,
    PARTLY_READ,
    Multipliers,
    combined,
    shown,
    unconfirmed,
    weighted,
)

BANDS = PayTables(__file__, "bands.txt")
WHOLE = 10**8


@cache
def _weights(table: str) -> list[int]:
    return [int(each) for each in BANDS.row(table, "chances")]


@cache
def _bounds(table: str) -> list[int]:
    return [bound * WORD for bound in accumulate(_weights(table))]


def band(draws: Draws, table: str) -> int:
    """The first band whose bound the next word does not pass."""
    bounds, w = _bounds(table), word(draws)
    nudged = w * WHOLE + draws.values.get("nudge", 0) * WORD
    found = bisect_left(bounds, min(max(nudged, 0), bounds[-1]))
    draws.means(f"w / 2^32 ≤ {bounds[found] // WORD} / 10^8")
    return found


def either_side(game: Game, values: Values) -> dict[str, list[str]]:
    """Stake prints its bounds to 8 decimals, so a word that near one may fall on either side."""
    whys = {
        1: phrase("a band's bound lower in its ninth decimal"),
        -1: phrase("a band's bound higher in its ninth decimal"),
    }
    return {why: game.draw(values | {"nudge": by}).outcomes for by, why in whys.items()}


def _pays(draws: Draws, table: str, *settings: object) -> str:
    draws.means(text := shown(BANDS.row(table, *settings)[band(draws, table)]))
    return text


def _spread(table: str, *settings: object) -> Counter[int]:
    return weighted(BANDS.row(table, *settings), _weights(table))


def _multiplied(game: str, name: str, tables: tuple[str, ...], example: str, evidence: str) -> Game:
    """One draw from each table, named with its inputs in braces. Their pays are multiplied."""

    def draw(draws: Draws, values: Values) -> Drawn:
        return Drawn([_pays(draws, table.format_map(values)) for table in tables])

    def odds(_: Result, values: Values) -> list[Case]:
        spreads = (_spread(table.format_map(values)) for table in tables)
        return combined(spreads, operator.mul, 100 ** len(tables))

    rule = Pay((), lambda drawn, _: math.prod(map(Fraction, drawn), start=Fraction(1)), odds=odds)
    pays = unconfirmed(rule, evidence, lambda _: len(tables))
    result = Plain(draw, Multipliers(example), DIFFICULTY)
    return Game(game, name, STREAM, result, pays, variants=either_side)


_MINOR, _MAJOR = "tarot {difficulty} minor", "tarot {difficulty} major"
CASES = _multiplied("cases", phrase("Cases"), ("cases {difficulty}",), "0.40", FROM_THE_GAME)
TAROT = _multiplied(
    "tarot", phrase("Tarot"), (_MINOR, _MAJOR, _MINOR), "1.50,1.00,0.40", PARTLY_READ
)


def _bars(draws: Draws, values: Values) -> Drawn:
    return Drawn([_pays(draws, f"bars {values['difficulty']}", values["picks"]) for _ in range(30)])


def _bars_opened(drawn: list[str], values: Values) -> Fraction:
    if len(opened := set(values["opened"])) != values["picks"]:
        raise Refusal.of(
            "not_as_many",
            "Give as many bars as were picked: {picks}.",
            "opened",
            picks=values["picks"],
        )
    return sum((Fraction(drawn[int(bar)]) for bar in opened), Fraction())


def _bars_odds(result: Result, values: Values) -> list[Case]:
    one = _spread(f"bars {values['difficulty']}", values["picks"])
    return combined([one] * values["picks"], operator.add, 100)


_PICKS = whole("picks", phrase("Number of bars picked"), 1, 5, required=True, example="2")
_OPENED = Field(
    "opened",
    phrase("Bars opened"),
    shapes.Tiles(range(30), "").read,
    phrase("The first bar is 0."),
    example="0,1",
)
BARS = Game(
    "bars",
    phrase("Bars"),
    STREAM,
    Plain(_bars, Multipliers("0.60,0.40,3.00"), DIFFICULTY, _PICKS),
    unconfirmed(Pay((_OPENED,), _bars_opened, odds=_bars_odds), PARTLY_READ, lambda v: v["picks"]),
    variants=either_side,
)


def _pack(draws: Draws, values: Values) -> Drawn:
    cards = []
    for _ in range(5):
        cards.append(240 - band(draws, "packs"))
        draws.means(cards[-1])
    return Drawn(shapes.in_order(cards))


def _pack_pays(drawn: list[str], values: Values) -> Fraction:
    recorded = sum((BANDS.row("packs")[240 - int(card)] for card in drawn), Fraction())
    stake, said = values.get("stake"), Fraction(values.get("multiplier") or recorded)
    if stake and values["payout"] and not values["multiplier"]:
        said = Fraction(values["payout"]) / stake
    with_12 = recorded - (32 - 12) * drawn.count("31")
    return min(recorded, with_12, key=lambda each: abs(each - said))


@cache
def _pack_odds() -> list[Case]:
    return combined([_spread("packs")] * 5, operator.add, 100)


PACKS = Game(
    "packs",
    phrase("Packs"),
    STREAM,
    Plain(_pack, shapes.Tiles(range(1, 241), "122,128,205,207,214")),
    unconfirmed(
        Pay((), _pack_pays, odds=lambda *_: _pack_odds()),
        phrase(
            "The pays were read from Stake's calculator, and no real bet confirms them. Card 31 is recorded as ×32 among cards of ×12, so either is accepted. With ×12 the return is 98%, and not 100%."
        ),
        lambda _: 5,
    ),
    variants=either_side,
)

_COLOURS = ("dark", "light", "yellow", "orange", "red", "green")
_WEDGES = {
    "easy": "yoyryoyryoyryoyoyr",
    "medium": "yoyryoyryoyryoyoyr",
    "hard": "yoyoyryoyoyryoyoyr",
    "expert": "yoyyryyoyyoyyryyoy",
}


def _colour(values: Values, wedge: int, ring: int) -> str:
    own = {"y": "yellow", "o": "orange", "r": "red"}[_WEDGES[values["difficulty"]][wedge]]
    return ("green", "dark", "light", own, "dark")[ring]


def _areas(values: Values) -> list[Fraction]:
    """The share of the board that lies within each ring."""
    return [(radius / 1_000) ** 2 for radius in TABLES.row("darts", values["difficulty"], "rings")]


def _dart(draws: Draws, values: Values) -> Drawn:
    wedge, w = pick(draws, 18), word(draws)
    ring = sum(w > area * WORD for area in _areas(values))
    draws.means(f"√(w / 2^32) ≈ 0.{math.isqrt(w * 10**6 // WORD):03}")
    draws.means(colour := _colour(values, wedge, ring))
    return Drawn([colour])


def _dart_chances(values: Values) -> Chances:
    chances = dict.fromkeys(_COLOURS, Fraction())
    for ring, (inner, outer) in enumerate(pairwise([Fraction(), *_areas(values), Fraction(1)])):
        for wedge in range(18):
            chances[_colour(values, wedge, ring)] += (outer - inner) / 18
    return (([colour], chance) for colour, chance in chances.items())


DARTS = Game(
    "darts",
    phrase("Darts"),
    STREAM,
    Plain(_dart, shapes.FaceList(_COLOURS, "dark"), DIFFICULTY, chances=_dart_chances),
    unconfirmed(
        Pay((), lambda drawn, v: TABLES.row("darts", v["difficulty"])[_COLOURS.index(drawn[0])]),
        FROM_THE_GAME,
    ),
    evidence=phrase(
        "It reproduces the answers of Stake's calculator, as recorded by github.com/provably-fair-betting/verifierform-stake. The rings and wedges are that project's reading of the board."
    ),
)

GAMES = [CASES, BARS, TAROT, PACKS, DARTS]
