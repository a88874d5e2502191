"""Reads YNAB's rows as transactions, and writes filings as rows."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from steward.desks.budget.app.ledgers.ynab.responses import (
    Subtransaction,
    YnabTransaction,
    milliunits,
    money,
)
from steward.desks.budget.transactions import CategoryLine, Filing, Lines, Transaction, same_filing

FLAG = "purple"
"""Marks what a rule has filed."""

_UNCATEGORIZED = "Uncategorized"


@dataclass(frozen=True, slots=True)
class RowReader:
    names: Mapping[str, str]
    on_budget: Mapping[str, bool]
    history_before: date
    currency: str

    def transaction(self, row: YnabTransaction) -> Transaction:
        """A tracking account is outside the budget, and YNAB drops a category set there."""
        lines, is_split = self._lines(row), any(not part.deleted for part in row.subtransactions)
        # YNAB fills in the payee's last category by itself, and it is a guess until approved.
        # A row that a person entered also waits for approval once the bank's is matched to it.
        is_a_guess = bool(lines) and not (row.approved or row.matched_transaction_id or is_split)
        return Transaction(
            row.id,
            row.date,
            " ".join((row.payee_name or row.import_payee_name or "").split()) or "no payee",
            money(row.amount, self.currency),
            row.memo or "",
            row.account_name,
            () if is_a_guess else lines,
            flagged=bool(row.flag_color),
            reconciled=row.cleared == "reconciled",
            deleted=row.deleted or not self.on_budget.get(row.account_id, False),
            is_transfer=self.on_budget.get(row.transfer_account_id or "", False),
            is_history=row.date < self.history_before,
            approved=row.approved,
            is_final=is_split,
            guess=lines[0].category if is_a_guess else None,
        )

    def _lines(self, row: YnabTransaction) -> Lines:
        if parts := [part for part in row.subtransactions if not part.deleted]:
            return tuple(self._line(part) for part in parts)
        line = self._line(row)
        return () if line.category == _UNCATEGORIZED else (line,)

    def _line(self, part: Subtransaction) -> CategoryLine:
        name = self.names.get(part.category_id or "") or (part.category_id and part.category_name)
        return CategoryLine(name or _UNCATEGORIZED, money(part.amount, self.currency))


def row_for(filing: Filing, ids: Mapping[str, str], is_our_flag: bool) -> dict[str, Any] | None:
    """Only what changes is sent, but for `approved`, whose default is in doubt.

    None if it cannot be done: a category has gone, or the row is a split, which is final.
    """
    basis, lines = filing.basis, filing.lines
    row: dict[str, Any] = {"id": basis.id, "approved": filing.result.approved}
    if filing.memo != basis.memo:
        row["memo"] = filing.memo or None
    if filing.flagged and not basis.flagged:
        row["flag_color"] = FLAG
    elif is_our_flag and not filing.flagged:
        row["flag_color"] = None
    if same_filing(lines, basis.lines):
        return row
    if basis.is_final or any(line.category not in ids for line in lines):
        return None
    row["category_id"] = ids[lines[0].category] if len(lines) == 1 else None
    if len(lines) > 1:
        row["subtransactions"] = [
            {"amount": milliunits(line.amount), "category_id": ids[line.category]} for line in lines
        ]
    return row
