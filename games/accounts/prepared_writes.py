"""Writing rows with one prepared statement.

Django's `bulk_update` compiles a CASE for each row and field, and even `bulk_create` takes longer to
compile one row than to sign it.
"""

from collections.abc import Collection
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import CharField, ForeignKey, IntegerField, Model, TextField


def insert(rows: Collection[Model], *names: str) -> None:
    _each("INSERT INTO {table} ({columns}) VALUES ({marks})", rows, names)


def insert_if_new(rows: Collection[Model], *names: str) -> None:
    _each("INSERT INTO {table} ({columns}) VALUES ({marks}) ON CONFLICT DO NOTHING", rows, names)


def update(rows: Collection[Model], *names: str) -> None:
    _each("UPDATE {table} SET {settings} WHERE {key} = %s", rows, names, by_key=True)


def _each(
    statement: str, rows: Collection[Model], names: tuple[str, ...], by_key: bool = False
) -> None:
    if not rows:
        return
    meta, connection = next(iter(rows))._meta, connections[DEFAULT_DB_ALIAS]
    fields: list[Any] = [meta.get_field(name) for name in names]
    columns = [connection.ops.quote_name(field.column) for field in fields]
    if by_key:
        fields.append(meta.pk)
    statement = statement.format(
        table=meta.db_table,
        key=connection.ops.quote_name(fields[-1].column),
        columns=", ".join(columns),
        marks=", ".join("%s" for _ in columns),
        settings=", ".join(f"{column} = %s" for column in columns),
    )
    values = list(zip(*(_column(field, rows, connection) for field in fields), strict=True))
    with connection.cursor() as cursor:
        if len(values) == 1:  # psycopg sets up a pipeline for `executemany`
            cursor.execute(statement, values[0])
        else:
            cursor.executemany(statement, values)


def _column(field: Any, rows: Collection[Model], connection: Any) -> list[object]:
    values = [getattr(row, field.attname) for row in rows]
    if isinstance(field, CharField | TextField | IntegerField | ForeignKey):
        return values  # every driver takes these as they are
    return [field.get_db_prep_save(value, connection) for value in values]
