"""What a player says they were shown, in the spellings that they say it in, and how it compares."""

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from games.fair import parsing
from games.fair.amounts import Figure, fixed
from games.fair.fields import Field
from games.fair.messages import Message, joined, phrase
from games.fair.refusal import Refusal, quoted
from verifier.engine.answer import listed
from verifier.engine.inputs import words
from verifier.engine.report import Report

Reader = Callable[[str], list[str]]

_SUIT_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤", "cdhscdhs", "\ufe0f")
_NO_CLAIM = Message("claim_needed", "Add the result that you were shown, to have it compared.")


def faces(known: Sequence[str], aliases: Mapping[str, str] | None = None) -> Reader:
    """
    >>> faces(["QH", "10S"])("q♥, Ts")
    ['QH', '10S']
    """
    spellings = {face: face for face in known} | {face.lower(): face for face in known}
    spellings |= aliases or {}

    def respelled(word: str) -> str:
        plain = re.sub("^t(?=[cdhs]$)", "10", word.lower().translate(_SUIT_SIGNS))
        suit_last = plain[1:] + plain[:1] if word[0] in "♣♦♥♠" else ""
        if face := spellings.get(plain) or spellings.get(suit_last):
            return face
        raise Refusal.of(
            "not_an_outcome",
            "{word} is not an outcome of this game ({examples}).",
            word=quoted(word),
            examples=", ".join(known) if len(known) <= 7 else f"{known[0]} … {known[-1]}",
        )

    return lambda text: [spellings.get(word) or respelled(word) for word in words(text)]


def number(text: str) -> list[str]:
    """One number, with every decimal that was given.

    >>> [number(text)[0] for text in ("x2.31", "2,31", "1,226.77x", "68.7")]
    ['2.31', '2.31', '1226.77', '68.70']
    """
    whole, part = parsing.digits(parsing.without_times(text))
    return [fixed(int(whole + part), len(part))]


def as_written(text: str) -> str:
    """One number whose trailing zeros are kept, since they say how finely it was shown.

    >>> as_written("x2.2200"), as_written("2")
    ('2.2200', '2.00')
    """
    whole, part = parsing.digits(parsing.without_times(text))
    return f"{int(whole)}.{part.ljust(2, '0')}"


def places(number: str) -> int:
    return len(number.partition(".")[2])


def lacks_its_point(claimed: str, actual: str) -> bool:
    """
    >>> lacks_its_point("7558.00", "75.58"), lacks_its_point("1700", "17")
    (True, False)
    """
    if not places(actual):
        return False
    return Fraction(claimed) in {int(Fraction(actual) * 10**n) for n in (2, places(actual))}


def maybe_hundredths(claimed: str, actual: str) -> str:
    if not lacks_its_point(claimed, actual):
        return ""
    return Message(
        "maybe_hundredths",
        "The {shown} given may be {true} without its decimal point. It could also be a result itself, so it is not a pass.",
        true=Figure(actual),
        shown=int(Fraction(claimed)),
    )


def multiplier_chance(number: str) -> Fraction:
    """About how often a limbo round shows this number, to as many decimals."""
    value = Fraction(number)
    if value <= 1:
        return Fraction(1, 50)  # the edge piles up here
    return 1 / value - 1 / (value + Fraction(1, 10 ** places(number)))


def field(read: Reader, example: str, *, is_figure: bool = False) -> Field:
    """Only a single number is a figure: in a list, a comma parts the outcomes in any language."""
    is_figure = is_figure or bool(re.fullmatch(r"\d+\.\d+", example))
    if re.fullmatch("[a-z,]+", example):
        example = joined(*example.split(","), by=",")
    return Field(
        "claimed",
        phrase("Result you were shown"),
        read,
        phrase("For example {example}", example=Figure(example) if is_figure else example),
        shown_as="figure" if is_figure else "terms",
    )


def check_claim(report: Report, claimed: list[str] | None, actual: list[str]) -> None:
    if claimed:
        report.compare("outcomes", actual, claimed, _about_outcomes)
    else:
        report.wanted["claimed"] = _NO_CLAIM


def _about_outcomes(actual: list[str], claimed: list[str]) -> Message:
    if claimed != actual:
        return difference(claimed, actual)
    return Message("outcomes", "The result recomputes as shown: {all}.", all=listed(actual))


def difference(claimed: Sequence[str], actual: Sequence[str]) -> Message:
    """Where two lists of outcomes part."""
    for place, (shown, true) in enumerate(zip(claimed, actual, strict=False), 1):
        if len(claimed) == len(actual) == 1:
            return Message(
                "wrong_outcome",
                "The result is {true}, but {shown} was shown.",
                true=Figure(true),
                shown=Figure(shown),
            )
        if shown != true:
            return Message(
                "wrong_outcome",
                "Outcome {place} is {true}, but {shown} was shown.",
                place=place,
                true=Figure(true),
                shown=Figure(shown),
            )
    return Message(
        "wrong_outcome_count",
        "The number of outcomes differs: {drawn} drawn, {given} given.",
        drawn=len(actual),
        given=len(claimed),
    )


def about_status(due: str, claimed: str) -> Message:
    if due == claimed:
        return Message("status", "The bet is {due}, as recorded.", due=due)
    return Message(
        "wrong_status",
        "By the rules the bet is {due}, but it is recorded as {claimed}.",
        due=due,
        claimed=claimed,
    )


def about_multiplier(due: str, claimed: str) -> Message:
    if due == claimed:
        return Message("multiplier", "The rules give ×{due}, as recorded.", due=Figure(due))
    return Message(
        "wrong_multiplier",
        "The rules give ×{due}, but ×{claimed} is recorded.",
        due=Figure(due),
        claimed=Figure(claimed),
    )


def about_payout(due: str, claimed: str) -> Message:
    if due == claimed:
        return Message("payout", "The rules pay {due}, as was paid.", due=Figure(due))
    return Message(
        "wrong_payout",
        "The rules pay {due}, but {claimed} was paid.",
        due=Figure(due),
        claimed=Figure(claimed),
    )
