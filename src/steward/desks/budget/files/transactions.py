"""Reads a file of transactions, new or past."""

import re
import unicodedata
from collections import Counter
from decimal import Decimal
from pathlib import Path

from steward.core.errors import BadInput
from steward.core.money import Money
from steward.desks.budget.files import exports
from steward.desks.budget.files.rows import TransactionRow
from steward.desks.budget.transactions import INCOME
from steward.tables import Column, Hints, Row, Table
from steward.tables.columns import squeezed
from steward.tables.hints import NO_HINTS
from steward.tables.statements import read_statement

CATEGORY_SYNONYMS = (
    *("category name", "envelope", "budget category", "categories"),
    *("kategorie", "categoría", "catégorie", "kategori", "kategoria"),
)
NO_CATEGORY = {"uncategorized", "uncategorised"}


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
    table = read_statement(path, (category, exports.GROUP), currency, hints, past=past)
    if past and not table.rows:
        raise BadInput(f"{table.source} has a header and no transactions. Export a longer period.")
    currency = currency or _stand_in_currency([row.values["amount"] for row in table.rows])
    if table.has("category"):
        _unify_categories(table)
    if table.has("group"):
        _qualify_categories(table)
    rows = hints.witness.track(table.rows, "Checking", len(table.rows))
    return [_transaction(row, currency) for row in rows]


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


def _transaction(row: Row, currency: str) -> TransactionRow:
    status, category = row.values.get("status"), row.values.get("category", "")
    return TransactionRow(
        date=row.values["date"],
        payee=row.values["payee"],
        amount=Money.of(row.values["amount"], currency),
        category=category if category and category.lower() not in NO_CATEGORY else None,
        memo=row.values.get("memo", ""),
        account=_account(row.values.get("account", "")),
        source_id=row.values.get("id") or None,
        pending=status == "pending",
        reconciled=status == "reconciled",
        deleted=status == "deleted",
        group=row.values.get("group", ""),
    )
