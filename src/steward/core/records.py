"""What a desk keeps beyond any one matter: rules, what it knows of each transaction."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import ClassVar, Protocol, TypeVar


class Record:
    """Subclasses are frozen dataclasses, stored like states and apart for each mode."""

    is_shared: ClassVar[bool] = False
    """A fact about the world, such as an imported list, is the same in shadow and live."""

    @property
    def key(self) -> str:
        raise NotImplementedError

    @property
    def group(self) -> str | None:
        """With `status` and `day`, what it can be looked up by."""
        return None

    @property
    def status(self) -> str | None:
        return None

    @property
    def day(self) -> date | None:
        return None


R = TypeVar("R", bound=Record)


@dataclass(frozen=True, slots=True)
class Keep:
    records: Sequence[Record]


class RecordReader(Protocol):
    def record(self, kind: type[R], key: str) -> R | None: ...

    def records(
        self,
        kind: type[R],
        *,
        group: str | None = None,
        status: str | None = None,
        since: date | None = None,
    ) -> Sequence[R]: ...


class RecordChanges:
    """A step's changes to the records. It reads them back, and hands them over as one `Keep`."""

    def __init__(self, shelf: RecordReader) -> None:
        self._shelf = shelf
        self._changed: dict[type[Record], dict[str, Record]] = {}
        self._loaded: dict[type[Record], dict[str, Record]] = {}

    def load_all(self, kind: type[Record]) -> None:
        """One query in place of many, for a step that will ask for most of them by key."""
        self._loaded[kind] = {record.key: record for record in self._shelf.records(kind)}

    def record(self, kind: type[R], key: str) -> R | None:
        found = self._changed.get(kind, {}).get(key) or self._loaded.get(kind, {}).get(key)
        if isinstance(found, kind):
            return found
        return None if kind in self._loaded else self._shelf.record(kind, key)

    def records(
        self,
        kind: type[R],
        *,
        group: str | None = None,
        status: str | None = None,
        since: date | None = None,
    ) -> Sequence[R]:
        changed = self._changed.get(kind, {})
        kept = self._shelf.records(kind, group=group, status=status, since=since)
        return [record for record in kept if record.key not in changed] + [
            record
            for record in changed.values()
            if isinstance(record, kind)
            and group in (None, record.group)
            and status in (None, record.status)
            and (since is None or (record.day or date.min) >= since)
        ]

    def put(self, record: R) -> R:
        self._changed.setdefault(type(record), {})[record.key] = record
        return record

    def keep(self) -> Keep:
        return Keep([record for kind in self._changed.values() for record in kind.values()])
