"""Stake's slots. An outcome is a spin. What their lines pay is not known."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from pathlib import Path

from games.fair.fields import Field, Values
from games.fair.messages import Message, joined, phrase
from games.fair.refusal import Refusal
from verifier.engine import claims, inputs, shapes
from verifier.engine.parts.digests import STREAM, Draws
from verifier.engine.parts.game import Game, declared
from verifier.engine.parts.readers import pick
from verifier.engine.parts.results import Drawn, Plain
from verifier.engine.report import Report
from verifier.schemes.stake.bands import band, either_side

MOST_SPINS = 180
SYMBOLS = (*(f"s{n}" for n in range(1, 10)), "samurai", "scatter", "wild")
_OUTER_REEL = ["samurai"] * 3
_BOUGHT = Field("bought", phrase("Free spins were bought"), choices=("no", "yes"), advanced=True)
_EVIDENCE = phrase(
    "Stake's calculator confirms each spin, as recorded by github.com/provably-fair-betting/verifierform-stake. When spins are added is that project's reading."
)


@dataclass
class Spins(shapes.Shape):
    """Commas between spins, and spaces between the parts of one."""

    parts: Sequence[str]
    size: int
    example: str

    def read(self, text: str) -> list[str]:
        if len(text) > inputs.MAX_TEXT:
            raise inputs.too_many("claimed", inputs.MAX_TEXT)
        read = claims.faces(self.parts)
        spins = [spin for each in re.split("[,;|]", text) if (spin := read(each))]
        if any(len(spin) != self.size for spin in spins):
            raise Refusal.of(
                "not_a_spin",
                "A spin has {size} parts with spaces between them. Put commas between spins.",
                size=self.size,
            )
        return [" ".join(spin) for spin in spins]

    def chance(self, claimed: list[str]) -> Fraction:
        return Fraction(1, 10**7) ** len(claimed)  # five reels have 33 million stops


@cache
def _reels() -> list[list[str]]:
    lines = Path(__file__).with_name("reels.txt").read_text(encoding="utf-8").splitlines()
    return [line.split() for line in lines if not line.startswith("#")]


def view(stops: Iterable[int]) -> list[list[str]]:
    """Each reel's three symbols, from the top."""
    return [
        [reel[(stop + row) % len(reel)] for row in (-1, 0, 1)]
        for reel, stop in zip(_reels(), stops, strict=True)
    ]


def _reel_spins(draws: Draws, values: Values) -> Drawn:
    spins, due = list[str](), 15 if values.get("bought") == "yes" else 1
    while len(spins) < min(due, MOST_SPINS):
        stops = []
        for reel in _reels():
            stops.append(stop := pick(draws, len(reel)))
            draws.means(" ".join(reel[(stop + row) % len(reel)] for row in (-1, 0, 1)))
        spins.append(" ".join(map(str, stops)))
        due += 15 * (sum(reel.count("scatter") for reel in view(stops)) >= 3)
    return Drawn(spins)


def _symbols(draws: Draws, reels: str, count: int) -> list[str]:
    symbols = []
    for _ in range(count):
        symbols.append(SYMBOLS[band(draws, f"samurai {reels}")])
        draws.means(symbols[-1])
    return symbols


def _special_spins(draws: Draws) -> list[list[str]]:
    """A samurai that shows in one of the five stays for the rest."""
    spins, inner = [], [""] * 12
    for _ in range(5):
        places = zip(inner, _symbols(draws, "inner", 12), strict=True)
        inner = [before if before == "samurai" else drawn for before, drawn in places]
        spins.append([*_OUTER_REEL, *inner, *_OUTER_REEL])
    return spins


def _samurai_spins(draws: Draws, values: Values) -> Drawn:
    spins, played, due = [], 0, 1
    while played < min(due, MOST_SPINS):
        spin = (
            _symbols(draws, "outer", 3) + _symbols(draws, "inner", 12) + _symbols(draws, "outer", 3)
        )
        spins.append(spin)
        played += 1
        if spin.count("scatter") >= 3:
            due += 10
        elif _OUTER_REEL in (spin[:3], spin[-3:]):
            spins += _special_spins(draws)
    return Drawn([" ".join(spin) for spin in spins])


def _doubt(claimed: list[str], actual: list[str], values: Values) -> str:
    """Why spins that differ from the recipe's may still be honest."""
    if values.get("bought") == "yes":
        return Message("bought_spins", "Which draws bought free spins use is not known.")
    for shown, drawn in zip(claimed, actual, strict=False):
        if shown != drawn:
            return ""
        if _OUTER_REEL in (drawn.split()[:3], drawn.split()[-3:]):
            return Message("special_spins", "How special spins go is not confirmed.")
    return Message("spin_count", "When spins are added is not confirmed.")


class Slot(Game):
    def derive(self, values: Values, report: Report) -> None:
        super().derive(values, report)
        if report.result_of("outcomes") is False and (
            doubt := _doubt(values["claimed"], report.outcomes, values)
        ):
            report.unchecked["claimed"] = joined(report.checks.pop().detail, doubt)


_STOPS = Spins([str(stop) for stop in range(41)], 5, "11 23 24 9 15")
_VIEWS = Spins(SYMBOLS, 18, "samurai s9 s3 samurai s7 s9 s4 s7 s8 s5 s5 s3 s4 s3 samurai s3 s9 s3")
_REELS, _SAMURAI = Plain(_reel_spins, _STOPS, _BOUGHT), Plain(_samurai_spins, _VIEWS)
GAMES = declared(
    Slot("scarab-spin", phrase("Scarab Spin"), STREAM, _REELS),
    Slot("tome-of-life", phrase("Tome of Life"), STREAM, _REELS),
    Slot("blue-samurai", phrase("Blue Samurai"), STREAM, _SAMURAI, variants=either_side),
    evidence=_EVIDENCE,
    strength="fair",
)
