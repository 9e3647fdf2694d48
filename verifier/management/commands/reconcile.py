import json
import sys
from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from games.accounts.command_checks import require_site
from games.fair.refusal import printable
from verifier.engine.report import EXIT_CODES, Verdict
from verifier.reconcile import reconcile


class Command(BaseCommand):
    help = "Replay every stored round and add up every wallet, from one snapshot. The site can go on serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", dest="as_json", help="answer in JSON")

    def handle(self, *, as_json: bool, **_: Any) -> None:
        try:
            require_site()
            result = reconcile()
        except DatabaseError as error:
            raise CommandError(
                f"The database cannot be read: {error}", returncode=EXIT_CODES["invalid"]
            ) from None
        verdict: Verdict = "mismatch" if result.faults else "verified"
        counts = f"{result.wallets:,} wallets, {result.rounds:,} rounds and bets, {result.crash_rounds:,} crash rounds"
        lines = [
            *map(printable, result.faults),
            f"{verdict}: {counts}, {len(result.faults):,} faults",
        ]
        self.stdout.write(
            json.dumps({"verdict": verdict, **asdict(result)}) if as_json else "\n".join(lines)
        )
        if result.faults:
            sys.exit(EXIT_CODES[verdict])
