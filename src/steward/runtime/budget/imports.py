"""Loads a budget desk's records from files. The readers load on first use."""

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from steward.desks.budget.ledger import ENVELOPE_NAMES
from steward.runtime.budget.books import Books
from steward.store import memory

if TYPE_CHECKING:
    from steward.tables import Hints


def import_envelopes(books: Books, file: Path, as_of: date, hints: "Hints") -> str:
    from steward.desks.budget.files import read_envelopes

    rows = read_envelopes(file, books.settings.currency, hints)
    with books.database.transaction() as connection:
        new = books.ledger.load(rows)
        memory.remember(connection, books.desk, ENVELOPE_NAMES, books.ledger.read().names)
    return f"Envelopes: {new} added, {len(rows) - new} updated."


def import_history(books: Books, file: Path, as_of: date, hints: "Hints") -> str:
    from steward.desks.budget.files import read_history

    rows = read_history(file, books.settings.currency, hints)
    as_written = {row.category.casefold(): row.category for row in rows if row.category}
    merged = books.ledger.load_transactions(rows, as_written | books.categories(), is_history=True)
    return f"History: {merged.added} added, {len(rows) - merged.added} known already."


def import_transactions(books: Books, file: Path, as_of: date, hints: "Hints") -> str:
    from steward.desks.budget.files import read_transactions

    rows, categories = (
        read_transactions(file, books.settings.currency, hints),
        books.categories(),
    )
    foreign = [r.category for r in rows if r.category and r.category.casefold() not in categories]
    # A bank's own categories are no filings of the household's, not even those that match.
    merged = books.ledger.load_transactions(rows, {} if foreign else categories, is_history=False)
    ignored = f" Its categories were left out: {foreign[0]!r} is no envelope." if foreign else ""
    known = len(rows) - merged.added
    return f"Transactions: {merged.added} added, {known} known already.{ignored}"
