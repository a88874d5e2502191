"""Converts states, calls and records to and from the versioned JSON in which they are stored."""

from collections.abc import Iterable
from typing import Any, TypeVar

from pydantic import TypeAdapter

FORMAT = 1
"""Raise it, and add an Alembic migration, when stored data could no longer be read as it is.

A new field with a default needs neither.
"""

T = TypeVar("T")

_adapters: dict[type, TypeAdapter[Any]] = {}


def dump(value: object) -> dict[str, Any]:
    data = _adapter(type(value)).dump_python(value, mode="json")
    return {"format": FORMAT, "type": type(value).__name__, "data": data}


def load(stored: dict[str, Any], types: Iterable[type[T]]) -> T:
    if stored["format"] != FORMAT:
        raise ValueError(f"Cannot read stored format {stored['format']}; this is format {FORMAT}.")
    for candidate in types:
        if candidate.__name__ == stored["type"]:
            value: T = _adapter(candidate).validate_python(stored["data"])
            return value
    raise ValueError(f"Nothing here is stored as {stored['type']}.")


def _adapter(kind: type) -> TypeAdapter[Any]:
    if kind not in _adapters:
        _adapters[kind] = TypeAdapter(kind)
    return _adapters[kind]
