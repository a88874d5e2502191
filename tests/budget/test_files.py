from datetime import date

import pytest

from steward.core.errors import BadInput
from steward.core.money import Money
from steward.desks.budget.envelopes import Protection
from steward.desks.budget.files import read_envelopes, read_history, read_transactions
from steward.tables import Hints

TODAY = date(2026, 3, 2)
PLAIN = "date,payee,amount"
CARD = [PLAIN, "2026-03-01,Mill,9", "2026-03-01,Dairy,8", "2026-03-02,Forge,7"]


@pytest.fixture
def file(tmp_path):
    def write(*lines):
        path = tmp_path / "export.csv"
        path.write_text("\n".join(lines), encoding="utf-8")
        return path

    return write


def usd(amount):
    return Money.of(amount, "USD")


def test_an_envelope_with_every_column(file):
    path = file(
        "Envelope,Available,Target,Due Day,Per Paycheck,Protection",
        'Rent,"$1,250",1400,5th,700,Safety-Net',
        "Gifts,(15),,,,",
    )
    rent, gifts = read_envelopes(path, "USD", TODAY)
    assert (rent.name, rent.balance, gifts.balance) == ("Rent", usd(1250), usd(-15))
    assert rent.details == {
        "needs": usd(1400),
        "share": usd(700),
        "due_day": 5,
        "protection": Protection.SAFETY_NET,
    }
    assert list(gifts.details.values()) == [usd(0), usd(0), None, Protection.NONE]


def test_absent_columns_are_not_in_the_details(file):
    [rent] = read_envelopes(file("name,balance,needs,notes", "Rent,1,2,hi"), "USD", TODAY)
    assert rent.details == {"needs": usd(2)}


def test_arithmetic_tells_a_subtotal_from_a_name(file):
    rows = ["Rent,100", "Power,20", "Total Bills,120", "Dining,5", "Total Wine,30", "Total,155"]
    path = file("name,balance", *rows, "", "Exported on 1 March", "Call 555-0100")
    names = [envelope.name for envelope in read_envelopes(path, "USD", TODAY)]
    assert names == ["Rent", "Power", "Dining", "Total Wine"]


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["name,balance"], "no envelopes"),
        (["name,balance", "Rent,1", "RENT,2"], "row 3.*also in row 2"),
        (["name,balance", "Rent,1", ",2"], 'row 3, column "name"'),
        (["name,balance", "Rent,1", "", "Fun Money,"], 'row 4, column "balance"'),
        (["name,balance,needs", "Rent,1,-2"], "is negative"),
        (["name,balance,due_day", "Rent,1,32"], "1 to 31"),
        (["name,balance,protection", "Rent,1,maybe"], "none, protected, safety net"),
        (["name,balance,protecton", "Rent,1,protected"], 'typo of "protection"'),
    ],
)
def test_bad_envelopes(file, lines, said):
    with pytest.raises(BadInput, match=said):
        read_envelopes(file(*lines), "USD", TODAY)


def test_optional_columns_and_look_alikes(file):
    path = file(
        "Transaction ID,Account,Date,Payee,Description,Amount,Category,Status",
        "a1,Joint,2026-03-01,Tram,to work,-2.75,Fares,Pending",
        *[",,2026-03-01,Tram,,-2.75,,Reconciled"] * 2,
        ",,2026-03-01,Tram,,-2.75,,VOID",
    )
    first, second, third, void = read_transactions(path, "USD")
    assert (first.source_id, first.account, first.memo) == ("a1", "Joint", "to work")
    assert (first.date, first.category, first.pending) == (date(2026, 3, 1), "Fares", True)
    assert second == third
    assert (second.category, second.reconciled, void.deleted) == (None, True, True)


@pytest.mark.parametrize(
    "lines",
    [
        ["date,payee,debit,credit", "2026-03-01,Mill,9,", "2026-03-02,Mill,,4"],
        ["date,payee,Money out,Money in", "2026-03-01,Mill,-9,0", "2026-03-02,Mill,0,4"],
        [f"{PLAIN},type", "2026-03-01,Mill,9,Debit", "2026-03-02,Mill,4,Credit"],
        [f"{PLAIN},payment", "2026-03-01,Mill,-9,Visa", "2026-03-02,Mill,4,Cash"],
        [PLAIN, "2026-03-01,Mill,9", "2026-03-02,Mill,4 CR"],
        [PLAIN, "2026-03-01,Mill,-9", "2026-03-02,Mill,4"],
    ],
)
def test_spending_comes_out_negative(file, lines):
    assert [row.amount for row in read_transactions(file(*lines), "USD")] == [usd(-9), usd(4)]


def test_a_lone_positive_amount_is_an_inflow(file):
    [wage] = read_transactions(file(PLAIN, "2026-03-01,Camp Co,2100"), "USD")
    assert wage.amount == usd(2100)


@pytest.mark.parametrize(
    "lines",
    [
        CARD,
        [f"{PLAIN},Card Member", "2026-03-01,Mill,9,ANA"],
        [PLAIN, "2026-03-01,Mill,9", "2026-03-02,AUTOPAY PAYMENT - THANK YOU,-50"],
    ],
)
def test_a_card_export_asks_which_sign_is_spending(file, lines):
    with pytest.raises(BadInput, match="--spending positive"):
        read_transactions(file(*lines), "USD")
    assert read_transactions(file(*lines), "USD", Hints(spending="positive"))[0].amount == usd(-9)
    assert read_transactions(file(*lines), "USD", Hints(spending="negative"))[0].amount == usd(9)


