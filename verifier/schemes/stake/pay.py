"""What Stake's games pay. Real bets confirm these rules: github.com/nikossoftwaredev/stake-stats."""

import operator
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from math import comb

from games.fair.deck import CARDS, RANK_OF
from games.fair.fields import Field, Values
from games.fair.messages import phrase
from games.fair.refusal import Refusal, quoted
from verifier.engine import claims, inputs, pay
from verifier.engine.pay import Pay, Undecided
from verifier.engine.pay_tables import PayTables
from verifier.engine.recipes import BOARD
from verifier.engine.shapes import FLOAT_NOISE, Tiles

RETURN = Fraction(99, 100)
LOST = Fraction()
KENO_NUMBERS = range(1, 41)
TABLES = PayTables(__file__)

_ALIKE: dict[tuple[int, ...], Fraction | int] = {
    (2,): Fraction(1, 10),
    (2, 2): 2,
    (3,): 3,
    (3, 2): 4,
    (4,): 5,
    (5,): 50,
}
_GUESSES: dict[str, Callable[[int, int], bool]] = {
    "higher": operator.gt,
    "higherequal": operator.ge,
    "lower": operator.lt,
    "lowerequal": operator.le,
    "equal": operator.eq,
    "skip": lambda rank, before: True,
}
_RED = {1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36}
_CHIPS = {
    **{f"number{n}": {n} for n in range(37)},
    "colorred": _RED,
    "colorblack": set(range(1, 37)) - _RED,
    "parityodd": set(range(1, 37, 2)),
    "parityeven": set(range(2, 37, 2)),
    **{f"row{n}": set(range(n, 37, 3)) for n in (1, 2, 3)},
    **{
        f"range{a:02}{b}": set(range(a, b + 1))
        for a, b in ((1, 18), (19, 36), (1, 12), (13, 24), (25, 36))
    },
}


def _hundredths(number: Fraction) -> Fraction:
    """Without the noise of a number that has been a float."""
    return Fraction(round(100 * number), 100)


def _roll_target(text: str) -> Fraction:
    target = pay.exact(text)
    if abs(target - _hundredths(target)) > 100 * FLOAT_NOISE or not 0 < _hundredths(target) < 100:
        raise Refusal.of(
            "target_out_of_range", "A target is from 0.01 to 99.99, with two decimals."
        )
    return _hundredths(target)


def _times_target(text: str) -> Fraction:
    if not 1 < (target := pay.exact(text)) <= 1_000_000:
        raise Refusal.of("target_out_of_range", "A target is over 1, and at most 1,000,000.")
    return target


def _too_close() -> Undecided:
    return Undecided.of(
        "too_close", "The result is too close to the target to say which way it was settled."
    )


def _dice(outcomes: list[str], values: Values) -> Fraction:
    roll, target, above = (
        _hundredths(Fraction(outcomes[0])),
        values["target"],
        values["condition"] == "above",
    )
    if roll > 100:
        raise Undecided.of("not_a_roll", "A roll is at most 100.00.")
    if roll == target:  # no real bet shows how this is settled
        raise _too_close()
    return 100 * RETURN / (100 - target if above else target) if (roll > target) == above else LOST


def _limbo(outcomes: list[str], values: Values) -> Fraction:
    result, target = Fraction(outcomes[0]), Fraction(values["target"])
    hidden = Fraction(1, 10 ** claims.places(outcomes[0]))  # by cutting the result
    if 0 < abs(result - target) <= target * FLOAT_NOISE or result < target < result + hidden:
        raise _too_close()
    return target if result >= target else LOST


def _clearing(values: Values) -> Fraction:
    opened = len(set(values["opened"]))
    return Fraction(comb(len(BOARD) - values["mines"], opened), comb(len(BOARD), opened))


def _mines(outcomes: list[str], values: Values) -> Fraction:
    chance = _clearing(values)
    return RETURN / chance if chance and not set(values["opened"]) & set(outcomes) else LOST


def _keno(outcomes: list[str], values: Values) -> Fraction:
    picks = set(values["picks"])
    return TABLES.row("keno", values["risk"], len(picks))[len(picks & set(outcomes))]


