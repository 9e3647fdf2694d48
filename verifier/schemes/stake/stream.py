"""Stake's draws are 32-bit words, eight to a hash.

The functions that take words give a round as it was drawn, before sorting or cutting:

>>> seeds = Seeds("f2ac89b608eeb01312d115bce6741b32", "86ff027f15c48241af7f54a726690ee7", 0)
>>> dice(words(seeds, 1)[0])
2807
"""

import math
from collections.abc import Sequence
from fractions import Fraction

from verifier.engine.parts.digests import Draws, Hmac
from verifier.engine.parts.rules import KENO_NUMBERS as KENO_NUMBERS
from verifier.engine.recipes import BOARD, Seeds

STREAM = Hmac("{server_seed}", "{client_seed}:{nonce}:{cursor}")
CARDS = tuple(rank + suit for rank in (*map(str, range(2, 11)), *"JQKA") for suit in "DHSC")
HANDS = ("rock", "paper", "scissors")
GEMS = ("green", "purple", "yellow", "red", "cyan", "pink", "blue")


def words(seeds: Seeds, count: int) -> list[int]:
    draws = Draws(STREAM, seeds._asdict())
    return [draws.word() for _ in range(count)]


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
