"""Opens the database, and runs transactions on it."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import Any, TypeAlias

import sqlalchemy as sa

from steward.core.errors import BadInput
from steward.store.backend import Backend, Locks
from steward.store.sqlite import Sqlite

REVISION = "0004"
"""The newest migration. Knowing it here spares every command the import of Alembic."""

Connection: TypeAlias = sa.Connection
Row: TypeAlias = sa.Row[*tuple[Any, ...]]


class Database:
    """An SQLite file or a PostgreSQL URL. Its tables are created or migrated on first use."""

    def __init__(self, place: Path | str, backend: Backend | None = None) -> None:
        self.place = place
        self.longest_stall = 0
        """Seconds for which this process may freeze as the writer and hold others up. 0 is any."""
        self._backend = backend or _backend(place)
        self._engine: sa.Engine | None = None
        self._opening = threading.Lock()
        # SQLite's own wait for its one writer is a sleep loop: slow, and unfair to our threads.
        self._writer = threading.Lock()
        self._current = threading.local()

    @property
    def engine(self) -> sa.Engine:
        with self._opening:
            if self._engine is None:
                self._engine = _open(self._backend)
            return self._engine

    @property
    def name(self) -> str:
        """For people. It holds no password."""
        return self._backend.name

    @property
    def is_shared(self) -> bool:
        """Whether several workers may serve it."""
        return self._backend.is_shared

    @property
    def exists(self) -> bool:
        """False while opening it would create a file."""
        return self._backend.exists()

    def exclusively(self, name: str) -> AbstractContextManager[None]:
        """Waits for every other thread and worker that is inside under this name."""
        return self._backend.exclusively(self.engine, name)

    def locks(self) -> Locks:
        return self._backend.locks(lambda: self.engine)

    @property
    def is_in_transaction(self) -> bool:
        return getattr(self._current, "connection", None) is not None

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """The home's only writer, until it commits on leaving. Inside another, it is a part."""
        if outer := getattr(self._current, "connection", None):
            with outer.begin_nested():
                yield outer
            return
        with self.engine.connect() as connection, self._writer, connection.begin():
            self._backend.begin_writing(connection, self.longest_stall)
            self._current.connection = connection
            try:
                yield connection
            finally:
                self._current.connection = None

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One consistent view, which blocks nobody."""
        if outer := getattr(self._current, "connection", None):
            yield outer
            return
        with self.engine.connect() as connection:
            self._backend.begin_reading(connection)
            yield connection

    @contextmanager
    def rehearsal(self) -> Iterator[None]:
        """Whatever this thread commits inside is seen inside, and then forgotten."""
        with self.transaction() as connection:
            rehearsed = connection.begin_nested()
            try:
                yield
            finally:
                rehearsed.rollback()

    def close(self) -> None:
        if self._engine is not None:
            self._engine.dispose()


def _backend(place: Path | str) -> Backend:
    if isinstance(place, Path):
        return Sqlite(place)
    from steward.store.postgresql import Postgresql  # Its driver is slow to load.

    return Postgresql(place)


def _open(backend: Backend) -> sa.Engine:
    with ExitStack() as on_failure:
        try:
            engine = backend.connect()
            on_failure.callback(engine.dispose)
            with engine.connect() as connection:
                found = _revision(connection)
            if found != REVISION:
                _migrate(backend, engine, found)
        except (OSError, sa.exc.DBAPIError) as error:
            cause = getattr(error, "orig", None) or getattr(error, "strerror", error)
            raise backend.trouble(cause) from error
        on_failure.pop_all()
    return engine


def _revision(connection: Connection) -> str | None:
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def _migrate(backend: Backend, engine: sa.Engine, found: str | None) -> None:
    from steward.store import migrations

    if found is not None and found not in migrations.revisions():
        raise BadInput(
            f"{backend.name} was written by a newer Steward. Upgrade Steward to open it."
        )
    with backend.migrating(engine) as connection:
        migrations.upgrade(connection)
