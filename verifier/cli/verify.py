"""`fairhand verify OPERATOR GAME`."""

import argparse
import json
import sys
import textwrap

from games.fair.refusal import Refusal, printable
from verifier.cli import listing
from verifier.cli.progress import links_walked
from verifier.engine.evidence import Evidence
from verifier.engine.report import EXIT_CODES, Report
from verifier.engine.rounds import Rounds
from verifier.engine.scheme import Scheme
from verifier.engine.walker import Walker
from verifier.schemes import OPERATORS, operator_named
from verifier.verify import ANY_ROUNDS, first_checked, report_on


def main(arguments: list[str]) -> int:
    as_json, as_csv = "--json" in arguments, "--csv" in arguments
    arguments = [argument for argument in arguments if argument not in ("--json", "--csv")]
    if not arguments or {"-h", "--help"} & set(arguments[:2]):
        print("usage: fairhand verify OPERATOR GAME [--help] [--json | --csv] [flags]\n")
        print(_covered())
        return 0 if arguments else EXIT_CODES["invalid"]

    slug, game, *flags = arguments if arguments[1:] else [*arguments, ""]
    inputs: dict[str, str] = {}
    try:
        operator = operator_named(slug.lower())
        scheme = operator.scheme(game.lower())
        inputs = _read_flags(scheme, f"fairhand verify {slug} {game}", flags)
        count = ANY_ROUNDS.read(inputs["rounds"]) if inputs.get("rounds", "").strip() else 0
        with links_walked() as progress:
            walker = Walker(progress=progress)
            if count:
                report = first_checked(operator.slug, scheme.game, inputs, walker)
            else:
                report = report_on(Evidence.of(operator.slug, scheme.game, inputs), walker)
        if report.rounds and report.listing:
            _list(report, report.rounds, count, as_json=as_json, as_csv=as_csv)
            return EXIT_CODES[report.verdict]
    except Refusal as refusal:
        report = Report(errors={refusal.field: refusal.message})
    if as_json:
        print(json.dumps(report.as_json(), indent=2))
    else:
        print(render(report), file=sys.stderr if as_csv and inputs.get("rounds") else sys.stdout)
    return EXIT_CODES[report.verdict]


def _list(report: Report, rounds: Rounds, count: int, *, as_json: bool, as_csv: bool) -> None:
    rows = listing.batches(rounds.rows(count), count)
    if as_csv and report.has_broken_tie:  # a table has no place to say so
        print(render(report), file=sys.stderr)
    elif as_csv:
        listing.as_csv(rounds.columns, rows)
        print(_last_line(report), file=sys.stderr)
    elif as_json:
        listing.as_json(report.as_json(), rounds.columns, rows)
    else:
        print(_answer(report))
        listing.as_text(rows)
        print(_working(report))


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
    parser.add_argument(
        "--csv",
        action="store_true",
        help="with --rounds, of any number: print only the table, as CSV",
    )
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
    """As on the page: the answer, then the working. The last line is the verdict, for scripts."""
    return f"{_answer(report)}\n{_working(report)}"


def _answer(report: Report) -> str:
    answer = report.answer
    lines = [f"{answer.heading}. {answer.known}"]
    lines += [f"error {name}: {message}" for name, message in report.errors.items()]
    if answer.step:
        is_flag = answer.needs in report.wanted and answer.needs != "operator"
        lines.append(f"next  {answer.step}" + (f" ({_flag(answer.needs)})" if is_flag else ""))
    lines += [f"?     {each}" for each in answer.rest]
    lines += [f"hint  {hint.message}" for hint in report.hints if hint is not report.repair]
    lines += [*(f"note  {note}" for note in report.notes), ""]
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
    return "\n".join(map(printable, lines))


def _working(report: Report) -> str:
    lines = [f"{'ok  ' if check.ok else 'FAIL'}  {check.detail}" for check in report.checks]
    for step in report.steps:
        lines += ["", step.title, *(f"  {label}: {value}" for label, value in step.rows)]
        lines += [f"  $ {step.command}"] if step.command else []
    return "\n".join([*map(printable, lines), "", _last_line(report)])


def _last_line(report: Report) -> str:
    return printable(f"{report.verdict}: {report.answer.known}")
