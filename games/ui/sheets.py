"""Pages of figures, which also answer as JSON and as CSV."""

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.text import slugify

from games.fair import cells
from games.fair.amounts import Figure

_PERCENTAGE = re.compile(r"([^.]{1,20})\.([0-9]{1,20})%")


def _plain(cell: object) -> str:
    """Data spells × in ASCII."""
    return cell.bare() if isinstance(cell, Figure) else re.sub("×(?=[0-9])", "x", str(cell))


def without_idle_zeros(cell: object) -> object:
    """Nothing and all keep theirs, which say that they may have been rounded.

    >>> [without_idle_zeros(Figure(each)) for each in ("90.00%", "49.5000%", "0.00%", "1.50")]
    ['90%', '49.5%', '0.00%', '1.50']
    """
    found = isinstance(cell, Figure) and _PERCENTAGE.fullmatch(cell)
    if not found or (found[1] in ("0", "100") and not found[2].strip("0")):
        return cell
    return Figure(f"{found[1]}.{found[2]}".rstrip("0").rstrip(".") + "%")


def _paddings(column: Sequence[object]) -> list[str]:
    """What each percentage lacks of the longest. A page leaves that blank, so that units line up.

    >>> _paddings([Figure("97.00%"), Figure("1.50%"), Figure("14.03%"), "never"])
    ['.00', '0', '', '']
    """
    shown = [str(without_idle_zeros(cell)) for cell in column]
    tails = [len(text.partition(".")[2]) if text.endswith("%") else None for text in shown]
    longest = ".".ljust(max(tail or 0 for tail in tails), "0") if any(tails) else ""
    return ["" if tail is None else longest[tail:] for tail in tails]


@dataclass(frozen=True)
class Sheet:
    """A table of figures. A cell is a `Figure`, a whole number, a message or plain text."""

    title: str
    columns: Mapping[str, str]  # a column's key in JSON and CSV -> its label on the page
    rows: Sequence[Sequence[object]]

    def labelled_rows(self) -> list[list[tuple[str, object, str]]]:
        """Each cell between its column's label and its padding."""
        paddings = zip(*map(_paddings, zip(*self.rows, strict=True)), strict=True)
        return [
            list(zip(self.columns.values(), row, padding, strict=True))
            for row, padding in zip(self.rows, paddings, strict=True)
        ]

    def records(self) -> list[dict[str, str]]:
        return [dict(zip(self.columns, map(_plain, row), strict=True)) for row in self.rows]


def csv_response(name: str, rows: Iterable[Iterable[str]]) -> HttpResponse:
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="{slugify(name)}.csv"'
    for row in rows:
        csv.writer(response).writerow(t if isinstance(t, Figure) else cells.guard(t) for t in row)
    return response


def sheet_response(
    request: HttpRequest,
    template: str,
    context: Mapping[str, Any],
    *,
    errors: Mapping[str, str],
    data: Mapping[str, object] | None = None,
) -> HttpResponse:
    """The page, or with `format=` the `Sheet`s in its context. `data` is added to the JSON."""
    wanted = request.GET.get("format") or request.POST.get("format")
    sheets = {key: value for key, value in context.items() if isinstance(value, Sheet)}
    if wanted not in ("json", "csv"):
        return render(request, template, context, status=400 if errors else 200)
    if errors:
        return JsonResponse({"errors": errors}, status=400)
    if wanted == "json":
        records = {key: sheet.records() for key, sheet in sheets.items()}
        return JsonResponse({**(data or {}), "tables": records})
    # One rectangle for all the sheets: each row names its own, and leaves others' columns empty.
    names = list(dict.fromkeys(name for sheet in sheets.values() for name in sheet.columns))
    rows = [
        [key, *(record.get(name, "") for name in names)]
        for key, sheet in sheets.items()
        for record in sheet.records()
    ]
    return csv_response(request.path.replace("/", " "), [["table", *names], *rows])
