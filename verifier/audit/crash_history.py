"""Places a crash history on a known chain: by its hashes, its round numbers, or its results.

Rounds that agree are only counted. Each that does not goes to the one checker.
"""

from array import array
from collections.abc import Generator, Sequence
from fractions import Fraction
from functools import cache
from itertools import product

from games.crash.odds import any_return
from games.fair.messages import Message, joined, phrase
from verifier.audit.across.statistics import FEWEST
from verifier.audit.auditor import Auditor
from verifier.audit.crash_hashes import place_by_hash
from verifier.audit.crash_rows import NO_RESULT, SAMPLE, UNPLACED, CrashRows, Numbers, fits
from verifier.audit.result import Statistic
from verifier.chains import highs, scan
from verifier.chains.eras import chain_games
from verifier.chains.formulas import Formula
from verifier.chains.runs import FoundRun, RunFinder
from verifier.chains.tracks import Track
from verifier.engine.evidence import CrashHistory, Origin, Points
from verifier.intake import names
from verifier.schemes import OPERATORS

_LEAST = 4  # that agree, to name a chain: a wrong one gives the same result once in 280

_LATER = Message("later_round", "These rounds are outside the part of the chain that we know.")
_NO_CHAIN = Message(
    "unknown_chain",
    "These results fit no chain that we know, so the operator is unknown and nobody is accused. "
    "They could only be tested statistically.",
)
_NOT_SEARCHED = Message(
    "scan_needed",
    "This list has too few results of ×100 and more to be placed at once, so it was only tested "
    "statistically. Give a longer list, or let `fairhand audit FILE` search the known chains for it.",
)
_TOO_SHORT = Message("too_short", "So few results cannot be told from luck on any chain.")
_NOT_IN_A_RUN = Message(
    "unplaced",
    "We found no place for these rows beside the others. A slip in copying can do that, so nobody "
    "is accused.",
)


def _not_found(searched: list[Track]) -> Message:
    """Says how far the search went, since it rules out nothing beyond that."""
    operators = dict.fromkeys(OPERATORS[track.operator].name for track in searched)
    found = Message(
        "unknown_chain",
        "We did not find these results among the rounds that we know of {operators}. They may be "
        "newer, or another casino's, so nobody is accused. They could only be tested statistically.",
        operators=", ".join(operators),
    )
    left_out = (
        phrase(
            "We cannot search rounds {first:,} to {last:,} of {operator}.",
            first=track.rounds[0],
            last=track.rounds[-1],
            operator=OPERATORS[track.operator].name,
        )
        for track in searched
        if not highs.covers(track)
    )
    return joined(found, *left_out)


@cache
def tracks() -> list[Track]:
    return [
        Track(slug, era.slug, era.chain, era.formula, era.salt, rounds)
        for slug, operator in OPERATORS.items()
        for game in chain_games(operator)
        if game.game == "crash"
        for era in game.eras
        if era.chain and isinstance(era.formula, Formula) and not era.on_request
        if (
            rounds := range(
                max(era.rounds.start, era.chain.offset + 1),
                min(era.rounds.stop, era.chain.latest[0] + 1),
            )
        )
    ]


