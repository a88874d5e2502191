"""Connections kept for the next call, since providers limit both logins and connections."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock, Semaphore
from typing import Generic, Protocol, TypeVar

# Routers forget a quiet connection without a word, and finding that out takes a whole time-out.
_FRESH_SECONDS = 60


class Reusable(Protocol):
    def is_alive(self) -> bool: ...

    def close(self) -> None: ...


Connection = TypeVar("Connection", bound=Reusable)


class Pool(Generic[Connection]):
    def __init__(self, connect: Callable[[], Connection], size: int) -> None:
        self._connect = connect
        self._places = Semaphore(size)
        self._lock = Lock()
        self._resting: list[tuple[Connection, float]] = []

    @contextmanager
    def borrow(self) -> Iterator[Connection]:
        """A live connection for this thread alone. It is not kept if anything is raised."""
        with self._places:
            connection = self._rested() or self._connect()
            try:
                yield connection
            except BaseException:
                connection.close()
                raise
            with self._lock:
                self._resting.append((connection, time.monotonic()))

    def close(self) -> None:
        with self._lock:
            while self._resting:
                self._resting.pop()[0].close()

    def _rested(self) -> Connection | None:
        with self._lock:
            if not self._resting:
                return None
            connection, since = self._resting.pop()
        if time.monotonic() - since < _FRESH_SECONDS and connection.is_alive():
            return connection
        connection.close()
        return None
