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

_FIGURE = re.compile(r"x?(-?[0-9][0-9,]*(?:\.[0-9]+)?)%?")


def _plain(cell: object) -> str:
    """A figure without its sign of unit or its separators."""
    match = _FIGURE.fullmatch(str(cell))
    return match[1].replace(",", "") if match else str(cell)


@dataclass(frozen=True)
class Table:
    """Cells are text as the page shows it. The columns' labels also name them in JSON and CSV."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]

    def names(self) -> list[str]:
        return [
            slugify(label).replace("-", "_")
            + ("_percent" if any(str(row[n]).endswith("%") for row in self.rows) else "")
            for n, label in enumerate(self.columns)
        ]

    def records(self) -> list[dict[str, str]]:
        names = self.names()
        return [dict(zip(names, map(_plain, row), strict=True)) for row in self.rows]


def csv_response(name: str, rows: Iterable[Iterable[object]]) -> HttpResponse:
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="{slugify(name)}.csv"'
    for row in rows:
        texts = map(str, row)
        csv.writer(response).writerow(t if _FIGURE.fullmatch(t) else cells.guard(t) for t in texts)
    return response


def sheet_response(
    request: HttpRequest,
    template: str,
    context: Mapping[str, Any],
    *,
    errors: Mapping[str, str],
    data: Mapping[str, Any] | None = None,
) -> HttpResponse:
    """The page, or with `format=` the `Table`s in its context. `data` is added to the JSON."""
    wanted = request.GET.get("format") or request.POST.get("format")
    tables = {key: value for key, value in context.items() if isinstance(value, Table)}
    if wanted not in ("json", "csv"):
        return render(request, template, context, status=400 if errors else 200)
    if errors:
        return JsonResponse({"errors": errors}, status=400)
    if wanted == "json":
        records = {key: table.records() for key, table in tables.items()}
        return JsonResponse({**(data or {}), "tables": records})
    # One rectangle for all the tables: each row names its own, and leaves others' columns empty.
    names = list(dict.fromkeys(name for table in tables.values() for name in table.names()))
    rows = [
        [key, *(record.get(name, "") for name in names)]
        for key, table in tables.items()
        for record in table.records()
    ]
    return csv_response(request.path.replace("/", " "), [["table", *names], *rows])
