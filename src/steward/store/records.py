"""The desks' records."""

from collections.abc import Collection, Sequence
from datetime import date
from functools import cache
from typing import Any

import sqlalchemy as sa

from steward.core import stored
from steward.core.records import R, Record
from steward.core.settings import Mode
from steward.store.caching import cached
from steward.store.database import Connection
from steward.store.schema import records

_KEYS_AT_ONCE = 500


def keep(connection: Connection, desk: str, mode: Mode, kept: Sequence[Record]) -> None:
    if not kept:
        return
    keys = [{**scope_of(desk, mode, type(record)), "key": record.key} for record in kept]
    same_key = [records.c[name] == sa.bindparam(name) for name in keys[0]]
    connection.execute(sa.delete(records).where(*same_key), keys)
    rows = [
        key
        | {
            "group": record.group,
            "status": record.status,
            "day": record.day,
            "value": stored.dump(record),
        }
        for key, record in zip(keys, kept, strict=True)
    ]
    connection.execute(sa.insert(records), rows)


def replace_all(
    connection: Connection, desk: str, mode: Mode, kind: type[R], kept: Sequence[R]
) -> None:
    connection.execute(sa.delete(records).filter_by(**scope_of(desk, mode, kind)))
    keep(connection, desk, mode, kept)


def find(
    connection: Connection,
    desk: str,
    mode: Mode,
    kind: type[R],
    since: date | None = None,
    until: date | None = None,
    **filters: Any,
) -> list[R]:
    given = {name: value for name, value in filters.items() if value is not None}
    given |= scope_of(desk, mode, kind)

    def fetch() -> list[R]:
        query = _query(since is not None, until is not None, *given)
        rows = connection.execute(query, given | {"since": since, "until": until})
        # Sorted here, since an ORDER BY would draw SQLite away from the index of the filter.
        return [stored.load(row.value, [kind]) for row in sorted(rows, key=lambda row: row.key)]

    return list(cached(connection, records, kind.__name__, (since, until, *given.items()), fetch))


def with_keys(
    connection: Connection, desk: str, mode: Mode, kind: type[R], keys: Collection[str]
) -> dict[str, R]:
    """A few queries in place of one for each key."""
    query = sa.select(records.c.value).filter_by(**scope_of(desk, mode, kind))
    wanted = list(keys)
    found = (
        stored.load(value, [kind])
        for start in range(0, len(wanted), _KEYS_AT_ONCE)
        for value in connection.scalars(
            query.where(records.c.key.in_(wanted[start : start + _KEYS_AT_ONCE]))
        )
    )
    return {record.key: record for record in found}


@cache
def _query(has_since: bool, has_until: bool, *names: str) -> sa.Select[Any]:
    query = sa.select(records.c.key, records.c.value)
    query = query.where(records.c.day >= sa.bindparam("since")) if has_since else query
    query = query.where(records.c.day <= sa.bindparam("until")) if has_until else query
    return query.filter_by(**{name: sa.bindparam(name) for name in names})


def scope_of(desk: str, mode: Mode, kind: type[Record]) -> dict[str, str]:
    return {"desk": desk, "mode": "shared" if kind.is_shared else mode, "kind": kind.__name__}
