import csv
import io
from datetime import date, datetime
from decimal import Decimal

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from steward.core.errors import BadInput
from steward.tables import Column, ColumnType, Hints, limits, read_table
from tests.tables.saving import workbook, zipped

COLUMNS = (
    Column("date", ColumnType.DATE, ("posted",), required=True),
    Column("payee", ColumnType.TEXT, ("merchant",), required=True),
    Column("amount", ColumnType.AMOUNT, required=True),
)
CLEAN = "date,payee,amount\n2026-01-04,Café Müller,-14.50\n2026-01-25,Total,1250.00\n"
EXPECTED = [
    (date(2026, 1, 4), "Café Müller", Decimal("-14.50")),
    (date(2026, 1, 25), "Total", Decimal(1250)),
]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "bank.csv"

    def read(content, currency="USD", **hints):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        table = read_table(path, COLUMNS, currency, Hints(**hints))
        return [tuple(row.values[column.name] for column in COLUMNS) for row in table.rows]

    return read


def with_amounts(*amounts):
    return "date;payee;amount\n" + "".join(f"2026-01-04;Shop;{amount}\n" for amount in amounts)


def with_dates(*days):
    return "date;payee;amount\n" + "".join(f"{day};Shop;-1\n" for day in days)


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"],
)
def test_any_usual_encoding(read, encoding):
    assert read(CLEAN.encode(encoding)) == EXPECTED


@pytest.mark.parametrize(
    ("payee", "encoding"),
    [
        ("Продукты у дома и аптека", "cp1251"),
        *((name, "cp1252") for name in ("Joe’s CAFÉ", "Åhléns", "José Peña", "£ Shop", "Føtex")),
    ],
)
def test_other_code_pages(read, payee, encoding):
    assert read(CLEAN.replace("Café Müller", payee).encode(encoding))[0][1] == payee


@pytest.mark.parametrize(
    "saved",
    [
        *(CLEAN.replace(",", separator) for separator in (";", "\t", "|", " , ")),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\r\r\n", ",,\n", "\n\n,,\n")),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Alder Bank; statement\nAccount,1234\n\n" + CLEAN,
        CLEAN.replace("date,payee,amount", " POSTED ,Merchant,Amount (USD)"),
        CLEAN + "Total,,1235.50\n",
        CLEAN + ",Grand total:,1235.50\n\nExported on 2026-02-01\nPage 1 of 1\n",
        CLEAN + ",,1235.50\n",
        CLEAN.replace("amount\n", "amount\n,,[USD]\n").replace("Café M", "Cafe\u0301\xa0M"),
        CLEAN + "2026-01-31,Closing balance,9000.00\n",
        CLEAN.replace("50\n", "50\nWeek 1 total,,-14.50\nDate,Payee,Amount\n"),
        CLEAN.replace("Total", "\x1b[32mTotal\x1b[0m").replace("1250.00", "1.25E+03"),
        "amount,x,payee,date\n-14.5,,Café Müller,2026-01-04\n1250,,Total,2026-01-25",
    ],
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(read, saved):
    assert read(saved) == EXPECTED


def test_a_workbook_with_a_cover_sheet_and_float_noise(read):
    rows = [
        ["Statement"],
        [],
        [None, "Date", "Payee", "Amount"],
        [None, datetime.fromisoformat("2026-01-04T09:30"), "Café Müller", -14.500000000000002],
        [None, date(2026, 1, 25), "Total", "$1,250.00"],
        [None, "Total", None, 1235.5],
    ]
    assert read(workbook(Cover=[["Our budget"]], January=rows)) == EXPECTED
    with pytest.raises(BadInput, match='"January" and "February" both'):
        read(workbook(January=rows, February=rows))


@pytest.mark.parametrize(
    "written",
    [
        *("-$1,234.50", "$-1,234.50", "($1,234.50)", "$ (1,234.50)", "1234.50-", "−1234.5"),
        *("-1.234,50", "-1\u202f234,50", "-1'234.50", "USD -1234.50", "1,234.50 DR", '="-1234.50"'),
        "-1234.500000000000227",
    ],
)
def test_amount_spellings(read, written):
    assert read(with_amounts(written))[0][2] == Decimal("-1234.50")


def test_a_hard_space_between_thousands(read):
    assert read(with_amounts("1\xa0234,50", "0E-02").encode("cp1252"))[0][2] == Decimal("1234.50")


def test_the_whole_file_settles_the_decimal_mark(read):
    assert read(with_amounts("1.250", "3,50 €"), "EUR")[0][2] == 1250
    assert read(with_amounts("1,250", "3.50"), "EUR")[0][2] == 1250
    assert read(with_amounts("1.250", "3.5"), "KWD")[0][2] == Decimal("1.25")
    assert read(with_amounts("1.250"), "EUR", decimal="comma")[0][2] == 1250


@pytest.mark.parametrize(
    "written",
    [
        *("3/25/2026", "25/03/26", "25.03.2026", "2026/3/25", "20260325", "25-Mar-26", "46106"),
        *("March 25th, 2026", "Wed, 25 Mar 2026", "25. März 2026", "2026-03-25T23:10:00-05:00"),
        "3/25/2026 9:05 PM",
    ],
)
def test_date_spellings(read, written):
    assert read(with_dates(written))[0][0] == date(2026, 3, 25)


def test_the_whole_file_settles_the_date_order(read):
    assert read(with_dates("01/02/2026", "13/02/2026"))[0][0] == date(2026, 2, 1)
    assert read(with_dates("01/02/2026", "01/13/2026"))[0][0] == date(2026, 1, 2)
    assert read(with_dates("01/02/2026"), date_order="dmy")[0][0] == date(2026, 2, 1)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (with_dates("01/02/2026"), 'row 2, column "date": "01/02/2026" .* --date-order dmy'),
        (with_dates("13/02/2026", "14/02/2026", "02/15/2026"), "row 4.*day first"),
        (with_dates("26/01/04", "26/01/25"), "may start with the year"),
        (with_dates("2026-02-30"), "is not a date"),
        (with_amounts("1.250"), "--decimal point or --decimal comma"),
        (with_amounts("1.50", "2.50", "12,50"), 'row 4.*"12,50".*decimal point'),
        (with_amounts("1.50", "10.005"), "2 decimal places"),
        (with_amounts("€5.00"), "is not in USD"),
        (with_amounts("12k"), "is not an amount"),
        (with_amounts("9" * 30), "too large"),
        (CLEAN.replace("amount", "Amount (EUR)"), "is not in USD"),
        (CLEAN.replace("1250.00", "1,250.00"), 'row 3: 4 cells.*"1,250.00"'),
        (CLEAN.replace("Café", '"Café'), "row 2: a quotation mark"),
        (CLEAN + "2026-01-26;Shop;-5.00\n", "row 4"),
        (CLEAN.replace("payee", "who"), 'no column is headed "payee"'),
        (CLEAN.replace("amount", "amount,Amount"), "two columns"),
        ("\n\n", "is empty"),
        (b"%PDF-1.7", "is a PDF"),
        (b"PK\x03\x04 broken", "damaged"),
    ],
)
def test_a_fault_gets_one_line_with_its_place(read, content, said):
    with pytest.raises(BadInput, match=rf"bank\.csv.*{said}") as raised:
        read(content)
    assert "\n" not in str(raised.value)


