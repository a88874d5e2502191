"""Spares a replay from fetching the same units, tenants and policies for every mail."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import sqlalchemy as sa

T = TypeVar("T")

_MOST = 5_000


class CachingConnection(sa.Connection):
    """Only for a database that nobody else writes. `forget` must follow a driver's rollback."""

    def __init__(self, engine: sa.Engine) -> None:
        super().__init__(engine)
        self.found: dict[sa.Table, dict[str | None, dict[Hashable, Any]]] = {}

    def forget(self) -> None:
        self.found.clear()

    def execute(self, statement: Any, parameters: Any = None, **options: Any) -> Any:
        if isinstance(statement, sa.RollbackToSavepointClause):
            self.forget()
        elif statement.is_dml and (kinds := self.found.get(statement.table)):
            if isinstance(parameters, list) and all("kind" in row for row in parameters):
                for row in parameters:
                    kinds.pop(row["kind"], None)
            else:
                kinds.clear()
        return super().execute(statement, parameters, **options)


def cached(
    connection: sa.Connection,
    table: sa.Table,
    kind: str | None,
    asked: Hashable,
    fetch: Callable[[], T],
) -> T:
    """`fetch` reads only `table`, and only its rows of that `kind`. Its result may be shared."""
    if not isinstance(connection, CachingConnection):
        return fetch()
    known = connection.found.setdefault(table, {}).setdefault(kind, {})
    if asked not in known:
        if len(known) >= _MOST:
            known.clear()
        known[asked] = fetch()
    found: T = known[asked]
    return found
