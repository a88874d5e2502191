"""Records are the data that a desk keeps outside any one matter, such as rules and tenants."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import ClassVar, Protocol, TypeVar


class Record:
    """Subclasses are frozen dataclasses. They are stored like states, separately for each mode."""

    is_shared: ClassVar[bool] = False
    """Whether shadow and live mode share the record, as they do an imported list."""
    changes_rarely: ClassVar[bool] = False
    """Whether all records of the kind may be held in memory from one mail to the next."""

    @property
    def key(self) -> str:
        raise NotImplementedError

    @property
    def group(self) -> str | None:
        """An indexed value by which records can be looked up, as `status` and `day` are."""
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

    def each(self, kind: type[R], status: str) -> Iterator[R]:
        """Yields what `records` would return, without holding all of a long history in memory."""


class RecordChanges:
    """Collects a step's changes to the records, and shows them in its own lookups.

    Nothing is stored until the step returns the `Keep` action that `keep` makes.
    """

    def __init__(self, store: RecordReader) -> None:
        self._store = store
        self._changed: dict[type[Record], dict[str, Record]] = {}
        self._loaded: dict[type[Record], dict[str, Record]] = {}

    def load_all(self, kind: type[Record]) -> None:
        """Loads all records of a kind in one query, for a step that will look most of them up."""
        self._loaded[kind] = {record.key: record for record in self._store.records(kind)}

    def record(self, kind: type[R], key: str) -> R | None:
        found = self._changed.get(kind, {}).get(key) or self._loaded.get(kind, {}).get(key)
        if isinstance(found, kind):
            return found
        return None if kind in self._loaded else self._store.record(kind, key)

    def records(
        self,
        kind: type[R],
        *,
        group: str | None = None,
        status: str | None = None,
        since: date | None = None,
    ) -> Sequence[R]:
        changed = self._changed.get(kind, {})
        kept = self._store.records(kind, group=group, status=status, since=since)
        return [record for record in kept if record.key not in changed] + [
            record
            for record in changed.values()
            if isinstance(record, kind)
            and group in (None, record.group)
            and status in (None, record.status)
            and (since is None or (record.day or date.min) >= since)
        ]

    def each(self, kind: type[R], status: str) -> Iterator[R]:
        changed = self._changed.get(kind, {})
        yield from (one for one in self._store.each(kind, status) if one.key not in changed)
        yield from (
            one for one in changed.values() if isinstance(one, kind) and one.status == status
        )

    def put(self, record: R) -> R:
        self._changed.setdefault(type(record), {})[record.key] = record
        return record

    def keep(self) -> Keep:
        return Keep([record for kind in self._changed.values() for record in kind.values()])
