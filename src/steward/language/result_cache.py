"""Remembers what costly, pure readings of a text have returned."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import Any, Protocol, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


class ResultCache(Protocol):
    def recall(self, reading: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        """What `reading(*arguments)` returns."""


_lasting: ContextVar[ResultCache | None] = ContextVar("lasting", default=None)


def remembered(reading: F) -> F:
    """For a function of its arguments' reprs alone, which returns plain, unchanging data.

    Several steps ask the same of one mail, and a repeated replay asks it of every mail again.
    """

    @lru_cache(maxsize=4)
    @wraps(reading)
    def recall(*arguments: Any, **named: Any) -> Any:
        if named or (memory := _lasting.get()) is None:
            return reading(*arguments, **named)
        return memory.recall(reading, arguments)

    return cast(F, recall)


@contextmanager
def remembering_in(memory: ResultCache | None) -> Iterator[None]:
    token = _lasting.set(memory)
    try:
        yield
    finally:
        _lasting.reset(token)
