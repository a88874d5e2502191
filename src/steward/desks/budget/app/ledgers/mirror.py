"""Our copy of an outside ledger's transactions, as last seen. It gives them their versions."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import sqlalchemy as sa

from steward.core import stored
from steward.desks.budget.app.ledgers.notebook import Notebook
from steward.desks.budget.ledger import RENAMED
from steward.desks.budget.transactions import Transaction
from steward.store.key_values import remember
from steward.store.schema import memory

_AT_ONCE = 500
"""SQLite limits the parameters of one query."""


@dataclass(frozen=True, slots=True)
class Sighting:
    """What one look at a ledger found. Versions are left to the mirror."""

    transactions: Sequence[Transaction] = ()
    is_complete: bool = False
    """These are all that there are, so any other has been deleted."""
    merged: Mapping[str, str] = field(default_factory=dict)
    """For a deleted id, the one that lives on in its place."""
    cursor: object = None
    """JSON for the next look, kept together with what this one found."""
    names: Mapping[str, str] = field(default_factory=dict)
    """Of all the categories, by id."""


@dataclass(frozen=True, slots=True)
class Mirrored:
    transaction: Transaction
    merged_into: str | None = None


class Mirror:
    def __init__(self, notebook: Notebook) -> None:
        self._notebook = notebook
        self._prefix = notebook.key_of("transaction:")

    @property
    def cursor(self) -> object:
        return self._notebook.recall("cursor")

    def take(self, sighting: Sighting) -> None:
        seen = {one.id: one for one in sighting.transactions}
        with self._notebook.database.transaction():
            known = self._select() if sighting.is_complete else self._named(list(seen))
            for id_ in known.keys() - seen.keys():
                seen[id_] = replace(known[id_].transaction, deleted=True)
            version, changed = self._version() + 1, []
            for id_, fresh in seen.items():
                was = known.get(id_)
                if was is None and fresh.deleted:
                    continue
                if (
                    was is None
                    or replace(fresh, version=was.transaction.version) != was.transaction
                ):
                    changed.append(
                        Mirrored(replace(fresh, version=version), sighting.merged.get(id_))
                    )
            if changed:
                self._save(changed)
                self._notebook.remember("version", version)
            if sighting.cursor is not None:
                self._notebook.remember("cursor", sighting.cursor)
            if sighting.names:
                self._note_renames(sighting.names)

    def since(self, cursor: str | None) -> tuple[list[Transaction], str | None]:
        """A cursor from another ledger starts from the beginning."""
        identity, _, number = (cursor or "").rpartition(":")
        start = int(number) if identity == self._notebook.identity else 0
        with self._notebook.database.reading():
            if self._version() <= start:
                return [], cursor
            version = memory.c.value[("data", "transaction", "version")].as_integer()
            found = [one.transaction for one in self._select(version > start).values()]
        found.sort(key=lambda one: (one.date, one.id))
        return found, f"{self._notebook.identity}:{max(one.version for one in found)}"

    def get(self, ids: Sequence[str]) -> dict[str, Transaction]:
        """By the id asked for. One that was merged gives the one that it was merged into."""
        found = {}
        for id_, entry in self._named(ids).items():
            passed = {id_}
            while (heir := entry.merged_into) is not None and heir not in passed:
                passed.add(heir)
                entry = self._named([heir]).get(heir, entry)
            found[id_] = entry.transaction
        return found

    def _note_renames(self, names: Mapping[str, str]) -> None:
        """A former name that another category has taken means that one from then on."""
        ids = (self._notebook.recall("category-ids") or {}) | {n: id_ for id_, n in names.items()}
        renamed = {was: names[id_] for was, id_ in ids.items() if names.get(id_, was) != was}
        self._notebook.remember("category-ids", ids)
        with self._notebook.database.transaction() as connection:
            remember(connection, self._notebook.desk, RENAMED, renamed)

    def _version(self) -> int:
        return self._notebook.recall("version") or 0

    def _named(self, ids: Sequence[str]) -> dict[str, Mirrored]:
        found: dict[str, Mirrored] = {}
        for start in range(0, len(ids), _AT_ONCE):
            keys = [self._prefix + id_ for id_ in ids[start : start + _AT_ONCE]]
            found |= self._select(memory.c.key.in_(keys))
        return found

    def _select(self, *conditions: sa.ColumnElement[bool]) -> dict[str, Mirrored]:
        ours = memory.c.key.startswith(self._prefix, autoescape=True)
        query = sa.select(memory.c.value).filter_by(desk=self._notebook.desk)
        with self._notebook.database.reading() as connection:
            values = connection.scalars(query.where(ours, *conditions))
            entries = [stored.load(value, [Mirrored]) for value in values]
        return {entry.transaction.id: entry for entry in entries}

    def _save(self, entries: Iterable[Mirrored]) -> None:
        desk = self._notebook.desk
        rows = [
            {"desk": desk, "key": self._prefix + entry.transaction.id, "value": stored.dump(entry)}
            for entry in entries
        ]
        same = sa.delete(memory).filter_by(desk=desk, key=sa.bindparam("old"))
        with self._notebook.database.transaction() as connection:
            connection.execute(same, [{"old": row["key"]} for row in rows])
            connection.execute(sa.insert(memory), rows)
