"""Loads a budget desk's records from files. The readers load on first use."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from steward.core.errors import BadInput
from steward.desks.budget.app.books import Books
from steward.desks.budget.app.ledgers.outside import OutsideLedger
from steward.desks.budget.envelopes import meant_by
from steward.runtime.records import FileKind, FilePart, Load

if TYPE_CHECKING:
    from steward.desks.budget.files import EnvelopeRow, TransactionRow

KINDS = {
    "envelopes": FileKind(
        "Names and balances. Envelopes that the file leaves out stay as they are.", is_dated=True
    ),
    "history": FileKind(
        "Past transactions with their categories, to learn from. No balance changes.",
        has_spending=True,
    ),
    "transactions": FileKind(
        "New ones, from your bank. Those that are known already are left out.", has_spending=True
    ),
}


def read(books: Books, file: Path, parts: Sequence[FilePart], today: date) -> Load:
    """The ledger is consulted only when the rows are stored, so the reading cannot go stale."""
    from steward.desks.budget.files import read_envelopes, read_history, read_transactions

    currency, steps, days = books.settings.currency, [], {}
    for kind, hints in parts:
        _refuse_if_outside(books, kind)
        if kind == "envelopes":
            days[kind] = hints.as_of or today
            rows = read_envelopes(file, currency, days[kind], hints)
            steps.append(partial(_store_envelopes, books, rows))
        elif kind == "history":
            steps.append(partial(_store_history, books, read_history(file, currency, hints)))
        else:
            new = read_transactions(file, currency, hints)
            steps.append(partial(_store_transactions, books, new))
    return Load(lambda: " ".join(step() for step in steps), days)


def _refuse_if_outside(books: Books, kind: str) -> None:
    if isinstance(books.kept_in, OutsideLedger):
        desk, title = books.desk, books.kept_in.abilities.title
        cure = "Add them there."
        if kind == "envelopes":
            cure = f"Needs, due days and protection go under [desks.{desk}.envelopes] instead."
        raise BadInput(f"{desk} reads its budget from {title}, so it imports no {kind}. {cure}")


def _store_envelopes(books: Books, rows: Sequence["EnvelopeRow"]) -> str:
    ledger = books.ledger
    with books.database.transaction():
        new = ledger.load(_as_known(rows, ledger.read().names, books.former_names()))
    return f"Envelopes: {new} added, {len(rows) - new} updated."


def _store_history(books: Books, read: Sequence["TransactionRow"]) -> str:
    categories = books.categories()
    rows = _as_payments(read, categories)
    as_written = {name.casefold(): name for row in rows for name, _ in row.filed}
    merged = books.ledger.load_transactions(rows, as_written | categories, is_history=True)
    return f"History: {_counts(rows, merged.added)}"


def _store_transactions(books: Books, read: Sequence["TransactionRow"]) -> str:
    categories = books.categories()
    rows = _as_payments(read, categories)
    foreign = [name for row in rows for name, _ in row.filed if name.casefold() not in categories]
    # A bank's own categories are no filings of the household's, not even those that match.
    merged = books.ledger.load_transactions(rows, {} if foreign else categories, is_history=False)
    ignored = f" Its categories were left out: {foreign[0]!r} is no envelope." if foreign else ""
    return f"Transactions: {_counts(rows, merged.added)}{ignored}"


def _counts(rows: Sequence["TransactionRow"], added: int) -> str:
    cancelled = sum(row.deleted for row in rows)
    left_out = f" Left out as cancelled: {cancelled}." if cancelled else ""
    return f"{added} added, {len(rows) - cancelled - added} known already.{left_out}"


def _as_known(
    rows: Sequence["EnvelopeRow"], names: Sequence[str], former: Mapping[str, str]
) -> list["EnvelopeRow"]:
    """An old name, or an emoji that came or went, must not make a twin and count money twice."""
    in_file = {row.name.casefold() for row in rows}
    left_out = [name for name in names if name.casefold() not in in_file]
    known, found = {name.casefold() for name in names}, []
    for row in rows:
        meant = former.get(row.name.casefold(), row.name)
        alike = [] if row.name.casefold() in known else meant_by(meant, left_out)
        if len(alike) == 1:
            left_out.remove(alike[0])
        found.append(replace(row, name=alike[0]) if len(alike) == 1 else row)
    return found


def _as_payments(
    rows: Sequence["TransactionRow"], categories: Collection[str]
) -> list["TransactionRow"]:
    """One row for each payment, with its category named as its envelope is."""
    from steward.desks.budget.files.exports import (
        is_a_starting_balance,
        qualified,
        with_splits_joined,
    )

    def renamed(row: "TransactionRow") -> "TransactionRow":
        name = qualified(row.group, row.category or "")
        return replace(row, category=name) if name.casefold() in categories else row

    payments = (row for row in rows if not is_a_starting_balance(row))
    return with_splits_joined([renamed(row) if row.group else row for row in payments])
