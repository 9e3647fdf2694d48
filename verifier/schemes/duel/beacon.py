"""Duel's shared games have a seed a round, and mix in a signature of drand's quicknet beacon."""

import re

from games.fair.fields import Field, Values, whole
from games.fair.messages import Message, phrase
from games.fair.refusal import Refusal
from verifier.engine import inputs
from verifier.engine.parts.digests import Digest

ON_TRUST = Message(
    "beacon_on_trust",
    "The beacon is taken as given. We did not check that drand signed it, or that its round came "
    "after the commitment.",
)


class _Lossy(Digest):
    """Duel reads the signature's bytes as UTF-8, which replaces many of them with U+FFFD."""

    def key_and_message(self, values: Values, cursor: int) -> tuple[bytes, bytes]:
        as_text = bytes.fromhex(values["beacon"]).decode(errors="replace")
        return bytes.fromhex(values["server_seed"]), f"{as_text}:0".encode()


def _signature(text: str) -> str:
    # A few bytes are a trial, as in Duel's calculator. Any other length is a slip in copying.
    text = inputs.trimmed(inputs.seed(text)).lower()
    if not re.fullmatch("[0-9a-f]{96}|([0-9a-f]{2}){1,4}", text):
        raise Refusal.of(
            "not_a_signature",
            "This is drand's signature, of 96 hex digits, and not its randomness, of 64.",
        )
    return text


DIGEST = _Lossy("{server_seed}", "{beacon}:0", key_is_hex=True)
FIELDS = (
    Field(
        "beacon",
        phrase("Beacon"),
        _signature,
        phrase("The signature of the drand round. Duel calls it the randomness."),
        required=True,
    ),
    whole(
        "beacon_round",
        phrase("Beacon's round"),
        1,
        inputs.MAX_NONCE,
        help=phrase("For your own record. It does not change the result."),
        advanced=True,
    ),
)
