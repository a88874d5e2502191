"""Actual's on-budget transactions as the desk sees them, and the edits that file one."""

import uuid
from collections import defaultdict
from datetime import date, timedelta

from steward.core.errors import Refused
from steward.core.money import Money
from steward.desks.budget.app.ledgers.actual.categories import Categories
from steward.desks.budget.app.ledgers.actual.local_copy import (
    BudgetCopy,
    CellEdit,
    Row,
    Stamp,
    device_of,
    time_of,
)
from steward.desks.budget.transactions import CategoryLine, Filing, Lines, Transaction, same_filing

_UNCATEGORIZED = "Uncategorized"
_ONE_ACTION = timedelta(seconds=2)


class ActualRegister:
    def __init__(self, copy: BudgetCopy, categories: Categories, currency: str) -> None:
        self._copy, self._categories, self._currency = copy, categories, currency
        self._rows: dict[str, Row] = {}
        self._parts: dict[str, list[Row]] = defaultdict(list)
        accounts = copy["accounts"].values()
        on_budget = {one["id"] for one in accounts if not (one["offbudget"] or one["tombstone"])}
        for id_, row in copy["transactions"].items():
            if not row["isChild"] and _day(row) and row["acct"] in on_budget:
                self._rows[id_] = row
            elif row["isChild"] and not row["tombstone"]:
                self._parts[row["parent_id"]].append(row)
        for parts in self._parts.values():
            parts.sort(key=lambda part: (-(part["sort_order"] or 0), part["id"]))

    def since(self, day: date) -> list[Transaction]:
        first = int(f"{day:%Y%m%d}")
        rows = (row for row in self._rows.values() if row["date"] >= first)
        return [self._transaction(row) for row in rows if not row["tombstone"]]

    def merged(self) -> dict[str, str]:
        """A merge leaves no pointer: one device rewrites a row, and at once deletes its twin."""
        rewritten: dict[tuple[str, int], list[tuple[str, Stamp]]] = defaultdict(list)
        for (id_, column), stamps in self._copy.stamps.items():
            if column == "schedule" and (row := self._rows.get(id_)):
                rewritten[row["acct"], row["amount"]] += [(id_, stamp) for stamp in stamps]
        merged = {}
        for id_, row in self._rows.items():
            if row["tombstone"] and (deletions := self._copy.stamps.get((id_, "tombstone"))):
                twins = rewritten.get((row["acct"], row["amount"]), [])
                heirs = {twin for twin, at in twins if _is_just_before(at, max(deletions))} - {id_}
                if len(heirs) == 1:
                    merged[id_] = heirs.pop()
        return merged

    def edits_for(self, filing: Filing) -> list[CellEdit]:
        row = self._rows[filing.basis.id]
        cells: Row = {} if filing.memo == filing.basis.memo else {"notes": filing.memo}
        if same_filing(filing.lines, filing.basis.lines):
            return _edits(row["id"], cells)
        parts = self._parts_of(row)
        if any(part["transferred_id"] for part in parts):
            raise Refused("A part of that split is a transfer, so please change it in Actual.")
        if filing.lines and sum(line.amount.minor for line in filing.lines) != row["amount"]:
            raise Refused("The parts of that split do not add up to the transaction.")
        if filing.basis.is_transfer:
            raise Refused("Actual gives no category to a transfer between on-budget accounts.")
        is_split = len(filing.lines) > 1
        if is_split and row["transferred_id"]:
            raise Refused("That is a transfer, so please split it in Actual.")
        only = self._category(filing.lines[0]) if len(filing.lines) == 1 else None
        cells |= {"category": only, "isParent": int(is_split)}
        if parts:
            cells |= {"error": None, "description": self._payee_id(row)}
        return _edits(row["id"], cells) + self._split(row, filing.lines if is_split else ())

    def _split(self, row: Row, lines: Lines) -> list[CellEdit]:
        """A part whose category stays is kept, with its own note and payee."""
        spare, edits = list(self._parts_of(row)), []
        for number, line in enumerate(lines, start=1):
            cells: Row = {"amount": line.amount.minor, "sort_order": -number}
            same = next((p for p in spare if self._categories.name_of(p) == line.category), None)
            if same is not None:
                spare.remove(same)
                edits += _edits(same["id"], cells)
                continue
            cells |= {column: row[column] for column in ("acct", "date", "reconciled")}
            cells |= {"cleared": int(row["cleared"] != 0), "description": self._payee_id(row)}
            cells |= {"isChild": 1, "parent_id": row["id"], "category": self._category(line)}
            edits += _edits(self._unused_id(row, number), cells)
        return edits + [CellEdit("transactions", part["id"], "tombstone", 1) for part in spare]

    def _unused_id(self, row: Row, number: int) -> str:
        """The same on every try, so a request that arrives late adds no second set of parts."""
        id_ = f"{row['id']}/{number}"
        while (id_ := str(uuid.uuid5(uuid.NAMESPACE_OID, id_))) in self._copy["transactions"]:
            pass
        return id_

    def _category(self, line: CategoryLine) -> str:
        id_ = self._categories.id_of(line.category)
        if id_ is None:
            raise Refused(f"Actual has no category {line.category} now.")
        return id_

    def _transaction(self, row: Row) -> Transaction:
        account = self._copy["accounts"][row["acct"]]
        payee = self._payee(row)
        other = self._copy["accounts"].get(payee.get("transfer_acct") or "")
        name = f"Transfer: {other['name']}" if other else payee.get("name")
        # Money that leaves for an off-budget account is spent, and needs a category.
        is_transfer = other is not None and not other["offbudget"]
        return Transaction(
            row["id"],
            _day(row) or date.min,
            str(name or row["imported_description"] or "No payee"),
            self._money(row),
            memo=str(row["notes"] or ""),
            account=str(account["name"] or ""),
            lines=() if is_transfer else self._lines(row),
            # Rows entered by hand are uncleared too, but only the bank's are still to change.
            pending=row["cleared"] == 0 and bool(row["raw_synced_data"]),
            reconciled=bool(row["reconciled"]),
            is_transfer=is_transfer,
            is_history=bool(row["starting_balance_flag"] or account["closed"]),
        )

    def _lines(self, row: Row) -> Lines:
        """Actual lets a split be half done. What its maker left open is theirs to finish."""
        parts = self._parts_of(row) or [row]
        names = [self._categories.name_of(part) for part in parts]
        if not any(names) and not any(p["transferred_id"] for p in self._parts_of(row)):
            return ()
        lines = [
            CategoryLine(n, self._money(part)) for n, part in zip(names, parts, strict=True) if n
        ]
        rest = self._money(row) - sum((line.amount for line in lines), Money(0, self._currency))
        return (*lines, CategoryLine(_UNCATEGORIZED, rest)) if rest else tuple(lines)

    def _parts_of(self, row: Row) -> list[Row]:
        return self._parts.get(row["id"], []) if row["isParent"] else []

    def _payee_id(self, row: Row) -> str | None:
        """Splitting in the app moves the payee to the parts."""
        parts = (part for part in self._parts_of(row) if not part["transferred_id"])
        return next((one["description"] for one in (row, *parts) if one["description"]), None)

    def _payee(self, row: Row) -> Row:
        mapping = self._copy["payee_mapping"].get(self._payee_id(row) or "", {})
        return self._copy["payees"].get(mapping.get("targetId") or "", {})

    def _money(self, row: Row) -> Money:
        return Money(int(row["amount"] or 0), self._currency)


def _edits(id_: str, cells: Row) -> list[CellEdit]:
    return [CellEdit("transactions", id_, column, value) for column, value in cells.items()]


def _is_just_before(one: Stamp, other: Stamp) -> bool:
    is_soon = timedelta(0) <= time_of(other) - time_of(one) <= _ONE_ACTION
    return is_soon and device_of(one) == device_of(other)


def _day(row: Row) -> date | None:
    """A row whose first edits are still on their way has none."""
    try:
        number = int(row["date"])
        return date(number // 10000, number // 100 % 100, number % 100)
    except (TypeError, ValueError):
        return None
