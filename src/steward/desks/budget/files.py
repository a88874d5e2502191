"""The budget desk's files: envelopes, new transactions and past ones."""

import datetime
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

from steward.core.errors import BadInput
from steward.core.money import Money
from steward.desks.budget import exports
from steward.desks.budget.envelopes import UNASSIGNED, Protection, spelling
from steward.desks.budget.transactions import INCOME
from steward.tables import Column, Hints, Kind, Row, Table, read_table
from steward.tables.columns import squeezed
from steward.tables.numbers import is_foreign
from steward.tables.signs import SIGNED_AMOUNT, signed_amounts

NO_HINTS = Hints()

# fmt: off
ENVELOPE_COLUMNS = (
    Column("name", Kind.TEXT, required=True, synonyms=(
        "envelope", "envelope name", "category", "category name", "pod", "pod name", "bucket",
        "fund", "account", "account name", "title", "item")),
    Column("balance", Kind.AMOUNT, required=True, synonyms=(
        "current balance", "available", "available balance", "remaining", "left", "bal", "amount")),
    Column("needs", Kind.AMOUNT, guarded=True, synonyms=(
        "need", "needed", "amount needed", "amount due", "required", "target", "goal")),
    Column("due_day", Kind.TEXT, guarded=True, synonyms=(
        "due", "day due", "due date", "due on", "day of month", "due day of month", "day")),
    Column("per_deposit", Kind.AMOUNT, guarded=True, synonyms=(
        "share", "deposit share", "share per deposit", "amount per deposit", "each deposit",
        "per paycheck", "per pay", "deposit", "contribution", "allocation")),
    Column("protection", Kind.TEXT, guarded=True, synonyms=(
        "protected", "protection level", "protect", "is protected")),
    exports.GROUP,
    exports.MONTH,
)
DATE = Column("date", Kind.DATE, required=True, synonyms=(
    "transaction date", "trans date", "txn date", "date of transaction", "purchase date",
    "posted date", "post date", "posting date", "date posted", "booking date", "completed date",
    "value date", "date time", "timestamp", "posted", "day", "datum", "buchungstag", "fecha",
    "buchungsdatum", "date opération", "data"))
PAYEE = Column("payee", Kind.TEXT, required=True, synonyms=(
    "payee name", "merchant", "merchant name", "vendor", "counterparty", "paid to", "description",
    "transaction description", "name", "narrative", "transaction details", "details",
    "particulars", "store", "desc", "empfänger", "beschreibung", "libellé", "concepto", "memo",
    "payee/description", "narration", "description 1", "verwendungszweck", "omschrijving"))
