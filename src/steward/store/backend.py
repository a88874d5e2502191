"""What differs between the databases that Steward runs on."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Protocol

import sqlalchemy as sa

BUSY_SECONDS = 30
"""How long a writer waits for the one before it."""


class Backend(Protocol):
    name: str
    """For people. It holds no password."""

    is_shared: bool

    def exists(self) -> bool: ...

    def connect(self) -> sa.Engine: ...

    def begin_writing(self, connection: sa.Connection, longest_stall: int) -> None:
        """Wait to be the only writer. Steps then see no race, and ids commit in order."""

    def begin_reading(self, connection: sa.Connection) -> None: ...

    def migrating(self, engine: sa.Engine) -> AbstractContextManager[sa.Connection]:
        """A transaction in which no other process migrates."""

    def exclusively(self, engine: sa.Engine, name: str) -> AbstractContextManager[None]: ...

    def locks(self, engine: Callable[[], sa.Engine]) -> "Locks": ...

    def trouble(self, cause: object) -> Exception:
        """What to raise if the database cannot be opened."""


class Locks(Protocol):
    """Named locks that end with the process that holds them."""

    def hold(self, name: str, *, shared: bool = False) -> bool:
        """Take a name, unless a living process has it."""

    def release(self, name: str) -> None: ...

    def holds(self, name: str) -> bool: ...

    def holders(self, name: str) -> int: ...

    def lapse_after(self, seconds: int) -> None:
        """Where others could take over, lose every lock if none is used for this long."""

    def close(self) -> None: ...
