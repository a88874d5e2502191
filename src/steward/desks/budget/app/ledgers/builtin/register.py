"""The built-in ledger's list of transactions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

import sqlalchemy as sa

from steward.core import stored
from steward.desks.budget.transactions import Transaction
from steward.store.database import Connection
from steward.store.schema import transactions


@dataclass(frozen=True, slots=True)
class Entry:
    """A transaction, and what is needed to know it again in a file."""

    transaction: Transaction
    source_id: str | None = None
    category_in_file: str | None = None
    merged_into: str | None = None
    other_leg: str | None = None
    cash_id: str | None = None
    """Of cash spending that an owner reported, which is in no bank's file."""

    def changed(self, **fields: object) -> "Entry":
        return replace(self, transaction=replace(self.transaction, **fields))  # type: ignore[arg-type]


class BuiltInRegister:
    def __init__(self, connection: Connection, desk: str) -> None:
        self._connection = connection
        self._desk = desk

    def get(self, id_: str) -> Entry | None:
        is_a_number = id_.isascii() and id_.isdecimal() and len(id_) < 10
        found = self._select(transactions.c.number == int(id_)) if is_a_number else []
        return found[0] if found else None

    def since(self, version: int) -> list[Entry]:
        return self._select(transactions.c.version > version)

    def between(self, first: date, last: date) -> list[Entry]:
        return self._select(transactions.c.date.between(first, last))

    def next_number(self) -> int:
        return self._greatest(transactions.c.number) + 1

    def save(self, entries: Sequence[Entry]) -> None:
        if not entries:
            return
        version = self._greatest(transactions.c.version) + 1
        keys = [{"desk": self._desk, "number": int(entry.transaction.id)} for entry in entries]
        same_key = [transactions.c[name] == sa.bindparam(name) for name in keys[0]]
        self._connection.execute(sa.delete(transactions).where(*same_key), keys)
        rows = [
            key
            | {"version": version, "date": entry.transaction.date}
            | {"value": stored.dump(entry.changed(version=version))}
            for key, entry in zip(keys, entries, strict=True)
        ]
        self._connection.execute(sa.insert(transactions), rows)

    def _greatest(self, column: sa.Column[int]) -> int:
        query = sa.select(sa.func.max(column)).where(transactions.c.desk == self._desk)
        return self._connection.scalar(query) or 0

    def _select(self, condition: sa.ColumnElement[bool]) -> list[Entry]:
        query = sa.select(transactions.c.number, transactions.c.value)
        rows = self._connection.execute(query.where(transactions.c.desk == self._desk, condition))
        found = {number: stored.load(value, [Entry]) for number, value in rows}
        return [found[number] for number in sorted(found)]
