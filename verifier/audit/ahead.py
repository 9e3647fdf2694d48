"""Other processes read and check the next files, while this one compares and counts in order.

They use the same readers and the same checker. Whatever is out of the ordinary in a file, they
leave all of it to the audit's own process, which is the only one that words a finding.
"""

import gc
import io
import multiprocessing
import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from typing import NamedTuple

from verifier.audit.checking import Checked, Checker
from verifier.audit.options import Options
from verifier.engine.evidence import CutShort, Evidence, Unreadable
from verifier.intake import files as intake
from verifier.intake.containers import Member
from verifier.intake.opening import Allowance
from verifier.schemes import operator_named
from verifier.schemes.fairhand.export import ExportReader

WORTH_STARTING = 4 << 20  # bytes in all: a process takes a while to start
_LARGEST, _MOST_BETS = 8 << 20, 20_000  # of a file, since its checked bets are held whole

_checker = Checker(Options())  # of a worker


class _CheckedFile(NamedTuple):
    bets: list[Checked]
    has_scheme: list[bool]
    seeds_met: set[object]


def checked_ahead(
    members: Sequence[Member], checker: Checker, processes: int
) -> Generator[list[Checked], None, None]:
    """Each member's checked bets. None at all where the caller must read it itself."""
    sizes = [each.size for each in members if _is_handed_out(each)]
    if processes < 2 or len(sizes) < 2 or sum(sizes) < WORTH_STARTING:
        yield from ([] for _ in members)
        return
    context = multiprocessing.get_context("spawn")  # as on Windows and macOS
    pool = ProcessPoolExecutor(processes, context, _start, (dict(checker.seeds),))
    try:
        waiting: deque[Future[bytes] | None] = deque()
        for member in members:
            waiting.append(_hand_out(pool.submit, member))
            if len(waiting) > 2 * processes:
                yield _taken(waiting.popleft(), checker)
        while waiting:
            yield _taken(waiting.popleft(), checker)
    finally:
        pool.shutdown(cancel_futures=True)


def _is_handed_out(member: Member) -> bool:
    return ".json" in member.name.lower() and member.size <= _LARGEST


def _hand_out(submit: Callable[..., Future[bytes]], member: Member) -> Future[bytes] | None:
    with suppress(Unreadable, BrokenExecutor):
        if _is_handed_out(member):
            return submit(_check, member.open().read())
    return None


def _taken(future: Future[bytes] | None, checker: Checker) -> list[Checked]:
    if future is None or isinstance(future.exception(), BrokenExecutor) or not future.result():
        return []
    file: _CheckedFile = pickle.loads(future.result())
    checker.seeds_met |= file.seeds_met
    for bet, has_scheme in zip(file.bets, file.has_scheme, strict=True):
        if has_scheme:
            bet.scheme = operator_named(bet.evidence.operator).scheme(bet.evidence.game)
    return file.bets


def _start(seeds: Mapping[str, str]) -> None:
    _checker.seeds = seeds
    gc.set_threshold(100_000)  # a file's bets are all kept, so looking for garbage finds none
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it at once, and in silence
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _check(data: bytes) -> bytes:
    """Pickled, since a file that waits for its turn takes far less memory so."""
    _checker.seeds_met.clear()
    file = _CheckedFile([], [], _checker.seeds_met)
    try:
        for item in intake.read(io.BytesIO(data), Allowance(), [ExportReader()]):
            if not isinstance(item, Evidence) or len(file.bets) == _MOST_BETS:
                return b""
            if item.origin.medium.in_cells or item.origin.medium.is_complete_record:
                return b""  # how its rounds are read depends on flags, or on other files
            file.bets.append(bet := _checker.check(item))
            file.has_scheme.append(bet.scheme is not None)
            bet.scheme = None  # it is made of closures, as the working is
            if bet.report:
                bet.report.working.clear()
    except (Unreadable, CutShort):
        return b""
    try:
        return pickle.dumps(file)
    except (pickle.PicklingError, AttributeError):  # a scheme may word a check by a closure too
        return b""
