"""Bustadice. Its server seed is two seeds, the auditor's and the game's. Recipe: github.com/bustadice/verifier."""

import hmac
import re
from hashlib import sha256

from games.fair.fields import Values
from games.fair.messages import phrase
from games.fair.refusal import Refusal
from verifier.engine import shell
from verifier.engine.commitments import Commitment
from verifier.engine.parts import rules
from verifier.engine.parts.digests import Digest, Hmac
from verifier.engine.parts.game import Game
from verifier.engine.parts.results import ratio
from verifier.engine.report import Step
from verifier.engine.scheme import Operator

AUDITED = Hmac("{audit}", "{nonce}")


def _halves(values: Values) -> Values:
    audit, _, game = values["server_seed"].partition("_")
    if not (audit and game):
        raise Refusal.of(
            "not_two_seeds",
            "Bustadice's server seed is two seeds joined by “_”: the auditor's, then the game's.",
            "server_seed",
        )
    return values | {"audit": audit, "game": game}


class _Nested(Digest):
    def key_and_message(
        self, values: Values, cursor: int
    ) -> tuple[str | bytes | None, str | bytes]:
        named = _halves(values)
        return super().key_and_message(named | {"audited": AUDITED.at(named, 0).hex()}, cursor)


class _Dice(Game):
    def steps(self, values: Values) -> list[Step]:
        audited = AUDITED.step(_halves(values), 0, phrase("The auditor's digest"), [])
        return [audited, *super().steps(values)]


def _committed(seed: str) -> tuple[str, str]:
    audit, _, game = seed.partition("_")
    return game, sha256(audit.encode()).hexdigest()


def _commitment(seed: str) -> str:
    key, message = _committed(seed)
    return hmac.digest(key.encode(), message.encode(), "sha256").hex()


def _commitment_step(seed: str) -> Step:
    key, message = _committed(seed)
    rows: list[tuple[str, str]] = [
        (phrase("SHA-256 of the auditor's seed"), message),
        ("HMAC-SHA256", _commitment(seed)),
    ]
    return Step(phrase("The commitment"), rows, shell.hmac_line(key, message))


OPERATOR = Operator(
    "bustadice",
    "Bustadice",
    phrase(
        "Changing your seed reveals the server seed. Copy both of its halves, with the “_” between them."
    ),
    [
        _Dice(
            "dice",
            phrase("Dice"),
            _Nested("{game}|{client_seed}|{nonce}", "{audited}"),
            ratio(99, highest=10**8),
            rules.target(),
            phrase(
                "It reproduces one published answer, and agrees with Bustadice's code of 2018. Later changes are not known."
            ),
            "fair",
            Commitment(_commitment, _commitment_step),
        )
    ],
    ("bustadice.com",),
    seed_form=re.compile("[0-9a-f]{64}_[0-9a-f]{64}"),
)
