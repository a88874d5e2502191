"""The plainest statements, built once. Building one costs several times as much as running it."""

from functools import cache
from typing import Any

import sqlalchemy as sa

from steward.store.database import Connection


def rows(
    connection: Connection, table: sa.Table, **equal: object
) -> sa.CursorResult[*tuple[Any, ...]]:
    """By id, if the table has one. No value may be None."""
    return connection.execute(_select(table, *equal), equal)


def insert(connection: Connection, table: sa.Table, /, **values: object) -> Any:
    """Returns the first column of the new row's key."""
    key = connection.execute(_insert(table), values).inserted_primary_key
    return key and key[0]


def update(connection: Connection, table: sa.Table, row_id: int, /, **values: object) -> None:
    connection.execute(_update(table), {"row_id": row_id, **values})


@cache
def _select(table: sa.Table, *names: str) -> sa.Select[*tuple[Any, ...]]:
    query = sa.select(table).filter_by(**{name: sa.bindparam(name) for name in names})
    return query.order_by(table.c.id) if "id" in table.c else query


@cache
def _insert(table: sa.Table) -> sa.Insert:
    return sa.insert(table)


@cache
def _update(table: sa.Table) -> sa.Update:
    return sa.update(table).filter_by(id=sa.bindparam("row_id"))
