"""Which number in a paste is the result that was shown."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from games.fair.refusal import Refusal
from verifier.engine.pay import exact
from verifier.engine.scheme import Scheme
from verifier.intake.paste.candidates import Candidate
from verifier.intake.paste.paste import Paste, Rival

_MOST = 40
_OF_THE_BET = ("target", "over", "under", "cashed_at")
_TIMES_GAMES = ("limbo", "crash", "slide")  # whose result is a multiplier


@dataclass(frozen=True)
class ShownResults:
    """The values that may be the result. Where one has a caption that says so, no other counts."""

    options: dict[str, Candidate]
    is_captioned: bool
    on_display: str = ""  # a dialog draws a roll at the end of a scale, with no words near it
    strays: tuple[Candidate, ...] = ()  # numbers that no caption accounts for
    targets: tuple[str, ...] = ()

    @classmethod
    def among(cls, found: Sequence[Candidate], scheme: Scheme | None, game: str) -> "ShownResults":
        is_times = game in _TIMES_GAMES or not game
        possible = [each for each in found if each.unit in ("", "x" if is_times else "")]
        possible = [e for e in possible if e.role not in _OF_THE_BET and e.text[0] not in "<>"]
        captioned = _readable([each for each in possible if each.role == "claimed"], scheme)
        if captioned:
            labelled = {text: each for text, each in captioned.items() if each.caption.is_label}
            # In a sentence, "Stake" is as often the casino as an amount.
            told = [e for e in found if e.role and (e.role != "stake" or e.caption.is_label)]
            known = {_plain(each.figure) for each in told}
            strays = [e for e in possible if e.figure and _plain(e.figure) not in known]
            if game == "crash":  # a round's page has a table of everybody's bets
                widths = Counter(each.line for each in found)
                strays = [each for each in strays if each.caption.words or widths[each.line] < 3]
            return cls(
                labelled or captioned,
                is_captioned=bool(labelled),
                strays=tuple(each for each in strays if not each.is_alone),
                targets=tuple(each.figure for each in found if each.role in _OF_THE_BET),
            )
        roles = ("", "round", "game", "player", "got", *(("multiplier",) if is_times else ()))
        loose = [
            each
            for each in possible
            if (
                each.role in roles
                or not each.caption.is_label
                or (each.unit and each.role in ("stake", "id"))
            )
            and each.kind in ("number", "list")
            and each.text[0] != "#"
        ]
        bare = [each for each in found if each.is_alone and not each.caption.words]
        drawn = (b.text for a, b in pairwise(bare) if a.text == "100" and b.line == a.line + 1)
        return cls(_readable(loose, scheme), is_captioned=False, on_display=next(drawn, ""))

    def like(self, outcomes: Sequence[str]) -> list[str]:
        """Those that are written as these outcomes would be."""
        return [
            text
            for text, each in self.options.items()
            if self.is_captioned
            or _form(each) == _form_of(outcomes)
            or (each.unit and not outcomes[1:])
        ]

    def settle(self, paste: Paste, outcomes: Sequence[str], fit: str = "") -> None:
        """Take the one that fits, or else the only one. Any other is its rival."""
        others = [text for text in self.like(outcomes) if not is_same(text, fit)]
        if fit:
            paste.inputs["claimed"] = fit
        elif others and (self.is_captioned or len(others) == 1):
            paste.inputs["claimed"] = text = others.pop(0)
            # A whole number where decimals are due is more likely a count, or an amount.
            is_whole = self.options[text].text.isdigit() and "." in "".join(outcomes[:1])
            if others or is_whole or not (self.is_captioned or text == self.on_display):
                paste.guessed.add("claimed")
            if self._may_be_no_result(text, outcomes):
                paste.guessed.add("claimed")
        if others:
            paste.rival = Rival("claimed", others[0])
        elif fit:
            paste.rival = self.stray_like(outcomes)

    def stray_like(self, outcomes: Sequence[str]) -> Rival | None:
        """A number that is written as the result is may be what the casino showed."""
        alike = (each for each in self.strays if _form(each) == _form_of(outcomes))
        return next((Rival("claimed", each.figure) for each in alike if "." in outcomes[0]), None)

    def _may_be_no_result(self, text: str, outcomes: Sequence[str]) -> bool:
        """It may be the bet's target, what a loss pays, some of the results, or a rounded one."""
        value = self.options[text]
        return (
            (self.is_captioned and not value.is_plain)
            or any(is_same(text, target) for target in self.targets)
            or (value.unit == "x" and is_same(text, "0"))
            or (bool(outcomes[1:]) and value.kind == "number")
            or (len(outcomes) == 1 and _is_rounded(value, outcomes[0]))
        )


def _is_rounded(value: Candidate, outcome: str) -> bool:
    decimals = _form(value)[1]
    with suppress(Refusal):
        is_near = abs(exact(value.figure) - exact(outcome)) * 10**decimals < 1
        return is_near and decimals < _form_of([outcome])[1]
    return False


def _readable(values: Sequence[Candidate], scheme: Scheme | None) -> dict[str, Candidate]:
    field = next((f for f in scheme.accepted if f.name == "claimed"), None) if scheme else None
    options: dict[str, Candidate] = {}
    for each in values[:_MOST]:
        text = each.figure or each.text.strip()
        with suppress(Refusal):
            if (field.read(text) if field else each.figure) and not any(
                is_same(text, t) for t in options
            ):
                options[text] = each
    return options


def is_same(one: str, other: str) -> bool:
    return bool(other) and _plain(one) == _plain(other)


def _plain(number: str) -> str:
    number = number.replace(",", ".")
    return number.rstrip("0").rstrip(".") if number.count(".") == 1 else number


def _form(value: Candidate) -> tuple[bool, int]:
    if value.kind == "list":
        return True, 0
    decimals = re.search(r"[.,](\d+)$", value.figure)
    return False, len(decimals[1]) if decimals else 0


def _form_of(outcomes: Sequence[str]) -> tuple[bool, int]:
    return (
        (True, 0)
        if outcomes[1:]
        else (False, len(outcomes[0].partition(".")[2]) if outcomes else 2)
    )
