"""Reports in the shapes that property software is described to export. None is a real export."""

from datetime import date
from decimal import Decimal

import pytest

from steward.core.errors import BadInput
from steward.desks.property.directory import Balance, Tenant, Unit
from tests.tables.saving import as_csv, workbook

BANNERED = """\
Rent Roll
Exported On: 03/02/2026 09:14 AM

Properties: Elm Court - 12 Elm St
Units: Active
As of: 03/01/2026
Include Non-Revenue Units: No

Unit|BD/BA|Tenant|Status|Sqft|Rent|Deposit|Move-in|Move-out|Past Due
Elm Court - 12 Elm St Springfield, IL
1A|1/1.00|Mina Holt|Notice-Unrented|600|1,125.00|1,100.00|06/01/2025|04/30/2026|0.00
2A|2/1.00|Brandt, Ivo|Evict|850|1,400.00|1,400.00|07/01/2025||312.40
2B|2/1.50||Vacant-Unrented|850||0.00|||
3C|--/--|Next One|Vacant-Rented|600|1,200.00|0.00|04/01/2026||1,200.00
4B|2/2.00|Tam Reyes|Current|900|1,600.00|1,600.00|10/01/2025||(50.00)
5 Units|||60.0% Occupied|3,800|5,325.00|4,100.00|||1,462.40

Total 5 Units|||60.0% Occupied|3,800|5,325.00|4,100.00|||1,462.40"""
SECTIONED = """\
Rent Roll
Elm Court (elm)
As Of = 03/01/2026
Month Year = 03/2026
Unit|Unit Type|Unit|Resident|Name|Market|Actual|Move In|Lease|Move Out|Balance
||Sq Ft|||Rent|Rent||Expiration||
Current/Notice/Vacant Residents
1A|1x1|600|t001|Mina Holt|1,175.00|1,125.00|06/01/2025|05/31/2026|04/30/2026|0.00
2A|2x1|850|t002|Ivo Brandt|1,450.00|1,400.00|07/01/2025|06/30/2026||312.40
2B|2x1.5|850|VACANT|VACANT|1,475.00|0.00||||0.00
3C|elm_a1|600|VACANT|VACANT|1,200.00|0.00||||0.00
4B|2x2|900|t003|Tam Reyes|1,650.00|1,600.00|10/01/2025|09/30/2026||-50.00
Future Residents/Applicants
3C|elm_a1|600|t009|Next One|1,200.00|0.00|04/01/2026|03/31/2027||1,200.00
|||Total|Elm Court(elm)|6,950.00|4,125.00||||1,462.40

Summary Groups||Square|||Market|Actual||||Balance
||Footage|||Rent|Rent
Current/Notice/Vacant Residents||3,800|||6,950.00|4,125.00||||262.40
Occupied Units||2,350|||4,275.00
Totals:||3,800|||6,950.00|4,125.00||||1,462.40"""
BY_LEASE = """\
Rent roll
As of 3/1/2026
Property|Unit|Tenants|Lease Start|Lease End|Bed/Bath|Rent|Deposits Held|Balance Due
Elm Court|1A|Mina Holt|6/1/2025|5/31/2026|1 Bed/1 Bath|$1,125.00|$1,100.00|$0.00
Elm Court|1A|Next One|6/1/2026|5/31/2027|1 Bed/1 Bath|$1,200.00|$0.00|$500.00
Elm Court|2A|Ivo Brandt, Lea Sato|7/1/2025|6/30/2026|2 Bed/1 Bath|$1,400.00|$1,400.00|$312.40
Elm Court|2A|Old Hand|7/1/2023|6/30/2025|2 Bed/1 Bath|$1,300.00|$0.00|$2,600.00
Elm Court|4B|Old Timer|1/1/2024|12/31/2024|2 Bed/2 Bath|$1,500.00|$0.00|$75.00
Elm Court|4B|Tam Reyes|10/1/2025|9/30/2026|2 Bed/2 Bath|$1,600.00|$1,600.00|($50.00)
Total||||||$8,125.00|$4,100.00|$3,437.40"""
BY_CHARGE = """\
Payer Name|Charge Date|Total Amount|Amount Receivable|0-30|31-60|61-90|91+
-> Elm Court - 12 Elm St - Unit 1A - Holt, Mina
Holt, Mina|03/01/2026|1,125.00|0.00|0.00|0.00|0.00|0.00
||1,125.00|0.00|0.00|0.00|0.00|0.00

-> Elm Court - Apt 2a
Brandt, Ivo|02/01/2026|1,400.00|262.40|262.40|0.00|0.00|0.00
Sato, Lea|02/06/2026|50.00|50.00|50.00|0.00|0.00|0.00
Hand, Old|06/01/2025|1,300.00|1,300.00|0.00|0.00|0.00|1,300.00
||2,750.00|1,612.40|312.40|0.00|0.00|1,300.00
-> Elm Court - 4B
Reyes, Tam|03/01/2026|(50.00)|(50.00)|(50.00)|0.00|0.00|0.00
||(50.00)|(50.00)|(50.00)|0.00|0.00|0.00
Total||3,825.00|1,562.40|262.40|0.00|0.00|1,300.00"""
OWED = {"1A": "0.00", "2A": "312.40", "4B": "-50.00"}
ROLLS = {"bannered": BANNERED, "sectioned": SECTIONED, "by lease": BY_LEASE}
REPORTS = {**ROLLS, "by charge": BY_CHARGE}


