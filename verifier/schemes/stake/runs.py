"""Stake's games in which the player goes on, step by step, until they stop or lose."""

import math
import operator
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction

from games.fair import parsing
from games.fair.fields import Field, Values, whole
from games.fair.messages import phrase
from games.fair.refusal import Refusal
from verifier.engine import claims, inputs, shapes
from verifier.engine.parts.digests import STREAM, Draws
from verifier.engine.parts.game import Game
from verifier.engine.parts.readers import Reader, pick, word
from verifier.engine.parts.results import By, Drawn, Faces, Plain, Result, Rows, by_difficulty, take
from verifier.engine.parts.rules import LOST, either
from verifier.engine.pay import Case, Pay, Undecided
from verifier.schemes.stake.pay import TABLES, confirmed
from verifier.schemes.stake.unconfirmed import (
    DIFFICULTY,
    FROM_COPIES,
    FROM_THE_GAME,
    PARTLY_READ,
    Multipliers,
    combined,
    shown,
    unconfirmed,
    weighted,
)

RETURN = Fraction(98, 100)
MOST_WINS = 20

_CHOSEN = Field(
    "chosen",
    phrase("Places chosen"),
    lambda text: [str(parsing.whole_number(each, 0, 99)) for each in inputs.words(text)],
    phrase("One for each row, in order. The first place is 0."),
    example="0,1",
)


def _climb(rows: Rows, rounded: Callable[[Fraction], Fraction] = Fraction) -> Pay:
    """Every place chosen must be a marked one of its row."""

    def chance(values: Values) -> Fraction:
        (marked, columns, count), chosen = rows.layout.of(values), values["chosen"]
        if len(chosen) > count or max(map(int, chosen)) >= columns:
            raise Refusal.of(
                "off_the_board",
                "This board has {rows} rows, of places 0 to {last}.",
                "chosen",
                rows=count,
                last=columns - 1,
            )
        return Fraction(marked, columns) ** len(chosen)

    def multiplier(drawn: list[str], values: Values) -> Fraction:
        pays, steps = rounded(RETURN / chance(values)), zip(values["chosen"], drawn, strict=False)
        return pays if all(place in row.split() for place, row in steps) else LOST

    return Pay(
        (_CHOSEN,), multiplier, odds=lambda _, v: either(chance(v), rounded(RETURN / chance(v)))
    )


def _half_up(multiplier: Fraction) -> Fraction:
    return Fraction(math.floor(100 * multiplier + Fraction(1, 2)), 100)


# Eggs, tiles and rows.
_TOWERS = by_difficulty(
    easy=(3, 4, 9), medium=(2, 3, 9), hard=(1, 2, 9), expert=(1, 3, 9), master=(1, 4, 9)
)
_TOWER = Rows(pick, _TOWERS)
TOWER = Game(
    "dragon-tower", phrase("Dragon Tower"), STREAM, _TOWER, confirmed(_climb(_TOWER, _half_up))
)

_MOLES = whole("moles", phrase("Number of moles"), 1, 6, required=True, example="3")
_HOLES = Rows(pick, By(_MOLES, {n: (n, 7, 8 if n == 1 else 9) for n in range(1, 7)}))
MOLES = Game("moles", phrase("Moles"), STREAM, _HOLES, unconfirmed(_climb(_HOLES), FROM_COPIES))


def _walk(game: str, name: str, places: int) -> Game:
    """The outcome is what the last step before the first hazard pays."""
    hazards = by_difficulty(easy=1, medium=3, hard=5, expert=10)

    def draw(draws: Draws, values: Values) -> Drawn:
        safe = min(take(draws, pick, range(places), hazards.of(values)))
        return Drawn([shown(TABLES.row(game, values["difficulty"])[safe])])

    def pays(values: Values) -> Fraction:
        row, steps = TABLES.row(game, values["difficulty"]), int(values["steps"])
        if steps >= len(row):
            raise inputs.too_many("steps", len(row) - 1)
        return row[steps]

    def odds(result: Result, values: Values) -> list[Case]:
        due, steps = pays(values), values["steps"]
        clear = math.comb(places - hazards.of(values), steps)
        return either(Fraction(clear, math.comb(places, steps)), due)

    rule = Pay(
        (whole("steps", phrase("Steps taken"), 1, places - 1, example="3"),),
        lambda drawn, values: pays(values) if pays(values) <= Fraction(drawn[0]) else LOST,
        odds=odds,
    )
    result = Plain(draw, Multipliers("1.53"), hazards.field)
    return Game(game, name, STREAM, result, unconfirmed(rule, FROM_THE_GAME))


