"""Signed notes (c2sp.org/signed-note) under Ed25519. This knows nothing of what a note means.

>>> signer = Signer("example", bytes(32))
>>> note = signer.sign("hello\\n")
>>> read(note).is_signed_by(Key.read(str(signer.key)))
True
"""

import hashlib
import re
from base64 import b64decode, b64encode
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from games.fair.refusal import Refusal

ED25519 = b"\x01"
KEY = re.compile(r"([^\s+]+)\+([0-9a-f]{8})\+([A-Za-z0-9+/]{44})")
_NOTE = re.compile(r"(.*\n)\n— ([^\s+]+) ([A-Za-z0-9+/]{91}=)\n", re.DOTALL)


@dataclass(frozen=True)
class Key:
    name: str
    public: bytes

    @cached_property
    def id(self) -> bytes:
        return hashlib.sha256(self.name.encode() + b"\n" + ED25519 + self.public).digest()[:4]

    def __str__(self) -> str:
        return f"{self.name}+{self.id.hex()}+{b64encode(ED25519 + self.public).decode()}"

    @classmethod
    def read(cls, text: str) -> Self:
        if match := KEY.fullmatch(text.strip()):
            key = cls(match[1], b64decode(match[3])[1:])
            if str(key) == match[0]:
                return key
        raise Refusal.of(
            "not_a_key", "This is not a public key. Copy all of NAME+ID+KEY from /fair/key.", "key"
        )


@dataclass(frozen=True)
class Note:
    """Read, but not yet checked."""

    text: str
    name: str
    key_id: bytes
    signature: bytes

    def __str__(self) -> str:
        return f"{self.text}\n— {self.name} {b64encode(self.key_id + self.signature).decode()}\n"

    def names(self, key: Key) -> bool:
        """Another key's note is another matter than a bad signature."""
        return (self.name, self.key_id) == (key.name, key.id)

    def is_signed_by(self, key: Key) -> bool:
        try:
            Ed25519PublicKey.from_public_bytes(key.public).verify(
                self.signature, self.text.encode()
            )
        except InvalidSignature:
            return False
        return self.names(key)


def read(note: str) -> Note:
    if not (match := _NOTE.fullmatch(note)):
        raise Refusal.of("not_a_note", "This is not a whole signed note.")
    signed = b64decode(match[3])
    return Note(match[1], match[2], signed[:4], signed[4:])


class Signer:
    def __init__(self, name: str, seed: bytes) -> None:
        self._private = Ed25519PrivateKey.from_private_bytes(seed)
        self.key = Key(name, self._private.public_key().public_bytes_raw())

    def sign(self, text: str) -> str:
        """`text` ends in a newline."""
        return str(Note(text, self.key.name, self.key.id, self._private.sign(text.encode())))
