"""The pay rules that many operators share. Those of card games are in `cards/`."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from math import comb

from games.fair.fields import Field, Values, whole
from games.fair.messages import phrase
from games.fair.refusal import Refusal
from verifier.engine import claims, inputs, pay
from verifier.engine.parts.results import By, Places, Result, Times, setting
from verifier.engine.pay import Call, Case, Pay, Undecided
from verifier.engine.pay_tables import PayTables
from verifier.engine.shapes import FLOAT_NOISE, Tiles

LOST = Fraction()
KENO_NUMBERS = range(1, 41)

MINES = By[int](whole("mines", phrase("Number of mines"), 1, 24, required=True, example="3"))
ROWS = By[int](whole("rows", phrase("Number of rows"), 8, 16, required=True, example="16"))
SEGMENTS = By[int](
    whole("segments", phrase("Number of segments"), 10, 50, required=True, example="10")
)


def risk(*risks: str) -> Field:
    return Field("risk", phrase("Risk"), choices=risks)


def either(chance: Fraction, multiplier: Fraction) -> list[Case]:
    return [Case(chance, multiplier), Case(1 - chance, LOST)]


def too_close() -> Undecided:
    return Undecided.of(
        "too_close", "The result is too close to the target to say which way it was settled."
    )


def _target(text: str) -> Fraction:
    if not 1 < (target := pay.exact(text)) <= 1_000_000:
        raise Refusal.of("target_out_of_range", "A target is over 1, and at most 1,000,000.")
    return target


TARGET = Field("target", phrase("Target"), _target, numeric=True, example="2.00")


def target(kept: Fraction = Fraction(1)) -> Pay:
    """Pays the target, times the share `kept`, if the result reaches it."""

    def multiplier(outcomes: list[str], values: Values) -> Fraction:
        # In whole numbers, of which the result's last decimal is `hidden`: it was cut there.
        aim, hidden = values["target"].as_integer_ratio()
        aim *= 10 ** claims.places(outcomes[0])
        over = int(outcomes[0].replace(".", "")) * hidden - aim
        noise = aim * FLOAT_NOISE.numerator // FLOAT_NOISE.denominator
        if 0 < abs(over) <= noise or -hidden < over < 0:
            raise too_close()
        return kept * Fraction(values["target"]) if over >= 0 else LOST

    def odds(result: Result, values: Values) -> list[Case]:
        assert isinstance(result, Times)
        return either(result.chance_of_reaching(values["target"], values), values["target"] * kept)

    return Pay((TARGET,), multiplier, odds=odds)


def assumed(rule: Pay) -> Pay:
    """A rule with no evidence. It gives the odds and can confirm a payout, but never fails one."""
    why = phrase(
        "This pay rule is assumed and has no evidence, so a payout that differs is no failure."
    )
    return rule.assumed(why)


def by_place(tables: PayTables, name: str, *settings: str, choices: tuple[Field, ...]) -> Pay:
    """The outcome is a place in a row of the tables, which these inputs choose."""

    def multiplier(outcomes: list[str], values: Values) -> Fraction:
        pays, place = tables.row(name, *(values[each] for each in settings)), int(outcomes[0])
        if place >= len(pays):
            raise Refusal.of(
                "off_the_board", "This board has no place {place}.", "claimed", place=place
            )
        return pays[place]

    return Pay(choices, multiplier)


def keno(tables: PayTables, *risks: str) -> Pay:
    """Ten of forty are drawn. The tables' rows are `keno RISK PICKS`, by hits."""

    def pays(values: Values) -> list[Fraction]:
        if len(set(values["picks"])) > 10:
            raise inputs.too_many("picks", 10)
        return tables.row("keno", values["risk"], len(set(values["picks"])))

    def odds(result: Result, values: Values) -> Iterator[Case]:
        picks = len(set(values["picks"]))
        for hits, multiplier in enumerate(pays(values)):
            yield Case(
                Fraction(comb(picks, hits) * comb(40 - picks, 10 - hits), comb(40, 10)), multiplier
            )

    picks = Field(
        "picks", phrase("Numbers picked"), Tiles(KENO_NUMBERS, "").read, example="7,19,23"
    )
    return Pay(
        (picks, risk(*risks)),
        lambda drawn, values: pays(values)[len(set(values["picks"]) & set(drawn))],
        odds=odds,
    )


def survive(
    returns: Fraction, places: Places, choice: Field, chosen: Callable[[Values], set[str]]
) -> Pay:
    """Pays `returns` over the chance, if none of the places chosen is among those drawn."""

    def chance(values: Values) -> Fraction:
        board, count = setting(places.board, values), len(chosen(values))
        if not chosen(values) <= set(map(str, board)):
            raise inputs.too_many(choice.name, board[-1])
        return Fraction(
            comb(len(board) - setting(places.count, values), count), comb(len(board), count)
        )

    def pays(values: Values) -> Fraction:
        return returns / chance(values) if chance(values) else LOST

    def calls(drawn: list[str], values: Values) -> Iterator[Call]:
        """A record may hide the order, so the safe places count first, in the house's favour."""
        board, taken = len(setting(places.board, values)), chosen(values)
        safe = len(taken.difference(drawn))
        for step in range(safe + (safe < len(taken))):
            yield Call(1 - len(drawn) / (board - step), step < safe)

    return Pay(
        (choice,),
        lambda drawn, values: pays(values) if chosen(values).isdisjoint(drawn) else LOST,
        returns,
        odds=lambda _, values: either(chance(values), pays(values)),
        calls=calls,
    )


def mines(returns: Fraction, places: Places) -> Pay:
    assert isinstance(places.shape, Tiles)
    about = phrase("The first tile is {first}.", first=places.shape.board[0])
    opened = Field("opened", phrase("Tiles opened"), places.shape.read, about, example="1,2,3")
    return survive(returns, places, opened, lambda values: set(values["opened"]))


def steps(returns: Fraction, places: Places) -> Pay:
    """The player walks the places from 0 up."""
    taken = whole("steps", phrase("Steps taken"), 1, 25, example="3")

    def walked(values: Values) -> set[str]:
        safe = len(setting(places.board, values)) - setting(places.count, values)
        if values["steps"] > safe:
            raise inputs.too_many("steps", safe)
        return set(map(str, range(values["steps"])))

    return survive(returns, places, taken, walked)
