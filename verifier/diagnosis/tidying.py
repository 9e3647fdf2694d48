"""What copying does to a seed, and the seed with that undone."""

import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from games.fair import cells
from verifier.engine.inputs import QUOTES


class Tidied(NamedTuple):
    text: str
    causes: tuple[str, ...]


def _without_invisible(text: str) -> str:
    return "".join(c for c in text if unicodedata.category(c) not in ("Cf", "Cc"))


# Least drastic first, since spaces inside a seed and its capitals may well belong to it.
_REPAIRS: tuple[tuple[str, Callable[[str], str]], ...] = (
    ("the apostrophe that guards a CSV cell from running as a formula", cells.unguard),
    ("a stray space or line break", str.strip),
    ("an invisible character", _without_invisible),
    ("a stray space or line break", str.strip),  # one that an invisible character hid
    ("stray quotes", lambda text: text.strip(QUOTES)),
    ("a stray space or line break", lambda text: "".join(text.split())),
    ("upper case where lower case belongs", str.lower),
)


def tidied(seed: str) -> list[Tidied]:
    """The seed after each repair alone, then after more and more of them together.

    >>> [each.text for each in tidied(" AB")]
    ['AB', ' ab', 'ab']
    """
    found: dict[str, tuple[str, ...]] = {seed: (), "": ()}
    for cause, repair in _REPAIRS:
        found.setdefault(repair(seed), (cause,))
    text, causes = seed, list[str]()
    for cause, repair in _REPAIRS:
        if repair(text) != text:
            text = repair(text)
            causes.append(cause)
            found.setdefault(text, tuple(dict.fromkeys(causes)))
    return [Tidied(text, causes) for text, causes in found.items() if causes]
