"""Copies a home's tables from one database to another, of either kind.

DBOS's tables are left out: the service enqueues again whatever the outbox has unfinished.
"""

import sqlalchemy as sa

from steward.store.database import Connection
from steward.store.schema import metadata, raw_mails

_AT_ONCE = 500
_MAILS_AT_ONCE = 8
"""One may have 64 MiB."""


def replace_all(source: Connection, target: Connection) -> None:
    """The target loses what it held. Both must be in a transaction."""
    for table in reversed(metadata.sorted_tables):
        target.execute(sa.delete(table))
    for table in metadata.sorted_tables:
        batch = _MAILS_AT_ONCE if table is raw_mails else _AT_ONCE
        with source.execute(sa.select(table).execution_options(yield_per=batch)) as rows:
            for group in rows.mappings().partitions():
                target.execute(sa.insert(table), [dict(row) for row in group])
        if target.dialect.name == "postgresql" and "id" in table.c:
            _count_on_from_the_last(target, table)


def counts(connection: Connection) -> dict[str, int]:
    """The rows of each table."""
    return {
        table.name: connection.execute(sa.select(sa.func.count()).select_from(table)).scalar_one()
        for table in metadata.sorted_tables
    }


def drop_all(connection: Connection) -> None:
    for table in reversed(metadata.sorted_tables):
        table.drop(connection)


def _count_on_from_the_last(connection: Connection, table: sa.Table) -> None:
    """Never back: a sequence is not rolled back with its transaction."""
    sequence = sa.func.pg_get_serial_sequence(table.name, "id")
    last = sa.select(sa.func.max(table.c.id)).scalar_subquery()
    onward = sa.func.greatest(last, sa.func.nextval(sequence))
    connection.execute(sa.select(sa.func.setval(sequence, onward)))