def rows(report):
    return [line.split("|") for line in report.split("\n")]


def typed(cell):
    """As a spreadsheet holds it."""
    if cell.count("/") == 2 and cell.replace("/", "").isdecimal():
        month, day, year = map(int, cell.split("/"))
        return date(year, month, day)
    bare = cell.replace("(", "-").translate(str.maketrans("", "", "$,)"))
    return float(bare) if bare.lstrip("-").replace(".", "").isdecimal() else cell or None


SAVED = {
    "xlsx": lambda report: workbook(Report=[list(map(typed, row)) for row in rows(report)]),
    "csv": lambda report: as_csv(rows(report)),
    "annotated": lambda report: as_csv(
        [*row, *[""] * (11 - len(row)), "seen" if len(row) > 1 or " - " in row[0] else ""]
        for row in rows(report.replace(" - 12", "\xa0– 12"))
    ),
    "unicode text": lambda report: as_csv(rows(report), "\t", encoding="utf-16"),
}


@pytest.fixture(params=SAVED)
def save(request):
    return SAVED[request.param]


@pytest.mark.parametrize("shape", REPORTS)
def test_each_tenant_gets_their_own_balance_and_no_one_elses(office, save, shape):
    office.load("balances", save(REPORTS[shape]))
    assert office.balances() == OWED
    assert {b.as_of for b in office.all(Balance)} == {date(2026, 3, 1 if shape in ROLLS else 2)}


@pytest.mark.parametrize("shape", ROLLS)
def test_a_roll_needs_no_directory_to_tell_the_present_lease(empty, shape):
    empty.load("balances", SAVED["xlsx"](ROLLS[shape]))
    assert empty.balances() == OWED


@pytest.mark.parametrize("shape", REPORTS)
def test_a_report_that_lost_a_row_is_refused(office, save, shape):
    cut = "\n".join(line for line in REPORTS[shape].split("\n") if "Brandt" not in line)
    with pytest.raises(BadInput, match=r"row \d+, column .* is not the total of the rows above"):
        office.load("balances", save(cut))
    assert office.balances() == {}


@pytest.mark.parametrize("shape", ROLLS)
def test_a_roll_updates_the_directory_and_keeps_its_addresses(office, save, shape):
    before = office.addresses()
    office.load("tenants", save(ROLLS[shape]))
    assert office.addresses() == before
    mina = office.all(Tenant)[0]
    assert (mina.rent.plain(), mina.lease_end) == ("1125.00", date(2026, 5, 31))


def test_a_new_name_in_a_roll_does_not_get_the_old_address(office):
    said = office.load("tenants", SAVED["csv"](BANNERED.replace("Tam Reyes", "Uma Reyes")))
    assert "tam@tenants.example" not in office.addresses()
    assert "Removed: Tam Reyes (4B). No address for: Uma Reyes (4B)." in said


def test_a_roll_that_is_ahead_of_the_directory_gives_the_old_tenant_nothing(office):
    said = office.load("balances", SAVED["csv"](BANNERED.replace("Tam Reyes", "Uma Reyes")))
    assert "4B" not in office.balances()
    assert "Uma Reyes (4B)" in said


def test_charges_of_several_payers_wait_for_the_directory(empty):
    assert "several leases: 2A." in empty.load("balances", SAVED["csv"](BY_CHARGE))
    assert empty.balances() == {"1A": "0.00", "4B": "-50.00"}