def test_a_stray_far_off_cell_is_refused_before_the_sheet_is_loaded(read):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"], book.active["ZZ50000"] = "date", "oops"
    book.save(saved)
    with pytest.raises(BadInput, match="reaches cell ZZ50000"):
        read(saved.getvalue())


def test_a_file_past_the_limit_is_refused(read):
    with pytest.raises(BadInput, match="limit of 500,000 rows"):
        read(CLEAN + "x\n" * limits.MAX_ROWS)


def test_a_zip_bomb_is_refused_unopened_and_one_that_hides_its_size_fails(read):
    bomb = zipped({"bank.csv": bytes((limits.MAX_MEGABYTES + 1) * 2**20)})
    with pytest.raises(BadInput, match="limit of 50 MB unpacked"):
        read(bomb)
    size = ((limits.MAX_MEGABYTES + 1) * 2**20).to_bytes(4, "little")
    with pytest.raises(BadInput, match="damaged"):
        read(bomb.replace(size, (100).to_bytes(4, "little")))


def test_short_rows_under_a_vast_header_are_refused(read):
    with pytest.raises(BadInput, match="limit of 15,000,000 cells"):
        read("date,payee,amount" + ",x" * 10_000 + "\n" + "y\n" * 2000)


def test_a_year_that_comes_first(read):
    assert read(with_dates("26/01/04", "26/01/25"), date_order="ymd")[0][0] == date(2026, 1, 4)


@given(
    st.lists(st.tuples(st.dates(date(1990, 1, 1), date(2060, 1, 1)), st.integers(-(10**9), 10**9))),
    st.sampled_from(",;\t"),
    st.sampled_from([",.", ".,", " ,"]),
)
def test_what_is_written_is_read_back(read, entries, separator, marks):
    rows = [(day, 'A, "B"; C', Decimal(cents).scaleb(-2)) for day, cents in entries]
    saved = io.StringIO()
    writer = csv.writer(saved, delimiter=separator)
    writer.writerow(["date", "payee", "amount"])
    writer.writerows((d, p, f"{a:,}".translate(str.maketrans(",.", marks))) for d, p, a in rows)
    assert read(saved.getvalue()) == rows


@given(st.one_of(st.binary(), st.text('0123456789,.;-/"()$ \n\tTotal²٣').map(str.encode)))
def test_nothing_but_bad_input_is_raised(read, tail):
    try:
        rows = read(CLEAN.encode() + tail)
    except BadInput:
        return
    assert rows[0][0] == EXPECTED[0][0]
