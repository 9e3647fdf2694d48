"""A live scheme's result from a digest that no known seed gives, to reach a recipe's edges."""

from unittest.mock import patch

from tests.support.known import COMMITMENT, SEED
from verifier.engine.parts.digests import Digest
from verifier.schemes import operator_named


def verify_with_digest(operator, game, digest, **inputs):
    """Every digest of the round is `digest`, filled up with zeros."""
    pair = {"server_seed": SEED, "commitment": COMMITMENT, "client_seed": "edge", "nonce": "0"}
    with patch.object(Digest, "at", return_value=digest.ljust(32, b"\0")):
        return operator_named(operator).scheme(game).verify(pair | inputs)


def words(*numbers):
    return b"".join(number.to_bytes(4) for number in numbers)
