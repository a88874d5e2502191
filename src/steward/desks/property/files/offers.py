"""Renewal offers. Only approved ones are kept."""

import re
from collections.abc import Sequence
from pathlib import Path

from steward.core.money import Money
from steward.desks.property.directory import Offer
from steward.desks.property.files.loaded import Loaded, remark
from steward.desks.property.files.unit_names import BUILDING, UNIT, OnFile, UnitNames, place_in
from steward.tables import Column, ColumnType, Hints, Row, Table, read_table
from steward.tables.columns import squeezed

# fmt: off
COLUMNS = (
    UNIT,
    BUILDING,
    Column("months", required=True, synonyms=(
        "term", "term months", "term in months", "lease term", "lease months", "lease length",
        "term length", "renewal term", "length", "duration")),
    Column("rent", ColumnType.AMOUNT, required=True, first_choice=(
        "new rent", "renewal rent", "offered rent", "offer rent", "proposed rent"), synonyms=(
        "monthly rent", "rent amount", "rate", "price", "amount", "offer")),
    Column("expires", ColumnType.DATE, guarded=True, words=("na", "none", "never"), synonyms=(
        "offer expires", "offer expiration", "expires on", "expiry", "expiry date", "expiration",
        "expiration date", "valid until", "valid through", "good until", "deadline",
        "respond by")),
    Column("status", guarded=True, synonyms=("offer status", "renewal status", "state")),
)
STATUSES = {
    "open": {"", "open", "approved", "offered", "sent", "active", "outforsigning", "unsigned"},
    "signed": {"signed", "executed", "fullyexecuted", "countersigned", "renewed", "complete",
               "completed"},
    "withdrawn": {"withdrawn", "draft", "unapproved", "notapproved", "pendingapproval", "declined",
                  "rejected", "expired", "cancelled", "canceled", "void"},
}
# fmt: on
TERM = re.compile(r"(\d{1,3})(?:[.,]0+)?[ -]?(?:(years?|yrs?)|months?|mos?|mths?|m)?\.?", re.I)
MONTHLY = {"mtm", "m2m", "monthtomonth", "monthly"}


def read_offers(
    path: Path, currency: str, hints: Hints, on_file: Sequence[OnFile]
) -> Loaded[Offer]:
    table = read_table(path, COLUMNS, currency, hints)
    places = [place_in(table, row) for row in table.rows]
    names = UnitNames(on_file, places)
    offers: dict[str, tuple[Offer, int]] = {}
    withdrawn = []
    units: dict[object, str] = {}
    for row, place in zip(table.rows, places, strict=True):
        unit = units.setdefault(place.identity, names.in_row(table, row, place))
        status = table.choice(row, "status", STATUSES) if table.has("status") else "open"
        if status == "withdrawn":
            withdrawn.append(unit)
            continue
        if (row.values["rent"] or 0) <= 0:
            raise table.error(row, "rent", "is no rent. Write the monthly amount")
        rent, expires = Money.of(row.values["rent"], currency), row.values.get("expires")
        offer = Offer(unit, _months(table, row), rent, expires, status == "signed", place.building)
        first, number = offers.setdefault(offer.key, (offer, row.line.number))
        if first != offer:
            raise table.error(row, "months", f"is also offered to {unit} in row {number}. Keep one")
    kept = [offer for offer, _ in offers.values()]
    return Loaded(kept, remark("Left out, being neither open nor signed", withdrawn))


def _months(table: Table, row: Row) -> int:
    if squeezed(row.values["months"]) in MONTHLY:
        return 1
    match = TERM.fullmatch(row.values["months"])
    months = int(match[1]) * (12 if match[2] else 1) if match else 0
    if not 1 <= months <= 120:
        raise table.error(row, "months", "is no term. Write the number of months, like 12")
    return months
