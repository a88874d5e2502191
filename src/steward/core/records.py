"""What a desk keeps beyond any one matter: rules, what it knows of each transaction."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar


class Record:
    """Subclasses are frozen dataclasses, stored like states and apart for each mode."""

    @property
    def key(self) -> str:
        raise NotImplementedError

    @property
    def group(self) -> str | None:
        """With `status`, what it can be looked up by."""
        return None

    @property
    def status(self) -> str | None:
        return None


R = TypeVar("R", bound=Record)


@dataclass(frozen=True, slots=True)
class Keep:
    records: Sequence[Record]


class Shelf(Protocol):
    def record(self, kind: type[R], key: str) -> R | None: ...

    def records(
        self, kind: type[R], *, group: str | None = None, status: str | None = None
    ) -> Sequence[R]: ...


class Draft:
    """A step's changes to the records. It reads them back, and hands them over as one `Keep`."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._changed: dict[type[Record], dict[str, Record]] = {}

    def record(self, kind: type[R], key: str) -> R | None:
        changed = self._changed.get(kind, {}).get(key)
        return changed if isinstance(changed, kind) else self._shelf.record(kind, key)

    def records(
        self, kind: type[R], *, group: str | None = None, status: str | None = None
    ) -> Sequence[R]:
        changed = self._changed.get(kind, {})
        kept = self._shelf.records(kind, group=group, status=status)
        return [record for record in kept if record.key not in changed] + [
            record
            for record in changed.values()
            if isinstance(record, kind)
            and group in (None, record.group)
            and status in (None, record.status)
        ]

    def put(self, record: R) -> R:
        self._changed.setdefault(type(record), {})[record.key] = record
        return record

    def keep(self) -> Keep:
        return Keep([record for kind in self._changed.values() for record in kind.values()])
