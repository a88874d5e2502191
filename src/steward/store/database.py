"""Opens the database, and runs transactions on it."""

import fcntl
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

import sqlalchemy as sa

from steward.core.errors import BadInput

REVISION = "0001"
"""The newest migration. Knowing it here spares every command the import of Alembic."""

Connection: TypeAlias = sa.Connection
Row: TypeAlias = sa.Row[*tuple[Any, ...]]

_BUSY_SECONDS = 30


class Database:
    """Connects, and creates or migrates the tables, on first use."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self._engine: sa.Engine | None = None
        self._opening = threading.Lock()
        # SQLite's own wait for its one writer is a sleep loop: slow, and unfair to our threads.
        self._writer = threading.Lock()
        self._current = threading.local()

    @property
    def engine(self) -> sa.Engine:
        with self._opening:
            if self._engine is None:
                self._engine = _open(self.file)
            return self._engine

    @property
    def is_in_transaction(self) -> bool:
        return getattr(self._current, "connection", None) is not None

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """Commits on leaving. Inside another transaction of this thread, it is a part of that."""
        if outer := getattr(self._current, "connection", None):
            with outer.begin_nested():
                yield outer
            return
        with self.engine.connect() as connection, self._writer, connection.begin():
            connection.exec_driver_sql("BEGIN IMMEDIATE")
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
            connection.exec_driver_sql("BEGIN")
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


def _open(file: Path) -> sa.Engine:
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(file)),
        connect_args={"timeout": _BUSY_SECONDS, "isolation_level": "IMMEDIATE"},
        max_overflow=-1,
        hide_parameters=True,  # They hold people's mail, and errors are logged.
    )
    sa.event.listen(engine, "connect", _configure)
    try:
        if not file.exists():
            file.touch(mode=0o600)
        if _revision(engine) != REVISION:
            _migrate(engine, file)
    except (OSError, sa.exc.DatabaseError) as error:
        engine.dispose()
        cause = getattr(error, "orig", None) or getattr(error, "strerror", error)
        cure = "Check its owner and the free space, or put a backup in its place."
        raise BadInput(f"{file}: cannot open the database ({cause}). {cure}") from error
    return engine


def _configure(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")


def _revision(engine: sa.Engine) -> str | None:
    with engine.connect() as connection:
        if not sa.inspect(connection).has_table("alembic_version"):
            return None
        return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def _migrate(engine: sa.Engine, file: Path) -> None:
    from steward.store import migrations

    # Two first commands may start together, and SQLite does not wait to change its journal.
    with file.with_name(f".{file.name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        found = _revision(engine)
        if found is not None and found not in migrations.revisions():
            raise BadInput(f"{file} was written by a newer Steward. Upgrade Steward to open it.")
        with engine.begin() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            migrations.upgrade(connection)