CATEGORY_SYNONYMS = ("category name", "envelope", "budget category", "kategorie", "categoría")
OPTIONAL_COLUMNS = (
    Column("memo", synonyms=("notes", "note", "comment", "comments", "description", "remarks")),
    Column("account", synonyms=("account name", "account number", "card", "card no")),
    Column("id", synonyms=("transaction id", "txn id", "fitid", "source id", "unique id")),
    Column("status", guarded=True, synonyms=("cleared", "transaction status", "state", "clr")),
    Column("currency", synonyms=("currency code", "ccy")),
    exports.GROUP,
)
PROTECTIONS = {
    Protection.NONE: {"", "none", "no", "n", "false", "0", "off", "na", "unprotected",
                      "notprotected", "normal"},
    Protection.PROTECTED: {"protected", "protect", "yes", "y", "true", "1", "x", "on", "locked"},
    Protection.SAFETY_NET: {"safetynet", "safety", "emergency", "emergencyfund"},
}
STATUSES = {
    "pending": {"pending", "p", "authorized", "authorised", "processing", "hold", "onhold"},
    "posted": {"", "posted", "cleared", "uncleared", "notcleared", "complete", "completed",
               "settled", "booked", "c", "u", "x", "yes", "no", "y", "n", "true", "false"},
    "reconciled": {"reconciled", "r"},
    "deleted": {"deleted", "void", "voided", "cancelled", "canceled", "declined", "failed",
                "reverted"},
}
# fmt: on
NO_CATEGORY = {"uncategorized", "uncategorised"}
DUE_DAY = re.compile(r"(?:the |day )?(\d{1,2})(?:st|nd|rd|th|[.,]0*)?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class EnvelopeRow:
    name: str
    balance: Money
    details: Mapping[str, Any]
    """Of `needs`, `due_day`, `share` and `protection`, those that the file has a column for."""


@dataclass(frozen=True, slots=True)
class TransactionRow:
    date: datetime.date
    payee: str
    amount: Money
    category: str | None = None
    memo: str = ""
    account: str = ""
    source_id: str | None = None
    pending: bool = False
    reconciled: bool = False
    deleted: bool = False
    group: str = ""
    """The category's group in a budget app."""
    parts: tuple[tuple[str, Money], ...] = ()
    """The categories and amounts of a split."""

    @property
    def filed(self) -> tuple[tuple[str, Money], ...]:
        return ((self.category, self.amount),) if self.category else self.parts


def read_envelopes(
    path: Path, currency: str, today: datetime.date, hints: Hints = NO_HINTS
) -> list[EnvelopeRow]:
    table = read_table(path, ENVELOPE_COLUMNS, currency, hints)
    if not table.rows:
        raise BadInput(f"{table.source} has a header and no envelopes. Add a row for each.")
    table.rows = exports.envelope_rows(table, today)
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


def read_transactions(path: Path, currency: str, hints: Hints = NO_HINTS) -> list[TransactionRow]:
    """New transactions in the file's order, spending negative, look-alikes all kept."""
    return _transactions(path, currency, hints, past=False)


def read_history(path: Path, currency: str | None, hints: Hints = NO_HINTS) -> list[TransactionRow]:
    """Past, categorised transactions. With no currency, one with enough decimals stands in."""
    return _transactions(path, currency, hints, past=True)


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


def _transactions(
    path: Path, currency: str | None, hints: Hints, *, past: bool
) -> list[TransactionRow]:
    category = Column("category", synonyms=CATEGORY_SYNONYMS, required=past, guarded=True)
    columns = (DATE, PAYEE, *SIGNED_AMOUNT, category, *OPTIONAL_COLUMNS)
    table = read_table(path, columns, currency, hints)
    if past and not table.rows:
        raise BadInput(f"{table.source} has a header and no transactions. Export a longer period.")
    for row in table.rows:
        if row.values["date"] is None:
            raise table.error(row, "date", "is blank. Fill in the date, or remove the row")
        if currency and is_foreign(row.values.get("currency", ""), currency):
            raise table.error(row, "currency", f"is not {currency}. Convert or remove the row")
    payees = [row.values["payee"] or row.values.get("memo", "") for row in table.rows]
    if payees and not any(payees):
        raise table.error(table.rows[0], "payee", "is blank, like all below it. Name the payees")
    amounts = signed_amounts(table, payees, past=past)
    currency = currency or _stand_in_currency(amounts)
    if table.has("category"):
        _unify_categories(table)
    if table.has("group"):
        _qualify_categories(table)
    found = zip(table.rows, payees, amounts, strict=True)
    return [
        _transaction(table, row, payee, Money.of(amount, currency))
        for row, payee, amount in hints.witness.track(found, "Checking", len(amounts))
    ]


def _unify_categories(table: Table) -> None:
    """`GROCERIES` and `Groceries.` give way to the spelling that the file uses most."""
    usual: dict[str, str] = {}
    spellings = {
        name: usual.setdefault(unicodedata.normalize("NFKC", name).casefold().rstrip("."), name)
        for name, _ in Counter(row.values["category"] for row in table.rows).most_common()
    }
    for row in table.rows:
        row.values["category"] = spellings[row.values["category"]]


def _qualify_categories(table: Table) -> None:
    filed = [row.values for row in table.rows if row.values.get("category")]
    shared = exports.shared_names((values["group"], values["category"]) for values in filed)
    for values in filed:
        if squeezed(values["category"]) in exports.UNASSIGNED:
            values["category"] = INCOME
        elif values["category"].casefold() in shared:
            values["category"] = exports.qualified(values["group"], values["category"])


def _stand_in_currency(amounts: list[Decimal]) -> str:
    """XXX is ISO 4217's "no currency", with two decimals; the dinar has three."""
    return "XXX" if all(amount == round(amount, 2) for amount in amounts) else "KWD"


def _transaction(table: Table, row: Row, payee: str, amount: Money) -> TransactionRow:
    status = table.choice(row, "status", STATUSES) if table.has("status") else "posted"
    category = row.values.get("category", "")
    row.values["amount"] = amount.decimal  # A preview shows the sign that was settled.
    return TransactionRow(
        date=row.values["date"],
        payee=payee,
        amount=amount,
        category=category if category and category.lower() not in NO_CATEGORY else None,
        memo=row.values.get("memo", ""),
        account=row.values.get("account", ""),
        source_id=row.values.get("id") or None,
        pending=status == "pending",
        reconciled=status == "reconciled",
        deleted=status == "deleted",
        group=row.values.get("group", ""),
    )
