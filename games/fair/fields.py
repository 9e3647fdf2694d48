"""Declared inputs. One declaration gives a form, a command's flags and their errors.

Django's forms need the site's settings, which `fairhand verify` must run without.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from games.fair import parsing
from games.fair.messages import lowered
from games.fair.refusal import Refusal

Values = dict[str, Any]


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    parse: Callable[[str], Any] = str
    help: str = ""
    default: str = ""
    example: str = ""  # what a fresh form starts with, where there is no default to fall back on
    required: bool = False
    choices: tuple[str, ...] = ()
    verbatim: bool = False  # spaces count, as they do in a seed
    numeric: bool = False
    advanced: bool = False  # folded away until wanted
    shown_as: Literal["", "figure", "terms"] = ""  # what a page respells; numeric implies a figure

    def read(self, text: str) -> Any:
        """The value of `text`, or of the default; None when there is neither."""
        text = (text if self.verbatim else text.strip()) or self.default
        if not text:
            if self.required:
                raise Refusal.of(
                    "required", "Enter the {what}.", self.name, what=lowered(self.label)
                )
            return None
        if self.choices:
            text = text.lower()
            if text not in self.choices:
                raise Refusal.of(
                    "not_a_choice",
                    "Choose one of: {choices}.",
                    self.name,
                    choices=", ".join(self.choices),
                )
        try:
            return self.parse(text)
        except Refusal as refusal:
            raise Refusal(refusal.message, self.name) from None


def whole(name: str, label: str, least: int, most: int, **options: Any) -> Field:
    return Field(
        name, label, lambda text: parsing.whole_number(text, least, most), numeric=True, **options
    )


def read_all(fields: Iterable[Field], data: Mapping[str, Any]) -> tuple[Values, dict[str, str]]:
    """Every field's value, and a message for each one that cannot be read."""
    values: Values = {}
    errors: dict[str, str] = {}
    for field in fields:
        try:
            values[field.name] = field.read(data.get(field.name, ""))
        except Refusal as refusal:
            errors[field.name] = refusal.message
    return values, errors
