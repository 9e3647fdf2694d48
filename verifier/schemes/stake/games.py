"""Stake's seed-pair games. Its draws are 32-bit words, eight to a hash.

The functions that take words give a round as it was drawn, before sorting or cutting:

>>> seeds = Seeds("f2ac89b608eeb01312d115bce6741b32", "86ff027f15c48241af7f54a726690ee7", 0)
>>> dice(words(seeds, 1)[0])
2807
"""

import hmac
import math
import struct
from collections.abc import Sequence
from fractions import Fraction

from games.fair.amounts import hundredths_text
from games.fair.fields import whole
from verifier.engine import pictures, shapes, shell
from verifier.engine.pay import Pay
from verifier.engine.recipes import BOARD, MINES, Recipe, Seeds, Source, each
from verifier.engine.report import Step
from verifier.schemes.stake import pay

CARDS = tuple(rank + suit for rank in (*map(str, range(2, 11)), *"JQKA") for suit in "DHSC")
HANDS = ("rock", "paper", "scissors")
GEMS = ("green", "purple", "yellow", "red", "cyan", "pink", "blue")
KENO_NUMBERS = pay.KENO_NUMBERS
WORDS_A_BLOCK = 8


def _message(seeds: Seeds, block: int) -> str:
    return f"{seeds.client_seed}:{seeds.nonce}:{block}"


def _digest(seeds: Seeds, block: int) -> bytes:
    return hmac.digest(seeds.server_seed.encode(), _message(seeds, block).encode(), "sha256")


