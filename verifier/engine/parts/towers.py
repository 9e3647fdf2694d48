"""What a tower pays: the player chooses one column a row, and stops at will."""

from collections.abc import Callable
from fractions import Fraction

from games.fair import parsing
from games.fair.fields import Field, Values
from games.fair.messages import phrase
from verifier.engine import inputs
from verifier.engine.parts.results import By
from verifier.engine.parts.rules import LOST, either
from verifier.engine.pay import Case, Pay, Undecided

CHOSEN = Field(
    "chosen",
    phrase("Columns chosen"),
    lambda text: [parsing.whole_number(word, 0, 9) for word in inputs.words(text)],
    phrase("One a row, from the first row up. The left column is 0."),
    example="0,1,0",
)


def climb(
    layout: By[tuple[int, int, int]],
    share: Callable[[int], Fraction],
    marked_are_safe: bool = True,
) -> Pay:
    """Pays `share(rows climbed)` over the chance. `layout` is (marked, columns, rows)."""

    def chance(values: Values) -> Fraction:
        marked, columns, rows = layout.of(values)
        if len(values["chosen"]) > rows:
            raise inputs.too_many("chosen", rows)
        if max(values["chosen"]) >= columns:
            raise inputs.too_many("chosen", columns - 1)
        safe = marked if marked_are_safe else columns - marked
        return Fraction(safe, columns) ** len(values["chosen"])

    def pays(values: Values) -> Fraction:
        return share(len(values["chosen"])) / chance(values)

    def multiplier(rows: list[str], values: Values) -> Fraction:
        due, chosen = pays(values), values["chosen"]
        if any(
            (str(at) in row.split()) != marked_are_safe
            for at, row in zip(chosen, rows, strict=False)
        ):
            return LOST
        if len(rows) < len(chosen):
            raise Undecided.of("rows_missing", "The result given has fewer rows than were played.")
        return due

    def odds(_: object, values: Values) -> list[Case]:
        return either(chance(values), pays(values))

    return Pay((CHOSEN,), multiplier, odds=odds)
