from datetime import date, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest

from steward.desks.property.reading.acts import Time
from steward.desks.property.reading.paperwork import read_papers
from steward.desks.property.reading.visits import visit_in
from steward.language.spans import Span

MONDAY = datetime(2026, 3, 2, 9, tzinfo=ZoneInfo("America/Chicago"))
THURSDAY = "Thursday, March 5"
WINDOW = f"{THURSDAY}, between 9:00 am and 12:00 pm"


def read(text, subject="Re: WO-1042: plumbing in 2A"):
    return read_papers(subject, text, MONDAY)


def visit(text, *marked):
    return visit_in([Time(span=Span(0, len(text)), words=text, wanted=marked)], MONDAY)


@pytest.mark.parametrize(
    ("text", "marked", "words"),
    [
        ("We can be there Thursday between 9 and 12.", ["Thursday between 9 and 12"], WINDOW),
        ("Thurs. 9-12", [], WINDOW),
        ("Down for Thursday, window 9:00 - 12:00.", ["Thursday", "9:00 - 12:00"], WINDOW),
        ("Pasamos el jueves entre las 9 y las 12.", ["el jueves"], WINDOW),
        ("Not tomorrow, Thursday at 2.", ["Thursday", "2"], f"{THURSDAY}, at 2:00 pm"),
        ("Thursday morning", ["Thursday morning"], f"{THURSDAY}, in the morning"),
        ("I'll swing by on the 5th after 3", ["the 5th after 3"], f"{THURSDAY}, after 3:00 pm"),
        ("The part comes Wednesday, so Thursday.", ["Thursday"], THURSDAY),
        ("I can be there at 11:30", ["11:30"], "Monday, March 2, at 11:30 am"),
    ],
)
def test_a_visit_is_put_in_our_own_words(text, marked, words):
    assert visit(text, *marked).words() == words


@pytest.mark.parametrize("text", ["Thursday or Friday", "next week", "Thursday, March 6", "soon"])
def test_words_that_name_no_one_day_are_no_visit(text):
    assert visit(text, text) is None


@pytest.mark.parametrize(
    ("text", "number", "amount", "due"),
    [
        ("Invoice 2231 for $340.00 is attached, due April 1.", "2231", "340", date(2026, 4, 1)),
        ("Inv #A-778, $1,250.50, net 30", "A-778", "1250.50", date(2026, 4, 1)),
        ("INV-0042\nInvoice date: 02/20/2026\nTerms: Net 15", "INV-0042", None, date(2026, 3, 7)),
        (
            "Invoice No. 88\nSubtotal $300.00\nTax $24.00\nTotal $324.00\nPaid $100.00\n"
            "Balance due: $224.00\nDue date: 3/31/26",
            *("88", "224", date(2026, 3, 31)),
        ),
        ("Parts $40, labor $120, total $160. Due on receipt.", None, "160", date(2026, 3, 2)),
        ("A repair is $200, a new one $900.", None, None, None),
        ("Invoice for WO-1042 to follow, late due to Friday's storm.", None, None, None),
        ("Your invoice 3/1/2026 of 95 dollars was due Feb 20", None, "95", date(2026, 2, 20)),
    ],
)
def test_an_invoice_gives_its_number_amount_and_due_date(text, number, amount, due):
    facts = read(text)
    assert (facts.invoice_number, facts.due) == (number, due)
    assert facts.amount == (amount and Decimal(amount))


@pytest.mark.parametrize(
    ("text", "expires"),
    [
        ("Our certificate of insurance is attached. It expires 12/31/2026.", date(2026, 12, 31)),
        ("Policy period: 01/01/2026 - 01/01/2027. Limit $1,000,000.", date(2027, 1, 1)),
        ("Licence valid until 30 June 2027", date(2027, 6, 30)),
        ("COI effective March 1, 2026, expiration date: March 1, 2027", date(2027, 3, 1)),
        ("This offer expires Friday!", None),
    ],
)
def test_a_certificate_gives_its_expiry(text, expires):
    facts = read(text, "Paperwork")
    assert (facts.expires, facts.amount) == (expires, None)
