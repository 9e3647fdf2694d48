"""A program that turns the workbook on its input into JSON: each sheet's name, and its cells as CSV.

The library lays out a sheet's whole rectangle, and aborts where memory runs out. So it runs apart
from the server, under a cap. The one argument is the most characters to give, or 0 for any number.
"""

import csv
import io
import json
import re
import sys
import zipfile
import zlib
from contextlib import suppress
from datetime import time, timedelta
from decimal import Decimal

from python_calamine import CalamineError, CalamineWorkbook, CellError

DAMAGED, TOO_LARGE = 3, 4
MEMORY, MEMORY_UNLIMITED = 512 << 20, 2 << 30
_FORMULA = rb"<c( [^<>]*+)?><f(?:[^<>]*/>|[^<>]*+>[^<]*+</f>)(?:<v ?/>|<v>(0?)</v>)?</c>"
_NOT_WORKED_OUT = b'<c%s t="inlineStr"><is><t>#FORMULA!</t></is></c>'


def with_formulas_marked(data: bytes) -> bytes:
    """Programs store nothing, or 0, for a formula, and leave the sum to whoever opens the file."""
    with suppress(zipfile.BadZipFile, KeyError, zlib.error, RuntimeError, EOFError):
        book = zipfile.ZipFile(io.BytesIO(data))
        is_stale = re.search(rb'fullCalcOnLoad="(1|true)"', book.read("xl/workbook.xml"))

        def marked(cell: re.Match[bytes]) -> bytes:
            attributes = cell[1] or b""
            if not is_stale and (cell[2] or b't="str"' in attributes):
                return cell[0]  # it came to 0, or to no text
            return _NOT_WORKED_OUT % re.sub(rb' t="\w*"', b"", attributes)

        with zipfile.ZipFile(copy := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, True, 1) as out:
            for name in dict.fromkeys(book.namelist()):
                out.writestr(name, re.sub(_FORMULA, marked, book.read(name)))
        return copy.getvalue()
    return data  # another kind of workbook, or a damaged one


def as_text(cell: object) -> str:
    """A number gets the 15 digits that a spreadsheet keeps. Past them, it shows that it lost some."""
    if isinstance(cell, float):
        return f"{cell:.14E}" if abs(cell) >= 1e15 else f"{Decimal(f'{cell:.15g}'):f}"
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, timedelta):
        minutes = cell // timedelta(minutes=1)
        return f"{minutes // 60}:{minutes % 60:02}:{cell.seconds % 60:02}"
    if isinstance(cell, time):
        return f"{cell:%H:%M:%S}"
    return str(cell).upper() if isinstance(cell, bool) else str(cell)


def main(most: int) -> int:
    if sys.platform == "linux":
        import resource

        cap, held = MEMORY if most else MEMORY_UNLIMITED, resource.getrlimit(resource.RLIMIT_AS)[0]
        resource.setrlimit(resource.RLIMIT_AS, (min(cap, held) if held > 0 else cap,) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would keep the upload
    sheets, size = [], 0
    try:
        data = with_formulas_marked(sys.stdin.buffer.read())
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in book.sheet_names:
            text, sheet = io.StringIO(), book.get_sheet_by_name(name)
            writer = csv.writer(text, lineterminator="\n")
            for row in sheet.iter_rows(preserve_errors=True) if sheet.height else ():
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
