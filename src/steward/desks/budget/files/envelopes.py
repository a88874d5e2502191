"""Reads a file of envelopes."""

import datetime
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from steward.core.errors import BadInput
from steward.core.money import Money
from steward.desks.budget.envelopes import UNASSIGNED, Protection, spelling
from steward.desks.budget.files import exports
from steward.tables import Column, ColumnType, Hints, Row, Table, read_table
from steward.tables.cells import quoted
from steward.tables.columns import squeezed
from steward.tables.hints import NO_HINTS
from steward.tables.subtotals import NamedAmount, group_rows

# fmt: off
ENVELOPE_COLUMNS = (
    Column("name", ColumnType.TEXT, required=True, synonyms=(
        "envelope", "envelope name", "category", "category name", "pod", "pod name", "bucket",
        "fund", "account", "account name", "title", "item")),
    Column("balance", ColumnType.AMOUNT, required=True, synonyms=(
        "current balance", "available", "available balance", "remaining", "left", "bal", "amount")),
    Column("needs", ColumnType.AMOUNT, guarded=True, synonyms=(
        "need", "needed", "amount needed", "amount due", "required", "target", "goal")),
    Column("due_day", ColumnType.TEXT, guarded=True, synonyms=(
        "due", "day due", "due date", "due on", "day of month", "due day of month", "day")),
    Column("per_deposit", ColumnType.AMOUNT, guarded=True, synonyms=(
        "share", "deposit share", "share per deposit", "amount per deposit", "each deposit",
        "per paycheck", "per pay", "deposit", "contribution", "allocation")),
    Column("protection", ColumnType.TEXT, guarded=True, synonyms=(
        "protected", "protection level", "protect", "is protected")),
    exports.GROUP,
    exports.MONTH,
)
PROTECTIONS = {
    Protection.NONE: {"", "none", "no", "n", "false", "0", "off", "na", "unprotected",
                      "notprotected", "normal"},
    Protection.PROTECTED: {"protected", "protect", "yes", "y", "true", "1", "x", "on", "locked"},
    Protection.SAFETY_NET: {"safetynet", "safety", "emergency", "emergencyfund"},
}
# fmt: on
DUE_DAY = re.compile(r"(?:the |day )?(\d{1,2})(?:st|nd|rd|th|[.,]0*)?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class EnvelopeRow:
    name: str
    balance: Money
    details: Mapping[str, Any]
    """Of `needs`, `due_day`, `share` and `protection`, those that the file has a column for."""


def read_envelopes(
    path: Path, currency: str, today: datetime.date, hints: Hints = NO_HINTS
) -> list[EnvelopeRow]:
    table = read_table(path, ENVELOPE_COLUMNS, currency, hints)
    if not table.rows:
        raise BadInput(f"{table.source} has a header and no envelopes. Add a row for each.")
    table.rows = exports.envelope_rows(table, today)
    _drop_groups(table)
    shared = exports.shared_names((r.values.get("group", ""), r.values["name"]) for r in table.rows)
    first_rows: dict[str, Row] = {}
    envelopes = []
    for row in table.rows:
        name, balance = row.values["name"], row.values["balance"]
        if not name:
            raise table.error(row, "name", "is blank. Name the envelope, or remove the row")
        if spelling(name) == spelling(UNASSIGNED):
            cure = "Rename the envelope, or remove the row"
            raise table.error(row, "name", f"is what the money in no envelope is called. {cure}")
        if balance is None:
            raise table.error(row, "balance", "is blank. Write 0 if the envelope is empty")
        if name.casefold() in shared:
            name = exports.qualified(row.values["group"], name)
        if (first := first_rows.setdefault(name.casefold(), row)) is not row:
            raise table.error(row, "name", f"is also in row {first.line.number}. Keep one of them")
        details = _details(table, row, currency)
        envelopes.append(EnvelopeRow(name, Money.of(balance, currency), details))
    return envelopes


def _drop_groups(table: Table) -> None:
    entries = [
        NamedAmount(r.line.number, r.values["name"], r.values["balance"]) for r in table.rows
    ]
    if groups := group_rows(entries):
        names = ", ".join(quoted(entry.name) for entry in entries if entry.number in groups)
        table.notes.append(f"Left out, as each only adds up the rows beside it: {names}.")
        table.rows = [row for row in table.rows if row.line.number not in groups]


def _details(table: Table, row: Row, currency: str) -> dict[str, Any]:
    details: dict[str, Any] = {}
    for column, field in (("needs", "needs"), ("per_deposit", "share")):
        if table.has(column):
            if (amount := row.values[column] or 0) < 0:
                raise table.error(row, column, "is negative. Write 0 or more")
            details[field] = Money.of(amount, currency)
    if table.has("due_day"):
        details["due_day"] = _due_day(table, row)
    if table.has("protection"):
        details["protection"] = table.choice(row, "protection", PROTECTIONS)
    if exports.pays_a_card(row):  # All of its money is owed, so none of it is spare.
        details["needs"] = Money.of(row.values["balance"], currency).at_least_zero()
        details["protection"] = Protection.PROTECTED
    return details


def _due_day(table: Table, row: Row) -> int | None:
    text = row.values["due_day"]
    if squeezed(text) in ("", "na", "none"):
        return None
    if not (match := DUE_DAY.fullmatch(text)) or not 1 <= int(match[1]) <= 31:
        raise table.error(row, "due_day", "is no day of the month. Write 1 to 31, or nothing")
    return int(match[1])
