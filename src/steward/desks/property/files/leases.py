"""Files with a row for each unit, lease or charge: plain lists and rent rolls alike."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from steward.core.money import Money
from steward.desks.property.files import totals
from steward.desks.property.files.people import first_name_first
from steward.desks.property.files.roll_structure import (
    LeaseStatus,
    RollRow,
    outline_of,
    place_in_heading,
)
from steward.desks.property.files.unit_names import OnFile, UnitName, UnitNames, place_in
from steward.tables import Column, Hints, Row, Table, dates
from steward.tables.cells import BadCell, quoted
from steward.tables.columns import squeezed
from steward.tables.grid import open_grid
from steward.tables.hints import Unsettled
from steward.tables.table import read_dates, read_values

# fmt: off
LET_AGAIN = {"vacantrented", "vacantleased", "noticerented", "noticeleased", "preleased"}
NOTICE = {"notice", "onnotice", "noticeunrented", "ntv", "noticerented", "noticeleased"}
STATUSES = {
    "current": {"current", "active", "occupied", "occupiednonotice", "leased", "rented", "mtm",
                "monthtomonth", "holdover", "evict", "eviction", "evicting", "late", "delinquent",
                *NOTICE},
    "vacant": {"vacant", "vacantunrented", "vacantready", "vacantnotready", "vacantunrentedready",
               "vacantunrentednotready", "available", "ready", "empty", "vacantrented",
               "vacantleased", "preleased"},
    "future": {"future", "upcoming", "applicant", "pending"},
    "past": {"past", "former", "previous", "movedout", "inactive", "ended", "terminated", "evicted",
             "cancelled", "canceled"},
    "down": {"down", "model", "admin", "offline", "offmarket", "unavailable", "renovation"},
    "expired": {"expired", ""},
}
STANDINGS = {"current": LeaseStatus.PRESENT, "vacant": LeaseStatus.VACANT,
             "future": LeaseStatus.FUTURE, "past": LeaseStatus.PAST, "down": LeaseStatus.OFF_MARKET}
NOBODY = {"vacant": LeaseStatus.VACANT, "model": LeaseStatus.OFF_MARKET,
          "down": LeaseStatus.OFF_MARKET, "admin": LeaseStatus.OFF_MARKET}
# fmt: on
AMERICAN_REPORTS = {"bdba", "amountreceivable", "leaseexpiration", "depositsheld"}


@dataclass(slots=True, eq=False)
class Lease:
    row: Row
    place: UnitName
    people: str
    status: str
    standing: LeaseStatus = LeaseStatus.PRESENT

    @property
    def start(self) -> date | None:
        """A renewal starts a new lease, and the tenancy goes on."""
        day: date | None = self.row.values.get("move_in") or self.row.values.get("lease_start")
        return day

    @property
    def end(self) -> date | None:
        day: date | None = self.row.values.get("move_out") or self.row.values.get("lease_end")
        return day


@dataclass(frozen=True, slots=True)
class Roll:
    table: Table
    units: dict[str, list[Lease]]
    """By the name that the other records use."""
    as_of: date
    currency: str
    remarks: list[str]

    def money(self, lease: Lease, column: str) -> Money | None:
        amount = lease.row.values.get(column)
        return None if amount is None else Money.of(amount, self.currency)


def read_roll(
    path: Path,
    columns: Sequence[Column],
    currency: str,
    today: date,
    hints: Hints,
    on_file: Sequence[OnFile],
) -> Roll:
    grid = open_grid(path, columns, hints)
    outline = outline_of(grid)
    table = read_values(grid, [entry.line for entry in outline.entries], currency, hints)
    as_of, remarks = _read_dates(table, today, currency)
    summed = next((c for c in ("receivable", "balance", "rent") if table.has(c)), "market_rent")
    leases = []
    by_place: dict[object, list[Lease]] = defaultdict(list)
    found = zip(table.rows, outline.entries, strict=True)
    for row, entry in hints.witness.track(found, "Checking", len(table.rows)):
        if row.values.get(summed):
            row.values[summed] = totals.as_owed(table, row, summed, row.values[summed])
        leases.append(lease := _lease(table, row, entry, as_of))
        by_place[lease.place.identity].append(lease)
    names = UnitNames(on_file, (its[0].place for its in by_place.values()))
    units: dict[str, list[Lease]] = defaultdict(list)
    for its in by_place.values():
        _weigh_by_dates(its, as_of)
        people = "; ".join(lease.people for lease in its if lease.standing is LeaseStatus.PRESENT)
        units[names.in_row(table, its[0].row, its[0].place, people)] += its
    counted = [lease.standing not in (LeaseStatus.PAST, LeaseStatus.FUTURE) for lease in leases]
    totals.tie_out(table, outline, summed, counted)
    return Roll(table, units, as_of, currency, remarks + totals.miscount(outline, len(units)))


def _read_dates(table: Table, today: date, currency: str) -> tuple[date, list[str]]:
    """Returns the day that the file is true for."""
    stated, given = totals.stated_day(table.grid.titles, totals.AS_OF), table.hints.as_of
    is_american = currency == "USD" and AMERICAN_REPORTS & {*map(squeezed, table.header.line.cells)}
    order = read_dates(table, [stated[1]] if stated else [], "mdy" if is_american else None)
    if not stated:
        exported = totals.stated_day(table.grid.titles, totals.EXPORTED)
        if (
            exported
            and not given
            and table.has("balance")
            and today not in dates.readings(exported[1])
        ):
            return today, [
                f"The file was exported on {exported[1]}. Pass --as-of if it is that old."
            ]
        return given or today, []
    line, cell = stated
    if (
        is_american
        and order == "dmy"
        and not table.hints.date_order
        and dates.need_an_order([cell])
    ):
        order = dates.proven_order([cell])  # A spreadsheet rewrites the dates, but not a title.
    try:
        day = dates.date_of(cell, order)
    except BadCell as problem:
        if given:
            return given, []
        place = f"{table.source}, row {line.number}: {quoted(cell)}"
        what, _, cure = str(problem).partition(". ")
        cure = f"{cure}, or give the day with --as-of"
        raise Unsettled(f"{place} {what}", cure, "as_of") from None
    if given and given != day:
        return given, [f"The file says it is as of {day}; --as-of {given} was used."]
    return day, []


def _lease(table: Table, row: Row, entry: RollRow, as_of: date) -> Lease:
    if table.has("unit"):
        place = place_in(table, row, entry.building)
    elif entry.group:
        place = place_in_heading(entry.group, row.values.get("building") or entry.building)
    else:
        raise table.error(row, "payer", 'is under no unit. Add a column headed "unit"')
    values = row.values
    in_parts = f"{values.get('first_name', '')} {values.get('last_name', '')}".strip()
    people = values.get("name") or in_parts or values.get("payer", "")
    standing = NOBODY.get(squeezed(people))
    people = "" if standing else first_name_first(people)
    lease = Lease(row, place, people, squeezed(values.get("status", "")))
    standing = standing or entry.section or _stated_standing(table, lease)
    if standing is LeaseStatus.VACANT and people and lease.status in LET_AGAIN:
        standing = LeaseStatus.FUTURE
    elif standing is None and (values.get("move_out") or as_of) < as_of:
        standing = LeaseStatus.PAST
    elif standing is None and (lease.start or as_of) > as_of:
        standing = LeaseStatus.FUTURE
    elif standing is None and (lease.end or as_of) < as_of:
        standing = LeaseStatus.LAPSED
    lease.standing = standing or LeaseStatus.PRESENT
    return lease


def _stated_standing(table: Table, lease: Lease) -> LeaseStatus | None:
    is_known = any(lease.status in words for words in STATUSES.values())
    if not table.has("status") or (not is_known and table.has("balance")):
        return None
    return STANDINGS.get(table.choice(lease.row, "status", STATUSES))


def _weigh_by_dates(leases: list[Lease], as_of: date) -> None:
    """A lease that has run out is past once another has begun after it."""
    begun = (lease for lease in leases if lease.standing is not LeaseStatus.FUTURE)
    latest = max((lease.start for lease in begun if lease.start), default=None)
    is_vacant = any(lease.standing is LeaseStatus.VACANT for lease in leases)
    is_let = any(lease.standing is LeaseStatus.PRESENT and not lease.start for lease in leases)
    for lease in leases:
        is_followed = latest and latest > (lease.start or lease.end or as_of)
        if lease.standing is LeaseStatus.LAPSED and (is_followed or is_vacant or is_let):
            lease.standing = LeaseStatus.PAST
