"""The desks' records."""

import uuid
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import date
from functools import cache
from operator import itemgetter
from typing import Any
from weakref import WeakKeyDictionary

import sqlalchemy as sa

from steward.core import stored
from steward.core.records import R, Record
from steward.core.settings import Mode
from steward.store import key_values
from steward.store.caching import CachingConnection, cached
from steward.store.database import Connection
from steward.store.schema import records

_KEYS_AT_ONCE = 500
_STAMP = "records-stamp"

_held: WeakKeyDictionary[sa.Engine, dict[tuple[object, ...], tuple[str, list[Any]]]]
_held = WeakKeyDictionary()
"""For each database, the whole lists of records that change rarely, each with its stamp."""


def keep(connection: Connection, desk: str, mode: Mode, kept: Sequence[Record]) -> None:
    if any(record.changes_rarely for record in kept):
        mark_changed(connection, desk)
    for start in range(0, len(kept), _KEYS_AT_ONCE):
        _write(connection, desk, mode, kept[start : start + _KEYS_AT_ONCE])


def mark_changed(connection: Connection, desk: str) -> None:
    """Makes every process read the desk's lists again. Call it after changing their rows by hand.

    The stamp is random, so one that was rolled back never comes again.
    """
    key_values.remember(connection, desk, _STAMP, uuid.uuid4().hex)


def _write(connection: Connection, desk: str, mode: Mode, kept: Sequence[Record]) -> None:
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
    if kind.changes_rarely:
        mark_changed(connection, desk)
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
        found = [(row.key, stored.load(row.value, [kind])) for row in rows]
        # Sorted here, since an ORDER BY would draw SQLite away from the index of the filter.
        return [record for _, record in sorted(found, key=itemgetter(0))]

    asked = (since, until, *given.items())
    is_whole = not any(one is not None for one in (since, until, *filters.values()))
    if is_whole and kind.changes_rarely and not isinstance(connection, CachingConnection):
        return list(_unless_changed(connection, desk, asked, fetch))
    return list(cached(connection, records, kind.__name__, asked, fetch))


def _unless_changed(
    connection: Connection, desk: str, asked: tuple[object, ...], fetch: Callable[[], list[R]]
) -> list[R]:
    """Returns the list that was fetched last time, if the desk's stamp is still the same."""
    stamp = key_values.recall(connection, desk, _STAMP)
    held = _held.setdefault(connection.engine, {})
    known = held.get(asked)
    if known is None or stamp is None or known[0] != stamp:
        known = held[asked] = stamp, fetch()
    return known[1]


def each(connection: Connection, desk: str, mode: Mode, kind: type[R], status: str) -> Iterator[R]:
    """Yields the records in the order that `find` has, and loads a few at a time."""
    query = sa.select(records.c.key).filter_by(**scope_of(desk, mode, kind), status=status)
    keys = sorted(connection.scalars(query))
    for start in range(0, len(keys), _KEYS_AT_ONCE):
        found = with_keys(connection, desk, mode, kind, keys[start : start + _KEYS_AT_ONCE])
        yield from (found[key] for key in sorted(found))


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
