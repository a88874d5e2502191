"""Actual's categories, under the names by which people write of them."""

from collections import Counter

from steward.desks.budget.app.ledgers.actual.local_copy import BudgetCopy, Row
from steward.desks.budget.transactions import INCOME


class Categories:
    def __init__(self, copy: BudgetCopy) -> None:
        self._copy = copy
        alive = [row for row in copy["categories"].values() if not row["tombstone"]]
        alive.sort(key=lambda row: (self._group(row).get("sort_order") or 0, _order(row)))
        self.spending = [row["id"] for row in alive if not row["is_income"]]
        self.income = [row["id"] for row in alive if row["is_income"]]
        shown = [row for row in alive if not (row["hidden"] or self._group(row).get("hidden"))]
        self.envelopes = self._named([row for row in shown if not row["is_income"]])
        """The ids of those that are not hidden, by name."""
        self.names = {row["id"]: INCOME if row["is_income"] else _name(row) for row in alive}
        self.names |= {id_: name for name, id_ in self.envelopes.items()}
        earnings = sorted((row for row in shown if row["is_income"]), key=_unlike_pay)
        self._ids = self.envelopes | ({INCOME: earnings[0]["id"]} if earnings else {})

    def of(self, transaction: Row) -> str | None:
        """A deleted category's transactions keep its id, and a mapping names its heir."""
        id_ = self._copy["category_mapping"].get(transaction["category"], {}).get("transferId")
        return id_ if id_ in self.names and not transaction["isParent"] else None

    def name_of(self, transaction: Row) -> str | None:
        id_ = self.of(transaction)
        return None if id_ is None else self.names[id_]

    def id_of(self, name: str) -> str | None:
        return self._ids.get(name)

    def _group(self, category: Row) -> Row:
        return self._copy["category_groups"].get(category["cat_group"], {})

    def _named(self, rows: list[Row]) -> dict[str, str]:
        """Two groups may each have a category of one name."""
        uses = Counter([INCOME.casefold(), *(_name(row).casefold() for row in rows)])
        named: dict[str, str] = {}
        for row in rows:
            name = _name(row)
            if uses[name.casefold()] > 1:
                name = f"{name} ({_name(self._group(row))})"
            named[f"{name} {row['id'][:4]}" if name in named else name] = row["id"]
        return named


def _name(row: Row) -> str:
    return " ".join(str(row.get("name") or "").split()) or "Unnamed"


def _order(row: Row) -> tuple[float, str]:
    return row["sort_order"] or 0, row["id"]


def _unlike_pay(row: Row) -> tuple[bool, bool]:
    name = _name(row).casefold()
    return name != INCOME.casefold(), name == "starting balances"
