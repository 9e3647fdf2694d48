"""Between the plain spelling of addresses and data, and the reader's language.

The code writes every figure as English does. Only a page respells it, on its way out and in:

>>> with translation.override("nl"):
...     local(Figure("×3,416.60")), local("386.5"), plain("3.416,60"), plain("1.5")
('×3.416,60', '386.5', '3,416.60', '1.5')
"""

import re
from functools import cache
from numbers import Number

from django.utils import formats, translation

from games.fair import messages
from games.fair.amounts import Figure
from games.ui.terms import TERMS

# What may be typed into a field for a number. Nothing else is ever read for its figures.
_NUMBER = r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+)?"
_SIGNS = r"[-+−×xX% ]|, "
_TYPED = re.compile(rf"(?:{_SIGNS})*+(?:{_NUMBER}(?:(?:{_SIGNS})++|$))++")


class Language:
    """What `messages.worded` needs of one language."""

    gettext = staticmethod(translation.gettext)
    ngettext = staticmethod(translation.ngettext)

    def __init__(self, code: str) -> None:
        kinds = ("THOUSAND_SEPARATOR", "DECIMAL_SEPARATOR")
        marks = "".join(formats.get_format(kind, code, use_l10n=True) for kind in kinds)
        self._marks = dict(zip(",.", marks, strict=True))
        self._plain_marks = str.maketrans(marks, ",.")
        with translation.override(code):
            self._terms = {term: translation.pgettext("term", term) for term in TERMS}
        self._plain_terms = {word: term for term, word in self._terms.items()}

    def local(self, value: object, spec: str = "") -> str:
        """Figures and terms change. Any other text is somebody's data, and stays as it is."""
        text = format(value, spec)
        if isinstance(value, Figure | Number):
            text = re.sub("[.,](?=[0-9])", lambda mark: self._marks[mark[0]], text)
        words = text.split(", ")
        if all(word in self._terms or word == "…" for word in words):
            return ", ".join(self._terms.get(word, word) for word in words)
        return text

    def plain(self, typed: str) -> str:
        """The inverse for a figure, where it is spelled as this language's pages spell it."""
        figure = typed.strip().translate(self._plain_marks)
        return figure if _TYPED.fullmatch(figure) else typed

    def plain_terms(self, typed: str) -> str:
        return re.sub(r"\w+", lambda word: self._plain_terms.get(word[0].lower(), word[0]), typed)


_language = cache(Language)


def active() -> Language | None:
    """None for English, in which nothing changes."""
    code = translation.get_language()
    return None if code in ("en", None) else _language(code)


def local(value: object, spec: str = "") -> str:
    language = active()
    return language.local(value, spec) if language else format(value, spec)


def refilled(typed: str) -> str:
    """A field's plain value, spelled so that `plain` reads it back."""
    return local(Figure(typed) if _TYPED.fullmatch(typed) else typed)


def plain(typed: str) -> str:
    language = active()
    return language.plain(typed) if language else typed


def plain_terms(typed: str) -> str:
    language = active()
    return language.plain_terms(typed) if language else typed


def worded(text: str) -> str:
    language = active()
    return messages.worded(text, language) if language else text
