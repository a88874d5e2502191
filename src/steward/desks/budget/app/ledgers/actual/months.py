"""A month's balances, worked out as Actual's apps do, for its server keeps none.

actualpy's own sums count off-budget accounts and lose what was filed under a deleted category.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass

from steward.desks.budget.app.ledgers.actual.categories import Categories
from steward.desks.budget.app.ledgers.actual.local_copy import BudgetCopy, CellEdit, Row
from steward.desks.budget.app.ledgers.base import free_to_give


@dataclass(frozen=True, slots=True)
class MonthBalances:
    balances: dict[str, int]
    needs: dict[str, int]
    to_budget: int


class Months:
    """Months are numbers like 202603, amounts are cents, and categories are ids."""

    def __init__(self, copy: BudgetCopy, categories: Categories) -> None:
        self._copy, self._categories = copy, categories
        self.is_tracking = copy.preference("budgetType") in ("tracking", "report")
        self._table = "reflect_budgets" if self.is_tracking else "zero_budgets"
        self._cells: dict[int, dict[str, Row]] = defaultdict(dict)
        for row in copy[self._table].values():
            if row["month"]:
                self._cells[int(row["month"])][row["category"]] = row
        self._activity: dict[int, Counter[str]] = defaultdict(Counter)
        for row in copy["transactions"].values():
            if (category := categories.of(row)) and self._counts(row):
                self._activity[int(row["date"]) // 100][category] += int(row["amount"] or 0)

    def standing(self, wanted: int) -> MonthBalances:
        spending, income = self._categories.spending, self._categories.income
        month = min([wanted, *self._cells, *self._activity])
        carried: Counter[str] = Counter()
        funds = 0
        while True:
            activity = self._activity[month]
            balances = {c: carried[c] + self.budgeted(month, c) + activity[c] for c in spending}
            funds += sum(activity[c] for c in income)
            funds -= sum(self.budgeted(month, c) for c in spending)
            if month >= wanted:
                needs = {c: self._still_needed(month, c) for c in spending}
                return MonthBalances(
                    balances, needs, 0 if self.is_tracking else funds - self._held(month)
                )
            for category, balance in balances.items():
                rolls_over = balance > 0 and not self.is_tracking
                stays = rolls_over or self._cell(month, category, "carryover")
                carried[category] = balance if stays else 0
                funds += 0 if stays else balance
            month += 1 if month % 100 < 12 else 101 - month % 100

    def free(self, month: int) -> int:
        """To Budget, without what is budgeted in later months already."""
        spending = self._categories.spending
        later = [m for m in self._cells if m > month and any(self.budgeted(m, c) for c in spending)]
        return free_to_give(
            self.standing(month).to_budget, (self.standing(m).to_budget for m in later)
        )

    def budgeted(self, month: int, category: str) -> int:
        return self._cell(month, category, "amount")

    def budget_more(self, month: int, category: str, amount: int) -> list[CellEdit]:
        """A new row takes the id that Actual's apps would give it, so that theirs is the same."""
        total = self.budgeted(month, category) + amount
        if row := self._cells[month].get(category):
            return [CellEdit(self._table, row["id"], "amount", total)]
        cells: Row = {"month": month, "category": category, "amount": total}
        return [CellEdit(self._table, f"{month}-{category}", *cell) for cell in cells.items()]

    def _still_needed(self, month: int, category: str) -> int:
        """What a template asks for this month and is not yet spent."""
        row = self._cells[month].get(category)
        if not row or not row["goal"] or row["long_goal"]:
            return 0
        return max(0, int(row["goal"]) + min(0, self._activity[month][category]))

    def _held(self, month: int) -> int:
        """For next month: by hand, or else by the income categories that are set to."""
        row = self._copy["zero_budget_months"].get(f"{month // 100}-{month % 100:02}", {})
        held = (c for c in self._categories.income if self._cell(month, c, "carryover"))
        return int(row.get("buffered") or sum(self._activity[month][c] for c in held))

    def _cell(self, month: int, category: str, column: str) -> int:
        return int(self._cells[month].get(category, {}).get(column) or 0)

    def _counts(self, row: Row) -> bool:
        account = self._copy["accounts"].get(row["acct"])
        if row["tombstone"] or not row["date"] or account is None or account["offbudget"]:
            return False
        parent = self._copy["transactions"].get(row["parent_id"])
        return not row["isChild"] or (parent is not None and not parent["tombstone"])
