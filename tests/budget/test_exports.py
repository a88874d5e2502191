"""Statements and budget exports in the shapes that are described for them. None is a real one."""

from datetime import date

import pytest

from steward.core.errors import BadInput
from steward.desks.budget.files import read_history, read_transactions
from steward.tables import Hints
from tests.household import usd
from tests.tables.saving import as_csv, ofx, zipped

MILL, DAIRY, PAY = (
    (date(2026, 3, 13), "Mill & Café", usd("-9.50")),
    (date(2026, 3, 14), "Dairy", usd("-1200")),
    (date(2026, 3, 15), "Camp Payroll", usd("2000")),
)
STATEMENT = [
    ("20260313", "-9.50", "a1", "Mill &amp; Café"),
    ("20260314", "-1200,00", "a2", "Dairy"),
    ("20260315", "+2000", "a3", "Camp Payroll"),
]
REGISTER = """\
Account|Flag|Date|Payee|Category Group/Category|Category Group|Category|Memo|Outflow|Inflow|Cleared
Joint||2/1/2026|Starting Balance|Inflow: Ready to Assign|Inflow|Ready to Assign||$0|$900|Cleared
Joint||02/13/2026|Camp Co|Inflow: Ready to Assign|Inflow|Ready to Assign||$0.00|$2000.00|Reconciled
Joint||02/14/2026|Depot|Daily: 🛒 Food|Daily|🛒 Food|Split (1/2) eggs|$30.00|$0.00|Cleared
Joint||02/14/2026|Depot|Kids: Other|Kids|Other|Split (2/2) |$12.50|$0.00|Cleared
Joint||02/15/2026|Transfer : Visa|||||$100.00|$0.00|Cleared
Visa||02/15/2026|Transfer : Joint|||||$0.00|$100.00|Uncleared"""
PLAN = """\
Month|Category Group/Category|Category Group|Category|Assigned|Activity|Available
Feb 2026|Daily: 🛒 Food|Daily|🛒 Food|$400.00|-$30.00|$370.00
Mar 2026|Credit Card Payments: Visa|Credit Card Payments|Visa|$0.00|$0.00|$640.00
Mar 2026|Daily: 🛒 Food|Daily|🛒 Food|$400.00|-$790.00|-$20.00
Mar 2026|Daily: Other|Daily|Other|$10.00|$0.00|$10.00
Mar 2026|Kids: Other|Kids|Other|$50.00|$0.00|$37.50
Mar 2026|Hidden Categories: Boat|Hidden Categories|Boat|$0.00|$0.00|$0.00
Apr 2026|Daily: 🛒 Food|Daily|🛒 Food|$400.00|$0.00|$400.00"""


@pytest.fixture
def read(tmp_path):
    def read(content, reader=read_transactions, **hints):
        path = tmp_path / "export"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return reader(path, "USD", Hints(**hints))

    return read


def load(home, kind, content):
    (home.path / "export").write_bytes(content)
    return home.hosted.records.importers[kind](home.path / "export", home.now.date(), Hints())


def plainly(rows):
    return [(row.date, row.payee, row.amount) for row in rows]


def as_xml(statement):
    lines = statement.decode("cp1252").partition("\r\n\r\n")[2].split("\r\n")
    leaves = ("<TRNTYPE>", "<DTPOSTED>", "<TRNAMT>", "<FITID>", "<NAME>", "<MEMO>")
    closed = [f"{x}</{x[1 : x.index('>')]}>" if x.startswith(leaves) else x for x in lines]
    return '<?xml version="1.0"?><?OFX OFXHEADER="200"?>' + "".join(closed)


