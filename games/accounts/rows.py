"""Writing rows with one prepared statement.

Django's `bulk_update` compiles a CASE for each row and field, and even `bulk_create` takes longer to
compile one row than to sign it.
"""

from collections.abc import Collection
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model


def insert(rows: Collection[Model], *names: str) -> None:
    _each("INSERT INTO {table} ({columns}) VALUES ({marks})", rows, names)


def update(rows: Collection[Model], *names: str) -> None:
    _each("UPDATE {table} SET {settings} WHERE id = %s", rows, names, "id")


def _each(statement: str, rows: Collection[Model], names: tuple[str, ...], *more: str) -> None:
    if not rows:
        return
    meta, connection = next(iter(rows))._meta, connections[DEFAULT_DB_ALIAS]
    fields: list[Any] = [meta.get_field(name) for name in (*names, *more)]
    columns = [connection.ops.quote_name(field.column) for field in fields[: len(names)]]
    statement = statement.format(
        table=meta.db_table,
        columns=", ".join(columns),
        marks=", ".join("%s" for _ in columns),
        settings=", ".join(f"{column} = %s" for column in columns),
    )
    values = [
        [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
        for row in rows
    ]
    with connection.cursor() as cursor:
        cursor.executemany(statement, values)
