import hmac
import json
import sys
import tempfile
import time

import msgspec

from tests.bench.figures import Figure, run_measured
from tests.bench.histories import export_records

SMALL, LARGE = 100_000, 1_000_000


def bare_loop(path):
    with open(path, encoding="utf-8") as lines:  # noqa: PTH123
        for line in lines:
            record = json.loads(line)
            if record["type"] == "pair":
                key, client = record["server_seed"].encode(), record["client_seed"]
            for cursor in range(len(record.get("outcomes", ()))):
                hmac.digest(key, f"{client}-{record['nonce']}-{cursor}".encode(), "sha256")


def figures():
    took, memory = {}, {}
    for count in (SMALL, LARGE):
        with tempfile.NamedTemporaryFile() as file:
            file.writelines(msgspec.json.encode(record) + b"\n" for record in export_records(count))
            file.flush()
            began = time.process_time()
            bare_loop(file.name)
            bare = time.process_time() - began
            printed, took[count], memory[count] = run_measured(
                [sys.executable, "manage.py", "audit", "--json", file.name]
            )
            answer = json.loads(printed)
            assert (answer["verdict"], answer["verified"]) == ("verified", count)
    yield Figure("auditing 1,000,000 rounds (CPU)", took[LARGE], bare, "s", 5)
    yield Figure(
        "its time a round, against 100,000",
        took[LARGE] * 1e6 / LARGE,
        took[SMALL] * 1e6 / SMALL,
        "µs",
        1.2,
    )
    yield Figure("its peak memory, against 100,000", memory[LARGE], memory[SMALL], "MB", 1.2)
