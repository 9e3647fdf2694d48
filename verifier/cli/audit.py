"""`fairhand audit FILE...`."""

import argparse
import json
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import IO

from tqdm import tqdm

from games.fair.refusal import printable
from verifier.audit import engine
from verifier.audit.findings import Audit
from verifier.engine.report import EXIT_CODES
from verifier.intake import headings, opening
from verifier.intake.opening import Allowance, CutShort, Unreadable, open_text


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        "fairhand audit",
        description="Check a Fairhand export, a Stake bet archive or a spreadsheet of bets, zipped or not.",
    )
    parser.add_argument("files", nargs="+", metavar="FILE", help="- is standard input")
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
    parser.add_argument("--json", action="store_true", help="answer in JSON")
    given = parser.parse_args(arguments)
    audit = Audit(operator=given.operator, game=given.game)
    audit.names = list(given.files)
    try:
        audit.columns = headings.chosen(given.column)
    except Unreadable as refusal:
        parser.error(printable(refusal.message))
    try:
        with ExitStack() as stack:
            files = [_open(stack, name, len(given.files)) for name in given.files]
            log = _open(stack, given.witness) if given.witness else None
            if given.seeds:
                audit.seeds = engine.revealed_seeds(
                    open_text(_open(stack, given.seeds), Allowance())[0].read()
                )
            with tqdm(
                total=100,
                bar_format="{l_bar}{bar}| {elapsed}",
                delay=0.5,
                leave=False,
                disable=None,
            ) as bar:
                for share in engine.run(audit, files, Allowance(), log):
                    bar.update(int(share * 100) - bar.n)
    except OSError as error:
        audit.errors["file"] = f"{error.filename}: {error.strerror}."
    except (Unreadable, CutShort):
        audit.errors["seeds"] = "The seeds should be a plain text file."
    print(json.dumps(audit.as_json(), indent=2) if given.json else render(audit, audit.names))
    return EXIT_CODES[audit.verdict]


def _open(stack: ExitStack, name: str, among: int = 1) -> IO[bytes]:
    return sys.stdin.buffer if name == "-" else opening.opened(stack, Path(name), among)


def render(audit: Audit, names: list[str]) -> str:
    lines = [f"{audit.verdict}: {audit.summary}"]
    if not audit.errors:
        lines.append(
            f"{audit.rounds:,} rounds: {audit.verified:,} verified, {audit.unverified:,} unverified, {audit.failed:,} failed"
        )
        lines += [
            "{}: {matched:,} matched, {failed:,} failed, {unchecked:,} unchecked".format(
                what, **counts
            )
            for what, counts in audit.coverage.items()
        ]
        for found in audit.recipes:
            lines.append(
                f"{'recipe' if found.is_sure else 'possible recipe'} for {found.game}: {found.recipe}"
            )
            lines += [f"        {each}" for each in (found.words, found.fit, found.link)]
            if found.misfits:
                lines.append(f"        Lines that do not fit: {', '.join(map(str, found.misfits))}")
        for finding in audit.findings:
            place = f"{names[finding.file - 1]}, " if len(names) > 1 else ""
            lines.append(f"{finding.level:8}{place}line {finding.line}: {finding.message}")
            lines += [f"        {finding.link}"] if finding.link else []
        if audit.findings_total > len(audit.findings):
            lines.append(
                f"These are the first {len(audit.findings)} of {audit.findings_total:,} findings."
            )
        lines += [
            f"compare with the published terminating hash: {each}"
            for each in audit.terminating_hashes
        ]
        for currency, money in audit.money.items():
            sums = money.as_json()
            expected = (
                f", expected {sums['expected_result']} on {money.priced:,} rounds"
                if money.priced
                else ""
            )
            lines.append(
                f"{currency}: staked {sums['staked']}, returned {sums['returned']}, result {sums['result']}{expected}"
            )
        if isinstance(seen := audit.extra.get("witness"), dict):
            lines.append(
                "witness: {seen:,} rounds seen, {not_seen:,} not seen, {unanswered:,} requests unanswered".format(
                    **seen
                )
            )
        else:
            lines.append(
                "Without --witness, an audit cannot show that this is the history you were shown at the time."
            )
    if audit.asking:
        lines.append(
            "To say what a column holds, add --column FIELD=HEADING. These are its first rows:"
        )
        lines += [
            f"  {each.heading} ({each.field or 'not used'}): {', '.join(each.values)}"
            for each in audit.asking
        ]
    return "\n".join(map(printable, lines))
