"""Signed notes (c2sp.org/signed-note) under Ed25519. This knows nothing of what a note means.

`static/fair/notes.js` must accept exactly the same notes.

>>> signer = Signer("example", bytes(32))
>>> note = signer.sign("hello\\n")
>>> read(note).signatures[0].fits("hello\\n", Key.read(str(signer.key)))
True
"""

import hashlib
import re
from base64 import b64decode, b64encode
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from games.fair.messages import Message
from games.fair.refusal import Refusal

ED25519 = b"\x01"
MOST_SIGNATURES = 16
_NAME = r"([^\s\x00-\x1f\ufeff\ud800-\udfff+]+)"
KEY = re.compile(_NAME + r"\+([0-9a-f]{8})\+([A-Za-z0-9+/]{44})")
SIGNATURE_LINE = re.compile(rf"— {_NAME} ([A-Za-z0-9+/]{{7,}}={{0,2}})")
_NOT_TEXT = re.compile(r"[\x00-\x09\x0b-\x1f\ud800-\udfff]")
_NOT_A_NOTE = Message("not_a_note", "This is not a whole signed note.")


def has_small_order(point: bytes) -> bool:
    """Under such a key anyone can sign, and libraries differ on whether they allow it."""
    y = int.from_bytes(point, "little") % 2**255
    # The roots are the points of order 4, of order 1 and 2, and of order 8.
    return y * (y**2 - 1) * (121665 * y**4 - 243332 * y**2 + 121666) % (2**255 - 19) == 0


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
            if has_small_order(key.public):
                raise Refusal.of(
                    "weak_key", "Anyone can sign with this key, so it proves nothing.", "key"
                )
            if str(key) == match[0]:
                return key
        raise Refusal.of(
            "not_a_key", "This is not a public key. Copy all of NAME+ID+KEY from /fair/key.", "key"
        )


class Signature(NamedTuple):
    name: str
    key_id: bytes
    value: bytes

    def __str__(self) -> str:
        return f"— {self.name} {b64encode(self.key_id + self.value).decode()}"

    def fits(self, text: str, key: Key) -> bool:
        try:
            Ed25519PublicKey.from_public_bytes(key.public).verify(self.value, text.encode())
        except InvalidSignature:
            return False
        return not has_small_order(self.value[:32])


@dataclass(frozen=True, slots=True)
class Note:
    """Read, but not yet checked."""

    text: str
    signatures: tuple[Signature, ...]

    def __str__(self) -> str:
        return self.text + "\n" + "".join(f"{each}\n" for each in self.signatures)


def _signature(line: str) -> Signature:
    match = SIGNATURE_LINE.fullmatch(line)
    if not match or len(match[2]) % 4:
        raise Refusal(_NOT_A_NOTE)
    signed = b64decode(match[2])
    return Signature(match[1], signed[:4], signed[4:])


def read(note: str) -> Note:
    """Only as it would be written again, so that no note has two spellings."""
    text, _, signed = note.rpartition("\n\n")
    if _NOT_TEXT.search(note) or not 0 < signed.count("\n") <= MOST_SIGNATURES:
        raise Refusal(_NOT_A_NOTE)
    found = Note(f"{text}\n", tuple(map(_signature, signed.split("\n")[:-1])))
    if str(found) != note:
        raise Refusal(_NOT_A_NOTE)
    return found


class Signer:
    def __init__(self, name: str, seed: bytes) -> None:
        self._private = Ed25519PrivateKey.from_private_bytes(seed)
        self.key = Key(name, self._private.public_key().public_bytes_raw())

    def sign(self, text: str) -> str:
        """`text` ends in a newline."""
        signature = Signature(self.key.name, self.key.id, self._private.sign(text.encode()))
        return str(Note(text, (signature,)))
