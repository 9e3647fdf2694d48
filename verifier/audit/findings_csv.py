"""Every finding of an audit as CSV, which is the same in every language."""

import csv
from collections.abc import Callable
from typing import IO

from games.fair import cells
from games.fair.refusal import printable
from verifier.audit.findings import Finding

COLUMNS = ("level", "code", "file", "file_name", "line", "game", "bet_id", "message", "link")


def writer(file: IO[str]) -> Callable[[Finding], object]:
    rows = csv.writer(file)
    rows.writerow(COLUMNS)
    return lambda finding: rows.writerow(
        cells.guard(printable(str(getattr(finding, name) or ""))) for name in COLUMNS
    )
