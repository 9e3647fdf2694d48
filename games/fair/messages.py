"""Text for people, kept as a code and values so that nothing depends on its wording.

A message is also its own English text, which is what JSON and the command line give:

>>> late = Message("too_late", "Round {round:,} is over.", round=1204)
>>> late, late.code, late.values
('Round 1,204 is over.', 'too_late', {'round': 1204})

A page words it again in the reader's language, with the `worded` filter. A value that is a number, a
`Figure` or a game's term then follows the language too. Somebody's own text could be such a term, so give
it `quoted`, or write its place as `{seed!s}`.
"""

from collections.abc import Mapping
from string import Formatter
from typing import Protocol, Self


class Catalogue(Protocol):
    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...

    def local(self, value: object, spec: str, /) -> str: ...


class Message(str):
    """With a `plural`, the value named `count` chooses between the two texts."""

    code: str
    texts: tuple[str, str]
    values: Mapping[str, object]

    def __new__(cls, code: str, text: str, plural: str = "", /, **values: object) -> Self:
        chosen = plural if plural and values["count"] != 1 else text
        self = super().__new__(cls, chosen.format_map(values) if values else chosen)
        self.code, self.texts, self.values = code, (text, plural), values
        return self

    def copy(self, english: str, values: Mapping[str, object]) -> Self:
        """The same message to a catalogue, with this as its English."""
        other = str.__new__(type(self), english)
        other.code, other.texts, other.values = self.code, self.texts, values
        return other

    def __reduce__(self) -> tuple[object, ...]:
        """With its English as it stands, which its texts no longer give once it is lowered.

        >>> import pickle
        >>> label = pickle.loads(pickle.dumps(lowered(phrase("Risk"))))
        >>> label, label.texts
        ('risk', ('Risk', ''))
        """
        return str.__new__, (type(self), str.__str__(self)), vars(self)


def phrase(text: str, /, **values: object) -> Message:
    """A label or a part of a sentence, which needs no code."""
    return Message("", text, **values)


def joined(*parts: str, by: str = " ") -> Message:
    """Several texts as one, under the code of the first."""
    named = {f"part{number}": part for number, part in enumerate(filter(None, parts))}
    return Message(code_of(parts[0]), by.join(f"{{{name}}}" for name in named), **named)


def lowered(label: str) -> str:
    """A label inside an English sentence. Another language gets the label as it stands."""
    return label.copy(label.lower(), label.values) if isinstance(label, Message) else label.lower()


def code_of(text: object) -> str:
    """Plain text, as a third party's game or operator may give, has no code."""
    return text.code if isinstance(text, Message) else ""


def worded(text: str, catalogue: Catalogue) -> str:
    """In the catalogue's language. Anything but a message is someone's data, and stays as it is."""
    if not isinstance(text, Message) or not text:
        return text
    (singular, plural), values = text.texts, text.values
    if plural:
        chosen = catalogue.ngettext(singular, plural, int(str(values["count"])))
    else:
        chosen = catalogue.gettext(singular)
    if not values:
        return chosen
    parts = []
    for literal, name, spec, as_it_is in Formatter().parse(chosen):
        value = values[name] if name else ""
        if isinstance(value, Message):
            parts += [literal, worded(value, catalogue)]
        else:
            parts += [literal, str(value) if as_it_is else catalogue.local(value, spec or "")]
    return "".join(parts)
