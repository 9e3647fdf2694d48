"""The one engine behind the audit page, the history button and `fairhand audit`."""

import hashlib
import re
from collections.abc import Generator, Sequence
from fractions import Fraction
from typing import IO

from games.fair import budget
from games.fair.messages import Message, code_of
from verifier.audit.findings import Audit, Finding
from verifier.audit.fold import Fold
from verifier.audit.unlisted import Unlisted
from verifier.audit.witness import Witness
from verifier.engine.evidence import CutShort, Evidence, Unreadable
from verifier.engine.inputs import MAX_SEED, visible
from verifier.intake import files as intake
from verifier.intake.opening import Allowance
from verifier.intake.witness_log import read_log

_BETWEEN_REPORTS = 1_000
_CUT_SHORT = Message("cut_short", "The file is cut short here. Download it again.")
_OVER_BUDGET = Message(
    "limit",
    "The audit stopped at the limit of work for one request, and the rest is unchecked. "
    "`fairhand audit` on the command line has no limit.",
)


def revealed_seeds(text: str) -> dict[str, str]:
    """Each word and line of loose text, under the commitment that it would be the seed of."""
    words = {*re.findall(r"[0-9A-Za-z_-]{8,}", text), *map(visible, text.splitlines())}
    words |= {word.lower() for word in words}
    return {
        hashlib.sha256(w.encode(errors="replace")).hexdigest(): w
        for w in words
        if 0 < len(w) <= MAX_SEED
    }


def run(
    audit: Audit, files: Sequence[IO[bytes]], allowance: Allowance, log: IO[bytes] | None = None
) -> Generator[Fraction, None, Audit]:
    """Yields the share read. One unreadable file makes the whole audit `invalid`."""
    try:
        yield from _read_all(audit, files, allowance, log)
    except budget.Spent:
        # Nothing is concluded from what is missing, since it may lie in the unread rest.
        audit.totals["gap"] += 1
        # Placed before every other gap, so that a long list of them cannot hide it.
        audit.kept.append(Finding("gap", _OVER_BUDGET.code, 1, 0, _OVER_BUDGET, None))
    return audit


def _read_all(
    audit: Audit, files: Sequence[IO[bytes]], allowance: Allowance, log: IO[bytes] | None
) -> Generator[Fraction, None, Audit]:
    try:
        witness = Witness(audit, read_log(log, allowance)) if log else None
    except Unreadable as refusal:
        audit.errors["witness"] = refusal.message
        return audit
    fold, sizes, before = Fold(audit), [_size(file) for file in files], 0
    total, unlisted = sum(sizes) or 1, Unlisted(audit)
    told = {"operator": audit.operator.strip(), "game": audit.game.strip()}
    for audit.file, file in enumerate(files, 1):
        line = 0
        try:
            for count, item in enumerate(
                intake.read(file, allowance, witness.watch if witness else iter, told)
            ):
                if isinstance(item, Evidence) and unlisted.takes(item):
                    for bet in unlisted.add(item):
                        fold.add(bet)
                else:
                    fold.add(item)
                line = max(line, item.line)
                if count % _BETWEEN_REPORTS == 0:
                    yield Fraction(before + (file.tell() if file.seekable() else 0), total)
        except CutShort:
            audit.find("gap", _CUT_SHORT.code, line + 1, _CUT_SHORT)
        except Unreadable as refusal:
            audit.errors["file"] = _placed(refusal, audit.file if len(files) > 1 else 0)
            audit.find("gap", "unreadable", refusal.line, refusal.message)
            return audit
        before += sizes[audit.file - 1]
    for bet in unlisted.finish():
        fold.add(bet)
    fold.finish()
    if witness:
        witness.finish()
    return audit


def _placed(refusal: Unreadable, file: int) -> str:
    code, why, line = code_of(refusal.message), refusal.message, refusal.line
    if file and line:
        return Message(code, "File {file}, line {line}: {why}", file=file, line=line, why=why)
    if file:
        return Message(code, "File {file}: {why}", file=file, why=why)
    return Message(code, "Line {line}: {why}", line=line, why=why) if line else why


def _size(file: IO[bytes]) -> int:
    if not file.seekable():
        return 0
    size = file.seek(0, 2)
    file.seek(0)
    return size
