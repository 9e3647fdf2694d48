"""A made-up year at Stake with its seeds, in daily files."""

import hmac
import json
import sys
import tempfile
from pathlib import Path

from tests.bench.figures import Figure, cpu, least, run_measured, seconds
from tests.support import stake_year

SMALL, LARGE, AIMED_AT = 20_000, 60_000, 1_000_000
FOUR = ("dice", "limbo", "keno", "mines")
# A year has slots and sports too, so its audit is incomplete, and that is no failure of the command.
_AUDIT = "import sys; from verifier.cli.audit import main; main(sys.argv[1:])"


def bare_loop(folder):
    """Parses each file, and makes every HMAC that its bets need: one gives eight draws."""
    key = stake_year.seed_of(0).encode()
    for path in folder.iterdir():
        for record in json.loads(path.read_bytes()):
            if "nonce" in (bet := record["data"]):
                for block in range(2 if bet["gameName"] == "keno" else 1):
                    message = f"{bet['clientSeed']}:{bet['nonce']}:{block}"
                    hmac.digest(key, message.encode(), "sha256")


def figures():
    memory = {}
    with tempfile.TemporaryDirectory() as folder:
        years = {count: Path(folder, str(count)) for count in (SMALL, LARGE)}
        for count, year in years.items():
            stake_year.write(year, count)

        stake_year.write(four := Path(folder, "four"), LARGE, games=FOUR)

        def audit(year, count=LARGE, jobs=("--jobs", "1")):
            arguments = ["--json", year, "--seeds", f"{year}-seeds.txt", *jobs]
            printed, took, memory[year] = run_measured([sys.executable, "-c", _AUDIT, *arguments])
            answer = json.loads(printed)
            assert (answer["rounds"], answer["failed"]) == (count, 0)
            assert answer["verified"] > count / 2
            return took

        year = years[LARGE]
        everywhere = seconds(lambda: audit(year, jobs=()))
        alone = seconds(lambda: audit(year))
        bare, large = least(2, lambda: cpu(lambda: bare_loop(year)), lambda: audit(year))
        bare_four, of_four = least(2, lambda: cpu(lambda: bare_loop(four)), lambda: audit(four))
        audit(years[SMALL], SMALL)
    yield Figure(
        f"auditing {LARGE:,} Stake bets of four games, against a bare loop",
        of_four,
        bare_four,
        "s",
        4,
    )
    yield Figure("a Stake archive on every core, against one", everywhere, alone, "s")
    yield Figure(
        f"auditing {LARGE:,} Stake bets of all kinds, against a bare loop", large, bare, "s", 8
    )
    growth = (memory[year] - memory[years[SMALL]]) / (LARGE - SMALL)
    projected = memory[year] + growth * (AIMED_AT - LARGE)
    yield Figure(
        f"its peak memory, projected to {AIMED_AT:,} bets, against 200 MB", projected, 200, "MB", 1
    )
