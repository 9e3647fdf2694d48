"""The ways in which an operator commits to a server seed."""

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256

from games.fair.messages import Message, phrase
from verifier.engine import shell
from verifier.engine.report import Report, Step

_HOLDS = Message("commitment", "The server seed hashes to the commitment.")
_NEEDED = Message(
    "commitment_needed",
    "Add the commitment (the hashed server seed) that you saw before playing: "
    "without it the seed could have been made up afterwards.",
)


@dataclass(frozen=True)
class Commitment:
    digest: Callable[[str], str]
    step: Callable[[str], Step]

    def check(self, report: Report, seed: str, commitment: str | None) -> None:
        report.working.append(lambda report: report.steps.append(self.step(seed)))
        compare(report, self.digest(seed), commitment)


def compare(report: Report, hashed: str, commitment: str | None) -> None:
    if commitment is None:
        report.wanted["commitment"] = _NEEDED
    else:
        report.compare("commitment", hashed, commitment, about)


def about(hashed: str, commitment: str) -> Message:
    if hashed == commitment:
        return _HOLDS
    return Message(
        "wrong_commitment",
        "The server seed does not hash to the commitment: it gives {hashed}.",
        hashed=hashed,
    )


def _sha256_of(label: str, as_bytes: bool) -> Commitment:
    def digest(seed: str) -> str:
        return sha256(bytes.fromhex(seed) if as_bytes else seed.encode()).hexdigest()

    def step(seed: str) -> Step:
        command = shell.hash_line(bytes.fromhex(seed) if as_bytes else seed)
        return Step(phrase("The commitment"), [(label, digest(seed))], command)

    return Commitment(digest, step)


OF_TEXT = _sha256_of(phrase("SHA-256 of the server seed"), as_bytes=False)
OF_BYTES = _sha256_of(phrase("SHA-256 of the server seed's bytes"), as_bytes=True)
