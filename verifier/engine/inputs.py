"""The inputs that many schemes share, and their limits."""

import re
import unicodedata

from games.fair.fields import Field, whole
from games.fair.messages import phrase
from games.fair.refusal import Refusal

MAX_SEED = 1_024
MAX_NONCE = 2**63 - 1
MAX_DRAWS = 2_000
MAX_TEXT = 64 * 1_024
QUOTES = "\"'“”‘’`"
_WORD = re.compile(r"[^\s,;|\[\]\"']+")


def seed(text: str) -> str:
    """Used as given, since a space can be part of a seed."""
    if len(text) > MAX_SEED:
        raise Refusal.of(
            "too_long",
            "This is limited to {most:,} characters; it has {length:,}.",
            most=MAX_SEED,
            length=len(text),
        )
    return only_text(text)


def only_text(text: str) -> str:
    if re.search("[\0\ud800-\udfff]", text):
        raise Refusal.of("not_text", "This holds a NUL or bytes that are not text. Copy it again.")
    return text


def visible(text: str) -> str:
    """Without white space and the characters that copying picks up unseen."""
    return "".join(c for c in text if not c.isspace() and unicodedata.category(c) != "Cf")


def trimmed(text: str) -> str:
    return visible(text).strip(QUOTES)


def digest(text: str) -> str:
    """A SHA-256 hash: trimmed, joined and lower-cased."""
    text = trimmed(seed(text)).lower().removeprefix("0x")
    if not re.fullmatch("[0-9a-f]*", text):
        raise Refusal.of("not_hex", "A hash holds only the digits 0 to 9 and the letters a to f.")
    if len(text) != 64:
        raise Refusal.of(
            "hash_length", "A hash has 64 hex digits; this has {length}.", length=len(text)
        )
    return text


def squashed(text: str) -> str:
    """A name or a label, however it was spelled.

    >>> {squashed(name) for name in ("server_seed", " Server Seed:", "serverSeed")}
    {'serverseed'}
    """
    return re.sub(r"[\W_]", "", text.casefold())


def is_personal(name: str, text: str) -> bool:
    """500 Casino's first game seed is the player's account id, so no link or report may hold it.

    >>> is_personal("Game Seed", "5f" * 12), is_personal("game_seed", "5f" * 32)
    (True, False)
    """
    return squashed(name) == "gameseed" and as_hash(text) is None


def as_hash(text: str) -> str | None:
    try:
        return digest(text)
    except Refusal:
        return None


def too_many(name: str, most: int) -> Refusal:
    return Refusal.of("too_many", "This can be at most {most:,} here.", name, most=most)


def words(text: str) -> list[str]:
    """A list, separated by commas or white space."""
    found = _WORD.findall(text, 0, MAX_TEXT + 1)
    if len(found) > MAX_DRAWS or len(text) > MAX_TEXT:
        raise Refusal.of(
            "too_many_draws",
            "One verification takes at most {most:,} moves or draws.",
            most=MAX_DRAWS,
        )
    return found


SERVER_SEED = Field(
    "server_seed",
    phrase("Server seed"),
    seed,
    phrase("Revealed when you rotate. Not its hash."),
    verbatim=True,
)
COMMITMENT = Field(
    "commitment",
    phrase("Commitment"),
    digest,
    phrase("The hashed server seed that you were shown before playing."),
)
CLIENT_SEED = Field("client_seed", phrase("Client seed"), seed, required=True, verbatim=True)
NONCE = whole(
    "nonce",
    phrase("Nonce"),
    0,
    MAX_NONCE,
    required=True,
    help=phrase("The round's number on this pair."),
)
COUNT = whole("count", phrase("Draws to show"), 1, MAX_DRAWS, advanced=True)
ROUNDS = whole(
    "rounds",
    phrase("Rounds to list"),
    1,
    MAX_DRAWS,
    advanced=True,
    help=phrase("As a table, from this one."),
)
