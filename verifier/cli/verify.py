"""`fairhand verify OPERATOR GAME`."""

import argparse
import csv
import json
import sys
import textwrap

from games.fair import cells
from games.fair.refusal import Refusal, printable
from verifier.cli.progress import links_walked
from verifier.engine.evidence import Evidence
from verifier.engine.report import EXIT_CODES, Report
from verifier.engine.scheme import Scheme
from verifier.engine.walker import Walker
from verifier.schemes import OPERATORS, operator_named
from verifier.verify import report_on


def main(arguments: list[str]) -> int:
    as_json, as_csv = "--json" in arguments, "--csv" in arguments
    arguments = [argument for argument in arguments if argument not in ("--json", "--csv")]
    if not arguments or {"-h", "--help"} & set(arguments[:2]):
        print("usage: fairhand verify OPERATOR GAME [--help] [--json | --csv] [flags]\n")
        print(_covered())
        return 0 if arguments else EXIT_CODES["invalid"]

    slug, game, *flags = arguments if arguments[1:] else [*arguments, ""]
    try:
        operator = operator_named(slug.lower())
        scheme = operator.scheme(game.lower())
        inputs = _read_flags(scheme, f"fairhand verify {slug} {game}", flags)
        with links_walked() as progress:
            report = report_on(
                Evidence.of(operator.slug, scheme.game, inputs), Walker(progress=progress)
            )
    except Refusal as refusal:
        report = Report(errors={refusal.field: refusal.message})
    if as_csv and report.listing:
        rows = [report.listing[0], *(row.values() for row in report.listing)]
        csv.writer(sys.stdout).writerows(map(cells.guard, row) for row in rows)
    else:
        print(json.dumps(report.as_json(), indent=2) if as_json else render(report))
    return EXIT_CODES[report.verdict]


def _covered() -> str:
    width = max(map(len, OPERATORS)) + 4
    lines = (
        textwrap.fill(
            ", ".join(scheme.game for scheme in operator.schemes),
            79,
            initial_indent=f"  {slug}".ljust(width),
            subsequent_indent=" " * width,
            break_on_hyphens=False,
        )
        for slug, operator in OPERATORS.items()
    )
    return "\n".join(
        [
            *lines,
            "",
            "`any` also takes each seed-pair game above, and tries every operator that has it.",
        ]
    )


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _read_flags(scheme: Scheme, program: str, flags: list[str]) -> dict[str, str]:
    parser = argparse.ArgumentParser(
        program, description=scheme.evidence, allow_abbrev=False, exit_on_error=False
    )
    parser.add_argument("--json", action="store_true", help="answer in JSON")
    parser.add_argument("--csv", action="store_true", help="with --rounds: print the table as CSV")
    for field in scheme.accepted:
        choices = f"One of: {', '.join(field.choices)}." if field.choices else ""
        default = f"Default: {field.default}." if field.default else ""
        about = f"{field.label}. {field.help} {choices} {default}".replace("%", "%%")
        parser.add_argument(_flag(field.name), default="", help=about)

    # A seed may begin with a dash, which argparse would take for another flag.
    known, joined, rest = {_flag(field.name) for field in scheme.accepted}, [], iter(flags)
    for written in rest:
        name, equals, text = written.partition("=")
        flag = name.lower() + equals + text
        value = next(rest, None) if flag in known else None
        joined.append(flag if value is None else f"{flag}={value}")
    try:
        given, unknown = parser.parse_known_args(joined)
    except argparse.ArgumentError as error:
        raise Refusal.of("bad_flag", "{why}", "flags", why=str(error)) from None
    if unknown:
        raise Refusal.of(
            "bad_flag",
            "This game does not take {flag}. See `{program} --help`.",
            "flags",
            flag=unknown[0],
            program=program,
        )
    return {field.name: getattr(given, field.name) or "" for field in scheme.accepted}


def render(report: Report) -> str:
    """The working first and the verdict last, where a terminal leaves it in view."""
    lines = []
    for step in report.steps:
        lines += [step.title, *(f"  {label}: {value}" for label, value in step.rows)]
        lines += [f"  $ {step.command}", ""] if step.command else [""]
    lines += ["  ".join(row.values()) for row in report.listing]
    facts = {
        "outcomes": ", ".join(report.outcomes),
        "multiplier": report.multiplier,
        "payout": report.payout,
        **report.extra,
    }
    lines += [
        f"{name}: {value}"
        for name, value in facts.items()
        if value and isinstance(value, str | int)
    ]
    lines += [f"{'ok  ' if check.ok else 'FAIL'}  {check.detail}" for check in report.checks]
    lines += [f"?     {name}: {why}" for name, why in report.unchecked.items()]
    lines += [f"note  {note}" for note in report.notes]
    lines += [f"hint  {hint.message}" for hint in report.hints]
    lines += [f"error {name}: {message}" for name, message in report.errors.items()]
    lines.append(f"{report.verdict}: {report.summary}")
    return "\n".join(map(printable, lines))
