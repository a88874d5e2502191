"""Files with a row for each unit or lease: plain lists and rent rolls alike."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from steward.core.money import Money
from steward.desks.property.directory import Balance, Offer, Tenant, Unit
from steward.desks.property.files.people import EMAIL
from steward.desks.property.files.places import BUILDING, UNIT, Names, place_in
from steward.tables import Column, Hints, Kind, Row, Table, read_table

NOT_GIVEN = ("na", "none", "tbd")
NOW = ("now", "availablenow", "immediately", "immediate", "today", "available", "vacant", "yes")
# fmt: off
COLUMNS = (
    UNIT,
    BUILDING,
    Column("name", synonyms=(
        "tenant", "tenants", "tenant name", "resident name", "full name", "resident")),
    EMAIL,
    Column("bedrooms", synonyms=("beds", "bed", "br", "bd", "bedroom")),
    Column("bathrooms", synonyms=("baths", "bath", "ba", "bathroom")),
    Column("rent", Kind.AMOUNT, words=NOT_GIVEN, synonyms=("monthly rent", "rent amount")),
    Column("available_from", Kind.DATE, words=(*NOT_GIVEN, *NOW), synonyms=("available",)),
    Column("lease_start", Kind.DATE, words=NOT_GIVEN, synonyms=("lease from", "start")),
    Column("lease_end", Kind.DATE, words=NOT_GIVEN, synonyms=("lease to", "end")),
    Column("balance", Kind.AMOUNT, synonyms=("balance due", "amount due", "past due")),
)
# fmt: on


@dataclass(frozen=True, slots=True)
class Lease:
    row: Row
    unit: str
    building: str


@dataclass(frozen=True, slots=True)
class Roll:
    table: Table
    leases: list[Lease]
    currency: str

    def money(self, lease: Lease, column: str) -> Money | None:
        amount = lease.row.values.get(column)
        return None if amount is None else Money.of(amount, self.currency)


def read_roll(
    path: Path,
    required: Collection[str],
    currency: str,
    hints: Hints,
    on_file: Sequence[Unit | Tenant | Balance | Offer],
) -> Roll:
    columns = [column.as_required() if column.name in required else column for column in COLUMNS]
    table = read_table(path, columns, currency, hints)
    places = [place_in(table, row) for row in table.rows]
    names = Names(on_file, places)
    leases = [
        Lease(row, names.in_row(table, row, place, row.values.get("name", "")), place.building)
        for row, place in zip(table.rows, places, strict=True)
    ]
    return Roll(table, leases, currency)
