"""Hash chains: each link is the SHA-256 of the one before it, as hex text or as bytes."""

from binascii import hexlify
from collections.abc import Container
from hashlib import sha256


def walk(start: str, links: int, *, as_bytes: bool = False) -> str:
    """The hash that many links on, towards the terminating hash."""
    if as_bytes:
        raw = bytes.fromhex(start)
        for _ in range(links):
            raw = sha256(raw).digest()
        return raw.hex()
    text = start.encode()
    for _ in range(links):
        text = hexlify(sha256(text).digest())
    return text.decode()


def seek(
    start: str, goals: Container[bytes], most: int, *, as_bytes: bool = False
) -> tuple[int, str]:
    """Walk at least one link, until a digest is among `goals` or `most` links are done.

    Returns the links walked and the hash reached.
    """
    raw = bytes.fromhex(start)
    for links in range(1, most + 1):
        raw = sha256(raw if as_bytes else hexlify(raw)).digest()
        if raw in goals:
            return links, raw.hex()
    return most, raw.hex()
