"""Units, and which of them are on offer."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path

from steward.desks.property.directory import Unit
from steward.desks.property.files.columns import AT_ONCE, FOR_UNITS, NOT_GIVEN
from steward.desks.property.files.leases import LET_AGAIN, NOTICE, Lease, Roll, read_roll
from steward.desks.property.files.loaded import Loaded, remark
from steward.desks.property.files.roll_structure import LeaseStatus
from steward.desks.property.files.unit_names import OnFile
from steward.tables import Hints
from steward.tables.columns import squeezed

BEDS = r"(studio|efficiency|\d\d?)(?:[.,]0+)? ?(?:bed(?:room)?s?|bdrms?|bds?|br|b)?\.?"
BATHS = r"(\d\d?(?:[.,]\d\d?)?) ?(?:bath(?:room)?s?|bths?|ba|b)?\.?"
BED_BATH = re.compile(rf"{BEDS}(?:(?: ?[/x,+-] ?| |(?<=[a-z])){BATHS})?")
AREA = re.compile(r"(\d{1,2}[, .]\d{3}|\d{1,5})(?:[.,]\d\d?)? ?(?:sf|sq\.? ?ft\.?)?")
FACTS = ("bedrooms", "bathrooms", "square_feet", "rent")


def read_units(
    path: Path, currency: str, today: date, hints: Hints, on_file: Sequence[OnFile]
) -> Loaded[Unit]:
    roll = read_roll(path, FOR_UNITS, currency, today, hints, on_file)
    before = {unit.name: unit for unit in on_file if isinstance(unit, Unit)}
    has_leases = any(map(roll.table.has, ("name", "lease_start", "lease_end", "move_in")))
    units, lapsed = [], []
    for name, leases in roll.units.items():
        if len(leases) > 1 and not has_leases and leases[0].row.values != leases[-1].row.values:
            cure = "Keep one, or add a column with each one's building"
            first = leases[0].row.line.number
            raise roll.table.error(leases[-1].row, "unit", f"is also in row {first}. {cure}")
        unit = _unit(roll, name, leases)
        if has_leases and name in before:  # A rent roll has no asking rent for an empty unit.
            lacking = [fact for fact in FACTS if getattr(unit, fact) is None]
            unit = replace(unit, **{fact: getattr(before[name], fact) for fact in lacking})
        units.append(unit)
        if not unit.available_from and {x.standing for x in leases} - {LeaseStatus.PAST} == {
            LeaseStatus.LAPSED
        }:
            lapsed.append(name)
    offered = [unit.name for unit in units if unit.available_from]
    remarks = remark("On offer", offered) or ["None is on offer."]
    remarks += remark("Not offered, since the lease ended but no move-out is given", lapsed)
    return Loaded(units, remarks + roll.remarks, roll.as_of)


def _unit(roll: Roll, name: str, leases: list[Lease]) -> Unit:
    now = [x for x in leases if x.standing not in (LeaseStatus.PAST, LeaseStatus.FUTURE)]
    lease = max(now or leases, key=lambda lease: lease.start or date.min)
    rent = roll.money(lease, "market_rent") or roll.money(lease, "rent") or None
    if rent and rent < rent.zero:
        column = "market_rent" if roll.money(lease, "market_rent") else "rent"
        raise roll.table.error(lease.row, column, "is negative. Write the monthly rent")
    beds, baths = _rooms(roll, lease)
    area = AREA.fullmatch(lease.row.values.get("square_feet", "").lower())
    feet = int(re.sub(r"\D", "", area[1])) if area else None
    free_from = _free_from(roll, lease, leases)
    return Unit(name, lease.place.building, beds, baths, feet or None, rent, free_from)


def _free_from(roll: Roll, lease: Lease, leases: list[Lease]) -> date | None:
    standings = {each.standing for each in leases}
    is_taken = LeaseStatus.FUTURE in standings or any(each.status in LET_AGAIN for each in leases)
    if is_taken or LeaseStatus.OFF_MARKET in standings:
        return None
    if roll.table.has("available_from"):
        day: date | None = lease.row.values["available_from"]
        if day:
            return day
        if word := squeezed(roll.table.cell(lease.row, "available_from")):
            return roll.as_of if word in AT_ONCE else None
    staying = [
        each for each in leases if each.standing in (LeaseStatus.PRESENT, LeaseStatus.LAPSED)
    ]
    ends = [x.end if x.status in NOTICE else x.row.values.get("move_out") for x in staying]
    if not all(ends):
        return None
    return max([roll.as_of, *(end + timedelta(1) for end in ends if end)])


def _rooms(roll: Roll, lease: Lease) -> tuple[int | None, Decimal | None]:
    texts = {}
    for column in ("bed_bath", "bedrooms", "bathrooms"):
        if roll.table.has(column):
            if isinstance(roll.table.cell(lease.row, column), date):
                problem = "was made a date by a spreadsheet. Format it as text"
                raise roll.table.error(lease.row, column, problem)
            if squeezed(text := lease.row.values[column].lower()) not in NOT_GIVEN:
                texts[column] = text.replace("½", ".5").replace(" .", ".")
    # A floor plan's code says nothing that is sure, and neither does a bare number there.
    both = texts.get("bed_bath", "")
    match = None if both.isdecimal() else BED_BATH.fullmatch(both)
    found = {"bedrooms": match and match[1], "bathrooms": match and match[2]}
    for column, pattern in (("bedrooms", BEDS), ("bathrooms", BATHS)):
        if column in texts:
            if not (match := re.fullmatch(pattern, texts[column])):
                raise roll.table.error(lease.row, column, "is no number of rooms. Write it like 2")
            found[column] = match[1]
    beds, baths = found.values()
    bedrooms = None if not beds else int(beds) if beds.isdecimal() else 0
    return bedrooms, Decimal(f"{float(baths.replace(',', '.')):g}") if baths else None
