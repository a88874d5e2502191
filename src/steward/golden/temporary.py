"""A database and a mailbox that leave no trace."""

import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import date
from pathlib import Path
from threading import Event

import sqlalchemy as sa

from steward.adapters.mailboxes import Bookmark, Intake
from steward.store.caching import CachingConnection
from steward.store.database import Connection, Database
from steward.store.schema import metadata


class TemporaryDatabase(Database):
    """For one thread. It is one transaction that is never committed, so it waits for no disk."""

    def __init__(self, place: Path | str) -> None:
        super().__init__(place)
        # With no name, SQLite spills into a file that is gone even if the process is killed.
        self._driver = sqlite3.connect("", isolation_level=None)
        for pragma in ("foreign_keys = ON", "journal_mode = MEMORY", "cache_size = -32000"):
            self._driver.execute(f"PRAGMA {pragma}")
        self._engine = sa.create_engine(
            "sqlite://", creator=lambda: self._driver, poolclass=sa.StaticPool, hide_parameters=True
        )
        self._connection = CachingConnection(self._engine)
        self._driver.execute("BEGIN")
        metadata.create_all(self._connection, checkfirst=False)
        self._depth = 0

    @property
    def is_in_transaction(self) -> bool:
        return self._depth > 0

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        self._driver.execute("SAVEPOINT step")
        self._depth += 1
        try:
            yield self._connection
        except BaseException:
            self._driver.execute("ROLLBACK TO step")
            self._connection.forget()
            raise
        finally:
            self._depth -= 1
            self._driver.execute("RELEASE step")

    def reading(self) -> AbstractContextManager[Connection]:  # type: ignore[override]
        return nullcontext(self._connection)

    @contextmanager
    def forgetting(self) -> Iterator[None]:
        """Like a rehearsal, but the desk cannot tell: it asks its models as it would when live."""
        self._driver.execute("SAVEPOINT trial")
        try:
            yield
        finally:
            self._driver.execute("ROLLBACK TO trial")
            self._connection.forget()
            self._driver.execute("RELEASE trial")

    def close(self) -> None:
        self._connection.close()
        super().close()


class TemporaryMailbox:
    """Sends nothing. Its Sent folder shows, once, whatever is put in `sent`."""

    def __init__(self) -> None:
        self.sent: list[bytes] = []

    def check_settings(self) -> None:
        """It has none."""

    def watch(self, intake: Intake, stop: Event) -> None:
        raise TypeError("A replay is handed its mail.")

    def send(
        self, raw: bytes, recipients: Sequence[str], about_to_send: Callable[[], None]
    ) -> Mapping[str, str]:
        raise TypeError("A replay sends nothing.")

    def has_sent(self, message_id: str) -> bool:
        return False

    def keep_copy(self, message_id: str, raw: bytes) -> None:
        raise TypeError("A replay sends nothing.")

    def newly_sent(self, bookmark: Bookmark | None) -> tuple[Sequence[bytes], Bookmark | None]:
        sent, self.sent = self.sent, []
        return sent, bookmark

    def sent_since(self, day: date) -> Sequence[bytes]:
        return []

    def close(self) -> None:
        """Nothing stays open."""