@pytest.mark.parametrize(
    "content",
    [
        ofx(*STATEMENT),
        ofx(*STATEMENT).replace(b"\r\n", b"").replace(b"&amp;", b"&"),
        ofx(*STATEMENT).replace(b"</STMTTRN>", b"").replace(b"<TRNAMT>-", b"<TRNAMT>"),
        as_xml(ofx(*STATEMENT)).replace("Dairy", "<![CDATA[Dairy]]>"),
        zipped({"march.qfx": ofx(*STATEMENT), "__MACOSX/._march.qfx": b"\0\5"}),
        '"03/13/2026","-9.50","*","","Mill & Café"\n"03/14/2026","-1200.00","*","1041","Dairy"\n'
        '"03/15/2026","2000.00","*","","Camp Payroll"\n',
        "13.03.2026;Mill & Café;-9,50;1.990,50\n14.03.2026;Dairy;-1.200,00;790,50\n"
        "15.03.2026;Camp Payroll;2.000,00;2.790,50\n",
        "Alder Bank\n2026-03-13,Mill & Café,9.50,,1990.50\n2026-03-14,Dairy,1200.00,,790.50\n"
        "2026-03-15,Camp Payroll,,2000.00,2790.50\nEnd of statement\n",
        "Transaction Date,Posted Date,Card No.,Description,Debit,Credit\n"
        "2026-03-13,2026-03-16,1,Mill & Café,9.50,\n2026-03-14,2026-03-16,1,Dairy,1200,\n"
        "2026-03-15,2026-03-16,1,Camp Payroll,,2000\n",
        "Details,Posting Date,Description,Amount,Type,Balance,Check or Slip #\n"
        "DEBIT,03/13/2026,Mill & Café,-9.50,DEBIT_CARD,1,,\n"
        "CHECK,03/14/2026,Dairy,-1200,CHECK_PAID,2,7,\n"
        "CREDIT,03/15/2026,Camp Payroll,2000,ACH_CREDIT,3,,\n",
    ],
)
def test_a_statement_in_any_shape(read, content):
    assert plainly(read(content)) == [MILL, DAIRY, PAY]


def test_no_account_number_is_kept_whole(read):
    assert {row.account for row in read(ofx(*STATEMENT))} == {"6789"}


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (ofx(*STATEMENT)[:-200], "breaks off"),
        (ofx(*STATEMENT, currency="EUR"), "is not USD"),
        (ofx(("20260313", "n/a", "a", "Mill")), 'row 10, column "amount": "n/a"'),
        (ofx(("20261313", "-1", "a", "Mill")), 'row 10, column "date"'),
        ("<OFX><STATUS><CODE>15500<MESSAGE>Signon invalid</STATUS></OFX>", "Signon invalid"),
        ("!Type:Bank\nD3/13/2026\nT-9.50\n^\n", "QIF"),
        ("<html><table><tr><td>date", "web page"),
        (zipped({"photo.jpg": b"x"}), "holds no CSV"),
        ("2026-03-13,Mill,Flour,-9.50\n2026-03-14,Mill,Rye,-2.00\n", "--column payee=NUMBER"),
        ("2026-03-13,Mill,-9.50,77.10\n", "--column amount=NUMBER"),
        ("2026-03-13,Mill,9.50,\n2026-03-14,Dairy,2.00,\n", "debit= and credit="),
        ("2026-03-13,Mill,oops\n2026-03-14,Dairy,-2\n2026-03-15,Forge,-3\n", 'row 1, column "3"'),
        ("2026-13-45,Mill,-1\n2026-03-14,Dairy,-2\n2026-03-15,Forge,-3\n", 'row 1, column "1"'),
        ("Dag,Vem,Pengar,Kvar\n2026-03-13,Mill,-9.50,7.10\n", "--column amount=WORD"),
    ],
)
def test_what_cannot_be_read_surely_is_refused(read, content, said):
    with pytest.raises(BadInput, match=said):
        read(content)


def test_columns_can_be_given_by_number_or_by_header(read):
    by_number = read("2026-03-14,POS,Dairy,-1200,77.10\n", column={"payee": "3", "amount": "4"})
    words = {"date": "Dag", "payee": "vem", "amount": "Pengar"}
    by_word = read("Dag;Vem;Pengar\n2026-03-14;Dairy;-1200\n", column=words)
    assert plainly(by_number) == plainly(by_word) == [DAIRY]
    with pytest.raises(BadInput, match='no column is headed "Notes"'):
        read("date,payee,amount\n2026-03-14,Dairy,-1\n", column={"memo": "Notes"})


def test_a_history_without_a_header(read):
    text = "2026-03-13,Mill,9,Bread\n2026-03-14,Forge,2,Bread\n"
    assert [(r.payee, r.category) for r in read(text, read_history)] == [
        ("Mill", "Bread"),
        ("Forge", "Bread"),
    ]


def test_a_history_keeps_every_categorised_row_and_a_statement_is_none(read):
    text = "date,payee,amount,category\n2026-03-01,Opening balance,9,Equity\n"
    assert len(read(text, read_history)) == 1
    with pytest.raises(BadInput, match=r"gives no category\. Import it as transactions"):
        read(ofx(*STATEMENT), read_history)


