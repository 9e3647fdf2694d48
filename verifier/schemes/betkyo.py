"""Betkyo. It commits and hashes as this house does, but a draw is 64 bits of the digest.

>>> roulette(draws(Seeds("0" * 63 + "1", "betkyo", 1), 1)[0])
17
"""

import hmac
import math
from fractions import Fraction

from games.fair import stream
from games.fair.amounts import hundredths_text, rounded
from games.rps.rules import RULES as RPS
from verifier.engine import pictures, shapes, shell
from verifier.engine.recipes import Recipe, Seeds, Source, each
from verifier.engine.report import Step
from verifier.engine.scheme import Operator
from verifier.schemes.fairhand.games import HouseGame

SPAN = 2**64
HIGHEST_LIMBO = 1_000_000  # hundredths
SIDES = ("omote", "ura")


def _message(seeds: Seeds, cursor: int) -> str:
    return stream.message(seeds.client_seed, seeds.nonce, cursor)


def _digest(seeds: Seeds, cursor: int) -> bytes:
    return hmac.digest(seeds.server_seed.encode(), _message(seeds, cursor).encode(), "sha256")


def draws(seeds: Seeds, count: int) -> list[int]:
    return [int.from_bytes(_digest(seeds, cursor)[:8]) for cursor in range(count)]


def uncut_limbo(draw: int) -> Fraction:
    return min(Fraction(HIGHEST_LIMBO), Fraction(99 * SPAN, SPAN - draw)) / 100


def limbo(draw: int) -> int:
    """In hundredths."""
    return max(100, math.floor(100 * uncut_limbo(draw)))


def roulette(draw: int) -> int:
    return draw * 37 // SPAN


def die(draw: int) -> int:
    return draw * 6 // SPAN + 1


def koban(draw: int) -> str:
    return SIDES[draw * 2 // SPAN]


def _double(draw: int) -> float:
    # The very highest draws round up to 1, which no formula here can take.
    return min(draw / SPAN, math.nextafter(1, 0))


def _limbo_in_doubles(drawn: list[int]) -> list[str]:
    result = math.floor((0.99 / (1 - _double(drawn[0]))) * 100)
    return [hundredths_text(min(HIGHEST_LIMBO, max(100, result)))]


def _explain_limbo(draw: int) -> str:
    return f"floor2(0.99 / (1 − u)), kept from 1 to 10,000, = {hundredths_text(limbo(draw))}"


class _Draws(Source[int]):
    evidence = (
        "It reproduces the one answer that Betkyo publishes for this game, at "
        "github.com/betkyo-open-labs/provably-fair-verifier. It has not been tried on real bets."
    )

    def draws(self, seeds: Seeds, count: int) -> list[int]:
        return draws(seeds, count)

    def working(self, seeds: Seeds, lines: list[str]) -> list[Step]:
        steps = []
        for cursor, line in enumerate(lines):
            message, digest = _message(seeds, cursor), _digest(seeds, cursor)
            draw = int.from_bytes(digest[:8])
            rows = [
                ("message", message),
                ("HMAC-SHA256", digest.hex()),
                ("first 8 bytes", f"{draw:016x} = {draw}"),
                ("u", f"{draw} / 2^64 ≈ {rounded(Fraction(draw, SPAN), 10)}"),
                ("outcome", line),
            ]
            steps.append(Step(f"Draw {cursor}", rows, shell.hmac_line(seeds.server_seed, message)))
        return steps


_DRAWS = _Draws()

_RECIPES: list[Recipe[int]] = [
    Recipe(
        _DRAWS,
        "limbo",
        "Limbo",
        shapes.Times(),
        each(lambda draw: hundredths_text(limbo(draw))),
        each(_explain_limbo),
        uncut=lambda drawn: uncut_limbo(drawn[0]),
        in_doubles=_limbo_in_doubles,
        lookalikes=lambda drawn: {
            "rounding instead of cutting": hundredths_text(round(100 * uncut_limbo(drawn[0])))
        },
    ),
    Recipe(
        _DRAWS,
        "roulette",
        "Roulette",
        shapes.Faces(range(37), "17"),
        each(roulette),
        each(lambda draw: f"floor(37 u) = {roulette(draw)}"),
        picture=lambda drawn, _: pictures.roulette(roulette(drawn[0])),
        in_doubles=lambda drawn: [str(int(37 * _double(draw))) for draw in drawn],
    ),
    Recipe(
        _DRAWS,
        "sicbo",
        "Sic bo",
        shapes.Faces(range(1, 7), "3,2,1"),
        each(die),
        each(lambda draw: f"floor(6 u) + 1 = {die(draw)}"),
        length=3,
        picture=lambda drawn, _: pictures.dice([die(draw) for draw in drawn]),
        in_doubles=lambda drawn: [str(int(6 * _double(draw)) + 1) for draw in drawn],
    ),
    Recipe(
        _DRAWS,
        "koban",
        "Koban",
        shapes.Faces(SIDES, "omote,ura"),
        each(koban),
        each(
            lambda draw: f"u is {'under' if draw < SPAN // 2 else 'at least'} 0.5 → {koban(draw)}"
        ),
        length=5,
        open_ended=True,
        in_doubles=lambda drawn: [SIDES[int(2 * _double(draw))] for draw in drawn],
    ),
]

OPERATOR = Operator(
    "betkyo",
    "Betkyo",
    "The bet's fairness details give the client seed, the nonce and the hashed server seed, which "
    "is the commitment. The server seed is revealed when you rotate your seeds.",
    [
        *_RECIPES,
        HouseGame(
            RPS,
            "It follows Betkyo's published description, which is this house's recipe and ladder. "
            "There is no known answer to test it against.",
        ),
    ],
)
