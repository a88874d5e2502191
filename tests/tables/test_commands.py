"""`import` and `list` as a person runs them."""

import csv
import io
import os
import pty
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from steward.cli.app import app
from steward.core.errors import BadInput
from steward.desks.budget.app.records import BudgetRecords
from steward.tables.formulas import defused, restored
from tests.tables.saving import workbook

CARD = "Date,Description,Amount\n01/02/2026,Mill,9\n02/02/2026,Dairy,8\n02/02/2026,Forge,7\n"


@pytest.fixture
def steward(home):
    def run(*arguments, file=None):
        if file is not None:
            (home.path / "bank.csv").write_bytes(file.encode() if isinstance(file, str) else file)
            arguments = ("import", "home", "transactions", str(home.path / "bank.csv"), *arguments)
        clock = {"STEWARD_HOME": str(home.path), "STEWARD_NOW": home.now.isoformat()}
        result = CliRunner().invoke(app, arguments, env=clock, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout_bytes.decode()

    return run


def last(home):
    row = home.rows("transactions")[-1]
    return str(row["date"]), row["payee"], row["amount"].plain()


def test_an_answer_is_asked_for_once_for_each_layout(home, steward):
    with pytest.raises(BadInput, match="--date-order dmy"):
        steward(file=CARD)
    with pytest.raises(BadInput, match="--spending positive"):
        steward("--date-order", "dmy", file=CARD)
    steward("--date-order", "dmy", "--spending", "positive", file=CARD)
    said = steward(file="Date,Description,Amount\n01/03/2026,Bakery,4\n")
    assert last(home) == ("2026-03-01", "Bakery", "-4.00")
    assert "--date-order dmy --spending positive, as you said" in said
    with pytest.raises(BadInput, match="--date-order dmy"):
        steward(file="Posted,Payee,Amount\n01/03/2026,Bakery,-5\n")


def test_what_a_file_proves_goes_before_an_earlier_answer(home, steward):
    steward("--date-order", "dmy", "--spending", "positive", file=CARD)
    rows = "Date,Description,Amount\n02/20/2026,Inn,-1\n02/20/2026,Spa,-2\n03/01/2026,Bar,-3\n"
    steward(file=rows)
    assert last(home) == ("2026-03-01", "Bar", "-3.00")
    with pytest.raises(BadInput, match="had positive purchases"):
        steward(file="Date,Description,Amount\n2026-03-02,Mill,-9\n")


@pytest.mark.parametrize(
    ("header", "options"),
    [
        ("", ["payee=3", "amount=4"]),
        ("Date,Kind,Vem,Pengar,Kvar\n", ["payee=Vem", "amount=Pengar"]),
    ],
)
def test_chosen_columns_are_remembered(home, steward, header, options):
    steward(*(f"--column={o}" for o in options), file=f"{header}2026-03-01,POS,Mill,-9.50,77.10")
    steward(file=f"{header}2026-03-02,POS,Dairy,-2.00,75.10")
    assert last(home) == ("2026-03-02", "Dairy", "-2.00")


def test_a_sheet_can_be_chosen(home, steward):
    months = {m: [["date", "payee", "amount"], ["2026-03-01", m, -1]] for m in ("Jan", "Feb")}
    steward("--sheet", "feb", file=workbook(**months))
    assert [row["payee"] for row in home.rows("transactions")] == ["Feb"]


def test_a_dry_run_shows_the_mapping_and_keeps_nothing(home, steward):
    file = "Alder Bank\n" + CARD.replace("Amount", "Amount,Ref") + "Total,,24\n"
    shown = steward("--dry-run", "--date-order", "dmy", "--spending", "positive", file=file)
    lines = [" ".join(line.split()) for line in shown.splitlines()]
    assert {"Description payee", "Ref (ignored)", "Rows read: 3. Skipped: 2."} <= set(lines)
    assert "3 Mill -9.00 2026-02-01" in lines
    assert lines[-1].endswith("Transactions: 3 added, 0 known already.")
    assert home.rows("transactions") == []
    with pytest.raises(BadInput, match="--date-order"):
        steward(file=file)


def test_a_terminal_shows_progress(home):
    (home.path / "bank.csv").write_text("date,payee,amount\n2026-03-01,Mill,-9\n")
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "steward", "import", "home", "transactions", "bank.csv"]
    environment = os.environ | {"STEWARD_HOME": ".", "TERM": "xterm"}
    done = subprocess.run(
        command,
        cwd=home.path,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=terminal,
        timeout=120,
    )
    assert done.stdout == b"Transactions: 1 added, 0 known already.\n"
    assert b"Reading" in os.read(screen, 65536)
    os.close(screen)
    os.close(terminal)


def test_exported_text_is_no_formula_and_amounts_stay_numbers(home, steward):
    payees = ["=1+1", "+1", "-2+3", "@SUM(A1)", "Mill;=1+1", "-5", 'Café, "Ltd"']
    rows = "".join(f'2026-03-01,"{p.replace(chr(34), chr(34) * 2)}",-9.50\n' for p in payees)
    steward(file=f"date,payee,amount\n{rows}")
    exported = steward("list", "home", "transactions", "--csv")
    found = list(csv.DictReader(io.StringIO(exported)))
    assert [row["payee"] for row in found] == [
        *("'=1+1", "'+1", "'-2+3", "'@SUM(A1)", "Mill;'=1+1", "'-5", 'Café, "Ltd"')
    ]
    assert {row["amount"] for row in found} == {"-9.50"}
    assert steward(file=exported) == "Transactions: 0 added, 7 known already.\n"


@given(st.text('=+-@;\t\r\n" a1'))
def test_no_cell_that_a_spreadsheet_could_find_opens_a_formula(text):
    cells = defused(text).translate(str.maketrans("\t\r\n", ";;;")).split(";")
    assert not any(cell.lstrip('"').startswith(tuple("=+-@")) for cell in cells)
    assert restored(defused(text)) == text


def test_a_calendar_is_offered_only_where_a_desk_has_one(steward, monkeypatch):
    with pytest.raises(BadInput, match="no calendar of rules"):
        steward("list", "home", "rules", "--ics")
    with pytest.raises(BadInput, match="do not go together"):
        steward("list", "home", "rules", "--ics", "--csv")
    calendar = {"rules": lambda: "SUMMARY:Café\r\n".encode()}
    set_up = BudgetRecords.__init__

    def with_a_calendar(records, *arguments, **options):
        set_up(records, *arguments, **options)
        records.calendars = calendar

    monkeypatch.setattr(BudgetRecords, "__init__", with_a_calendar)
    assert steward("list", "home", "rules", "--ics") == "SUMMARY:Café\r\n"
