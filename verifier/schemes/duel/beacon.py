"""Duel's shared games have a seed a round, and mix in a signature of drand's quicknet beacon."""

import re

from games.crash import beacons
from games.fair import budget
from games.fair.fields import Field, Values, whole
from games.fair.messages import Message, phrase
from games.fair.refusal import Refusal
from verifier.engine import inputs
from verifier.engine.parts.digests import Digest
from verifier.engine.report import Report

_SIGNATURE_DIGITS = 96
_ROUND_NEEDED = Message(
    "beacon_round_needed",
    "The beacon was not checked, and a house that made one up could choose the result. "
    "Add the number of its drand round.",
)
_ONLY_A_TRIAL = Message(
    "beacon_too_short",
    "The beacon was not checked: it is too short to be a signature of drand's, which has 96 hex digits.",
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
        help=phrase("The number of the drand round, by which its signature is checked."),
    ),
)


def check(report: Report, values: Values) -> None:
    signature, number = values["beacon"], values["beacon_round"]
    if len(signature) < _SIGNATURE_DIGITS:
        report.unchecked["beacon"] = _ONLY_A_TRIAL
        return
    if not number:
        report.wanted["beacon_round"] = _ROUND_NEEDED
        return
    budget.check()
    is_signed = report.check(
        "beacon",
        beacons.drand_signed(number, signature),
        Message("beacon", "The beacon is drand's signature of round {round}.", round=number),
        Message(
            "unsigned_beacon",
            "The beacon is not drand's signature of round {round}. If both are copied rightly, "
            "the house could have chosen the result.",
            round=number,
        ),
    )
    if is_signed:
        report.notes.append(
            Message(
                "beacon_time",
                "drand published this beacon at {due!s} UTC. We cannot tell whether the commitment "
                "was shown before then, so compare that with the time of your bet.",
                due=beacons.utc_text(beacons.drand_due(number)),
            )
        )
