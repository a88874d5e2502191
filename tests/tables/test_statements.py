"""Bank statements of many layouts, and what their own sums prove."""

import tomllib
from decimal import Decimal
from itertools import accumulate
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from steward.core.errors import BadInput
from steward.desks.budget.files import read_transactions
from steward.tables import Hints
from steward.tables.table import TableWitness

LAYOUTS = tomllib.loads(Path(__file__).with_name("statements.toml").read_text(encoding="utf-8"))


class Listener(TableWitness):
    def saw(self, table):
        self.notes = table.notes


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("statements") / "bank.csv"

    def read(text, currency="USD", **hints):
        path.write_text(text.replace(" // ", "\n"), encoding="utf-8")
        listener = Listener()
        rows = read_transactions(path, currency, Hints(witness=listener, **hints))
        read.notes = listener.notes
        return rows

    return read


def facts(row):
    marks = [mark for mark in ("pending", "deleted") if getattr(row, mark)]
    return " | ".join([str(row.date), row.payee, row.amount.plain(), *marks])


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_layout_is_read_with_no_option(read, name):
    layout = LAYOUTS[name]
    assert list(map(facts, read(layout["text"], layout["currency"]))) == layout["reads"]
    assert not any("may be missing" in note for note in read.notes)


def amounts(rows):
    return " ".join(row.amount.plain().removesuffix(".00") for row in rows)


HEAD = "Date,Description,Amount"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{HEAD}, // 2026-04-01,Inn,9, // 2026-04-02,Inn,4,CR", "-9 4"),
        (f"{HEAD} // 2026-04-01,Inn,9 // 2026-04-02,Inn,+4", "-9 4"),
        (f"{HEAD},X // 2026-04-01,Inn,9,W // 2026-04-02,Camp,4,D", "-9 4"),
        (f"{HEAD},X // 2026-04-01,Inn,9,D // 2026-04-01,Inn,-2,D // 2026-04-01,Spa,5,D", "-9 2 -5"),
        (f"{HEAD},X // 2026-04-01,Inn,9,Q // 2026-04-02,Camp payroll,4,Z", "-9 4"),
        (f"{HEAD},X // 2026-04-01,Inn,9,Q // 2026-04-02,Camp,4,Z // Total,,-5,", "-9 4"),
        (f"{HEAD},Reference // 2026-04-01,Camp,900,-", "900"),
        (f"{HEAD},Payment method // 2026-04-01,Camp,900,Debit", "900"),
        (f"{HEAD},Type // 2026-04-01,Inn,-9,Card // 2026-04-02,Waived,4,Fee", "-9 4"),
        (f"{HEAD},Balance // 2026-04-01,Inn,9,91 // 2026-04-02,Spa,4,87", "-9 -4"),
        (f"{HEAD},Balance // 2026-04-02,Spa,5,90 // 2026-04-01,Inn,5,95", "-5 -5"),
        (f"{HEAD},Fee,Balance // 2026-04-01,Inn,-9,0,91 // 2026-04-02,Spa,-4,1,87", "-9 -4"),
        ("Date,Text,Debit,Credit,Saldo // 2026-04-01,Inn,9,,91 // 2026-04-02,Inn,-9,,100", "-9 9"),
        (f"{HEAD},Balance // 2026-04-01,Inn,-9,91 // 2026-04-01,Rate changed,,91", "-9"),
        (f"{HEAD},State // 2026-04-01,Inn,-9,OR // 2026-04-02,Spa,-4,WA", "-9 -4"),
        (f"{HEAD},Status // 2026-04-01,Inn,-9,Klar // 2026-04-02,Spa,-4,Klar", "-9 -4"),
        ("Date,Payee,Text,Amount // 2026-04-01,Inn,a,-9 // 2026-04-02,,Total,-30", "-9 -30"),
        ("DEBIT,20260414090000.000[-5:EST],Inn,-9.00", "-9"),
    ],
)  # fmt: skip
def test_what_the_file_shows_settles_each_amount(read, text, expected):
    assert amounts(read(text)) == expected


def test_a_direction_goes_before_an_answer_about_the_sign(read):
    text = f"{HEAD},D/K // 2026-04-01,Inn,9,D // 2026-04-02,Camp,40,K"
    assert amounts(read(text, spending="positive")) == "-9 40"


