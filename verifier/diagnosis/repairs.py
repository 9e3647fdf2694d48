"""What copying and saving do to a seed, and the seed with that undone."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial, reduce
from typing import NamedTuple

from games.fair import cells
from games.fair.messages import phrase
from verifier.engine.inputs import QUOTES
from verifier.engine.lookalikes import lookalikes


class Repair(NamedTuple):
    text: str
    causes: tuple[str, ...] = ()
    is_guess: bool = False  # it puts back something of which the seed as given has no trace

    @property
    def cause(self) -> str:
        return reduce(
            lambda one, other: phrase("{one} and {other}", one=one, other=other), self.causes
        )


def _without_invisible(text: str) -> str:
    return "".join(c for c in text if unicodedata.category(c) not in ("Cf", "Cc"))


def _recoded(right: str, text: str) -> str:
    """Text that was read as Windows-1252, and was really in another encoding."""
    try:
        return text.encode("cp1252").decode(right)
    except UnicodeError:
        return text


_SPACE = phrase("a stray space or line break")
# Least drastic first, since spaces inside a seed and its capitals may well belong to it.
_TIDYINGS: tuple[tuple[str, Callable[[str], str]], ...] = (
    (phrase("the apostrophe that guards a CSV cell from running as a formula"), cells.unguard),
    (_SPACE, str.strip),
    (phrase("an invisible character"), _without_invisible),
    (_SPACE, str.strip),  # one that an invisible character hid
    (phrase("a no-break space"), partial(re.sub, "[\xa0\u202f]", " ")),
    (phrase("a stray backslash"), lambda text: text.rstrip("\\")),
    (phrase("stray quotes"), lambda text: text.strip(QUOTES)),
    (_SPACE, lambda text: "".join(text.split())),
    (phrase("upper case where lower case belongs"), str.lower),
)
_RESPELLINGS: tuple[tuple[str, Callable[[str], str]], ...] = (
    *(
        (phrase("its accents stored another way"), partial(unicodedata.normalize, form))
        for form in ("NFC", "NFD")
    ),
    *(
        (phrase("letters from another encoding"), partial(_recoded, right))
        for right in ("utf-8", "mac-roman", "cp1251", "cp1250")
    ),
)


def repairs(seed: str) -> list[Repair]:
    """The seed after each repair alone, then after more and more tidyings together.

    >>> [each.text for each in repairs(" AB")]
    ['AB', ' ab', 'ab']
    """
    found: dict[str, tuple[str, ...]] = {seed: (), "": ()}
    for cause, repair in (*_RESPELLINGS, *_TIDYINGS):
        found.setdefault(repair(seed), (cause,))
    text, causes = seed, list[str]()
    for cause, repair in _TIDYINGS:
        if repair(text) != text:
            text = repair(text)
            causes.append(cause)
            found.setdefault(text, tuple(dict.fromkeys(causes)))
    return [Repair(text, causes) for text, causes in found.items() if causes]


def server_repairs(seed: str) -> list[Repair]:
    """With look-alikes too, which are too many to try where no commitment can prove one."""
    cause = phrase("a character mistaken for its look-alike")
    return [*repairs(seed), *(Repair(text, (cause,)) for text in lookalikes(seed))]


def guesses(seed: str) -> list[Repair]:
    """What a seed may have been, before a spreadsheet dropped something from its ends.

    >>> [each.text for each in guesses("12.5")][2:]
    ['012.5', '0012.5', '00012.5', '12.50', '12.500', '12.5000']
    """
    lost = {phrase("lost a space at one end"): [f"{seed} ", f" {seed}"]}
    if re.fullmatch(r"\d+([.,]\d+)?", seed):
        decimal = f"{seed}." if seed.isdigit() else seed
        lost[phrase("lost leading zeros")] = ["0" * n + seed for n in (1, 2, 3)]
        lost[phrase("lost trailing zeros")] = [decimal + "0" * n for n in (1, 2, 3)]
    return [
        Repair(text, (cause,), is_guess=True) for cause, texts in lost.items() for text in texts
    ]
