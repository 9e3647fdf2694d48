"""Where a chain's salt is said to come from, and how much of that can be checked."""

import re

from games.crash import beacons
from games.fair.fields import Field, Values
from games.fair.messages import Message, phrase
from games.fair.refusal import Refusal, quoted
from verifier.engine.report import Report

_ON_TRUST = Message(
    "salt_on_trust",
    "The salt, a public value that goes into every result, is taken on trust here. The house publishes it at /crash/chains/.",
)


def _signature(text: str) -> str:
    if not re.fullmatch("[0-9a-fA-F]{96}", text):
        raise Refusal.of("bad_salt_signature", "A drand signature is 96 hex digits.")
    return text.lower()


FIELDS = (
    Field("salt_source", phrase("Salt source"), str.lower, phrase("Such as drand:1000.")),
    Field("salt_signature", phrase("drand's signature"), _signature),
)


def check(report: Report, values: Values) -> None:
    """A source without a signature is the house's word, so it is worth what its own salt is."""
    source, signature = values["salt_source"], values["salt_signature"]
    if signature:
        _check_signature(report, values["salt"], source or "", signature)
    elif source in (None, "self"):
        report.notes.append(_ON_TRUST)
    else:
        unchecked = Message(
            "salt_unchecked",
            "Not checked: that the salt comes from {source}. Nothing here proves that, so look it up there.",
            source=quoted(source),
        )
        report.notes.append(unchecked)


def _check_signature(report: Report, salt: str, source: str, signature: str) -> None:
    if not (number := beacons.drand_round(source)):
        raise Refusal.of(
            "required",
            "Name the drand round that this signature is of, such as drand:1000.",
            "salt_source",
        )
    is_genuine = report.check(
        "salt_signature",
        beacons.drand_signed(number, signature) and beacons.drand_randomness(signature) == salt,
        Message("salt_signature", "The salt is what drand signed as round {round}.", round=number),
        Message(
            "salt_not_drands",
            "The salt is said to be drand's round {round}, and the signature given does not bear that out.",
            round=number,
        ),
    )
    if is_genuine:  # a house could name a round of long ago, and then try chains
        dated = Message(
            "salt_date",
            "drand published the salt at {due!s} UTC. It counts only if the terminating hash was public before then.",
            due=beacons.utc_text(beacons.drand_due(number)),
        )
        report.notes.append(dated)
