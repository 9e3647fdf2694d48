"""The inputs that many schemes share, and their limits."""

import re
import unicodedata

from games.fair.fields import Field, whole
from games.fair.refusal import Refusal

MAX_SEED = 1_024
MAX_NONCE = 2**63 - 1
MAX_DRAWS = 2_000
MAX_TEXT = 64 * 1_024
QUOTES = "\"'“”‘’`"


def seed(text: str) -> str:
    """Used as given, since a space can be part of a seed."""
    if len(text) > MAX_SEED:
        raise Refusal(f"This is limited to {MAX_SEED:,} characters; it has {len(text):,}.")
    if any(c == "\0" or "\ud800" <= c <= "\udfff" for c in text):
        raise Refusal("This holds a NUL or bytes that are not text. Copy it again.")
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
        raise Refusal("A hash holds only the digits 0 to 9 and the letters a to f.")
    if len(text) != 64:
        raise Refusal(f"A hash has 64 hex digits; this has {len(text)}.")
    return text


def as_hash(text: str) -> str | None:
    try:
        return digest(text)
    except Refusal:
        return None


def words(text: str) -> list[str]:
    """A list, separated by commas or white space."""
    found = re.findall(r"[^\s,;|\[\]\"']+", text[: MAX_TEXT + 1])
    if len(found) > MAX_DRAWS or len(text) > MAX_TEXT:
        raise Refusal(f"One verification takes at most {MAX_DRAWS:,} moves or draws.")
    return found


SERVER_SEED = Field(
    "server_seed", "Server seed", seed, "Revealed when you rotate. Not its hash.", verbatim=True
)
COMMITMENT = Field(
    "commitment", "Commitment", digest, "The hashed server seed that you were shown before playing."
)
CLIENT_SEED = Field("client_seed", "Client seed", seed, required=True, verbatim=True)
NONCE = whole(
    "nonce", "Nonce", 0, MAX_NONCE, required=True, help="The round's number on this pair."
)
COUNT = whole("count", "Draws to show", 1, MAX_DRAWS, advanced=True)
ROUNDS = whole(
    "rounds", "Rounds to list", 1, MAX_DRAWS, advanced=True, help="As a table, from this one."
)
