import hmac
import json
import sys
import tempfile
from pathlib import Path

import msgspec

from tests.bench.figures import Figure, cpu, least, run_measured
from tests.bench.histories import export_records, receipt_lines, varied_bets

SMALL, LARGE = 100_000, 1_000_000
FEW_RECEIPTS, MANY_RECEIPTS = 20_000, 60_000


def bare_loop(path):
    with open(path, encoding="utf-8") as lines:  # noqa: PTH123
        for line in lines:
            record = json.loads(line)
            if record["type"] == "pair":
                key, client = record["server_seed"].encode(), record["client_seed"]
            for cursor in range(len(record.get("outcomes", ()))):
                hmac.digest(key, f"{client}-{record['nonce']}-{cursor}".encode(), "sha256")


def with_receipts(count):
    """The audit's peak memory, and the size of its file, in MB."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "receipts.txt")).write_text("".join(receipt_lines(count)), "utf-8")
        printed, _, memory = run_measured([sys.executable, "manage.py", "audit", "--json", path])
        assert json.loads(printed)["verified"] == count
        return memory, path.stat().st_size / 2**20


def figures():
    memory = {}
    with tempfile.TemporaryDirectory() as folder:
        files = {count: Path(folder, f"{count}.jsonl") for count in (SMALL, LARGE)}
        for count, path in files.items():
            with path.open("wb") as file:
                records = export_records(count, varied_bets)
                file.writelines(msgspec.json.encode(each) + b"\n" for each in records)

        def audit(count):
            printed, took, memory[count] = run_measured(
                [sys.executable, "manage.py", "audit", "--json", files[count]]
            )
            answer = json.loads(printed)
            assert (answer["verdict"], answer["verified"]) == ("verified", count)
            return took

        bare, large, small = least(
            3,
            lambda: cpu(lambda: bare_loop(files[LARGE])),
            lambda: audit(LARGE),
            lambda: audit(SMALL),
        )
    yield Figure(
        f"auditing {LARGE:,} varied rounds, against a bare `json` and `hmac` loop",
        large,
        bare,
        "s",
        3,
    )
    each = large * 1e6 / LARGE, small * 1e6 / SMALL
    yield Figure(f"its time a round, against {SMALL:,}", *each, "µs", 1.2)
    yield Figure(f"its peak memory, against {SMALL:,}", memory[LARGE], memory[SMALL], "MB", 1.2)
    many, few = with_receipts(MANY_RECEIPTS), with_receipts(FEW_RECEIPTS)
    more = f"memory for {MANY_RECEIPTS - FEW_RECEIPTS:,} more receipts, against their text"
    yield Figure(more, many[0] - few[0], many[1] - few[1], "MB", 3)
