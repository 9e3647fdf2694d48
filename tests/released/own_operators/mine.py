"""Duel. Its server seed is 32 bytes, written in hex, and a draw is a whole digest."""

import hashlib
import hmac
import struct
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from games.fair.amounts import fixed, hundredths_text
from games.fair.refusal import Refusal
from verifier.engine import inputs, pictures, shapes, shell
from verifier.engine.recipes import BOARD, MINES, Recipe, Seeds, Source, each
from verifier.engine.report import Step
from verifier.engine.scheme import Operator


def _fair_word(digest: bytes, n: int) -> int:
    """The first word under the largest multiple of n, so that no remainder is favoured."""
    words: tuple[int, ...] = struct.unpack(">8I", digest)
    for word in words:
        if word < 2**32 - 2**32 % n:
            return word
    raise Refusal("Duel's recipe gives no result for these seeds.", "server_seed")


def below(digest: bytes, n: int) -> int:
    return _fair_word(digest, n) % n


def dice(digest: bytes) -> int:
    """In hundredths."""
    return below(digest, 10_001)


def uncut_limbo(digest: bytes) -> Fraction:
    return Fraction(2**32, int.from_bytes(digest[:4]) + 1)


def limbo(digest: bytes) -> int:
    """In millionths."""
    return int(uncut_limbo(digest) * 10**6)


def shuffled(digests: Sequence[bytes]) -> list[int]:
    """The 25 tiles after a swap for each digest. The mines are the first of them."""
    tiles = list(BOARD)
    for i, digest in enumerate(digests):
        last, other = 24 - i, below(digest, 25 - i)
        tiles[last], tiles[other] = tiles[other], tiles[last]
    return tiles


def _limbo_text(digest: bytes) -> str:
    return fixed(limbo(digest), 6, least=6)


def _explain_limbo(digest: bytes) -> str:
    word = int.from_bytes(digest[:4])
    return f"{word:08x} = {word}; 2^32 / ({word} + 1), cut to six decimals, = {_limbo_text(digest)}"


def _remainder(digest: bytes, n: int) -> str:
    word, limit = _fair_word(digest, n), 2**32 - 2**32 % n
    return f"the first word under {limit} is {word:08x} = {word}; mod {n} = {word % n}"


def _explain_shuffle(digests: list[bytes], mines: int) -> list[str]:
    lines = [
        f"{_remainder(digest, 25 - i)}; swap that place with place {24 - i}"
        for i, digest in enumerate(digests)
    ]
    order = ", ".join(map(str, shuffled(digests)))
    lines[-1] += f". The tiles are now {order}, and the first {mines} hold mines"
    return lines


def _seed(text: str) -> str:
    try:
        return inputs.digest(text)
    except Refusal:
        raise Refusal(
            "A Duel server seed is exactly 64 hex digits: 0 to 9 and a to f. "
            "Is this the client seed, or cut short?"
        ) from None


@dataclass
class _Digests(Source[bytes]):
    numbered: bool  # whether a message ends in the number of its draw

    evidence = "It reproduces real bets recorded by github.com/ProvablyFair-org."
    seed_field = replace(inputs.SERVER_SEED, parse=_seed, verbatim=False)

    def commit(self, server_seed: str) -> Step:
        key = bytes.fromhex(server_seed)
        rows = [("SHA-256 of the server seed's bytes", hashlib.sha256(key).hexdigest())]
        return Step("The commitment", rows, shell.hash_line(key))

    def _message(self, seeds: Seeds, i: int) -> str:
        return f"{seeds.client_seed}:{seeds.nonce}" + (f":{i}" if self.numbered else "")

    def draws(self, seeds: Seeds, count: int) -> list[bytes]:
        key = bytes.fromhex(seeds.server_seed)
        return [hmac.digest(key, self._message(seeds, i).encode(), "sha256") for i in range(count)]

    def working(self, seeds: Seeds, lines: list[str]) -> list[Step]:
        key, steps = bytes.fromhex(seeds.server_seed), []
        for i, digest in enumerate(self.draws(seeds, len(lines))):
            message = self._message(seeds, i)
            rows = [("message", message), ("HMAC-SHA256", digest.hex()), ("outcome", lines[i])]
            steps.append(Step(f"Draw {i}", rows, shell.hmac_line(key, message)))
        return steps


OPERATOR = Operator(
    "mine",
    "Mine",
    "The bet's fairness details give the client seed, the nonce and the hashed server seed, which "
    "is the commitment. The server seed, 64 hex digits, is revealed when you rotate your seeds.",
    [
        Recipe(
            _Digests(numbered=False),
            "dice",
            "Dice",
            shapes.Roll(),
            each(lambda digest: hundredths_text(dice(digest))),
            each(lambda digest: f"{_remainder(digest, 10_001)} hundredths"),
            picture=lambda digests, _: pictures.roll(dice(digests[0])),
        ),
        Recipe(
            _Digests(numbered=False),
            "limbo",
            "Limbo",
            shapes.Times(),
            each(_limbo_text),
            each(_explain_limbo),
            uncut=lambda digests: uncut_limbo(digests[0]),
        ),
        Recipe(
            _Digests(numbered=True),
            "mines",
            "Mines",
            shapes.Tiles(BOARD, "8,17,21 (the first tile is 0)"),
            lambda digests, mines: shapes.in_order(shuffled(digests)[:mines]),
            _explain_shuffle,
            length=len(BOARD) - 1,
            param=MINES,
            picture=lambda digests, mines: pictures.mines(shuffled(digests)[:mines]),
        ),
    ],
)
