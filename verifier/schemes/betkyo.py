"""Betkyo. It commits and hashes as this house does, but a draw is 64 bits of the digest.

>>> roulette(draws(Seeds("0" * 63 + "1", "betkyo", 1), 1)[0])
17
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from games.fair.amounts import hundredths_text
from games.fair.fields import Values
from games.fair.messages import phrase
from games.rps.rules import RULES as RPS
from verifier.engine import pictures
from verifier.engine.drawn import IN_FLOATS, variant
from verifier.engine.parts.digests import Draws, Hmac
from verifier.engine.parts.game import Game, declared
from verifier.engine.parts.results import Faces, Times
from verifier.engine.recipes import Seeds as Seeds
from verifier.engine.scheme import Operator
from verifier.schemes.fairhand.games import HouseGame

SPAN = 2**64
HIGHEST_LIMBO = 1_000_000  # hundredths
SIDES = ("omote", "ura")
DIGEST = Hmac("{server_seed}", "{client_seed}-{nonce}-{cursor}")


def top64(source: Draws, n: int) -> int:
    """The first eight bytes of the next digest, scaled."""
    h = int.from_bytes(source.digest()[:8])
    source.note(
        "h = {0:016x} = {0}" + "; floor(h × {1} / 2^64) = {2}" * (n != SPAN), h, n, h * n >> 64
    )
    return h * n >> 64


def draws(seeds: Seeds, count: int) -> list[int]:
    source = Draws(DIGEST, seeds._asdict())
    return [top64(source, SPAN) for _ in range(count)]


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


def _limbo_in_doubles(u: float) -> str:
    return hundredths_text(min(HIGHEST_LIMBO, max(100, math.floor((0.99 / (1 - u)) * 100))))


def _drawn(game: Game, values: Values) -> list[int]:
    return draws(Seeds(*(values[name] for name in Seeds._fields)), len(game.draw(values).outcomes))


def _rounded(game: Game, values: Values) -> Mapping[str, str]:
    result = round(100 * uncut_limbo(_drawn(game, values)[0]))
    return {phrase("rounding instead of cutting"): hundredths_text(result)}


@dataclass(eq=False, kw_only=True)
class _Game(Game):
    in_doubles: Callable[[float], object]  # an outcome, as Betkyo's code makes it from u

    def _as_doubles(self, drawn: list[int]) -> list[str]:
        return [str(self.in_doubles(_double(draw))) for draw in drawn]

    def other_results(self, values: Values) -> Mapping[str, list[str]]:
        return {IN_FLOATS: self._as_doubles(_drawn(self, values))}

    def variant(self, draws: list[int], claimed: list[str], actual: list[str]) -> str:
        """Why a claim that differs from the result of these draws is no fault, or nothing."""
        is_same = self._as_doubles(draws)[: len(actual)] == claimed
        return variant(IN_FLOATS, claimed, actual) if is_same else ""


LIMBO = Times(top64, SPAN, lambda h, _: uncut_limbo(h), "0.99 × 2^64 / (2^64 − h)", HIGHEST_LIMBO)
ROULETTE = Faces(top64, range(37), picture=lambda drawn: pictures.roulette(int(drawn[0])))
SICBO = Faces(top64, range(1, 7), 3, picture=lambda drawn: pictures.dice(list(map(int, drawn))))
KOBAN = Faces(top64, SIDES, 5, open_ended=True)

OPERATOR = Operator(
    "betkyo",
    "Betkyo",
    phrase(
        "The bet's fairness details give the client seed, the nonce and the hashed server seed, which is the commitment. The server seed is revealed when you rotate your seeds."
    ),
    [
        *declared(
            _Game(
                "limbo",
                phrase("Limbo"),
                DIGEST,
                LIMBO,
                lookalikes=_rounded,
                in_doubles=_limbo_in_doubles,
            ),
            _Game(
                "roulette", phrase("Roulette"), DIGEST, ROULETTE, in_doubles=lambda u: int(37 * u)
            ),
            _Game("sicbo", phrase("Sic bo"), DIGEST, SICBO, in_doubles=lambda u: int(6 * u) + 1),
            _Game("koban", phrase("Koban"), DIGEST, KOBAN, in_doubles=lambda u: SIDES[int(2 * u)]),
            evidence=phrase(
                "It reproduces the one answer that Betkyo publishes for this game, at github.com/betkyo-open-labs/provably-fair-verifier. It has not been tried on real bets."
            ),
            strength="weak",
        ),
        HouseGame(
            RPS,
            phrase(
                "It follows Betkyo's published description, which is this house's recipe and ladder. There is no known answer to test it against."
            ),
            "weak",
        ),
    ],
)