def test_leases_without_names_are_told_apart_by_their_dates(office):
    nameless = [row[:2] + row[3:] for row in rows(BY_LEASE) if "Tam Reyes" not in row][:-1]
    office.load("balances", as_csv(nameless))
    assert office.balances() == {"1A": "0.00", "2A": "312.40"}


@pytest.mark.parametrize("shape", ["bannered", "sectioned"])
def test_only_what_is_free_and_not_let_again_is_on_offer(empty, save, shape):
    empty.load("units", "unit,rent\n2B,1475\n")
    empty.load("units", save(ROLLS[shape]))
    assert empty.on_offer() == {"1A": "2026-05-01", "2B": "2026-03-01"}
    units = {unit.name: unit for unit in empty.all(Unit)}
    free = units["2B"]
    assert (free.bedrooms, free.bathrooms, free.square_feet) == (2, Decimal("1.5"), 850)
    assert (free.rent.plain(), len(units), units["3C"].bedrooms) == ("1475.00", 5, None)


def test_a_unit_without_a_move_out_is_not_offered_for_its_notice_alone(empty):
    empty.load("units", "Unit,Lease ID,Status,Rent\n1A,7,Notice-Unrented,900\n2B,,Vacant,950\n")
    assert empty.on_offer() == {"2B": "2026-03-02"}


def test_a_lease_that_ran_out_is_no_vacancy(empty):
    lapsed = "\n".join(line for line in BY_LEASE.split("\n")[:-1] if "Tam" not in line)
    assert "no move-out is given: 4B." in empty.load("units", SAVED["csv"](lapsed))
    assert (empty.on_offer(), len(empty.all(Unit))) == ({}, 3)


@pytest.mark.parametrize(
    "report",
    [
        "Unit|Tenant|Past Due\nElm Court - 12 Elm St\n2A|Ivo Brandt|5\n1 Units||5\n"
        "Oak Row - 3 Oak Rd\n2A|Bo Ek|7\n1 Units||7\nTotal 2 Units||12",
        "Unit|Resident|Name|Balance\n2A|t1|Ivo Brandt|5\n|Total|Elm Court(elm)|5\n"
        "Summary Groups|||Balance\nOccupied Units|||5\nTotals:|||5\n"
        "2A|t2|Bo Ek|7\n|Total|Oak Row(oak)|7\n|Total|All Properties|12",
        "Payer Name|Amount Receivable\n-> Elm Court\n-> 2A\nIvo Brandt|5\n|5\n"
        "-> Oak Row\n-> 2A\nBo Ek|7\n|7\n|12",
        "Elm Court\nUnit|Tenant|Balance\n2A|Ivo Brandt|5\n\n"
        "Oak Row\nUnit|Tenant|Balance\n2A|Bo Ek|7",
    ],
)
def test_one_report_of_two_buildings(empty, report):
    empty.load("balances", SAVED["csv"](report))
    assert empty.balances() == {"Elm Court 2A": "5.00", "Oak Row 2A": "7.00"}


def test_names_join_a_roll_of_two_buildings_to_a_directory_of_one(office):
    report = "Unit|Tenant|Past Due\nOak Row\n2A|Bo Ek|7\nElm Court\n2A|Ivo Brandt|5"
    office.load("balances", SAVED["csv"](report))
    assert office.balances() == {"2A": "5.00", "Oak Row 2A": "7.00"}


def test_a_spreadsheets_error_is_not_read_as_nothing_owed(office):
    with pytest.raises(BadInput, match='row 12, column "Past Due": "#REF!" is a spreadsheet'):
        office.load("balances", SAVED["xlsx"](BANNERED.replace("312.40", "#REF!")))


def test_a_title_that_kept_its_own_date_order_is_asked_about(office):
    resaved = "As of: 03/01/2026\nUnit,BD/BA,Move-in,Past Due\n2A,2/1,25/07/2025,5\n"
    with pytest.raises(BadInput, match="--as-of"):
        office.load("balances", resaved)


def test_the_day_that_is_given_wins_and_the_other_is_named(office):
    said = office.load("balances", SAVED["xlsx"](BANNERED), as_of=date(2026, 2, 27))
    assert office.all(Balance)[0].as_of == date(2026, 2, 27)
    assert "says it is as of 2026-03-01" in said