class Placing:
    def __init__(self, history: CrashHistory, auditor: Auditor, operator: str, file: int) -> None:
        self.history, self.audit = history, auditor.audit
        self.told = names.slugs(operator, "")[0].removeprefix("unknown")
        self.tracks = [track for track in tracks() if self.told in ("", track.operator)]
        self.table = CrashRows(history, auditor, file)

    def run(self) -> Generator[Fraction, None, None]:
        """Yields the share of the chains searched, if it comes to that."""
        for remark in self.history.remarks:
            self.table.auditor.add(remark, self.table.file)
        if place_by_hash(self.table, tracks()) or self._by_number():
            return
        column = self.table.columns[0]
        rows = array("Q", (row for row, point in enumerate(column.points) if point is not None))
        shown = [point for point in column.points if point is not None]
        hashes, why = self.history.hashes, _NO_CHAIN
        indexed = [track for track in self.tracks if highs.covers(track)]
        if indexed and shown and not hashes:
            finder = RunFinder(shown, indexed)
            sittings, why = finder.sittings(), _not_found(self.tracks)
            if not (sittings or finder.can_rule_out):
                if len(shown) < scan.RUN:
                    why = _TOO_SHORT
                elif self.table.walker.budget is not None:
                    why = _NOT_SEARCHED
                elif hit := (yield from scan.scan(shown, indexed)):
                    sittings = [finder.follow(hit)]
            if sittings:
                self._by_results(sittings, column, rows)
                return
        self.table.leave(rows or range(len(column.points)), why)
        if shown:
            self._test(self.history.by_round())
        source = Origin(file=self.table.file)
        for row, link in enumerate(hashes[0] if hashes else ()):
            if link:
                said = self.history.named_numbers[row] if self.history.named_numbers else None
                self.table.auditor.links.add_hash(said, link, source, self.history.lines[row])

    def _by_results(self, sittings: list[FoundRun], column: Points, rows: Sequence[int]) -> None:
        numbers: list[int | None] = [None] * len(column.points)
        on_chain: dict[str, tuple[Track, list[int]]] = {}
        for track, rounds in sorted(sittings, key=lambda sitting: min(sitting.rounds)):
            held = on_chain.setdefault(track.chain.key, (track, []))[1]
            for index, number in rounds.items():
                numbers[rows[index]] = number
                held.append(rows[index])
            found = Message(
                "found_run",
                "Results were found on the chain {chain}, from round {first:,} to {last:,}. "
                "That shows that they occurred there, but not that the list leaves none out.",
                chain=track.chain.key,
                first=min(rounds.values()),
                last=max(rounds.values()),
            )
            self.audit.found.add("note", found, self.table.origin(rows[min(rounds)]))
        self.table.leave([row for row in rows if numbers[row] is None], _NOT_IN_A_RUN)
        for track, held in on_chain.values():
            self._check(track, column, numbers, held, may_accuse=False)

    def _test(self, points: list[int]) -> None:
        self.audit.statistics += [Statistic(*test) for test in any_return.p_values(points)]
        if len(points) >= FEWEST:
            for check in ("return", "distribution", "independence"):
                self.audit.scope.compared[check] += len(points)

    def _by_number(self) -> bool:
        rows: Sequence[int] = range(len(self.history.lines))
        if not (
            fit := self._identify(rows, self.history.numbers, self.table.columns) or self._as_told()
        ):
            return False
        _, numbers, column = fit
        self.table.leave([r for r in rows if column.points[r] is None and numbers[r]], NO_RESULT)
        rows = [row for row in rows if column.points[row] is not None]
        while fit:  # a long history may cross from one chain to the next
            self.tracks = [each for each in self.tracks if each.operator == fit[0].operator]
            rows = self._check(fit[0], column, numbers, rows)
            fit = self._identify(rows, [numbers], [column])
        self.table.leave([row for row in rows if numbers[row]], _LATER)
        self.table.leave([row for row in rows if not numbers[row]], UNPLACED)
        return True

    def _as_told(self) -> tuple[Track, Numbers, Points] | None:
        """Where the operator is given and has just one chain with such rounds, that fixes it."""
        numbers = self.history.named_numbers or ()
        first = next(filter(None, numbers), 0)
        held = [track for track in self.tracks if first in track.rounds]
        is_fixed = self.told and len(held) == 1 and held[0].chain.is_numbered
        # Another chain of theirs may have gone on past what we know of it.
        is_alone = all(t in held or t.rounds.start > first for t in self.tracks)
        return (held[0], numbers, self.table.columns[0]) if is_fixed and is_alone else None

    def _identify(
        self, rows: Sequence[int], numberings: Sequence[Numbers], columns: Sequence[Points]
    ) -> tuple[Track, Numbers, Points] | None:
        """The chain and the columns under which most of a sample agrees."""
        for size in (SAMPLE, 0):  # first neighbours, which are cheap, and then from all over
            found = []
            sample = rows[:size] or rows[:: len(rows) // SAMPLE + 1]
            for numbers, track in product(numberings, self.tracks):
                held = {n: row for row in sample if (n := numbers[row] or 0) in track.rounds}
                order = sorted(held, reverse=True)
                true = dict(zip(order, track.points(order), strict=True))
                for column in columns:
                    agreeing = [true[n] for n in held if true[n] == column.points[held[n]]]
                    if len(set(agreeing)) >= _LEAST:
                        found.append((len(agreeing), (track, numbers, column)))
            if found:
                return max(found, key=lambda fit: fit[0])[1]
        return None

    def _check(
        self,
        track: Track,
        column: Points,
        numbers: Numbers,
        rows: Sequence[int],
        may_accuse: bool = True,
    ) -> list[int]:
        """Returns the rows that are not on that chain. A round in several rows counts once."""
        siblings = [track, *(t for t in self.tracks if t.chain == track.chain and t != track)]
        agreed, doubted, shown = set[int](), dict[int, list[int]](), column.points
        for each in siblings:
            span = each.rounds
            held = [row for row in rows if (numbers[row] or 0) in span]
            rows = [row for row in rows if (numbers[row] or 0) not in span] if rows != held else []
            held.sort(key=numbers.__getitem__, reverse=True)  # type: ignore[arg-type]
            order = [numbers[row] or 0 for row in held]
            agreed.update(order)
            for row, number, true in zip(held, order, each.points(order), strict=True):
                if shown[row] != true:
                    link = each.chain.at(number)[1]
                    if not fits(siblings, number, link, column, row):
                        doubted.setdefault(number, []).append(row)
        self.table.agree(track, len(agreed) - len(doubted))
        for number, (row, *_) in sorted(doubted.items(), key=lambda each: min(each[1])):
            if may_accuse:
                self.table.ask(
                    track, column, row, round=str(number), hash=track.chain.at(number)[1]
                )
        self.table.leave(
            [] if may_accuse else [each[0] for each in doubted.values()], _NOT_IN_A_RUN
        )
        return list(rows)
