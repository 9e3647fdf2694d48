"""Places a crash history on a known chain: by its hashes, its round numbers, or its results.

Rounds that agree are only counted. Each that does not goes to the one checker.
"""

import struct
from collections.abc import Generator, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import product

from games.crash.odds import any_return
from games.fair import budget, chain
from games.fair.amounts import hundredths_text
from games.fair.messages import Message
from verifier.audit.findings import Statistic
from verifier.audit.fold import Fold
from verifier.chains import runs
from verifier.chains.checkpoints import FURTHEST, SPACING, Place, locate
from verifier.chains.eras import ChainCrash
from verifier.chains.formulas import Formula
from verifier.chains.runs import Track
from verifier.engine.evidence import CrashHistory, Evidence, Level, Origin, Points
from verifier.intake import names
from verifier.schemes import OPERATORS

_SAMPLE = 20
_LEAST = 4  # that agree, to name a chain: a wrong one gives the same result once in 280
_Numbers = Sequence[int | None]

_LATER = Message("later_round", "These rounds are outside the part of the chain that we know.")
_UNPLACED = Message("unplaced", "These rows have no place on the chain that the others are on.")
_NO_RESULT = Message("no_result", "These rows hold no result that can be read.")
_NO_CHAIN = Message(
    "unknown_chain",
    "These results fit no chain that we know, so the operator is unknown and nobody is accused. "
    "They could only be tested statistically.",
)
_NOT_SEARCHED = Message(
    "scan_needed",
    "No round number or hash places these results on a chain that we know, so they were only "
    "tested statistically. `fairhand audit FILE` searches every known chain for them.",
)


@cache
def tracks() -> list[Track]:
    return [
        Track(slug, era.slug, era.chain, era.formula, era.salt, rounds)
        for slug, operator in OPERATORS.items()
        for game in operator.schemes
        if isinstance(game, ChainCrash) and game.game == "crash"
        for era in game.eras
        if era.chain and isinstance(era.formula, Formula) and not era.on_request
        if (
            rounds := range(
                max(era.rounds.start, era.chain.offset + 1),
                min(era.rounds.stop, era.chain.latest[0] + 1),
            )
        )
    ]


def _agrees(track: Track, round_hash: str, shown: int, cell: str) -> bool:
    formula = track.formula
    digest = formula.digest(round_hash, track.salt)
    if shown == formula.point(digest) or shown in formula.variants(digest):
        return True
    # Stake gives the uncut point as a 32-bit float, which may round up past a hundredth.
    uncut = formula.settled(digest)
    is_plain = cell.replace(".", "", 1).isdecimal() and uncut != formula.outcomes(digest)
    return is_plain and struct.pack("f", float(cell)) == struct.pack("f", float(uncut[0]))


