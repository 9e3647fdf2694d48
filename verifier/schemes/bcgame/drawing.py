"""BC.Game's own ways to read a digest and to shuffle. Recipes: github.com/bcgame-project/verify."""

from collections.abc import Mapping, Sequence
from hashlib import sha256, sha512
from typing import TypeVar

from games.fair.fields import Field, Values
from games.fair.messages import phrase
from verifier.engine.parts import readers
from verifier.engine.parts.digests import Draws
from verifier.engine.parts.game import Game

T = TypeVar("T")

VERSION = Field(
    "version",
    phrase("Version"),
    choices=("new", "old"),
    help=phrase("When the recipe changed is not known. Leave this empty to try both."),
    advanced=True,
)


def slide(draws: Draws, n: int) -> int:
    """53 bits of the next digest, from a place that the digest itself chooses, scaled."""
    text = draws.digest().hex()
    place = int(text[:15], 16) % 47
    x = int(digits := text[place : place + 14], 16) >> 3
    draws.note(
        "p = {} mod 47 = {}; x = {} >> 3 = {}; floor(x × {} / 2^53) = {}",
        text[:15],
        place,
        digits,
        x,
        n,
        x * n >> 53,
    )
    return x * n >> 53


def pick(draws: Draws, n: int) -> int:
    """The usual one, or as BC.Game's code has it, with w / 2^32 first rounded to nine decimals."""
    if not draws.values.get("nine_decimals"):
        return readers.pick(draws, n)
    billionths = (readers.word(draws) * 10**9 + 2**31) >> 32
    return min(n - 1, billionths * n // 10**9)


def by_version(draws: Draws, n: int) -> int:
    return (pick if draws.values["version"] == "old" else slide)(draws, n)


def right(draws: Draws, _: int) -> int:
    """A bounce: 1 if the next word is over a half."""
    w = draws.word()
    draws.note("w = {0:08x} = {0} {1} 2^31 → {2}", w, ">" if w > 2**31 else "≤", int(w > 2**31))
    return int(w > 2**31)


def rounded(game: Game, values: Values) -> Mapping[str, list[str]]:
    return {
        phrase("the fraction rounded to nine decimals"): game.draw(
            values | {"nine_decimals": True}
        ).outcomes
    }


def versions(game: Game, values: Values) -> Mapping[str, list[str]]:
    if values["version"] == "new":
        return {}
    old = values | {"version": "old"}
    return {
        phrase("the recipe of BC.Game's earlier pages"): game.draw(old).outcomes,
        **rounded(game, old),
    }


def rotate(*decks: tuple[Sequence[T], str]) -> list[T]:
    """Entry i of a list is keyed by its text with i characters moved to the end. Sorts by key.

    >>> rotate(("xyz", "cab"))
    ['y', 'z', 'x']
    """
    keyed = [
        (text[i:] + text[:i], entry) for entries, text in decks for i, entry in enumerate(entries)
    ]
    return [entry for _, entry in sorted(keyed, key=lambda each: each[0])]


def keys(draws: Draws) -> tuple[str, str]:
    a = sha256(draws.digest().hex().encode()).hexdigest()
    b = sha256(a.encode()).hexdigest()
    draws.note("a = SHA-256(HMAC) = {}; b = SHA-256(a) = {}", a, b)
    return a, b


def twice(draws: Draws, _: readers.Reader, entries: Sequence[T], count: int) -> list[T]:
    a, b = keys(draws)
    draws.note("rotate(a) = {}", " ".join(map(str, once := rotate((entries, a)))))
    draws.note("rotate(b) = {}", " ".join(map(str, order := rotate((once, b)))))
    return order[:count]


def once(draws: Draws, _: readers.Reader, entries: Sequence[T], count: int) -> list[T]:
    key = sha512(draws.digest().hex().encode()).hexdigest()
    draws.note("k = SHA-512(HMAC) = {}", key)
    draws.note("rotate(k) = {}", " ".join(map(str, order := rotate((entries, key)))))
    return order[:count]


def together(draws: Draws, _: readers.Reader, shoe: Sequence[T], count: int) -> list[T]:
    """Two decks, each with a key of its own, in one sort."""
    a, b = keys(draws)
    order = rotate((shoe[:52], a), (shoe[52:], b))[:count]
    draws.note("rotate(a, b) = {} …", " ".join(map(str, order)))
    return order
