"""Bustabit's three chains. Constants: github.com/bustabit/verifier and bustabit/v1-gameserver."""

import hashlib

from py_arkworks_bls12381 import G2Point, Scalar

from games.fair.messages import Message, phrase
from verifier.chains.checkpoints import Chain
from verifier.chains.eras import ChainCrash, Era
from verifier.chains.formulas import Modulus, Ratio52
from verifier.engine.scheme import Operator

LAST_SIGNED_ROUND = 12_279_450
# Bustabit published this key once the signing service had closed, so that old rounds can be checked.
_SIGNING_KEY = 0x1F0373E57723F4B862F2B9BD1279C9C6DCEA73469FCE6DCAB9524B609C9C60F4
_DOMAIN = b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_"


class SignedRatio(Ratio52):
    """Keyed by a BLS signature of the previous hash and the salt."""

    is_quick = False

    def key_and_message(self, round_hash: str, salt: str) -> tuple[bytes, bytes]:
        raw = bytes.fromhex(round_hash)
        signed = G2Point.hash_to_curve(hashlib.sha256(raw).digest() + salt.encode(), _DOMAIN)
        return bytes((signed * Scalar(_SIGNING_KEY)).to_compressed_bytes()), raw

    def explain(self, digest: bytes) -> list[tuple[str, str]]:
        key = (
            phrase("the HMAC's key"),
            phrase("the BLS signature of SHA-256(hash) followed by the salt"),
        )
        return [key, *super().explain(digest)]


FIRST = Chain(
    "bustabit-first",
    (4_717_645, "d7ed3539797455292e7ea32cf46a38fd1b4c09a41f6ed8c2009ab62fb3ad86bf"),
    999_999,
    "c1cfa8e28fc38999eaa888487e443bad50a65e0b710f649affa6718cfbfada4d",
)
SECOND = Chain(
    "bustabit-second",
    (5_728_987, "3ba12a9bc2deba608d678a2a449ca7874c4df22588eb593e5150b6f3caf9f81d"),
    0,
    "86728f5fc3bd99db94d3cdaf105d67788194e9701bf95d049ad0e1ee3d004277",
)
THIRD = Chain(
    "bustabit-third",
    (13_595_303, "9f0d8e8afb8eefa1fa174f7c4cbba1f0d183543972865419a76cf62ffbddb6df"),
    10_000_000,
    "567a98370fb7545137ddb53687723cf0b8a1f5e93b1f76f4a1da29416930fa59",
    as_bytes=True,
)

ERAS = (
    Era(
        "current",
        phrase("Bustabit, third chain"),
        "00000000000000000001e08b7fd44f95e3e950ac65650a8031a6d5e1750e34be",
        Ratio52(),
        Message(
            "rated",
            "Strong: Bustabit publishes this recipe, and it reproduces recorded live rounds.",
        ),
        THIRD,
        range(LAST_SIGNED_ROUND + 1, 2**63),
        as_bytes=True,
    ),
    Era(
        "vx",
        phrase("Bustabit, third chain with signatures"),
        "000000000000000000011f6e135efe67d7463dfe7bb955663ef88b1243b2deea",
        SignedRatio(),
        Message(
            "rated",
            "Fair: Bustabit publishes this recipe, but we hold only one third-party test of it.",
        ),
        THIRD,
        range(LAST_SIGNED_ROUND + 1),
        as_bytes=True,
        strength="fair",
    ),
    Era(
        "v2",
        phrase("Bustabit, second chain"),
        "0000000000000000004d6ec16dafe9d8370958664c1dc422f452892264c59526",
        Ratio52(),
        Message(
            "rated",
            "Strong: published by Bustabit, and found to match all 23,442 recorded real rounds.",
        ),
        SECOND,
    ),
    Era(
        "v1",
        phrase("Bustabit, first chain"),
        "000000000000000007a9a31ff7f07463d91af6b5454241d5faf282e5e0fe1b3a",
        Modulus(101, bust=0),
        Message(
            "rated",
            "Strong: published by Bustabit, and found to match all 42,152 recorded real rounds.",
        ),
        FIRST,
    ),
)

OPERATOR = Operator(
    "bustabit",
    "Bustabit",
    phrase("Open a finished game from the history and copy its hash. That alone is enough."),
    [
        ChainCrash(
            Message(
                "rated",
                "Strong: Bustabit publishes the recipe and the terminating hash of each chain.",
            ),
            ERAS,
            strength="strong",
        )
    ],
    ("bustabit.com",),
)
