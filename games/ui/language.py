"""Between the plain spelling of addresses and data, and the reader's language.

The code writes every figure as English does. Only a page respells it, on its way out and in:

>>> with translation.override("nl"):
...     local("×3,416.60"), plain("3.416,60"), local("c386.5"), plain("1.5")
('×3.416,60', '3,416.60', 'c386.5', '1.5')
"""

import re
from functools import cache

from django.utils import formats, translation

from games.fair import messages
from games.ui.terms import TERMS

_NUMBER = r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+)?(?:e[-+]?[0-9]+|[kMG])?"
_SIGNS = r"[-+−–×xX%<>≈≤≥#()/:… ]|, "
_FIGURES = re.compile(rf"(?:{_SIGNS})*+(?:{_NUMBER}(?:(?:{_SIGNS})++|$))++")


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

    def local(self, text: str) -> str:
        """Figures and terms change. Any other text is somebody's data, and stays as it is."""
        if _FIGURES.fullmatch(text):
            return re.sub("[.,](?=[0-9])", lambda mark: self._marks[mark[0]], text)
        words = text.split(", ")
        if all(word in self._terms or word == "…" for word in words):
            return ", ".join(self._terms.get(word, word) for word in words)
        return text

    def plain(self, typed: str) -> str:
        """The inverse for a figure, where it is spelled as this language's pages spell it."""
        figure = typed.strip().translate(self._plain_marks)
        return figure if _FIGURES.fullmatch(figure) else typed

    def plain_terms(self, typed: str) -> str:
        return re.sub(r"\w+", lambda word: self._plain_terms.get(word[0].lower(), word[0]), typed)


_language = cache(Language)


def active() -> Language | None:
    """None for English, in which nothing changes."""
    code = translation.get_language()
    return None if code in ("en", None) else _language(code)


def local(text: str) -> str:
    language = active()
    return language.local(text) if language else text


def plain(typed: str) -> str:
    language = active()
    return language.plain(typed) if language else typed


def plain_terms(typed: str) -> str:
    language = active()
    return language.plain_terms(typed) if language else typed


def worded(text: str) -> str:
    language = active()
    return messages.worded(text, language) if language else text
