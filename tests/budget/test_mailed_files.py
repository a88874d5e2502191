"""Statements and other files that come to the household by mail."""

import pytest

from tests.household import ELI, HEALTHY, HISTORY, NOOR, one
from tests.tables.saving import ofx

BANK = "no-reply@bank.example"
STATEMENT = "Date,Description,Amount\n2026-03-01,FERNHILL MARKET #12,-40.10\n"
CARD = """\
Date,Description,Card Member,Amount
03/01/2026,FERNHILL MARKET,NOOR,40.10
02/27/2026,OTTER CAFE,NOOR,9.50
02/26/2026,ALDER DEPOT,NOOR,31.00
"""


def mail_file(home, content, sender=NOOR, text="", name="export.csv", **options):
    mail = home.write(sender, text, "March statement", **options)
    data = content.encode() if isinstance(content, str) else content
    mail.add_attachment(data, "application", "octet-stream", filename=name)
    home.outcome = home.deliver(mail)
    return home.collect()


def amounts(home):
    return sorted(row["amount"].plain() for row in home.rows("transactions"))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Here is this week's statement.",
        "Attached, thanks!",
        "Could you import this?",
        "Here are the latest transactions",
    ],
)
def test_an_owners_statement_is_taken_and_confirmed(home, text):
    told = one(mail_file(home, STATEMENT, text=text))
    assert (told.to, "1 added" in told.text, "did nothing" in told.text) == ([NOOR], True, False)
    assert "1 known already" in one(mail_file(home, STATEMENT, ELI)).text
    assert "$40.10" in one(home.wait(days=1)).text


def test_a_banks_statement_is_taken_quietly_if_it_is_named_and_verified(home):
    statement = ofx(("20260301", "-12.00", "a1", "OTTER CAFE"))
    assert mail_file(home, statement, BANK, name="march.qfx") == []
    home.restart(record_senders=["bank.example"])
    assert "held" in one(mail_file(home, statement, BANK, name="march.qfx", forged=True)).subject
    assert amounts(home) == []
    assert mail_file(home, statement, BANK, name="march.qfx") == []
    assert amounts(home) == ["-12.00"]


def test_a_forwarded_statement_is_no_receipt(home):
    text = f"---------- Forwarded message ---------\nFrom: {BANK}\nSubject: Export\n\nIt is ready."
    assert "1 added" in one(mail_file(home, STATEMENT, text=text)).text


def test_a_question_beside_a_statement_is_answered(home):
    mails = mail_file(home, STATEMENT, text="How much is left in Dining?")
    assert ["$350.00" in mail.text for mail in mails].count(True) == 1
    assert amounts(home) == ["-40.10"]


def test_the_sign_of_spending_is_asked_once(home):
    home.ask("positive", one(mail_file(home, CARD)))
    assert "1 added" in one(mail_file(home, CARD.replace("31.00", "32.00"))).text
    assert amounts(home) == ["-31.00", "-32.00", "-40.10", "-9.50"]


def test_filed_rows_are_history_only_if_an_owner_says_so(empty_home):
    assert "past or new" in one(mail_file(empty_home, HISTORY)).text
    assert "6 added" in one(mail_file(empty_home, HEALTHY.replace("name", "envelope"))).text
    before = empty_home.balances()
    asked = one(mail_file(empty_home, HISTORY))
    assert "History: 6 added" in empty_home.ask("That's history", asked).text
    assert empty_home.balances() == before


@pytest.mark.parametrize(
    "text",
    ["Item,Amount\nMilk,3.20\nEggs,4.10\n", "Date,Description,Qty,Amount\n3/1/26,Tap,1,80\n"],
)
def test_a_receipt_or_an_invoice_is_no_statement(home, text):
    mail_file(home, text)
    assert (home.outcome.intent != "records", amounts(home)) == (True, [])
    assert "Milk" not in home.balances()


def test_a_statement_whose_question_has_no_answer_is_not_lost_to_the_next(home):
    header = "Date,Description,Amount\n"
    one(mail_file(home, f"{header}03/01/2026,FERNHILL MARKET,-40.10\n"))
    home.wait(days=3)
    mails = mail_file(home, f"{header}02/27/2026,OTTER CAFE,-9.50\n")
    (again,) = (mail for mail in mails if "still have not loaded" in mail.text)
    home.ask("month first", again)
    assert amounts(home) == ["-40.10", "-9.50"]


def test_the_answer_loads_every_statement_that_the_bank_sent_meanwhile(home):
    home.restart(record_senders=["bank.example"])
    statements = (f"Date,Description,Amount\n03/01/2026,SHOP {n},-{n}.00\n" for n in (1, 2, 3))
    question = one([mail for statement in statements for mail in mail_file(home, statement, BANK)])
    home.ask("month first", question)
    assert amounts(home) == ["-1.00", "-2.00", "-3.00"]
