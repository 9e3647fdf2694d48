"""Reading a row with a statement that is written once.

Django compiles a query anew each time, which takes several times as long as running it. This is for the
few reads that every move or tick of a table makes.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model

Converter = Callable[[Any, Any, Any], Any]


class PreparedRead:
    """`source` is what follows FROM. It joins the tables of `models`, and finds at most one row."""

    def __init__(self, *models: type[Model], source: str, without: str = "") -> None:
        """`without` names a field that is read only if somebody asks for it."""
        self.source = source
        self.fields: dict[type[Model], list[Any]] = {
            model: [each for each in model._meta.concrete_fields if each.name != without]
            for model in models
        }
        self._compiled = cache(self._compile)

    def _compile(self, locked: bool) -> tuple[str, list[tuple[int, Converter, Any]]]:
        quoted, names, converters = connection.ops.quote_name, [], []
        for place, field in enumerate(each for fields in self.fields.values() for each in fields):
            column = field.cached_col
            names.append(f"{quoted(column.alias)}.{quoted(field.column)}")
            steps = connection.ops.get_db_converters(column) + column.get_db_converters(connection)
            converters += [(place, step, column) for step in steps]
        lock = " FOR UPDATE" if locked and connection.features.has_select_for_update else ""
        return f"SELECT {', '.join(names)} FROM {self.source}{lock}", converters

    def first(self, *values: int | str, locked: bool = False) -> Sequence[Any]:
        """An instance of each model, or nothing."""
        (statement, converters), database = self._compiled(locked), connections[DEFAULT_DB_ALIAS]
        assert database.in_atomic_block or not locked, "a lock lasts only in a transaction"
        with database.cursor() as cursor:
            cursor.execute(statement, values)
            row = list(cursor.fetchone() or ())
        if not row:
            return ()
        for place, convert, column in converters:
            row[place] = convert(row[place], column, database)
        instances = []
        for model, fields in self.fields.items():
            own, row = row[: len(fields)], row[len(fields) :]
            instances.append(
                model.from_db(DEFAULT_DB_ALIAS, [each.attname for each in fields], own)
            )
        return instances

    def one(self, *values: int | str, locked: bool = False) -> Any:
        """For a read of one model: its instance, or None."""
        return next(iter(self.first(*values, locked=locked)), None)
