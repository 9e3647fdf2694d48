"""The recipes that are tried for a casino that no one has listed. The plainest come first."""

from collections.abc import Iterator
from functools import cache
from itertools import permutations, product

from verifier.engine.parts.recipe_text import CLASSIC, Count, Joined, Ratio, result_of

SEPARATORS = (":", "-", "", "_", ",", "|", ".", "/")
BUSTS = (101, 100, 50, 40, 33, 25, 20, 15)
_KEPT = ("0.99", "0.98", "0.97", "0.96", "0.95", "0.995", "0.985", "0.975", "0.999", "1")
_DIVISORS = ("(N-h)", "h", "(h+1)", "(h+256)")
_MULTIPLIERS = (*(f"{kept}*N/{by}" for kept in _KEPT for by in _DIVISORS), CLASSIC)
_ROLLS = (
    *("0.00..99.99", "0.00..100.00", "0.01..100.00", "0.000..99.999", "0.000..100.000"),
    *("0.0000..99.9999", "0..99", "0..100", "1..100", "0..9999", "0..10000", "1..10000"),
    *("0..99999", "1..100000", "0..999999"),
)
_COUNTING = ("scaled", "modulo", "window", "top52", "rounded")
_GAMES = {
    "dice": (_COUNTING, _ROLLS),
    "limbo": (("scaled", "top52", "window"), _MULTIPLIERS),
    "crash": (("scaled", "top52", "window"), _MULTIPLIERS),
    "roulette": (_COUNTING, ("0..36", "0..37", "0..14")),
    "flip": (("scaled", "modulo", "window"), ("heads,tails", "tails,heads")),
}
GAMES = tuple(_GAMES)


@cache
def readings(game: str) -> list[tuple[str, Count | Ratio]]:
    reads, results = _GAMES[game]
    # Few bets tell 52 bits from 32, so the reader that is usual with the formula comes first.
    pairs = sorted(product(results, reads), key=lambda p: p[1] != "top52" or "(N-h)" not in p[0])
    return [(read, result_of(result)) for result, read in pairs]


def _joinings(*words: str) -> Iterator[str]:
    for cursor in ((), ("0",), ("1",)):
        for order, separator in product(permutations(words + cursor), SEPARATORS):
            yield separator.join(order)


def _layouts(nonce: tuple[str, ...]) -> Iterator[tuple[str | None, str]]:
    """Each key with its message."""
    for one, other in (("server", "client"), ("client", "server")):
        rest = list(_joinings(other, *nonce))
        whole = [s.join(o) for o in permutations((one, other, *nonce)) for s in SEPARATORS]
        yield from product((one, f"bytes({one})"), rest + whole)
        yield from product(rest, (one,))
        if not nonce:
            yield one, f"bytes({other})"
    yield from product((None,), _joinings("server", "client", *nonce))
    if nonce:
        yield "nonce:client:nonce", "nonce:server:nonce"


@cache
def digests(with_nonce: bool) -> list[Joined]:
    layouts = dict.fromkeys(_layouts(("nonce",) if with_nonce else ()))
    return [
        Joined(key, message, algorithm, shift=shift)
        for shift in ((0, -1, 1) if with_nonce else (0,))
        for key, message in layouts
        for algorithm in ("sha256", "sha512")
    ]
