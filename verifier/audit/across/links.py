"""Whether the crash rounds of a spreadsheet lie on one chain, as far apart as their numbers say."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from games.fair import budget, chain
from games.fair.messages import Message
from verifier.audit.checking import Checked
from verifier.audit.result import Audit
from verifier.engine.evidence import Level, Origin

FURTHEST = 1_000  # links between two rows: further apart, they may well be of different chains


class _Round(NamedTuple):
    number: int | None
    hash: str
    source: Origin  # which a file's many rounds may share
    line: int
    is_anchored: bool

    @property
    def origin(self) -> Origin:
        return replace(self.source, line=self.line)


def _distance(later: _Round, earlier: _Round, most: int) -> int | None:
    budget.check()
    if later.hash == earlier.hash:
        return 0
    goal = bytes.fromhex(earlier.hash)
    for as_bytes in (False, True):
        links, reached = chain.seek(later.hash, {goal}, most, as_bytes=as_bytes)
        if reached == earlier.hash:
            return links
    return None


class Links:
    def __init__(self, audit: Audit) -> None:
        self.found = audit.found
        self.rounds: dict[tuple[str, str], list[_Round]] = defaultdict(list)  # by operator and game

    def add(self, checked: Checked) -> None:
        evidence, values, report = checked.evidence, checked.values, checked.report
        if (
            report
            and values.get("hash")
            and not (report.errors or evidence.origin.medium.is_complete_record)
        ):
            is_anchored = bool(report.result_of("chain"))
            row = _Round(
                values.get("round"), values["hash"], evidence.origin, evidence.line, is_anchored
            )
            self.rounds[evidence.operator, evidence.game].append(row)

    def add_hash(self, number: int | None, link: str, source: Origin, line: int) -> None:
        """One of a file whose operator is not known."""
        self.rounds["", str(source.file)].append(
            _Round(number, link, source, line, is_anchored=False)
        )

    def finish(self) -> None:
        for rounds in self.rounds.values():
            numbered = sorted(
                (r for r in rounds if r.number is not None), key=lambda r: r.number or 0
            )
            others = [each for each in rounds if each.number is None]
            for level, why, origin in (*_by_number(numbered), *_by_order(others)):
                self.found.add(level, why, origin)


def _by_number(rounds: list[_Round]) -> Iterator[tuple[Level, Message, Origin]]:
    broken, held = [], 0
    for earlier, later in pairwise(rounds):
        apart = (later.number or 0) - (earlier.number or 0)
        if (earlier.is_anchored and later.is_anchored) or apart > FURTHEST:
            continue
        if _distance(later, earlier, apart) == apart:
            held += 1
        else:
            broken.append((earlier, later))
    if len(broken) > 2 and not held:
        why = Message(
            "unlinked",
            "No two hashes link as their round numbers say. Is that column really the round's number?",
        )
        yield "gap", why, broken[0][1].origin
        return
    for earlier, later in broken:
        why = Message(
            "link",
            "Round {later:,} does not follow on from round {earlier:,}, on line {line}, as it would if both had been fixed in advance. Unless a new chain began between them, one of their hashes is not genuine.",
            later=later.number,
            earlier=earlier.number,
            line=earlier.origin.line,
        )
        yield "failure", why, later.origin


def _by_order(rounds: list[_Round]) -> Iterator[tuple[Level, Message, Origin]]:
    """With no numbers, only a list that is mostly one run can show a break."""

    def linked(rows: tuple[_Round, _Round], most: int) -> bool:
        return any(_distance(*each, most) is not None for each in (rows, rows[::-1]))

    loose = [rows for rows in pairwise(rounds) if not all(each.is_anchored for each in rows)]
    apart = [rows for rows in loose if not linked(rows, 1)]
    for above, below in (
        apart if len(apart) < len(loose) and 3 * len(apart) <= 2 * len(loose) else ()
    ):
        if not linked((above, below), FURTHEST):
            why = Message(
                "unlinked",
                "Other rows link to their neighbours, but this hash has no link to line {line} within {most:,} rounds. Add the round numbers to have that settled.",
                line=above.origin.line,
                most=FURTHEST,
            )
            yield "gap", why, below.origin
