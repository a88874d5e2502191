from datetime import date, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest

from steward.desks.property.reading.vendor_mail import VendorFacts, read_vendor_mail

MONDAY = datetime(2026, 3, 2, 9, tzinfo=ZoneInfo("America/Chicago"))
THURSDAY = "Thursday, March 5"
WINDOW = f"{THURSDAY}, between 9:00 am and 12:00 pm"


def read(text, subject="Re: WO-1042: plumbing in 2A"):
    return read_vendor_mail(subject, text, MONDAY)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("We can be there Thursday between 9 and 12.", WINDOW),
        ("Thurs. 9-12", WINDOW),
        ("Scheduled for 3/5, 9am-noon. Trip charge is $95, due March 20.", WINDOW),
        ("Got you down for Thursday. Arrival window is 9:00 - 12:00.", WINDOW),
        ("Pasamos el jueves entre las 9 y las 12.", WINDOW),
        ("Can't make it tomorrow, but Thursday at 2 works.", f"{THURSDAY}, at 2:00 pm"),
        ("We have to move it from Tuesday to Thursday at 10.", f"{THURSDAY}, at 10:00 am"),
        ("Mike will be out Thursday morning. The tenant is a slob.", f"{THURSDAY}, in the morning"),
        ("I'll swing by on the 5th after 3", f"{THURSDAY}, after 3:00 pm"),
        ("Was there Friday, nobody home. Will come back Thursday.", THURSDAY),
        ("The part arrives Wednesday and we will install it Thursday.", THURSDAY),
        ("We'll be there Thursday.\n\nAlder Plumbing\nOffice hours Mon-Fri 8-5", THURSDAY),
        ("We can come Thursday at 10am, it will be $180.", f"{THURSDAY}, at 10:00 am"),
        ("Will have it fixed by Thursday.", THURSDAY),
        ("Jose will treat the unit on Thursday, quote is $275.", THURSDAY),
        ("Tech will arrive tomorrow 7-9", "Tuesday, March 3, between 7:00 am and 9:00 am"),
        ("Nobody home today, will try again Thursday.", THURSDAY),
        ("Might be able to do Thursday morning, will confirm.", f"{THURSDAY}, in the morning"),
        ("We'll be there Thursday, and use the key if nobody is home.", THURSDAY),
        ("On my way.", "Monday, March 2"),
    ],
)
def test_a_visit_is_put_in_our_own_words(text, words):
    facts = read(text)
    assert facts.visit.words() == words
    assert not facts.is_done


@pytest.mark.parametrize(
    "text",
    [
        "Invoice 2231 for $340.00 is attached, due April 1.",
        "We were out there Thursday and snaked the line.",
        "Came by this morning, nobody home.",
        "Nobody home today, we could not get in.",
        "No answer at the door today.",
        "We can't come Thursday.",
        "Thursday doesn't work for us.",
        "Our office is open Monday to Friday 8-5.",
        "We are closed Friday.",
        "We'll know more Thursday.",
        "The part should arrive Thursday.",
        "I'll call you tomorrow to schedule.",
        "I will send the quote tomorrow.",
        "We could come Thursday or Friday.",
        "We'll get someone out next week.",
        "We will be there Thursday, March 6.",
        "It needs a 3/4 inch valve, call 555-0142.",
        "Our insurance expires March 31, 2026.",
    ],
)
def test_other_dates_are_no_visit(text):
    assert read(text).visit is None


def test_a_proposed_visit_is_not_firm():
    proposed, firm = read("Would Thursday at 9 work?"), read("See you Thursday at 9.")
    assert (proposed.visit.is_firm, proposed.asks_something) == (False, True)
    assert (firm.visit.is_firm, firm.asks_something) == (True, False)


def test_only_a_fresh_subject_can_name_the_visit():
    subject = "Inspection scheduled for March 5"
    assert read("Details attached.", subject).visit.words() == THURSDAY
    assert read("Details attached.", f"Re: {subject}").visit is None


FLAGS = {
    "is_done": [
        "Done.",
        "Replaced the trap, all working again.",
        "Job completed this morning.",
        "We were able to get in and the leak is fixed. We'll come back if it drips again.",
        "WO-1042 is complete, you can close it.",
    ],
    "is_declined": [
        "Sorry, we can't take this one.",
        "We don't do gas lines, you'll need someone else.",
        "We're fully booked, have to pass.",
    ],
    "is_visit_called_off": ["We can't come Thursday after all.", "Sorry, have to reschedule."],
    "asks_something": ["What's the gate code", "Is there a dog?", "Need approval to go on."],
    "is_bare_acknowledgement": [
        "Got it, will do",
        "Received, thanks!\n\nMike",
        "ok",
        "We're on it.",
    ],
    None: [
        "Not done yet.",
        "All set, we'll call the tenant to schedule.",
        "It will be fixed soon.",
        "I'll let you know when it's done.",
        "Replaced the washer but it is still leaking.",
        "Fixed it temporarily.",
        "Cleared the line. Need to come back with a camera.",
        "The valve needs to be replaced.",
        "Got it. The tenant refused entry.",
        "OK. NOBODY HOME",
        "",
    ],
}


@pytest.mark.parametrize(("flag", "text"), [(f, t) for f, texts in FLAGS.items() for t in texts])
def test_where_the_job_stands(flag, text):
    assert read(text) == VendorFacts(**({flag: True} if flag else {}))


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
    assert (facts.invoice_number, facts.due, facts.visit) == (number, due, None)
    assert facts.amount == (amount and Decimal(amount))
    assert facts.mentions_money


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
    assert (facts.expires, facts.amount, facts.visit) == (expires, None, None)
