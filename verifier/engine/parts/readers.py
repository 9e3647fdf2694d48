"""The ways to read a number from 0 to n − 1 out of a round's digests."""

from collections.abc import Callable

from games.fair.stream import leading
from verifier.engine.parts.digests import Draws, no_result

Reader = Callable[[Draws, int], int]
WORD = 2**32


def word(draws: Draws, n: int = WORD) -> int:
    """The next four bytes, modulo n."""
    draws.begin()
    w = draws.word()
    reduced = "" if n == WORD else "; w mod {1} = {2}"
    draws.note("w = {0:08x} = {0}" + reduced, w, n, w % n)
    return w % n


def nearest(draws: Draws, n: int) -> int:
    """The next four bytes, scaled and rounded, so each end comes half as often as the rest."""
    draws.begin()
    w, most = draws.word(), WORD - 1
    number = (2 * (n - 1) * w + most) // (2 * most)
    draws.note("w = {0:08x} = {0}; round(w × {1} / (2^32 − 1)) = {2}", w, n - 1, number)
    return number


def pick(draws: Draws, n: int) -> int:
    """The next word, scaled."""
    draws.begin()
    w = draws.word()
    draws.note("w = {0:08x} = {0}; floor(w × {1} / 2^32) = {2}", w, n, w * n >> 32)
    return w * n >> 32


def below(draws: Draws, n: int) -> int:
    """The next word under the largest multiple of n, so that no remainder is favoured."""
    draws.begin()
    limit = WORD - WORD % n
    while (w := draws.word()) >= limit:
        draws.note("w = {0:08x} = {0} ≥ {1}", w, limit)
    draws.note("w = {0:08x} = {0} < {1}; w mod {2} = {3}", w, limit, n, w % n)
    return w % n


def top52(draws: Draws, n: int) -> int:
    """The first 13 hex digits of the next digest, scaled."""
    h = leading(draws.digest())
    scaled = "" if n == 2**52 else "; floor(h × {1} / 2^52) = {2}"
    draws.note("h = {0:013x} = {0}" + scaled, h, n, h * n >> 52)
    return h * n >> 52


def window(draws: Draws, n: int) -> int:
    """The first run of five hex digits that is under 1,000,000, modulo n."""
    text = draws.digest().hex()
    for at in range(0, len(text) - 4, 5):
        if (value := int(text[at : at + 5], 16)) < 1_000_000:
            draws.note("{0:05x} = {0} < 1000000; mod {1} = {2}", value, n, value % n)
            return value % n
    raise no_result()
