"""The stream of draws that a seed pair and a nonce give.

>>> draw = draws("0" * 63 + "1", "fairhand", 1)
>>> below(draw(0), 3)
0
"""

import hashlib
import hmac
import secrets
from collections.abc import Callable, Sequence

BITS = 52
SPAN = 1 << BITS

Draw = Callable[[int], int]  # cursor -> h


def new_server_seed() -> str:
    # No longer than 64 bytes: HMAC would replace a longer key by its SHA-256, the commitment.
    return secrets.token_hex(32)


def new_client_seed() -> str:
    return secrets.token_hex(10)


def commit(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def message(client_seed: str, nonce: int, cursor: int) -> str:
    return f"{client_seed}-{nonce}-{cursor}"


def leading(digest: bytes) -> int:
    """h: the first 13 hex digits of a digest."""
    return int.from_bytes(digest[:7]) >> 4


def draws(server_seed: str, client_seed: str, nonce: int) -> Draw:
    key = server_seed.encode()

    def draw(cursor: int) -> int:
        return leading(hmac.digest(key, message(client_seed, nonce, cursor).encode(), "sha256"))

    return draw


def keyed(key: bytes, algorithm: str = "sha256") -> Callable[[bytes], bytes]:
    """An HMAC for many messages under one key: its two keyed blocks are hashed once.

    >>> keyed(b"ab" * 40)(b"7") == hmac.digest(b"ab" * 40, b"7", "sha256")
    True
    >>> keyed(b"ab" * 40, "sha512")(b"7") == hmac.digest(b"ab" * 40, b"7", "sha512")
    True
    """
    hashed = hashlib.new(algorithm, key)
    key = (hashed.digest() if len(key) > hashed.block_size else key).ljust(hashed.block_size, b"\0")
    inner, outer = (hashlib.new(algorithm, bytes(b ^ pad for b in key)) for pad in (0x36, 0x5C))

    def digest(text: bytes) -> bytes:
        first, second = inner.copy(), outer.copy()
        first.update(text)
        second.update(first.digest())
        return second.digest()

    return digest


def of_pair(server_seed: str, client_seed: str) -> Callable[[int, int], int]:
    """(nonce, cursor) -> h, for many rounds of a pair.

    >>> of_pair("ab", "é")(7, 2) == draws("ab", "é", 7)(2)
    True
    """
    digest = keyed(server_seed.encode())
    return lambda nonce, cursor: leading(digest(message(client_seed, nonce, cursor).encode()))


def below(h: int, n: int) -> int:
    return h * n >> BITS


def showing(faces: Sequence[str], face: str) -> int:
    """An h that draws this face. For a game without faces, any h."""
    return (2 * faces.index(face) + 1) * SPAN // (2 * len(faces)) if faces else 0
