"""A budget as Actual's apps build it: the last uploaded file, and every edit since."""

import io
import sqlite3
import zipfile
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple, TypeAlias

KNOWN_RELEASE = "26.9"
KNOWN_MIGRATION = 1787013118115
"""The last change to the schema in that release."""

_BUDGET_COLUMNS = "month category amount carryover goal long_goal"
_COLUMNS = {
    "accounts": "name offbudget closed tombstone",
    "categories": "name is_income cat_group sort_order hidden tombstone",
    "category_groups": "name sort_order hidden tombstone",
    "category_mapping": "transferId",
    "payees": "name transfer_acct",
    "payee_mapping": "targetId",
    "preferences": "value",
    "reflect_budgets": _BUDGET_COLUMNS,
    "transactions": "isParent isChild parent_id acct category amount description notes date "
    "imported_description starting_balance_flag transferred_id sort_order cleared reconciled "
    "raw_synced_data tombstone",
    "zero_budget_months": "buffered",
    "zero_budgets": _BUDGET_COLUMNS,
}
_BLANK = {table: dict.fromkeys(columns.split()) for table, columns in _COLUMNS.items()}
_SIGNS_OF_A_MERGE = ("schedule", "tombstone")

Row: TypeAlias = dict[str, Any]
Stamp: TypeAlias = str
"""When and by which device, like 2026-03-02T09:00:00.000Z-0000-0123456789abcdef. They sort."""


class CellEdit(NamedTuple):
    table: str
    row: str
    column: str
    value: str | int | float | None


class UnreadableBudget(Exception):
    """The file lacks something that every budget had up to the known release."""


@dataclass
class BudgetCopy:
    tables: dict[str, dict[str, Row]]
    latest: Stamp
    devices: set[str]
    """All that ever edited it."""
    is_known: bool
    """Whether it is laid out as we know, so that writing to it is safe."""
    stamps: dict[tuple[str, str], list[Stamp]] = field(default_factory=lambda: defaultdict(list))
    """By transaction and column, for the columns that a merge sets."""

    def __getitem__(self, table: str) -> dict[str, Row]:
        return self.tables[table]

    def preference(self, name: str) -> str | None:
        return self["preferences"].get(name, {}).get("value")

    def apply(self, edit: CellEdit) -> None:
        if edit.column in _BLANK.get(edit.table, ()):
            rows = self[edit.table]
            if edit.row not in rows:
                rows[edit.row] = _BLANK[edit.table] | {"id": edit.row}
            rows[edit.row][edit.column] = edit.value


def device_of(stamp: Stamp) -> str:
    return stamp.rpartition("-")[2]


def time_of(stamp: Stamp) -> datetime:
    return datetime.fromisoformat(stamp[:24])


def build(
    file: bytes, log: Mapping[Stamp, Callable[[], CellEdit]], server_migration: int
) -> BudgetCopy:
    """Works in memory, so that an encrypted budget never lies on a disk in the clear."""
    try:
        with closing(_open(file)) as database:
            return _build(database, log, server_migration)
    except (zipfile.BadZipFile, KeyError, sqlite3.DatabaseError) as error:
        raise UnreadableBudget(str(error)) from None


def _open(file: bytes) -> sqlite3.Connection:
    image = bytearray(zipfile.ZipFile(io.BytesIO(file)).read("db.sqlite"))
    image[18:20] = b"\1\1"  # A write-ahead log cannot be had in memory.
    database = sqlite3.connect(":memory:")
    database.deserialize(image)
    database.row_factory = sqlite3.Row
    return database


def _build(
    database: sqlite3.Connection, log: Mapping[Stamp, Callable[[], CellEdit]], server_migration: int
) -> BudgetCopy:
    tables = {}
    for table, columns in _COLUMNS.items():
        rows = database.execute(f"SELECT id, {', '.join(columns.split())} FROM {table}")
        tables[table] = {row["id"]: dict(row) for row in rows}
    (migration,) = database.execute("SELECT max(id) FROM __migrations__").fetchone()
    is_known = max(migration or 0, server_migration) <= KNOWN_MIGRATION
    copy = BudgetCopy(tables, max(log, default=""), set(map(device_of, log)), is_known)
    held = set()
    query = "SELECT timestamp, dataset, row, column FROM messages_crdt"
    for stamp, table, row, column in database.execute(query):
        held.add(stamp)
        if table == "transactions" and column in _SIGNS_OF_A_MERGE:
            copy.stamps[row, column].append(stamp)
    # A phone that was offline sends edits older than the file. The latest edit of a cell stands.
    first_missing = min(log.keys() - held, default=None)
    layout = _layout(database)
    for stamp in sorted(s for s in log if first_missing is not None and s >= first_missing):
        edit = log[stamp]()
        copy.apply(edit)
        if edit.table == "transactions" and edit.column in _SIGNS_OF_A_MERGE:
            copy.stamps[edit.row, edit.column].append(stamp)
        is_foreign = edit.table != "prefs" and (edit.table, edit.column) not in layout
        if is_foreign and migration == KNOWN_MIGRATION:  # An app is newer than its server.
            copy.is_known = False
    return copy


def _layout(database: sqlite3.Connection) -> set[tuple[str, str]]:
    query = """
        SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c
        WHERE t.type = 'table'
    """
    return {(table, column) for table, column in database.execute(query)}
