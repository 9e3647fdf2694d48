"""A program that turns the workbook on its input into JSON: each sheet's name, and its cells as CSV.

The library lays out a sheet's whole rectangle, and aborts where memory runs out. So it runs apart
from the server, under a cap. The one argument is the most characters to give, or 0 for any number.
"""

import csv
import io
import json
import sys
from decimal import Decimal

from python_calamine import CalamineError, CalamineWorkbook

DAMAGED, TOO_LARGE = 3, 4
MEMORY, MEMORY_UNLIMITED = 512 << 20, 2 << 30


def as_text(cell: object) -> str:
    """A number gets the 15 digits that a spreadsheet keeps. Past them, it shows that it lost some."""
    if isinstance(cell, float):
        return f"{cell:.14E}" if abs(cell) >= 1e15 else f"{Decimal(f'{cell:.15g}'):f}"
    return str(cell)


def main(most: int) -> int:
    if sys.platform == "linux":
        import resource

        cap, held = MEMORY if most else MEMORY_UNLIMITED, resource.getrlimit(resource.RLIMIT_AS)[0]
        resource.setrlimit(resource.RLIMIT_AS, (min(cap, held) if held > 0 else cap,) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would keep the upload
    sheets, size = [], 0
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        for name in book.sheet_names:
            text, sheet = io.StringIO(), book.get_sheet_by_name(name)
            writer = csv.writer(text, lineterminator="\n")
            for row in sheet.iter_rows() if sheet.height else ():
                size += writer.writerow(" ".join(as_text(cell).splitlines()) for cell in row)
                if size > most > 0:
                    return TOO_LARGE
            sheets.append((name, text.getvalue()))
    except CalamineError:
        return DAMAGED
    json.dump(sheets, sys.stdout)
    return 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))