def test_a_category_spelled_two_ways_is_one_and_a_bare_total_is_skipped(file):
    rows = [f"2026-03-01,Mill,-9,{name}" for name in ("BREAD.", "Bread", "Bread")]
    history = read_history(file(f"{PLAIN},category", *rows, ",,-27,"), "USD")
    assert [row.category for row in history] == ["Bread"] * 3


def test_a_history_of_one_sign_is_spending(file):
    [row] = read_history(file(f"{PLAIN},category", "2026-03-01,Mill,9,Bread"), "USD")
    assert row.amount == usd(-9)


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (CARD, 'headed "category"'),
        ([f"{PLAIN},category", ",Mill,-9,Bread"], 'column "date".*blank'),
        ([f"{PLAIN},category", "2026-03-01,Mill,,Bread"], 'column "amount".*blank'),
        ([f"{PLAIN},category", "2026-03-01,,-9,Bread"], 'column "payee".*blank'),
        ([f"{PLAIN},category,currency", "2026-03-01,Mill,-9,Bread,EUR"], "is not USD"),
    ],
)
def test_bad_history(file, lines, said):
    with pytest.raises(BadInput, match=said):
        read_history(file(*lines), "USD")


@pytest.mark.parametrize(
    "rows",
    [
        "Misc,50||Rent,1200|Power,100|Total Bills,1300|Total Wine,1350.01",
        "Bills total,1300|Rent,1200|Power,100|Other total,1400.01|Misc,50|Total Wine,1350.01",
        "Total Wine,1350.01|Misc,50|Total Fun,1400.01|Rent,1200|Total Home,1200|Power,100"
        "|Total Utilities,100|Total Bills,1300",
    ],
)
def test_a_subtotal_is_no_envelope_wherever_its_group_stands(file, rows):
    read = read_envelopes(file("name,balance", *rows.split("|")), "USD", TODAY)
    assert {row.name for row in read} == {"Misc", "Rent", "Power", "Total Wine"}


@pytest.mark.parametrize(
    ("rows", "cure"),
    [
        ("date,payee,Paid In,Taken|2026-03-01,Mill,0.00,9.00|2026-03-01,Pay,5,0", 'debit="Taken"'),
        ("date,payee,debit,credit|2026-03-01,Mill,-9,|2026-03-02,Mill,9,", "--spending"),
        (f'{PLAIN}|2026-03-01,"Mill,-9|2026-03-01,Inn,-3|2026-03-01,Sub 12",-5', "quotation mark"),
    ],
)
def test_a_file_that_would_lose_or_turn_an_amount_is_refused(file, rows, cure):
    with pytest.raises(BadInput, match=cure):
        read_transactions(file(*rows.split("|")), "USD")


def test_a_balance_is_never_read_as_an_amount(file):
    round_sums = file("2026-03-01,Mill,20,980.50", "2026-03-02,Inn,35,945.50")
    read = read_transactions(round_sums, "USD", Hints(spending="positive"))
    assert [row.amount for row in read] == [usd(-20), usd(-35)]
    carried = file(PLAIN, "2026-03-01,Balance forward,900", "2026-03-01,Mill,-9")
    assert [row.payee for row in read_transactions(carried, "USD")] == ["Mill"]


def test_an_account_number_is_cut_as_in_ofx(file):
    path = file(f"{PLAIN},account", "2026-03-01,Mill,-9,****4417", "2026-03-01,Inn,-3,Visa 2026")
    assert [row.account for row in read_transactions(path, "USD")] == ["4417", "Visa 2026"]


def test_an_envelope_that_has_gained_an_emoji_is_updated(home):
    assert "0 added" in home.load("envelopes", "name,balance\n🍔 Dining,10")
    assert home.balances()["Dining"] == 10


@pytest.mark.parametrize(
    "rows",
    [
        "Misc,50|Rent,1200|Power,100|Total Bills,1300",
        "Rent,1200|Total Home,1200|Power,100|Total Utilities,100|Misc,50",
        "Rent,1200|Total Rent,1200|Power,100|Misc,50",
        "Rent,1200|Home (subtotal),1200|Power,100|Misc,50",
        "Rent,0|Power,0|Bills total,0|Misc,50",
        "Bills,|Rent,1200|Power,100|Total Bills,1300|Other,|Misc,50|Total Other,50|Total,1350",
    ],
)
def test_a_subtotal_needs_no_gap_before_its_group(file, rows):
    read = read_envelopes(file("name,balance", *rows.split("|")), "USD", TODAY)
    assert {row.name for row in read} == {"Misc", "Rent", "Power"}


@pytest.mark.parametrize(
    ("rows", "names"),
    [
        ("Bills,130|Rent,120|Power,10|Fun,7|Films,5|Games,2", "Rent Power Films Games"),
        ("Rent,120|Power,10|Bills,130|Films,5|Games,2|Fun,7", "Rent Power Films Games"),
        ("Rent,100|Power,50|Films,50|Games,20|Pets,20", "Rent Power Films Games Pets"),
    ],
)
def test_a_groups_own_row_is_no_envelope_if_the_whole_file_is_in_groups(file, rows, names):
    read = read_envelopes(file("name,balance", *rows.split("|")), "USD", TODAY)
    assert [row.name for row in read] == names.split()
