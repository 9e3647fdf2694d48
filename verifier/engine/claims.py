"""What a player says they were shown, in the spellings that they say it in."""

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from games.fair import parsing
from games.fair.amounts import fixed
from games.fair.fields import Field
from games.fair.refusal import Refusal, quoted
from verifier.engine.inputs import words

Reader = Callable[[str], list[str]]

_SUIT_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤", "cdhscdhs", "\ufe0f")


def faces(known: Sequence[str], aliases: Mapping[str, str] | None = None) -> Reader:
    """
    >>> faces(["QH", "10S"])("q♥, Ts")
    ['QH', '10S']
    """
    spellings = {face.lower(): face for face in known} | dict(aliases or {})

    def one(word: str) -> str:
        plain = re.sub("^t(?=[cdhs]$)", "10", word.lower().translate(_SUIT_SIGNS))
        if face := spellings.get(plain) or spellings.get(
            plain[1:] + plain[:1] if word[0] in "♣♦♥♠" else ""
        ):
            return face
        examples = ", ".join(known) if len(known) <= 7 else f"{known[0]} to {known[-1]}"
        raise Refusal(f"{quoted(word)} is not an outcome of this game ({examples}).")

    return lambda text: [one(word) for word in words(text)]


def number(text: str) -> list[str]:
    """One number, with every decimal that was given.

    >>> [number(text)[0] for text in ("x2.31", "2,31", "1,226.77x", "68.7")]
    ['2.31', '2.31', '1226.77', '68.70']
    """
    whole, part = parsing.digits(parsing.without_times(text))
    return [fixed(int(whole + part), len(part))]


def precise(text: str) -> list[str]:
    """One number whose trailing zeros are kept, since they say how finely it was shown.

    >>> precise("x2.2200"), precise("2")
    (['2.2200'], ['2.00'])
    """
    whole, part = parsing.digits(parsing.without_times(text))
    return [f"{int(whole)}.{part.ljust(2, '0')}"]


def places(number: str) -> int:
    return len(number.partition(".")[2])


def multiplier_chance(number: str) -> Fraction:
    """About how often a limbo round shows this number, to as many decimals."""
    value = Fraction(number)
    if value <= 1:
        return Fraction(1, 50)  # the edge piles up here
    return 1 / value - 1 / (value + Fraction(1, 10 ** places(number)))


def field(read: Reader, example: str) -> Field:
    return Field("claimed", "Result you were shown", read, f"For example {example}")


def listed(outcomes: Sequence[str], most: int = 12) -> str:
    return ", ".join(outcomes[:most]) + (", …" if len(outcomes) > most else "") or "nothing"


def difference(claimed: Sequence[str], actual: Sequence[str]) -> str:
    """Where two lists of outcomes part, in a sentence."""
    if len(claimed) == len(actual) == 1:
        return f"The result is {actual[0]}, but {claimed[0]} was shown."
    for number, (shown, true) in enumerate(zip(claimed, actual, strict=False), 1):
        if shown != true:
            return f"Outcome {number} is {true}, but {shown} was shown."
    return f"The number of outcomes differs: {len(actual)} drawn, {len(claimed)} given."
