"""Spares a replay from fetching the same units, tenants and policies for every mail."""

from typing import Any

import sqlalchemy as sa

from steward.store.schema import records

_MOST = 5_000


class ShelfCachingConnection(sa.Connection):
    """Only for a database that nobody else writes. `forget` must follow a driver's rollback."""

    def __init__(self, engine: sa.Engine) -> None:
        super().__init__(engine)
        self._shelves: dict[str, dict[object, sa.FrozenResult[Any]]] = {}

    def forget(self) -> None:
        self._shelves.clear()

    def execute(self, statement: Any, parameters: Any = None, **options: Any) -> Any:
        if isinstance(statement, sa.RollbackToSavepointClause):
            self.forget()
        elif statement.is_dml and statement.table is records:
            self._forget_those_in(parameters)
        elif _reads_one_shelf(statement, parameters):
            shelf = self._shelves.setdefault(parameters["kind"], {})
            if (asked := (statement, *parameters.items())) not in shelf:
                if len(shelf) >= _MOST:
                    shelf.clear()
                shelf[asked] = super().execute(statement, parameters, **options).freeze()
            return shelf[asked]()
        return super().execute(statement, parameters, **options)

    def _forget_those_in(self, rows: Any) -> None:
        if not isinstance(rows, list) or not all("kind" in row for row in rows):
            self.forget()
            return
        for row in rows:
            self._shelves.pop(row["kind"], None)


def _reads_one_shelf(statement: Any, parameters: Any) -> bool:
    is_of_a_kind = isinstance(parameters, dict) and "kind" in parameters and statement.is_select
    return is_of_a_kind and statement.selected_columns[0] is records.c.key