def _as_calculated(game: Game, values: Values) -> dict[str, list[str]]:
    """After 4 steps on medium the game's table has 1.69, and the calculator 1.70."""
    differs = values["difficulty"] == "medium" and game.draw(values).outcomes == ["1.69"]
    return {phrase("the rounding of Stake's calculator"): ["1.70"]} if differs else {}


PUMP, CHICKEN = _walk("pump", phrase("Pump"), 25), _walk("chicken", phrase("Chicken"), 20)
PUMP.variants = _as_calculated


def _two_dice(draws: Draws) -> str:
    first, second = pick(draws, 6) + 1, pick(draws, 6) + 1
    draws.means(f"{first} + {second} = {first + second}")
    return str(first + second)


def _boards(values: Values) -> list[list[Fraction]]:
    rolls = ["first", *["later"] * (values["steps"] - 1)]
    return [TABLES.row("snakes", values["difficulty"], roll) for roll in rolls]


def _snakes(drawn: list[str], values: Values) -> Fraction:
    rolls = zip(_boards(values), drawn, strict=False)
    return math.prod((board[int(total) - 2] for board, total in rolls), start=Fraction(1))


def _snakes_odds(result: Result, values: Values) -> list[Case]:
    ways = [6 - abs(total - 7) for total in range(2, 13)]
    rolls = (weighted(board, ways) for board in _boards(values))
    return combined(rolls, operator.mul, 100 ** values["steps"])


SNAKES = Game(
    "snakes",
    phrase("Snakes"),
    STREAM,
    Plain(
        lambda draws, _: Drawn([_two_dice(draws) for _ in range(5)]),
        shapes.FaceList(range(2, 13), "9,6,9,4,8"),
        replace(DIFFICULTY, choices=(*DIFFICULTY.choices, "master")),
    ),
    unconfirmed(
        Pay(
            (whole("steps", phrase("Rolls taken"), 1, 5, example="2"),), _snakes, odds=_snakes_odds
        ),
        PARTLY_READ,
        lambda values: values["steps"],
    ),
)


def _doubling(game: str, name: str, read: Reader, calls: Field, loses_to: dict[str, str]) -> Game:
    """Each win doubles the pay. `loses_to` maps each face to the call that beats it."""
    can_tie = all(face != call for face, call in loses_to.items())  # a coin's own call wins

    def multiplier(drawn: list[str], values: Values) -> Fraction:
        wins = 0
        for call, face in zip(values["calls"], drawn, strict=False):
            if call != loses_to[face] and not (can_tie and call == face):
                return LOST
            wins += call == loses_to[face]
        if wins > MOST_WINS:
            raise inputs.too_many("calls", MOST_WINS)
        if len(values["calls"]) > len(drawn) or not wins:
            raise Undecided.of("unfinished", "These calls and results do not make a finished bet.")
        return RETURN * (1 << wins)

    def odds(result: Result, values: Values) -> Iterator[Case]:
        if (count := len(values["calls"])) > MOST_WINS:
            raise inputs.too_many("calls", MOST_WINS)
        lost = Fraction(1)
        # A run of ties is priced at what playing on is worth.
        for wins in range(0 if can_tie else count, count + 1):
            lost -= (chance := Fraction(math.comb(count, wins), len(loses_to) ** count))
            yield Case(chance, RETURN * (1 << wins))
        yield Case(lost, LOST)

    rule = unconfirmed(Pay((calls,), multiplier, odds=odds), FROM_COPIES)
    return Game(game, name, STREAM, Faces(read, list(loses_to), 5, open_ended=True), rule)


_LOSES_TO = {"rock": "paper", "paper": "scissors", "scissors": "rock"}
_SIDES = ("heads", "tails")


def _side(draws: Draws, n: int) -> int:
    side = "tails" if word(draws) <= 2**31 else "heads"
    draws.means("w > 2^31" if side == "heads" else "w ≤ 2^31")
    return _SIDES.index(side)


def _sides_called(text: str) -> list[str]:
    spaced = " ".join(text) if re.fullmatch("[HhTt]+", text) else text
    return claims.faces(_SIDES, {"h": "heads", "t": "tails"})(spaced)


_CALLS = Field(
    "calls",
    phrase("Your calls"),
    _sides_called,
    phrase("H or T for each flip."),
    example="HT",
    shown_as="terms",
)
_THROWS = Field(
    "calls",
    phrase("Your throws"),
    claims.faces([*_LOSES_TO]),
    example="rock,paper",
    shown_as="terms",
)
FLIP = _doubling("flip", phrase("Flip"), _side, _CALLS, {side: side for side in _SIDES})
RPS = _doubling("rps", phrase("Rock, paper, scissors"), pick, _THROWS, _LOSES_TO)

GAMES = [RPS, FLIP, TOWER, MOLES, PUMP, CHICKEN, SNAKES]
