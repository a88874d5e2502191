"""Reads a file of transactions, new or past."""

import datetime
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from steward.core.errors import BadInput
from steward.core.money import Money
from steward.desks.budget.files import exports
from steward.desks.budget.transactions import INCOME
from steward.tables import Column, Hints, Kind, Row, Table, read_table
from steward.tables.columns import squeezed
from steward.tables.hints import NO_HINTS
from steward.tables.numbers import is_foreign
from steward.tables.signs import SIGNED_AMOUNT, signed_amounts

# fmt: off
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


def read_transactions(path: Path, currency: str, hints: Hints = NO_HINTS) -> list[TransactionRow]:
    """New transactions in the file's order, spending negative, look-alikes all kept."""
    return _transactions(path, currency, hints, past=False)


def read_history(path: Path, currency: str | None, hints: Hints = NO_HINTS) -> list[TransactionRow]:
    """Past, categorised transactions. With no currency, one with enough decimals stands in."""
    return _transactions(path, currency, hints, past=True)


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


def _account(written: str) -> str:
    """A number keeps its last four digits, as in OFX, so that the two formats agree."""
    return written[-4:] if re.fullmatch(r"[\dxX*•.… -]*\d{4}", written) else written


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
        account=_account(row.values.get("account", "")),
        source_id=row.values.get("id") or None,
        pending=status == "pending",
        reconciled=status == "reconciled",
        deleted=status == "deleted",
        group=row.values.get("group", ""),
    )
