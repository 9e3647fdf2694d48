"""The ways in which an operator commits to a server seed."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from hashlib import sha256

from games.fair.messages import Message, phrase
from verifier.engine import inputs, shell
from verifier.engine.lookalikes import lookalikes
from verifier.engine.report import Report, Step

ELLIPSIS = re.compile(r"…|\.\.\.|\*\*\*|•••")

# The forms of a server seed, for `fullmatch`.
HEX_64 = re.compile("[0-9a-f]{64}")
HEX_32_OR_64 = re.compile("[0-9a-f]{32}|[0-9a-f]{64}")
ANY_SEED = re.compile(r"\A(?=.*[0-9])[\w.+/=-]{16,}", re.ASCII)  # a long token, and no phrase
_EXAMPLE = re.compile(r"[0-9a-f]+|[\w.+/=-]{16,}", re.ASCII)  # as calculators are tried with

HASH_AS_SEED = Message(
    "hash_as_seed",
    "What you gave as the server seed is its hash, the commitment. The seed itself stays secret "
    "until you rotate your seeds, or a crash round ends: rotating reveals it.",
)
SHORTENED = Message(
    "shortened_seed",
    "A seed looks shortened, as a screen shows it, so no result can be worked out. Copy all of it, "
    "with the copy button if there is one.",
)
NOT_A_SEED = Message(
    "not_a_seed",
    "What you gave as the server seed does not have the form of one, and does not hash to the "
    "commitment. If the seed is still secret, rotating your seeds reveals it. Otherwise, copy it again.",
)
WORDS_FOR_A_SEED = Message(
    "words_for_a_seed",
    "What you gave as the server seed does not have the form of one. Give the revealed seed, and "
    "the commitment that you saw before playing.",
)
MISREAD = Message(
    "misread_seed",
    "The server seed has a character mistaken for its look-alike, such as O for 0. Corrected, it "
    "hashes to the commitment.",
)
NO_SEED_CODES = (NOT_A_SEED.code, WORDS_FOR_A_SEED.code, MISREAD.code)
_NOT_RECOGNISED = Message(
    "commitment_not_recognised",
    "The commitment is not the seed's SHA-256. How this operator commits is not confirmed, so that "
    "ties nothing down and accuses no one.",
)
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
    is_confirmed: bool = True  # by a known answer. If not, a hash that differs is no failure
    short_seed: int = 32  # the hex digits of a whole seed, where it has under 64

    def check(
        self,
        report: Report,
        seed: str,
        commitment: str | None,
        other: str = "",
        form: re.Pattern[str] = ANY_SEED,
    ) -> bool:
        """Whether the seed is one to draw from. `other` is a value that it may be swapped with."""
        holds = self.is_of(seed, commitment)
        if not holds and not self.is_of(other, commitment):
            report.obstacle = _why_no_seed(seed, commitment, self.short_seed)
        if commitment and not (holds or report.obstacle):
            if any(self.is_of(each, commitment) for each in lookalikes(seed)):
                report.obstacle = MISREAD
            elif not (form.fullmatch(seed) and self._hashed(seed)):
                report.obstacle = NOT_A_SEED
        if not report.obstacle:
            report.add_step(lambda: self.step(seed))
            if commitment is None:
                report.wanted["commitment"] = _NEEDED
            elif holds or self.is_confirmed:
                compare(report, self.digest(seed), commitment)
            else:
                report.unchecked["commitment"] = _NOT_RECOGNISED
        return not report.obstacle

    def is_of(self, seed: str, commitment: str | None) -> bool:
        return commitment is not None and self._hashed(seed) == commitment

    def _hashed(self, seed: str) -> str | None:
        try:
            return self.digest(seed)
        except ValueError:  # it is not hex, where that is needed
            return None


def is_words(seed: str) -> bool:
    """Where no commitment settles it: whether this cannot be even a made-up seed.

    >>> [is_words(text) for text in ("Hidden", "N/A", "def", "a-seed-for-an-example")]
    [True, True, False, False]
    """
    return not _EXAMPLE.fullmatch(seed)


def _why_no_seed(seed: str, commitment: str | None, short_seed: int) -> str:
    if commitment and inputs.as_hash(seed) == commitment:
        return HASH_AS_SEED
    is_cut = commitment and re.fullmatch("[0-9a-f]{4,63}", seed) and len(seed) != short_seed
    return SHORTENED if is_cut or ELLIPSIS.search(seed) else ""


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
        "This server seed is not the one that the casino had committed to. Its hash is {hashed}.",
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
PRESUMABLY_OF_TEXT = replace(OF_TEXT, is_confirmed=False)
