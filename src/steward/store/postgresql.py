"""A database that several workers share, with advisory locks to tell which of them are alive."""

import hashlib
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
import sqlalchemy as sa

from steward.core.errors import BadInput, TryLater
from steward.store.backend import BUSY_SECONDS

_SESSION = {
    "lock_timeout": f"{BUSY_SECONDS}s",
    # A machine that loses power closes no socket. With these the server frees its locks in 15 s.
    "tcp_keepalives_idle": "5",
    "tcp_keepalives_interval": "3",
    "tcp_keepalives_count": "3",
    "tcp_user_timeout": "15000",
}
_CLIENT = {
    "application_name": "steward",
    "connect_timeout": 10,
    "keepalives_idle": 5,
    "keepalives_interval": 3,
    "keepalives_count": 3,
    "tcp_user_timeout": 15_000,
}
_READ_ONLY = "25006"  # As a server answers that has become a standby.


def _number(name: str) -> int:
    """An advisory lock's key, which is a positive 64-bit number."""
    return int.from_bytes(hashlib.sha256(f"steward:{name}".encode()).digest()[:8]) >> 1


_WRITER = _number("the writer")


class Postgresql:
    is_shared = True

    def __init__(self, url: str) -> None:
        try:
            given = sa.make_url(url)
        except (sa.exc.ArgumentError, ValueError):
            cure = "Write it like postgresql://steward@localhost:5432/steward."
            raise BadInput(f"The database's URL cannot be read. {cure}") from None
        self._url = given.set(drivername="postgresql+psycopg")
        self.name = given.set(query={}).render_as_string(hide_password=True)

    def exists(self) -> bool:
        return True

    def connect(self) -> sa.Engine:
        engine = sa.create_engine(
            self._url,
            connect_args={key: v for key, v in _CLIENT.items() if key not in self._url.query},
            isolation_level="READ COMMITTED",  # A writer must see what the last one committed.
            pool_pre_ping=True,
            pool_size=10,
            max_overflow=-1,
            hide_parameters=True,  # They hold people's mail, and errors are logged.
        )
        sa.event.listen(engine, "connect", _configure)
        sa.event.listen(engine, "handle_error", _as_outage)
        return engine

    def begin_writing(self, connection: sa.Connection, longest_stall: int) -> None:
        limit = f"set_config('idle_in_transaction_session_timeout', '{longest_stall}s', true)"
        connection.exec_driver_sql(f"SELECT {limit}, pg_advisory_xact_lock({_WRITER})")

    def begin_reading(self, connection: sa.Connection) -> None:
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")

    @contextmanager
    def migrating(self, engine: sa.Engine) -> Iterator[sa.Connection]:
        with engine.begin() as connection:
            encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
            if encoding != "UTF8":
                cure = "Mail comes in every script, so create it with ENCODING 'UTF8'."
                raise BadInput(f"{self.name} is in {encoding}. {cure}")
            self.begin_writing(connection, 0)
            yield connection

    @contextmanager
    def exclusively(self, engine: sa.Engine, name: str) -> Iterator[None]:
        with engine.connect() as connection:
            connection.execution_options(isolation_level="AUTOCOMMIT")
            try:
                connection.exec_driver_sql(f"SELECT pg_advisory_lock({_number(name)})")
            except sa.exc.OperationalError as error:
                raise TryLater(f"Another worker is busy with the {name}.") from error
            try:
                yield
            finally:
                with suppress(sa.exc.OperationalError):  # A lost connection has lost its lock.
                    connection.exec_driver_sql(f"SELECT pg_advisory_unlock({_number(name)})")

    def locks(self, engine: Callable[[], sa.Engine]) -> "AdvisoryLocks":
        return AdvisoryLocks(engine)

    def trouble(self, cause: object) -> Exception:
        first_line = " ".join(str(cause).partition("\n")[0].split())
        cure = "Check that the server runs, that the database exists, and `database`."
        return TryLater(f"{self.name}: cannot open the database ({first_line}). {cure}")


def _configure(connection: Any, _: object) -> None:
    connection.execute("; ".join(f"SET {name} = '{value}'" for name, value in _SESSION.items()))
    connection.commit()


def _as_outage(context: sa.engine.ExceptionContext) -> Exception | None:
    """Only an `OperationalError` is waited out. Any other would set a good mail aside."""
    error = context.original_exception
    if isinstance(error, psycopg.Error) and (context.is_disconnect or error.sqlstate == _READ_ONLY):
        return sa.exc.OperationalError(None, None, error)
    return None


class AdvisoryLocks:
    """Implements `Locks`, on a connection of its own. If that breaks, every lock is lost."""

    _HOLDERS = """
        SELECT count(*) FROM pg_locks
        WHERE locktype = 'advisory' AND granted AND objsubid = 1
          AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
          AND (classid::bigint << 32) | objid::bigint = {}"""

    def __init__(self, engine: Callable[[], sa.Engine]) -> None:
        self._engine = engine
        self._connection: sa.Connection | None = None
        self._held: dict[str, str] = {}
        self._using = threading.RLock()

    def hold(self, name: str, *, shared: bool = False) -> bool:
        kind = "_shared" if shared else ""
        with self._using:
            if self._ask(f"SELECT pg_try_advisory_lock{kind}({_number(name)})"):
                self._held[name] = kind
            return name in self._held

    def release(self, name: str) -> None:
        with self._using:
            if name in self._held:
                self._ask(f"SELECT pg_advisory_unlock{self._held.pop(name)}({_number(name)})")

    def holds(self, name: str) -> bool:
        return name in self._held

    def holders(self, name: str) -> int:
        count: int = self._ask(self._HOLDERS.format(_number(name)))
        return count

    def lapse_after(self, seconds: int) -> None:
        self._ask(f"SELECT set_config('idle_session_timeout', '{seconds}s', false)")

    def close(self) -> None:
        with self._using:
            if self._connection is not None:
                self._connection.invalidate()  # In the pool it would keep its locks.
                self._connection.close()
            self._connection, self._held = None, {}

    def _ask(self, query: str) -> Any:
        with self._using:
            try:
                if self._connection is None:
                    connection = self._engine().connect()
                    self._connection = connection.execution_options(isolation_level="AUTOCOMMIT")
                return self._connection.exec_driver_sql(query).scalar()
            except sa.exc.DBAPIError:
                self.close()
                raise
