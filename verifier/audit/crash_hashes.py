"""Places a crash history on a known chain by its hashes."""

from collections.abc import Iterator, Sequence

from games.fair import budget, chain
from verifier.audit.crash_rows import NO_RESULT, SAMPLE, UNPLACED, CrashRows, Numbers, fits
from verifier.chains.checkpoints import FURTHEST, SPACING, Place, locate
from verifier.chains.tracks import Track
from verifier.engine.evidence import CrashHistory
from verifier.engine.walker import Walker


def place_by_hash(table: CrashRows, tracks: list[Track]) -> bool:
    """False if no hash is on any of those chains."""
    if not (start := _locate(table.history, table.walker)):
        return False
    hashes, link, place = start
    if not (on := [track for track in tracks if track.chain.key == place.chain]):
        return False
    known, track = dict(_rounds_of(hashes, on[0], link, place.round, table.walker)), on[0]
    true = [known.get(each or "") for each in hashes]
    sample = [row for row, number in enumerate(true) if number][:SAMPLE]
    column = max(
        table.columns,
        key=lambda c: sum(fits(on, true[r] or 0, hashes[r] or "", c, r) for r in sample),
    )
    stated = next(
        (
            n
            for n in table.history.numbers
            if 2 * sum(n[r] == true[r] for r in sample) > len(sample)
        ),
        None,
    )
    agreed, doubted, left, bare = set[str](), set[str](), [], []
    for row, (each, number) in enumerate(zip(hashes, true, strict=True)):
        budget.check()
        said = stated[row] if stated else _between(true, row)
        if not each or each in doubted:
            if not each and column.points[row] is not None:
                left.append(row)
        elif not number and not (said and track.chain.offset < said <= track.chain.latest[0]):
            left.append(row)
        elif not number:
            doubted.add(each)
            before = next(track.hashes([(said or 0) - 1]))
            table.ask(track, column, row, hash=each, previous_hash=before)
        elif column.points[row] is None:
            bare.append(row)
        elif (not stated or said in (None, number)) and fits(on, number, each, column, row):
            agreed.add(each)
        else:
            doubted.add(each)
            table.ask(track, column, row, hash=each, round=str((stated and said) or number))
    table.agree(track, len(agreed - doubted))
    table.leave(left, UNPLACED)
    table.leave(bare, NO_RESULT)
    return True


def _locate(
    history: CrashHistory, walker: Walker
) -> tuple[Sequence[str | None], str, Place] | None:
    for most, tries in ((SPACING, 5), (FURTHEST, 1)):
        for hashes in history.hashes:
            given = list(filter(None, hashes))
            for link in given[:: len(given) // tries + 1]:
                if place := locate(link, walker, most=most):
                    return hashes, link, place
    return None


def _rounds_of(
    hashes: Sequence[str | None], track: Track, link: str, number: int, walker: Walker
) -> Iterator[tuple[str, int]]:
    """Each hash that links to its neighbour, or to a checkpoint of that chain."""
    start, as_bytes = hashes.index(link), track.chain.as_bytes
    for side in (hashes[start:], hashes[start::-1]):
        last, at = link, number
        for each in filter(None, side):
            budget.check()
            if apart := _apart(each, last, 1, as_bytes):
                at += apart
            elif each != last:
                place = locate(each, walker, most=SPACING, kinds=(as_bytes,))
                if place and place.chain == track.chain.key:
                    at = place.round
                elif apart := _apart(each, last, SPACING, as_bytes):
                    at += apart
                else:
                    continue
            yield (last := each), at


def _apart(link: str, other: str, most: int, as_bytes: bool) -> int:
    """How many rounds `link` is after `other`, or before it. 0 if that is more than `most`."""
    for later, earlier, sign in ((link, other, 1), (other, link, -1)):
        links, reached = chain.seek(later, {bytes.fromhex(earlier)}, most, as_bytes=as_bytes)
        if reached == earlier:
            return sign * links
    return 0


def _between(rounds: Numbers, row: int) -> int | None:
    """The round that a row must be, if its neighbours leave room for just one."""
    above, below = (rounds[row - 1], rounds[row + 1]) if 0 < row < len(rounds) - 1 else (0, 0)
    return (above + below) // 2 if above and below and abs(above - below) == 2 else None
