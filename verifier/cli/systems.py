"""`fairhand systems`."""

import argparse
import json
import sys
import textwrap
from collections.abc import Iterable

from games.fair.fields import Field
from games.fair.refusal import printable
from games.systems.fields import SITTING_FIELDS
from verifier.engine.report import EXIT_CODES
from verifier.systems import bets, wording
from verifier.systems.answer import COMPARE, SystemAnswer, answer_to
from verifier.systems.replay import sources, telling

ABOUT = """\
What a staking system costs, and how its sittings end. The bet is a --chance and a --multiplier, or
a --game with its own flags, which --help then lists. A revealed seed pair, or a crash chain's
--round, replays it on those rounds."""


def main(arguments: list[str]) -> int:
    # Which flags there are depends on the game, so that is read first.
    choosing = argparse.ArgumentParser("fairhand systems", add_help=False, allow_abbrev=False)
    choosing.add_argument("--operator", default="", help="the house, if not Fairhand")
    choosing.add_argument("--game", default="", help="any that can be priced, such as dice")
    address = vars(choosing.parse_known_args(arguments)[0])
    bet = bets.choose(address, {})
    if not bet.fields and bet.errors:
        return _refuse(bet.errors, as_json="--json" in arguments)

    parser = argparse.ArgumentParser(
        choosing.prog, description=ABOUT, parents=[choosing], allow_abbrev=False
    )
    _add_flags(parser, (*bet.fields, *SITTING_FIELDS, COMPARE, *sources.fields_of(bet.scheme)))
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="answer in JSON")
    formats.add_argument("--csv", action="store_true", help="answer in CSV")
    given = vars(parser.parse_args(arguments))
    as_json, as_csv = given.pop("json"), given.pop("csv")

    answer = answer_to(given, is_strict=True)
    if answer.errors:
        return _refuse(answer.errors, as_json)
    if as_csv:
        print(answer.as_csv(), end="")
    else:
        print(json.dumps(answer.as_json(), indent=2) if as_json else render(answer))
    return 0


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _add_flags(parser: argparse.ArgumentParser, fields: Iterable[Field]) -> None:
    for field in fields:
        choices = f"One of: {', '.join(field.choices)}." if field.choices else ""
        assumed = field.default or field.example
        about = f"{field.label}. {field.help} {choices} {assumed and f'Default: {assumed}.'}"
        parser.add_argument(
            _flag(field.name), default=argparse.SUPPRESS, help=about.replace("%", "%%")
        )


def _refuse(errors: dict[str, str], as_json: bool) -> int:
    if as_json:
        print(json.dumps({"errors": errors}, indent=2))
    else:
        for name, why in errors.items():
            print(printable(f"error {_flag(name)}: {why}"), file=sys.stderr)
    return EXIT_CODES["invalid"]


def render(answer: SystemAnswer) -> str:
    assert answer.price
    rows: list[tuple[str, ...]] = [
        ("system", "reach", "broke", "unfinished", "staked", "cost", "method")
    ]
    for name, each in answer.side_by_side.items():
        chances = wording.chances(each)
        amounts = map(wording.money, (each.staked, each.cost))
        rows.append((name, *chances, *amounts, wording.method(each)))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    asked = " ".join(f"{_flag(name)}={text}" for name, text in answer.parameters.items())
    said = textwrap.fill(" ".join([*wording.summary(answer.price), answer.bet.doubt]), 79)
    return "\n".join([said, "", *table, "", *_replayed(answer), printable(f"for {asked}")])


def _replayed(answer: SystemAnswer) -> list[str]:
    if not (answer.replay and answer.price):
        return []
    said = " ".join([*telling.summary(answer.replay, answer.price), *answer.replay.notes])
    last = answer.replay.address(answer.replay.rounds[-1])
    where = ["--csv and --json give each round, with the address that checks it. The last:", last]
    return [textwrap.fill(said, 79), *where, ""]
