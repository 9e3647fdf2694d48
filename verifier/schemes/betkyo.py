"""Betkyo. It commits and hashes as this house does, but a draw is 64 bits of the digest."""

import math
from collections.abc import Mapping
from fractions import Fraction

from games.fair.amounts import hundredths_text
from games.fair.fields import Values
from games.fair.messages import phrase
from games.rps.rules import RULES as RPS
from verifier.engine import pictures
from verifier.engine.commitments import HEX_64
from verifier.engine.parts.digests import Draws, Hmac
from verifier.engine.parts.game import IN_FLOATS, Game, declared
from verifier.engine.parts.results import Faces, Times, pockets
from verifier.engine.scheme import Operator
from verifier.schemes.fairhand.games import HouseGame

SPAN = 2**64
HIGHEST_LIMBO = 1_000_000  # hundredths
DIGEST = Hmac("{server_seed}", "{client_seed}-{nonce}-{cursor}")


def top64(source: Draws, n: int) -> int:
    """The first eight bytes of the next digest, scaled."""
    h = int.from_bytes(source.digest()[:8])
    scaled = "" if n == SPAN else "; floor(h × {1} / 2^64) = {2}"
    source.note("h = {0:016x} = {0}" + scaled, h, n, h * n >> 64)
    return h * n >> 64


def uncut_limbo(draw: int) -> Fraction:
    return min(Fraction(HIGHEST_LIMBO), Fraction(99 * SPAN, SPAN - draw)) / 100


def _double(draw: int) -> float:
    # The very highest draws round up to 1, which no formula here can take.
    return min(draw / SPAN, math.nextafter(1, 0))


def _drawn(game: Game, values: Values) -> list[int]:
    source = Draws(DIGEST, values)
    return [top64(source, SPAN) for _ in game.draw(values).outcomes]


def _rounded(game: Game, values: Values) -> Mapping[str, str]:
    result = round(100 * uncut_limbo(_drawn(game, values)[0]))
    return {phrase("rounding instead of cutting"): hundredths_text(result)}


def _limbo_in_doubles(game: Game, values: Values) -> Mapping[str, list[str]]:
    u = _double(_drawn(game, values)[0])
    hundredths = min(HIGHEST_LIMBO, max(100, math.floor((0.99 / (1 - u)) * 100)))
    return {IN_FLOATS: [hundredths_text(hundredths)]}


def _of_faces(slug: str, name: str, result: Faces) -> Game:
    def in_doubles(game: Game, values: Values) -> Mapping[str, list[str]]:
        places = (int(len(result.faces) * _double(draw)) for draw in _drawn(game, values))
        return {IN_FLOATS: [str(result.faces[place]) for place in places]}

    return Game(slug, name, DIGEST, result, variants=in_doubles)


LIMBO = Times(top64, SPAN, lambda h, _: uncut_limbo(h), "0.99 × 2^64 / (2^64 − h)", HIGHEST_LIMBO)
SICBO = Faces(top64, range(1, 7), 3, picture=lambda drawn: pictures.dice(list(map(int, drawn))))
KOBAN = Faces(top64, ("omote", "ura"), 5, open_ended=True)

OPERATOR = Operator(
    "betkyo",
    "Betkyo",
    phrase(
        "The bet's fairness details give the client seed, the nonce and the hashed server seed, which is the commitment. The server seed is revealed when you rotate your seeds."
    ),
    [
        *declared(
            Game(
                "limbo",
                phrase("Limbo"),
                DIGEST,
                LIMBO,
                lookalikes=_rounded,
                variants=_limbo_in_doubles,
            ),
            _of_faces("roulette", phrase("Roulette"), pockets(top64)),
            _of_faces("sicbo", phrase("Sic bo"), SICBO),
            _of_faces("koban", phrase("Koban"), KOBAN),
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
    seed_form=HEX_64,
)