class Placing:
    def __init__(self, history: CrashHistory, fold: Fold) -> None:
        self.history, self.fold, self.audit = history, fold, fold.audit
        self.told = names.slugs(self.audit.operator, "")[0].removeprefix("unknown")
        self.tracks = [track for track in tracks() if self.told in ("", track.operator)]
        nothing = Points([None] * len(history.lines), [], is_named=False)
        self.columns = history.results or [nothing]

    def run(self) -> Generator[Fraction, None, None]:
        """Yields the share of the chains searched, if it comes to that."""
        if self._by_hash() or self._by_number():
            return
        column = self.columns[0]
        rows = [row for row, point in enumerate(column.points) if point is not None]
        shown = [point for point in column.points if point is not None]
        hashes, is_limited = self.history.hashes, self.audit.walker.budget is not None
        quick = [track for track in self.tracks if track.formula.is_quick]
        if not (hashes or is_limited) and (hit := (yield from runs.scan(shown, quick))):
            placed = runs.follow(shown, hit)
            numbers: list[int | None] = [None] * len(column.points)
            for index, number in placed.items():
                numbers[rows[index]] = number
            found = Message(
                "found_run",
                "These results were found on the chain {chain}, from round {first:,} to {last:,}. "
                "That shows that they occurred in this order.",
                chain=hit.track.chain.key,
                first=min(placed.values()),
                last=max(placed.values()),
            )
            self._say("note", rows[hit.start], found)
            self._leave([r for r in rows if numbers[r] is None], _UNPLACED)
            self._check(hit.track, column, numbers, [rows[i] for i in placed], may_accuse=False)
            return
        for row, link in enumerate(hashes[0] if hashes else ()):
            if link:
                said = self.history.named_numbers[row] if self.history.named_numbers else None
                self.fold.links.add_hash(said, link, self._origin(row))
        may_be_found = is_limited and quick and not hashes and len(shown) >= runs.RUN
        self._leave(rows or range(len(column.points)), _NOT_SEARCHED if may_be_found else _NO_CHAIN)
        if shown:
            tests = any_return.p_values(self.history.by_round())
            self.audit.statistics += [Statistic(*test) for test in tests]

    def _by_number(self) -> bool:
        rows: Sequence[int] = range(len(self.history.lines))
        if not (fit := self._identify(rows, self.history.numbers, self.columns) or self._as_told()):
            return False
        _, numbers, column = fit
        self._leave([r for r in rows if column.points[r] is None and numbers[r]], _NO_RESULT)
        rows = [row for row in rows if column.points[row] is not None]
        while fit:  # a long history may cross from one chain to the next
            self.tracks = [each for each in self.tracks if each.operator == fit[0].operator]
            rows = self._check(fit[0], column, numbers, rows)
            fit = self._identify(rows, [numbers], [column])
        self._leave([row for row in rows if numbers[row]], _LATER)
        self._leave([row for row in rows if not numbers[row]], _UNPLACED)
        return True

    def _as_told(self) -> tuple[Track, _Numbers, Points] | None:
        """Where the operator is given and has just one chain with such rounds, that fixes it."""
        numbers = self.history.named_numbers or ()
        first = next(filter(None, numbers), 0)
        held = [track for track in self.tracks if first in track.rounds]
        is_fixed = self.told and len(held) == 1 and held[0].chain.is_numbered
        # Another chain of theirs may have gone on past what we know of it.
        is_alone = all(t in held or t.rounds.start > first for t in self.tracks)
        return (held[0], numbers, self.columns[0]) if is_fixed and is_alone else None

    def _identify(
        self, rows: Sequence[int], numberings: Sequence[_Numbers], columns: Sequence[Points]
    ) -> tuple[Track, _Numbers, Points] | None:
        """The chain and the columns under which most of a sample agrees."""
        for size in (_SAMPLE, 0):  # first neighbours, which are cheap, and then from all over
            fits = []
            sample = rows[:size] or rows[:: len(rows) // _SAMPLE + 1]
            for numbers, track in product(numberings, self.tracks):
                held = {n: row for row in sample if (n := numbers[row] or 0) in track.rounds}
                order = sorted(held, reverse=True)
                true = dict(zip(order, track.points(order), strict=True))
                for column in columns:
                    agreeing = [true[n] for n in held if true[n] == column.points[held[n]]]
                    if len(set(agreeing)) >= _LEAST:
                        fits.append((len(agreeing), (track, numbers, column)))
            if fits:
                return max(fits, key=lambda fit: fit[0])[1]
        return None

    def _check(
        self,
        track: Track,
        column: Points,
        numbers: _Numbers,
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
                    if not self._fits(siblings, number, link, column, row):
                        doubted.setdefault(number, []).append(row)
        self.fold.add_agreed(track.operator, len(agreed) - len(doubted), track.chain.is_published)
        for number, (row, *_) in sorted(doubted.items(), key=lambda each: min(each[1])):
            if may_accuse:
                self._ask(track, column, row, round=str(number), hash=track.chain.at(number)[1])
        self._leave([] if may_accuse else [each[0] for each in doubted.values()], _UNPLACED)
        return list(rows)

    def _fits(self, on: list[Track], number: int, link: str, column: Points, row: int) -> bool:
        """Past the last round that we know, the chain's last recipe is taken to hold."""
        shown = column.points[row]
        return shown is not None and any(
            _agrees(track, link, shown, column.cells[row])
            for track in on
            if min(number, track.chain.latest[0]) in track.rounds
        )

    def _by_hash(self) -> bool:
        if not (start := self._locate()):
            return False
        hashes, link, place = start
        if not (on := [track for track in tracks() if track.chain.key == place.chain]):
            return False
        known, track = dict(self._rounds_of(hashes, on[0], link, place.round)), on[0]
        true = [known.get(each or "") for each in hashes]
        sample = [row for row, number in enumerate(true) if number][:_SAMPLE]
        column = max(
            self.columns,
            key=lambda c: sum(self._fits(on, true[r] or 0, hashes[r] or "", c, r) for r in sample),
        )
        stated = next(
            (
                n
                for n in self.history.numbers
                if 2 * sum(n[r] == true[r] for r in sample) > len(sample)
            ),
            None,
        )
        agreed, doubted, left, bare = set[str](), set[str](), [], []
        for row, (each, number) in enumerate(zip(hashes, true, strict=True)):
            budget.draw()
            said = stated[row] if stated else _between(true, row)
            if not each or each in doubted:
                left += [row] * (not each and column.points[row] is not None)
            elif not number and not (said and track.chain.offset < said <= track.chain.latest[0]):
                left.append(row)
            elif not number:
                doubted.add(each)
                before = next(track.hashes([(said or 0) - 1]))
                self._ask(track, column, row, hash=each, previous_hash=before)
            elif column.points[row] is None:
                bare.append(row)
            elif (not stated or said in (None, number)) and self._fits(
                on, number, each, column, row
            ):
                agreed.add(each)
            else:
                doubted.add(each)
                self._ask(track, column, row, hash=each, round=str((stated and said) or number))
        self.fold.add_agreed(track.operator, len(agreed - doubted), track.chain.is_published)
        self._leave(left, _UNPLACED)
        self._leave(bare, _NO_RESULT)
        return True

    def _locate(self) -> tuple[Sequence[str | None], str, Place] | None:
        for most, tries in ((SPACING, 5), (FURTHEST, 1)):
            for hashes in self.history.hashes:
                given = list(filter(None, hashes))
                for link in given[:: len(given) // tries + 1]:
                    if place := locate(link, self.audit.walker, most=most):
                        return hashes, link, place
        return None

    def _rounds_of(
        self, hashes: Sequence[str | None], track: Track, link: str, number: int
    ) -> Iterator[tuple[str, int]]:
        """Each hash that links to its neighbour, or to a checkpoint of that chain."""
        start, as_bytes = hashes.index(link), track.chain.as_bytes
        for side in (hashes[start:], hashes[start::-1]):
            last, at = link, number
            for each in filter(None, side):
                budget.draw()
                if apart := _apart(each, last, 1, as_bytes):
                    at += apart
                elif each != last:
                    place = locate(each, self.audit.walker, most=SPACING, kinds=(as_bytes,))
                    if place and place.chain == track.chain.key:
                        at = place.round
                    elif apart := _apart(each, last, SPACING, as_bytes):
                        at += apart
                    else:
                        continue
                yield (last := each), at

    def _ask(self, track: Track, column: Points, row: int, **inputs: str) -> None:
        shown = column.points[row]
        claims = {} if shown is None else {"claimed": hundredths_text(shown)}
        self.fold.add(Evidence(track.operator, "crash", inputs, claims, self._origin(row)))

    def _origin(self, row: int) -> Origin:
        return Origin(line=self.history.lines[row], file=self.audit.file)

    def _say(self, level: Level, row: int, why: Message) -> None:
        self.audit.find(level, why.code, self.history.lines[row], why)

    def _leave(self, rows: Sequence[int], why: Message) -> None:
        if rows:
            self.audit.unverified += len(rows)
            counted = Message(why.code, "{why} Not checked: {count:,}.", why=why, count=len(rows))
            self._say("gap", rows[0], counted)


def _apart(link: str, other: str, most: int, as_bytes: bool) -> int:
    """How many rounds `link` is after `other`, or before it. 0 if that is more than `most`."""
    for later, earlier, sign in ((link, other, 1), (other, link, -1)):
        links, reached = chain.seek(later, {bytes.fromhex(earlier)}, most, as_bytes=as_bytes)
        if reached == earlier:
            return sign * links
    return 0


def _between(rounds: _Numbers, row: int) -> int | None:
    """The round that a row must be, if its neighbours leave room for just one."""
    above, below = (rounds[row - 1], rounds[row + 1]) if 0 < row < len(rounds) - 1 else (0, 0)
    return (above + below) // 2 if above and below and abs(above - below) == 2 else None
