"""`fairhand audit FILE...`."""

import argparse
import json
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import IO

from tqdm import tqdm

from games.fair.refusal import printable
from verifier.audit import dispute, engine, findings_csv
from verifier.audit.findings import Audit
from verifier.engine.report import EXIT_CODES
from verifier.intake import headings, opening
from verifier.intake.opening import Allowance, CutShort, Unreadable, open_text


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        "fairhand audit",
        description="Check a Fairhand export or receipts, a Stake bet archive or a spreadsheet of bets, zipped or not.",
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
    parser.add_argument(
        "--key", action="append", default=[], help="the house's public key, from its /fair/key"
    )
    parser.add_argument("--proof", metavar="OUT", help="write the fewest notes that prove a cheat")
    parser.add_argument("--findings", metavar="FILE.csv", help="write every finding, with no cap")
    parser.add_argument("--report", metavar="FILE.html", help="write one page for a dispute")
    parser.add_argument("--json", action="store_true", help="answer in JSON")
    given = parser.parse_args(arguments)
    audit = Audit(operator=given.operator, game=given.game, key=" ".join(given.key))
    audit.names = list(given.files)
    try:
        audit.columns = headings.chosen(given.column)
    except Unreadable as refusal:
        parser.error(printable(refusal.message))
    read = {Path(name).resolve() for name in (*given.files, given.seeds, given.witness) if name}
    if any(
        name and Path(name).resolve() in read
        for name in (given.findings, given.report, given.proof)
    ):
        parser.error("--findings, --report and --proof must not name a file that the audit reads.")
    try:
        with ExitStack() as stack:
            files = [_open(stack, name, len(given.files)) for name in given.files]
            log = _open(stack, given.witness) if given.witness else None
            if given.seeds:
                audit.seeds = engine.revealed_seeds(
                    open_text(_open(stack, given.seeds), Allowance())[0].read()
                )
            if given.findings:
                audit.on_finding = findings_csv.writer(_create(stack, given.findings))
            report = _create(stack, given.report) if given.report else None
            with tqdm(
                total=100,
                bar_format="{l_bar}{bar}| {elapsed}",
                delay=0.5,
                leave=False,
                disable=None,
            ) as bar:
                for share in engine.run(audit, files, Allowance(), log):
                    bar.update(int(share * 100) - bar.n)
            if report:
                report.write(dispute.report(audit))
            if given.proof and audit.proof:
                _create(stack, given.proof).write(audit.proof.text)
    except OSError as error:
        audit.errors["file"] = f"{error.filename}: {error.strerror}."
    except (Unreadable, CutShort):
        audit.errors["seeds"] = "The seeds should be a plain text file."
    print(json.dumps(audit.as_json(), indent=2) if given.json else render(audit))
    return EXIT_CODES[audit.verdict]


def _open(stack: ExitStack, name: str, among: int = 1) -> IO[bytes]:
    return sys.stdin.buffer if name == "-" else opening.opened(stack, Path(name), among)


def _create(stack: ExitStack, name: str) -> IO[str]:
    return stack.enter_context(Path(name).open("w", encoding="utf-8", newline=""))


def _signatures(audit: Audit) -> list[str]:
    lines = [str(each) for each in audit.about_signatures if each not in audit.summary]
    if audit.proof:
        lines.append("proven: The house's own signature shows this. --proof writes the notes.")
        lines += [
            f"        The proof needs the whole of {name} too." for name in audit.proof.exports
        ]
    return lines


def render(audit: Audit) -> str:
    lines = [f"{audit.verdict}: {audit.summary}"]
    if not audit.errors:
        lines += _signatures(audit)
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
            place = f"{audit.names[finding.file - 1]}, " if len(audit.names) > 1 else ""
            about = f" ({finding.about})" if finding.about else ""
            lines.append(f"{finding.level:8}{place}line {finding.line}: {finding.message}{about}")
            lines += [f"        {finding.link}"] if finding.link else []
        if audit.findings_total > len(audit.findings):
            lines.append(
                f"These are the first {len(audit.findings)} of {audit.findings_total:,} findings. --findings writes them all."
            )
        lines += [
            f"compare with the published terminating hash: {each}"
            for each in audit.terminating_hashes
        ]
        for key, played in audit.games.items():
            figures = (f"{n} {x}" for n, x in played.figures().items() if x and n != "paid_priced")
            lines.append(
                f"{audit.name_of(*key)}: " + ", ".join([f"rounds {played.rounds:,}", *figures])
            )
            lines += [f"        {played.luck}"] if played.luck else []
        lines += [audit.statistics_summary] if audit.statistics_summary else []
        lines += [f"        {each.looked_at}: p = {each.p_value:.2g}" for each in audit.statistics]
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
        elif not audit.proof:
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
