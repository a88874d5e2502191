"""The default database: one file, with lock files beside it."""

import fcntl
import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO
from urllib.parse import quote

import sqlalchemy as sa

from steward.core.errors import BadInput
from steward.store.backend import BUSY_SECONDS

_GLANCE_SECONDS = 0.05
"""Longer than `holders` keeps a lock."""


class Sqlite:
    is_shared = False

    def __init__(self, file: Path) -> None:
        self.name = str(file)
        self._file = file

    def exists(self) -> bool:
        return self._file.exists()

    def connect(self) -> sa.Engine:
        if not self.exists():
            self._file.touch(mode=0o600)
        engine = sa.create_engine(
            sa.URL.create("sqlite", database=str(self._file)),
            connect_args={"timeout": BUSY_SECONDS, "isolation_level": "IMMEDIATE"},
            pool_size=10,
            max_overflow=-1,
            hide_parameters=True,  # They hold people's mail, and errors are logged.
        )
        sa.event.listen(engine, "connect", _configure)
        return engine

    def begin_writing(self, connection: sa.Connection, longest_stall: int) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    def begin_reading(self, connection: sa.Connection) -> None:
        connection.exec_driver_sql("BEGIN")

    @contextmanager
    def migrating(self, engine: sa.Engine) -> Iterator[sa.Connection]:
        # Two first commands may start together, and SQLite does not wait to change its journal.
        with self.exclusively(engine, "migration"), engine.begin() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    @contextmanager
    def exclusively(self, engine: sa.Engine, name: str) -> Iterator[None]:
        with _lock_file(self._file, name, create=True).open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield

    def locks(self, engine: Callable[[], sa.Engine]) -> "FileLocks":
        return FileLocks(self._file)

    def trouble(self, cause: object) -> Exception:
        cure = "Check its owner and the free space, or put a backup in its place."
        return BadInput(f"{self.name}: cannot open the database ({cause}). {cure}")


def _configure(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")


class FileLocks:
    """Implements `Locks`. No name is ever shared, since one file has one service."""

    def __init__(self, database: Path) -> None:
        self._database = database
        self._held: dict[str, IO[str]] = {}

    def hold(self, name: str, *, shared: bool = False) -> bool:
        for wait in (_GLANCE_SECONDS, 0):
            path = _lock_file(self._database, name, create=True)
            file = path.open("a")
            if _lock(file, fcntl.LOCK_EX) and _is_still_at(file, path):
                self._held[name] = file
                return True
            file.close()
            time.sleep(wait)
        return False

    def release(self, name: str) -> None:
        _lock_file(self._database, name).unlink(missing_ok=True)
        self._held.pop(name).close()

    def holds(self, name: str) -> bool:
        return name in self._held

    def holders(self, name: str) -> int:
        path = _lock_file(self._database, name)
        try:
            with path.open() as file:
                if not _lock(file, fcntl.LOCK_SH):
                    return 1
                if _is_still_at(file, path):
                    path.unlink(missing_ok=True)  # A killed process left it.
        except FileNotFoundError:
            pass
        return 0

    def lapse_after(self, seconds: int) -> None:
        """Nobody could take over."""

    def close(self) -> None:
        for name in list(self._held):
            self.release(name)


def _lock_file(database: Path, name: str, *, create: bool = False) -> Path:
    """Beside the database, so that two homes which name one file cannot both serve it."""
    path = database.parent / "run" / f"{database.name}.{quote(name, safe='')}"
    if create:
        path.parent.mkdir(mode=0o700, exist_ok=True)
        path.touch(mode=0o600)
    return path


def _lock(file: IO[str], how: int) -> bool:
    try:
        fcntl.flock(file, how | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _is_still_at(file: IO[str], path: Path) -> bool:
    """A lock on a file that was removed meanwhile keeps nobody out."""
    try:
        return os.path.samestat(os.fstat(file.fileno()), path.stat())
    except FileNotFoundError:
        return False
