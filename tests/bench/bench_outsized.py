"""Peak memory on files of many tiny things, against the bytes that they unzip to."""

import gzip
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench.figures import Figure, run_measured

MEGABYTES = 10
LOG = b'{"format":"fairhand-witness","version":1,"events":['
# Each a start, a piece that is repeated, an end, and the most bytes of memory for one of the file.
FILES = {
    "crash points": (b"", b"1.00\n1.37\n2.05\n1.81\n7.42\n", b"", 12),
    "a log of empty events": (LOG, b"{},", b"{}]}", 3),
    "a log of one vast event": (LOG + b'{"type":"checked","evidence":[', b"{},", b"{}]}]}", 3),
}
AUDIT = """
import sys
from verifier.audit.options import Options
from verifier.engine.walker import Walker
from verifier.house import auditing
from verifier.intake.opening import Allowance
list(auditing.of_files([("1", open(sys.argv[1], "rb"))], Options(walker=Walker(1)), Allowance()))
"""


def peak(data):
    with TemporaryDirectory() as folder:
        (path := Path(folder) / "file.gz").write_bytes(gzip.compress(data, 1))
        return run_measured([sys.executable, "-c", AUDIT, str(path)])[2]


def figures():
    idle = peak(LOG + b"]}")
    for name, (start, piece, end, at_most) in FILES.items():
        used = peak(start + piece * ((MEGABYTES << 20) // len(piece)) + end) - idle
        yield Figure(f"memory for {name}, against the file", used, MEGABYTES, "MB", at_most)