def words(seeds: Seeds, count: int) -> list[int]:
    blocks = (_digest(seeds, block) for block in range(-(-count // WORDS_A_BLOCK)))
    return list(struct.unpack_from(f">{count}I", b"".join(blocks)))


def pick(word: int, n: int) -> int:
    return word * n >> 32


def dice(word: int) -> int:
    """In hundredths."""
    return pick(word, 10_001)


def uncut_limbo(word: int) -> Fraction:
    """Neither cut to two decimals nor raised to 1."""
    return Fraction(99 * 2**24, 100 * ((word >> 8) + 1))


def limbo(word: int) -> int:
    """In hundredths."""
    return max(100, math.floor(100 * uncut_limbo(word)))


def flip(word: int) -> str:
    return "tails" if word <= 2**31 else "heads"


def _take(drawn: Sequence[int], board: range) -> list[int]:
    left = list(board)
    return [left.pop(pick(word, len(left))) for word in drawn]


def mines(drawn: Sequence[int]) -> list[int]:
    """A tile for each word, in the order drawn."""
    return _take(drawn, BOARD)


def keno(drawn: Sequence[int]) -> list[int]:
    """A number from 1 to 40 for each word, in the order drawn."""
    return _take(drawn, KENO_NUMBERS)


def plinko(drawn: Sequence[int]) -> list[int]:
    """0 for left or 1 for right, a row for each word."""
    return [pick(word, 2) for word in drawn]


def _limbo_in_doubles(drawn: list[int]) -> list[str]:
    return [hundredths_text(max(100, math.floor(2**24 / ((drawn[0] >> 8) + 1) * 0.99 * 100)))]


def _other_limbos(drawn: list[int]) -> dict[str, str]:
    word = drawn[0]
    results = {
        "the published formula 0.99 × 2^32 / w": 99 * 2**32 // max(1, word),
        "the published formula 0.99 × 10^8 / (floor(10^8 w / 2^32) + 1)": (
            99 * 10**8 // (pick(word, 10**8) + 1)
        ),
        "rounding instead of cutting": round(100 * uncut_limbo(word)),
    }
    return {how: hundredths_text(max(100, result)) for how, result in results.items()}


def _picked(word: int, n: int) -> str:
    return f"floor({word} × {n} / 2^32) = {pick(word, n)}"


def _explain_limbo(word: int) -> str:
    formula = f"max(1, floor2(0.99 × 2^24 / (floor({word} / 256) + 1)))"
    return f"{formula} = {hundredths_text(limbo(word))}"


def _explain_taking(drawn: Sequence[int], board: range) -> list[str]:
    return [
        f"{_picked(word, len(board) - gone)}; counting from 0, that entry of those left is {taken}"
        for gone, (word, taken) in enumerate(zip(drawn, _take(drawn, board), strict=True))
    ]


class _Words(Source[int]):
    evidence = (
        "It reproduces the answers of Stake's own calculator, as recorded by "
        "github.com/provably-fair-betting/verifierform-stake."
    )

    def draws(self, seeds: Seeds, count: int) -> list[int]:
        return words(seeds, count)

    def working(self, seeds: Seeds, lines: list[str]) -> list[Step]:
        steps = []
        for block, first in enumerate(range(0, len(lines), WORDS_A_BLOCK)):
            message, digest = _message(seeds, block), _digest(seeds, block)
            rows = [("message", message), ("HMAC-SHA256", digest.hex())]
            for i, line in enumerate(lines[first : first + WORDS_A_BLOCK]):
                word = digest[4 * i : 4 * i + 4]
                rows.append((f"word {first + i}", f"{word.hex()} = {int.from_bytes(word)}; {line}"))
            steps.append(Step(f"Block {block}", rows, shell.hmac_line(seeds.server_seed, message)))
        return steps


_WORDS = _Words()


def _faces(
    game: str, name: str, faces: Sequence[str], length: int, rule: Pay | None = None
) -> Recipe[int]:
    """A game of one face a word, for as long as the player goes on."""
    count = len(faces)
    return Recipe(
        _WORDS,
        game,
        name,
        shapes.Faces(faces, f"{faces[-1]},{faces[0]}"),
        each(lambda word: faces[pick(word, count)]),
        each(lambda word: f"{_picked(word, count)} → {faces[pick(word, count)]}"),
        length,
        open_ended=True,
        pay=rule,
    )


SEED_PAIR_GAMES: list[Recipe[int]] = [
    Recipe(
        _WORDS,
        "dice",
        "Dice",
        shapes.Roll(),
        each(lambda word: hundredths_text(dice(word))),
        each(lambda word: f"{_picked(word, 10_001)} hundredths"),
        picture=lambda drawn, _: pictures.roll(dice(drawn[0])),
        pay=pay.DICE,
    ),
    Recipe(
        _WORDS,
        "limbo",
        "Limbo",
        shapes.Times(),
        each(lambda word: hundredths_text(limbo(word))),
        each(_explain_limbo),
        uncut=lambda drawn: uncut_limbo(drawn[0]),
        in_doubles=_limbo_in_doubles,
        lookalikes=_other_limbos,
        pay=pay.LIMBO,
    ),
    _faces("hilo", "Hi-Lo", CARDS, 8, pay.HILO),
    _faces("blackjack", "Blackjack", CARDS, 8),
    _faces("baccarat", "Baccarat", CARDS, 6),
    _faces("rps", "Rock, paper, scissors", HANDS, 5),
    Recipe(
        _WORDS,
        "flip",
        "Flip",
        shapes.Faces(("heads", "tails"), "heads,tails"),
        each(flip),
        each(lambda word: f"{'at most' if word <= 2**31 else 'over'} 2^31 → {flip(word)}"),
        length=5,
        open_ended=True,
    ),
    Recipe(
        _WORDS,
        "mines",
        "Mines",
        shapes.Tiles(BOARD, "13,16,22 (the first tile is 0)"),
        lambda drawn, _: shapes.in_order(mines(drawn)),
        lambda drawn, _: _explain_taking(drawn, BOARD),
        length=None,
        param=MINES,
        picture=lambda drawn, _: pictures.mines(mines(drawn)),
        pay=pay.MINES,
    ),
    Recipe(
        _WORDS,
        "keno",
        "Keno",
        shapes.Tiles(KENO_NUMBERS, "1,7,9,12,14,16,21,23,30,39"),
        lambda drawn, _: shapes.in_order(keno(drawn)),
        lambda drawn, _: _explain_taking(drawn, KENO_NUMBERS),
        length=10,
        picture=lambda drawn, _: pictures.keno(keno(drawn)),
        pay=pay.KENO,
    ),
    Recipe(
        _WORDS,
        "plinko",
        "Plinko",
        shapes.Slot(range(17), "3 (the slot, from 0 at the left)"),
        lambda drawn, _: [str(sum(plinko(drawn)))],
        each(lambda word: f"{_picked(word, 2)} → {'right' if pick(word, 2) else 'left'}"),
        length=None,
        param=whole("rows", "Number of rows", 8, 16, required=True),
        picture=lambda drawn, _: pictures.plinko(plinko(drawn)),
        pay=pay.PLINKO,
        in_full=lambda drawn: ["LR"[side] for side in plinko(drawn)],
    ),
    Recipe(
        _WORDS,
        "roulette",
        "Roulette",
        shapes.Faces(range(37), "17"),
        each(lambda word: pick(word, 37)),
        each(lambda word: _picked(word, 37)),
        picture=lambda drawn, _: pictures.roulette(pick(drawn[0], 37)),
        pay=pay.ROULETTE,
    ),
    Recipe(
        _WORDS,
        "wheel",
        "Wheel",
        shapes.Segment(range(50), "7 (the segment, counted from 0)"),
        lambda drawn, segments: [str(pick(drawn[0], segments))],
        lambda drawn, segments: [_picked(drawn[0], segments)],
        param=whole("segments", "Number of segments", 10, 50, required=True),
        picture=lambda drawn, segments: pictures.wheel(segments, pick(drawn[0], segments)),
        pay=pay.WHEEL,
    ),
    Recipe(
        _WORDS,
        "diamonds",
        "Diamonds",
        shapes.Faces(GEMS, "blue,yellow,green,pink,yellow", {"orange": "pink"}),
        each(lambda word: GEMS[pick(word, 7)]),
        each(lambda word: f"{_picked(word, 7)} → {GEMS[pick(word, 7)]}"),
        length=5,
        picture=lambda drawn, _: pictures.gems([GEMS[pick(word, 7)] for word in drawn]),
        pay=pay.DIAMONDS,
    ),
]