@pytest.mark.parametrize(
    "text",
    [
        f"{HEAD},X // 2026-04-01,Inn,9,Q // 2026-04-01,Spa,3,Q // 2026-04-02,Camp,40,Z",
        f"{HEAD} // 2026-04-01,Inn,9 // 2026-04-01,Spa,3 // 2026-04-02,Camp payroll,40",
        f"{HEAD},Type // 2026-04-01,Inn,9,POS // 2026-04-01,Spa,3,ATM // 2026-04-02,Camp,4,Deposit",
        f"{HEAD},Type // 2026-04-01,Inn,9,Purchase // 2026-04-02,Bank,40,Payment",
        f"{HEAD},Balance // 2026-04-01,Camp,900,950 // 2026-04-02,Spa,4,946",
    ],
)
def test_no_sign_is_offered_where_either_would_be_wrong_for_some_row(read, text):
    with pytest.raises(BadInput, match="debit or credit") as raised:
        read(text)
    assert "--spending" not in str(raised.value)


@pytest.mark.parametrize(
    "text",
    [
        f"{HEAD} // 2026-04-01,Inn,9 // 2026-04-02,Spa,4",
        f"{HEAD},Card used // 2026-04-01,Inn,9,4417",
        f"{HEAD},Balance // 2026-04-01,Inn,9,109 // 2026-04-02,Spa,4,113",
    ],
)
def test_a_few_positive_purchases_are_not_taken_for_income(read, text):
    with pytest.raises(BadInput, match="--spending positive"):
        read(text)
    assert all(row.amount.minor < 0 for row in read(text, spending="positive"))


def test_a_fee_that_nothing_settles_is_asked_about(read):
    text = f"{HEAD},Fee // 2026-04-01,Cash,-200,4"
    with pytest.raises(BadInput, match='--column fee="Fee"'):
        read(text)
    assert amounts(read(text, column={"fee": "Fee"})) == "-204"


@pytest.mark.parametrize(
    ("last", "said"),
    [
        ("2026-04-09,Bar,-5,60", "amounts at row 5"),
        ("2026-04-09,Bar,-5,80", ""),
        ("Pending,Bar,-5,", "no date yet: row 5"),
    ],
)
def test_what_is_missing_or_left_out_is_told(read, last, said):
    rows = "2026-04-01,Inn,-9,91 // 2026-04-02,Spa,-4,87 // 2026-04-03,Mill,-2,85"
    read(f"{HEAD},Balance // {rows} // {last}")
    assert [said in note for note in read.notes] == ([True] if said else [])


def test_a_total_that_the_rows_do_not_reach_is_told(read):
    read(f"{HEAD} // 2026-04-01,Inn,-9 // 2026-04-02,Spa,-4 // Total,,-20")
    assert "come to 20" in read.notes[0]


def test_a_row_that_moved_the_balance_needs_its_amount(read):
    with pytest.raises(BadInput, match=r"row 3.*is blank"):
        read(f"{HEAD},Balance // 2026-04-01,Inn,-9,91 // 2026-04-02,Spa,,87")


@given(
    st.lists(st.tuples(st.integers(-9999, -1), st.integers(0, 300)), min_size=3, max_size=9),
    st.booleans(),
    st.booleans(),
    st.booleans(),
)
def test_the_balance_settles_fees_and_signs_in_either_order(read, moves, signed, on_top, backwards):
    moves = [*moves, (50_000, 0)]
    net = [Decimal(cents - fee * on_top).scaleb(-2) for cents, fee in moves]
    lines = ["2026-04-01,Opening balance,,,900.00"]
    balances = list(accumulate(net, initial=900))[1:]
    for day, ((cents, fee), balance) in enumerate(zip(moves, balances, strict=True), 2):
        amount = (cents if signed else abs(cents)) / 100
        lines.append(f"2026-04-{day:02},Shop {day},{amount:.2f},{fee / 100:.2f},{balance}")
    step = -1 if backwards else 1
    rows = read("\n".join([f"{HEAD},Fee,Balance", *lines[::step]]))
    assert ([row.amount.decimal for row in rows], read.notes) == (net[::step], [])


@pytest.mark.parametrize(
    "text",
    [f"{HEAD},Type // 2026-04-01,,-9,Debit", "Date,Amount,Type // 2026-04-01,-9,Debit"],
)
def test_a_type_alone_names_no_payee(read, text):
    with pytest.raises(BadInput, match="payee"):
        read(text)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("2026-04-01,Inn,,9.00 // 2026-04-02,Spa,,4.00 // 2026-04-03,Bank,-13.00,", "debit="),
        ("Day,Who,Sent fee amount,Sent amount // 2026-04-01,Inn,0.40,-8.00", "--column fee="),
        ("2026-04-01,Inn,-9.00,USD // 2026-04-02,Spa,-4.00,CAD", "is not USD"),
    ],
)
def test_what_has_two_readings_is_refused(read, text, said):
    with pytest.raises(BadInput, match=said):
        read(text)
