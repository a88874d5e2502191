"""Which of a landlord's records a mailed file holds, by its columns and its values."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path

from steward.core.files.states import KINDS, FileQuestion, Holding, Option
from steward.core.wording import listed
from steward.desks.property.files import offers, policies, totals, vendors
from steward.desks.property.files.columns import FOR_BALANCES, FOR_TENANTS, FOR_UNITS
from steward.desks.property.files.unit_names import UnitName
from steward.tables import Column, Hints, dates, sniffing
from steward.tables.cells import Cell, Line, Worksheet, quoted
from steward.tables.columns import Header, find_header, squeezed
from steward.tables.grid import layout_of
from steward.tables.numbers import is_amount

_COLUMNS: dict[str, Sequence[Column]] = {
    "units": FOR_UNITS,
    "tenants": FOR_TENANTS,
    "balances": FOR_BALANCES,
    "offers": offers.COLUMNS,
    "vendors": vendors.COLUMNS,
    "policies": policies.COLUMNS,
}
_MEANINGS = {
    "units": "the units, their rents, and which are on offer",
    "tenants": "who lives in each unit",
    "balances": "what each unit owes",
    "offers": "the approved renewal offers",
    "vendors": "who is sent for each trade",
    "policies": "the answers that I may give to questions",
}
_DATES = ("lease_start", "lease_end", "move_in")
_ROOMS = ("bedrooms", "bed_bath")
_OF_OTHER_PEOPLE = re.compile(
    r"^(?:vendor|contractor|applicant|prospect|lead(?!s*e)|guest|showing)"
)
_OF_OTHER_MONEY = re.compile(r"description|^item|^service|payment|paid|^check|deposit|cost|refund")
_SAMPLE = 2000


def recognise(
    path: Path, hints: Hints, units: Collection[str], today: date, *, is_report: bool
) -> Holding | None:
    """None if it holds no records. Any table in a report is worth one question."""
    found = []
    for sheet in sniffing.sheets_of(path, list(_COLUMNS.values()), hints):
        look = _Look(sheet, units)
        if holding := sniffing.as_answered(sheet, hints) or look.holding(
            today, is_report=is_report
        ):
            found.append((sheet, holding))
    return sniffing.joined(found, list(_COLUMNS))


@dataclass(frozen=True)
class _Look:
    sheet: Worksheet
    units: Collection[str]

    @cached_property
    def headers(self) -> dict[str, Header]:
        """Of the kinds whose required columns are all there."""
        found = {kind: find_header(self.sheet, columns, {}) for kind, columns in _COLUMNS.items()}
        return {kind: header for kind, header in found.items() if not header.missing}

    def holding(self, today: date, *, is_report: bool) -> Holding | None:
        if kinds := self._sure_kinds():
            start = self.headers[kinds[0]].span.start
            exported = _exported(self.sheet.lines[:start], today)
            return Holding(layout_of(self.sheet.lines[start]), kinds, exported=exported)
        if possible := [kind for kind in self.headers if is_report or self._may_be(kind)]:
            header = self.headers[possible[0]]
            options = [Option(kind, _MEANINGS[kind], {KINDS: [kind]}) for kind in possible]
            layout = layout_of(self.sheet.lines[header.span.start])
            return Holding(layout, question=_question(header.line, options))
        if (line := sniffing.likely_header(self.sheet)) is None:
            return None
        options = self._by_values(line, is_report=is_report)
        if is_report and not options:
            options = [
                Option(kind, meaning, {KINDS: [kind]}) for kind, meaning in _MEANINGS.items()
            ]
        return Holding(layout_of(line), question=_question(line, options)) if options else None

    def _sure_kinds(self) -> tuple[str, ...]:
        for kind, is_one in (("vendors", self._lists_vendors), ("policies", self._lists_policies)):
            if kind in self.headers and is_one():
                return (kind,)
        if any(map(self._is_foreign, self.headers.values())):
            return ()
        if "offers" in self.headers and self._lists_offers():
            return ("offers",)
        has_balances = "balances" in self.headers and self._lists_balances()
        has_rooms = self._has("units", *_ROOMS)
        if has_balances and not has_rooms and self._lists_only_debtors():
            return ("balances",)  # It names tenants too, but by no means all.
        has_units = "units" in self.headers and self._lists_units()
        has_tenants = self._has("tenants", "email", *_DATES) or (
            has_units and "tenants" in self.headers
        )
        found = {"units": has_units, "tenants": has_tenants, "balances": has_balances}
        return tuple(kind for kind, is_held in found.items() if is_held)

    def _lists_vendors(self) -> bool:
        trades = [vendors.trades_in(str(cell)) for cell in self._values("vendors", "trade")]
        is_named = self._title("vendors", "trade") in ("trade", "trades", "vendortrade")
        is_a_list = self.headers.keys() <= {"vendors", "policies"} and not any(
            re.search(r"amount|total|paid", squeezed(cell))
            for cell in self.headers["vendors"].line.cells
        )
        is_a_bill = sniffing.is_a_bill(self.sheet, self.headers["vendors"])
        return is_a_list and not is_a_bill and (is_named or any(trades))

    def _lists_policies(self) -> bool:
        titles = f"{self._title('policies', 'question')} {self._title('policies', 'answer')}"
        is_named = re.search(r"question|^q |faq|policy|answer", titles)
        return bool(is_named) and len(self.headers["policies"].unclaimed) <= 2

    def _lists_offers(self) -> bool:
        """A rent roll may have a column for the lease's term too."""
        is_a_roll = (
            self._has("tenants", "email", "lease_start", "move_in")
            or self._has("units", *_ROOMS, "available_from")
            or ("balances" in self.headers and self._lists_balances())
        )
        return not is_a_roll or bool(
            re.match(r"new|renew|offer|prop", self._title("offers", "rent"))
        )

    def _lists_balances(self) -> bool:
        if self._has("balances", "receivable"):
            return True
        title = self._title("balances", "balance")
        is_vague = title in ("amountdue", "totaldue") and not self._has("balances", "name")
        return title not in ("amount", "due") and not (is_vague and self._is_of_other_money())

    def _lists_only_debtors(self) -> bool:
        header = self.headers["balances"]
        if "balance" not in header.places or "unit" not in header.places:
            return True
        rows = zip(
            self._values("balances", "unit"), self._values("balances", "balance"), strict=True
        )
        return all(re.search(r"[1-9]", str(owed)) for unit, owed in rows if _has_a_digit(unit))

    def _lists_units(self) -> bool:
        """A directory of tenants leaves the empty units out, and so would drop them."""
        rows = self.sheet.lines[self.headers["units"].span.stop :]
        has_a_vacancy = any(
            squeezed(cell).startswith("vacant") for line in rows[:_SAMPLE] for cell in line.cells
        )
        is_described = self._has("units", *_ROOMS, "available_from", "market_rent")
        if "tenants" not in self.headers:
            return self._has("units", "rent", "market_rent") and (is_described or has_a_vacancy)
        is_whole = len(rows) >= len(self.units) or not self._has("tenants", "email")
        return has_a_vacancy or (is_described and is_whole)

    def _may_be(self, kind: str) -> bool:
        """Whether a colleague's file is near enough to be worth a question."""
        header = self.headers[kind]
        is_plain = len(header.unclaimed) <= 1 and not self._is_foreign(header)
        if kind == "balances":
            return is_plain and not self._is_of_other_money()
        return is_plain and (kind == "units" or (kind == "tenants" and not header.unclaimed))

    def _by_values(self, header: Line, *, is_report: bool) -> list[Option]:
        """Under titles of its own, a column of our units beside one of amounts may be balances."""
        body = [line for line in self.sheet.lines[:_SAMPLE] if line.number > header.number]
        doors = {UnitName.of(unit).door for unit in self.units}
        columns = {
            str(title): [line.cells[at] for line in body if at < len(line.cells)]
            for at, title in enumerate(header.cells)
            if title != ""
        }

        def share(title: str, fits: Collection[bool]) -> bool:
            return 2 * sum(fits) > len(columns[title])

        places = [
            t
            for t, its in columns.items()
            if share(t, [UnitName.of(str(c)).door in doors for c in its])
        ]
        sums = [
            t
            for t, its in columns.items()
            if t not in places[:1] and share(t, [*map(is_amount, its)])
        ]
        is_other = any(_OF_OTHER_MONEY.search(squeezed(title)) for title in columns)
        is_plain = len(columns) <= 3 and not is_other and not self.headers
        if not places or len(sums) != 1 or not (is_report or is_plain):
            return []
        meaning = f"{quoted(sums[0])} is what the unit under {quoted(places[0])} owes"
        answers = {KINDS: ["balances"], "column": {"unit": places[0], "balance": sums[0]}}
        return [Option("balances", meaning, answers)]

    def _is_foreign(self, header: Header) -> bool:
        titles = map(squeezed, header.line.cells)
        return sniffing.is_a_bill(self.sheet, header) or any(map(_OF_OTHER_PEOPLE.match, titles))

    def _is_of_other_money(self) -> bool:
        return any(_OF_OTHER_MONEY.search(squeezed(t)) for t in self.headers["balances"].unclaimed)

    def _has(self, kind: str, *columns: str) -> bool:
        return kind in self.headers and not self.headers[kind].places.keys().isdisjoint(columns)

    def _title(self, kind: str, column: str) -> str:
        return squeezed(self.headers[kind].title(column))

    def _values(self, kind: str, column: str) -> list[Cell]:
        at, start = self.headers[kind].places[column], self.headers[kind].span.stop
        lines = self.sheet.lines[start : start + _SAMPLE]
        return [line.cells[at] if at < len(line.cells) else "" for line in lines]


def _has_a_digit(cell: Cell) -> bool:
    """A unit has one, and is short. A banner or a total is not."""
    return len(str(cell)) < 20 and bool(re.search(r"\d", str(cell)))


def _question(header: Line, options: Sequence[Option]) -> FileQuestion:
    titles = [quoted(cell) for cell in header.cells if cell != ""][:12]
    return FileQuestion("What does it hold?", tuple(options), f"Its columns are {listed(titles)}.")


def _exported(titles: Sequence[Line], today: date) -> date | None:
    stated = totals.stated_day(titles, totals.EXPORTED)
    days = dates.readings(stated[1]) if stated else ()
    return max((day for day in days if isinstance(day, date) and day <= today), default=None)
