"""`fairhand audit FILE...`."""

import argparse
import json
import os
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import IO

from tqdm import tqdm

from games.fair.refusal import printable
from games.fair.work import finish
from verifier.audit import findings_csv
from verifier.audit.options import Options
from verifier.audit.report.page import SavedReport
from verifier.audit.scope import Input
from verifier.audit.seeds import revealed_seeds
from verifier.cli.audit_text import render
from verifier.engine.evidence import CutShort, Unreadable
from verifier.engine.report import EXIT_CODES
from verifier.house import auditing
from verifier.house.result import HouseAudit
from verifier.intake import headings, opening
from verifier.intake.containers import rewindable
from verifier.intake.opening import Allowance, open_text

_BAR = "{l_bar}{bar}| {elapsed}"
_MOST_JOBS = 4  # more would only wait for the one process that compares and counts


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        "fairhand audit",
        description="Check a Fairhand export or receipts, a Stake bet archive or a spreadsheet of bets, zipped or not.",
    )
    parser.add_argument("files", nargs="+", metavar="FILE", help="or a folder; - is standard input")
    parser.add_argument("--seeds", metavar="FILE", help="revealed server seeds, as loose text")
    parser.add_argument(
        "--witness", metavar="FILE", help="a browser's log, to hold the export against"
    )
    parser.add_argument(
        "--operator",
        default="",
        help="for a file that does not say; `unknown` searches for the recipe",
    )
    parser.add_argument("--game", default="", help="for a file that does not say")
    parser.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="FIELD=HEADING",
        help="for a heading that is not understood",
    )
    parser.add_argument(
        "--key", action="append", default=[], help="the house's public key, from its /fair/key"
    )
    parser.add_argument("--proof", metavar="OUT", help="write the fewest notes that prove a cheat")
    parser.add_argument("--findings", metavar="FILE.csv", help="write every finding, with no cap")
    parser.add_argument("--report", metavar="FILE.html", help="write the report, as one page")
    parser.add_argument(
        "--no-bet-numbers", action="store_true", help="leave them out of the report"
    )
    parser.add_argument(
        "--jobs",
        type=int,
        default=min(_cores(), _MOST_JOBS),
        metavar="N",
        help="processes that check an archive of many files (default: %(default)s)",
    )
    parser.add_argument("--json", action="store_true", help="answer in JSON")
    given = parser.parse_intermixed_args(arguments)
    try:
        columns = headings.chosen(given.column)
    except Unreadable as refusal:
        parser.error(printable(refusal.message))
    if not 1 <= given.jobs <= 32:
        parser.error("--jobs takes a whole number from 1 to 32.")
    outputs = [Path(name).resolve() for name in (given.findings, given.report, given.proof) if name]
    beside = [Path(name).resolve() for name in (given.seeds, given.witness) if name]
    names = [name for each in given.files for name in _within(each, {*beside})]
    if not names:
        parser.error("There are no files in that folder.")
    if {*beside, *(Path(name).resolve() for name in names)}.intersection(outputs):
        parser.error("--findings, --report and --proof must not name a file that the audit reads.")
    audit = HouseAudit()
    try:
        with ExitStack() as stack:
            files = [(name, _open(stack, name, len(names))) for name in names]
            log = _open(stack, given.witness) if given.witness else None
            seeds, seeds_from = "", []
            if given.seeds:
                file = rewindable(_open(stack, given.seeds))
                seeds_from = [Input.of("seeds", given.seeds, file)]
                seeds = open_text(file, Allowance())[0].read()
            write = findings_csv.writer(_create(stack, given.findings)) if given.findings else None
            report = _create(stack, given.report) if given.report else None
            options = Options(
                revealed_seeds(seeds),
                given.operator,
                given.game,
                columns,
                on_finding=write,
                seeds_from=seeds_from,
                processes=given.jobs,
            )
            work = auditing.of_files(files, options, Allowance(), key=" ".join(given.key), log=log)
            with tqdm(total=100, bar_format=_BAR, delay=0.5, leave=False, disable=None) as bar:
                audit = finish(work, lambda share: bar.update(int(share * 100) - bar.n))
            if report:
                page = SavedReport(audit, audit.about_signatures, options.walker)
                report.write(page.html(bet_numbers=not given.no_bet_numbers))
            if given.proof and audit.proof:
                _create(stack, given.proof).write(audit.proof.text)
    except OSError as error:
        audit.errors["file"] = f"{error.filename}: {error.strerror}."
    except (Unreadable, CutShort):
        audit.errors["seeds"] = "The seeds should be a plain text file."
    print(json.dumps(audit.as_json(), indent=2) if given.json else render(audit))
    return EXIT_CODES[audit.verdict]


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _within(name: str, taken: set[Path]) -> list[str]:
    """A folder's files at any depth, by name, less the hidden ones and those that a flag names."""
    if name == "-" or not (folder := Path(name)).is_dir():
        return [name]
    return [
        str(path)
        for path in sorted(folder.rglob("*"))
        if not any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path.is_file() and path.resolve() not in taken
    ]


def _open(stack: ExitStack, name: str, among: int = 1) -> IO[bytes]:
    return sys.stdin.buffer if name == "-" else opening.opened(stack, Path(name), among)


def _create(stack: ExitStack, name: str) -> IO[str]:
    return stack.enter_context(Path(name).open("w", encoding="utf-8", newline=""))