def test_a_charge_and_its_fee_under_one_id_are_both_kept(home):
    charge, fee = ("20260301", "-60.00", "77", "SHOP"), ("20260301", "-1.80", "77", "FOREIGN FEE")
    said = [load(home, "transactions", ofx(*rows)) for rows in ([charge], [fee, charge], [fee])]
    assert [line.split()[1] for line in said] == ["1", "1", "0"]
    assert [row["amount"] for row in home.rows("transactions")] == [usd(-60), usd("-1.80")]


@pytest.mark.parametrize(
    "ids", [("", "", ""), ("f1", "f2", "f3"), ("77", "77", "77"), "counted anew"]
)
def test_three_fares_stay_three_across_overlapping_statements(home, ids):
    days = ("20260130", "20260201", "20260201")
    for chosen in ([0, 1], [2, 1, 0], [1, 2], [0, 1, 2]):
        numbered = enumerate(chosen, 1)
        rows = [
            (days[n], "-2.75", at if ids == "counted anew" else ids[n], "BUS") for at, n in numbered
        ]
        load(home, "transactions", ofx(*rows))
    assert sorted(row["date"].day for row in home.rows("transactions")) == [1, 1, 30]


def test_the_same_days_as_csv_and_as_ofx(home):
    name = "FERNHILL MARKET AND PHARMACY 0012 SPRINGFIELD"
    home.load("transactions", f"date,payee,amount\n2026-03-01,{name},-8\n")
    both = ofx(("20260301", "-8.00", "a", name[:32]), ("20260301", "-8.00", "b", "OTTER CAFE"))
    assert load(home, "transactions", both) == "Transactions: 1 added, 1 known already."


def test_an_account_is_the_same_in_any_case_and_another_is_not(home):
    rows = [f"date,payee,amount,account\n2026-03-01,BUS,-2,{a}" for a in ("Joint", "JOINT", "Visa")]
    assert [home.load("transactions", text).split()[1] for text in rows] == ["1", "0", "1"]


def test_an_old_statement_does_not_bring_back_a_pending_charge(home):
    header = "date,payee,amount,id,status\n"
    old, new = "2026-02-26,CAFE,-31,p1,pending", "2026-02-28,SQ *CAFE,-37,p1,posted"
    for row in (old, new, old):
        home.load("transactions", header + row)
    assert [(row["amount"], row["status"]) for row in home.rows("transactions")] == [(usd(-37), [])]


def exported(comma_decimal):
    def saved(table):
        rows = [line.split("|") for line in table.split("\n")]
        if comma_decimal:
            rows = [[c.replace(".", ",") if "$" in c else c for c in row] for row in rows]
        return as_csv(rows, "\t" if comma_decimal else ",", encoding="utf-8-sig")

    return zipped({"Ours - one.tsv": saved(PLAN), "Ours - two.tsv": saved(REGISTER)})


@pytest.mark.parametrize("comma_decimal", [False, True])
def test_a_budget_apps_zip_gives_envelopes_and_history(empty_home, comma_decimal):
    load(empty_home, "envelopes", exported(comma_decimal))
    balances = {
        "Visa": 640,
        "🛒 Food": -20,
        "Daily: Other": 10,
        "Kids: Other": 37.5,
        "Unassigned": 0,
    }
    said = [load(empty_home, "history", exported(comma_decimal)) for _ in range(2)]
    assert said == ["History: 4 added, 0 known already.", "History: 0 added, 4 known already."]
    assert empty_home.balances() == balances
    pay, split, *legs = empty_home.hosted.records.books.ledger.changes(None)[0]
    assert pay.lines[0].category == "Income"
    assert (split.amount, split.memo) == (usd("-42.50"), "eggs")
    assert [(line.category, line.amount) for line in split.lines] == [
        ("🛒 Food", usd(-30)),
        ("Kids: Other", usd("-12.50")),
    ]
    assert [leg.is_transfer for leg in legs] == [True, True]


def test_a_cards_payment_category_is_never_a_donor(empty_home):
    load(empty_home, "envelopes", exported(comma_decimal=False))
    offer = empty_home.ask("Food is short, please fix it")
    assert "APPLY A" in offer.text
    assert "Visa" not in offer.text
