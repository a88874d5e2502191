"""What Steward notes down about a ledger that is kept elsewhere."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, TypeVar

import sqlalchemy as sa

from steward.core import stored
from steward.store import key_values
from steward.store.database import Database
from steward.store.schema import journal

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Notebook:
    """Each note commits at once, unless the caller has a transaction open."""

    database: Database
    desk: str
    identity: str
    currency: str
    now: Callable[[], datetime]
    today: Callable[[], date]
    """On the home's calendar."""

    def recall(self, name: str) -> Any:
        with self.database.reading() as connection:
            return key_values.recall(connection, self.desk, self.key_of(name))

    def remember(self, name: str, value: Any) -> None:
        """Takes plain JSON."""
        with self.database.transaction() as connection:
            key_values.remember(connection, self.desk, self.key_of(name), value)

    def entry(self, key: str, *types: type[T]) -> T | None:
        """What the journal says of the write with this key."""
        query = sa.select(journal.c.entry).filter_by(desk=self.desk, key=key)
        with self.database.reading() as connection:
            found = connection.scalar(query)
        return None if found is None else stored.load(found, types)

    def enter(self, key: str, entry: object) -> None:
        """Takes a dataclass, which replaces any earlier entry under the key."""
        ours = {"desk": self.desk, "key": key}
        with self.database.transaction() as connection:
            connection.execute(sa.delete(journal).filter_by(**ours))
            row = {"at": self.now(), "entry": stored.dump(entry)}
            connection.execute(sa.insert(journal).values(**ours, **row))

    def key_of(self, name: str) -> str:
        return f"ledger:{self.identity}:{name}"
