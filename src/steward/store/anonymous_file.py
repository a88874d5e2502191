"""An SQLite file with no name. The system frees it when its process ends, however that ends."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO

import sqlalchemy as sa

from steward.store.database import Database
from steward.store.sqlite import Sqlite

_JOURNAL_VERSIONS = 18
"""Where a file's header asks for a write-ahead log (SQLite's file format, section 1.3.3)."""


class _Unnamed(Sqlite):
    """One connection, which was opened while the file had a name. No journal lies beside it."""

    def __init__(self, connection: sqlite3.Connection, title: str) -> None:
        self.name = title
        self._connection = connection

    def exists(self) -> bool:
        return True

    def connect(self) -> sa.Engine:
        return sa.create_engine(
            "sqlite://", creator=self._configured, poolclass=sa.StaticPool, hide_parameters=True
        )

    def _configured(self) -> sqlite3.Connection:
        for pragma in ("journal_mode = MEMORY", "synchronous = OFF", "foreign_keys = ON"):
            self._connection.execute(f"PRAGMA {pragma}")
        return self._connection

    @contextmanager
    def migrating(self, engine: sa.Engine) -> Iterator[sa.Connection]:
        with engine.begin() as connection:
            self.begin_writing(connection, 0)
            yield connection


@contextmanager
def unnamed_database(
    folder: Path, title: str, content: IO[bytes] | None = None
) -> Iterator[tuple[Database, IO[bytes]]]:
    """The database, which errors call `title`, and its bytes. It takes its room in `folder`."""
    handle, name = tempfile.mkstemp(dir=folder)
    with open(handle, "r+b") as file:  # noqa: PTH123 (it is a descriptor)
        try:
            connection = sqlite3.connect(name, isolation_level="IMMEDIATE")
        finally:
            Path(name).unlink()
        with closing(connection):
            if content is not None:
                shutil.copyfileobj(content, file)
                file.seek(_JOURNAL_VERSIONS)
                file.write(b"\1\1")
                file.flush()
            with closing(Database(title, _Unnamed(connection, title))) as database:
                yield database, file
