"""Which records a mailed file is taken to hold."""

from pathlib import Path

import pytest

from steward.desks.property.files.detection import recognise
from steward.tables import Hints
from tests.office import RECORDS
from tests.property.files.conftest import TODAY
from tests.property.files.test_rolls import BANNERED, BY_CHARGE, BY_LEASE, SECTIONED
from tests.tables.saving import as_csv, workbook, zipped

ROLL = ("units", "tenants", "balances")


def held(content, *, is_report=False):
    """The kinds, or the options of the question, or None."""
    hints = Hints(content=content.encode() if isinstance(content, str) else content)
    found = recognise(Path("file"), hints, ["1A", "2A", "2B", "4B"], TODAY, is_report=is_report)
    return found and (found.kinds or [option.word for option in found.question.options])


def rows(text):
    return [line.split("|") for line in text.splitlines()]


@pytest.mark.parametrize("kind", RECORDS)
@pytest.mark.parametrize("separator", ",;\t")
def test_each_plain_list_is_its_own_kind(kind, separator):
    assert held(RECORDS[kind].replace(",", separator)) == (kind,)


@pytest.mark.parametrize(
    ("report", "kinds"),
    [(BANNERED, ROLL), (SECTIONED, ROLL), (BY_LEASE, ROLL), (BY_CHARGE, ("balances",))],
)
def test_a_systems_report_holds_all_that_it_has_columns_for(report, kinds):
    assert held(as_csv(rows(report))) == held(workbook(Report=rows(report))) == kinds


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        (
            "Unit,Tenant,Email,Rent,Move In,Past Due\n2A,Ivo B,i@t.example,900,1/1/25,40",
            ["balances"],
        ),
        ("Unit,Tenant,Amount Due,Last Payment\n2A,Ivo Brandt,40,1/1/26", ["balances"]),
        ("Unit,Name,Email,Balance\n1A,Mina H,m@t.example,0\n2A,Ivo B,i@t.example,9", ROLL[1:]),
        ("Unit,Tenant,Email,Beds\n2A,Ivo Brandt,ivo@t.example,2", ["tenants"]),
        ("Unit,Tenant,Status,Rent\n2A,Ivo Brandt,Current,900\n2B,,Vacant,950", ROLL[:2]),
        ("Unit,Tenant,Lease Start,Term,Rent\n2A,Ivo Brandt,2025-07-01,12,900", ["tenants"]),
        ("Unit,Tenant,Lease Start,Term,New Rent\n2A,Ivo Brandt,2025-07-01,12,950", ["offers"]),
    ],
)
def test_a_partial_list_does_not_pass_for_the_whole(text, kinds):
    assert held(text) == tuple(kinds)


@pytest.mark.parametrize(
    "text",
    [
        "Description,Qty,Unit,Rate,Amount\nCopper pipe,4,ft,3.00,12.00",
        "Unit,Description,Amount\n2A,Replace faucet,180.00",
        "Invoice #,Unit,Balance Due\n1042,2A,180.00",
        "Invoice 1042\nPipeworks\nUnit,Amount Due\n2A,180.00",
        "Vendor,Service,Email,Amount\nPipeworks,plumbing,jobs@pipeworks.example,180",
        "Unit,Tenant,Date Paid,Amount\n2A,Ivo Brandt,2026-03-01,1400",
        "Unit,Name,Parking Spot\n2A,Ivo Brandt,7",
        "Title,Description\nRoof,Needs a look in spring",
        "Prospect,Name,Email,Unit\n1,Nell Ng,nell@renters.example,2B",
        "Dear Rena,\nthe keys are in the box.",
    ],
)
def test_a_colleagues_other_files_hold_no_records(text):
    assert held(text) is None


@pytest.mark.parametrize("text", ["Unit,Amount\n2A,40", "Door,Owes\n1A,0\n2A,40"])
def test_a_sum_for_each_unit_is_asked_about(text):
    assert held(text) == held(text, is_report=True) == ["balances"]


def test_each_sheet_or_packed_file_gives_its_own_kind():
    sheets = {kind: [line.split(",") for line in RECORDS[kind].splitlines()] for kind in ROLL[::-1]}
    assert held(workbook(Notes=[["Made by", "Rena"]], **sheets)) == ROLL
    assert held(zipped({f"{kind}.csv": RECORDS[kind] for kind in ROLL})) == ROLL
