"""Small things that a desk keeps by name: its place in a mailbox, cached envelope names."""

from typing import Any

import sqlalchemy as sa

from steward.store import prepared_statements
from steward.store.caching import cached
from steward.store.database import Connection
from steward.store.schema import memory


def recall(connection: Connection, desk: str, key: str) -> Any:
    """The value must not be changed in place."""

    def fetch() -> Any:
        row = prepared_statements.rows(connection, memory, desk=desk, key=key).first()
        return None if row is None else row.value

    return cached(connection, memory, None, (desk, key), fetch)


def remember(connection: Connection, desk: str, key: str, value: Any) -> None:
    changed = connection.execute(sa.update(memory).filter_by(desk=desk, key=key), {"value": value})
    if not changed.rowcount:
        connection.execute(sa.insert(memory).values(desk=desk, key=key, value=value))