def _by_place(game: str, size: str, *risks: str) -> Pay:
    def multiplier(outcomes: list[str], values: Values) -> Fraction:
        pays, place = TABLES.row(game, values["risk"], values[size]), int(outcomes[0])
        if place >= len(pays):
            raise Refusal.of(
                "off_the_board", "This board has no place {place}.", "claimed", place=place
            )
        return pays[place]

    return Pay((_risk(*risks),), multiplier)


def _diamonds(outcomes: list[str], values: Values) -> Fraction:
    alike = tuple(count for _, count in Counter(outcomes).most_common() if count > 1)
    return Fraction(_ALIKE.get(alike, 0))


def _hilo(outcomes: list[str], values: Values) -> Fraction:
    multiplier, before, guesses = RETURN, RANK_OF[values["start"][0]], values["guesses"]
    for guess, card in zip(guesses, outcomes, strict=False):
        wins = _GUESSES[guess]
        if not wins(RANK_OF[card], before):
            return LOST
        multiplier *= Fraction(13, sum(wins(rank, before) for rank in range(1, 14)))
        before = RANK_OF[card]
    if len(guesses) > len(outcomes) or set(guesses) <= {"skip"}:
        raise Undecided.of("unfinished", "These guesses and cards do not make a finished bet.")
    return multiplier


def _chips(text: str) -> list[tuple[str, Fraction]]:
    chips = [word.lower().partition(":") for word in inputs.words(text)]
    for name, _, amount in chips:
        if name not in _CHIPS or not (amount or len(chips) == 1):
            raise Refusal.of(
                "not_a_chip",
                "{chip} is not a chip with its amount, such as colorRed:0.5.",
                chip=quoted(name),
            )
    return [(name, pay.exact(amount or "1")) for name, _, amount in chips]


def _roulette(outcomes: list[str], values: Values) -> Fraction:
    chips: list[tuple[str, Fraction]] = values["chips"]
    if not (staked := sum(amount for _, amount in chips)):
        raise Undecided.of("nothing_staked", "With nothing staked, a spin has no multiplier.")
    won = (
        amount * 36 / len(_CHIPS[name])
        for name, amount in chips
        if int(outcomes[0]) in _CHIPS[name]
    )
    return sum(won, LOST) / staked


def _row_chips(values: Values) -> str:
    rows = any(name.startswith("row") for name, _ in values["chips"])
    return phrase("No real bet shows which numbers a row chip covers.") if rows else ""


def _risk(*risks: str) -> Field:
    return Field("risk", phrase("Risk"), choices=risks)


DICE = Pay(
    (
        Field("target", phrase("Target"), _roll_target, numeric=True),
        Field("condition", phrase("Roll above or below"), choices=("above", "below")),
    ),
    _dice,
    RETURN,
    chance=lambda v: (100 - v["target"] if v["condition"] == "above" else v["target"]) / 100,
)
LIMBO = Pay(
    (Field("target", phrase("Target"), _times_target, numeric=True),),
    _limbo,
    RETURN,
    chance=lambda values: RETURN / values["target"],
)
MINES = Pay(
    (
        Field(
            "opened", phrase("Tiles opened"), Tiles(BOARD, "").read, phrase("The first tile is 0.")
        ),
    ),
    _mines,
    RETURN,
    chance=_clearing,
)
KENO = Pay(
    (
        Field("picks", phrase("Numbers picked"), Tiles(KENO_NUMBERS, "").read),
        _risk("classic", "low", "medium", "high"),
    ),
    _keno,
)
PLINKO = _by_place("plinko", "rows", "low", "medium", "high", "expert")
WHEEL = _by_place("wheel", "segments", "low", "medium", "high")
DIAMONDS = Pay((), _diamonds)
HILO = Pay(
    (
        Field(
            "start",
            phrase("Start card"),
            claims.faces(CARDS),
            phrase("You chose it, so it is not a draw."),
        ),
        Field(
            "guesses",
            phrase("Guesses"),
            claims.faces(list(_GUESSES)),
            "higher, higherEqual, lower, lowerEqual, equal, skip",
        ),
    ),
    _hilo,
    RETURN,
)
ROULETTE = Pay(
    (
        Field(
            "chips",
            phrase("Chips"),
            _chips,
            phrase("For example number17:0.25, colorRed:0.5, range0112:1"),
        ),
    ),
    _roulette,
    Fraction(36, 37),
    _row_chips,
)
