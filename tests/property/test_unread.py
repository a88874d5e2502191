"""Signed mail is read, and what cannot be read is owned up to."""

import pytest

from tests.budget.receipts.forwarding import pdf
from tests.mail.wrapping import encrypted, signed
from tests.office import IVY, NELL, PLUMBER, RENA, one, to

LONG = 'the attachment "report.pdf" (a PDF of more than 10 pages)'


def with_a_long_pdf(mail):
    mail.add_attachment(pdf(*["Terms"] * 11), "application", "pdf", filename="report.pdf")
    return mail


def test_gas_in_a_signed_mail_is_an_emergency(office):
    mails = office.post_mail(signed(office.write(IVY, "I smell gas in the hall.", "Hall")))
    assert office.outcome.urgency == "emergency"
    assert "I smell gas in the hall." in one(to(RENA, mails)).text


@pytest.mark.parametrize("sender", [IVY, NELL, PLUMBER])
def test_an_encrypted_mail_opens_no_order_and_both_sides_are_told(office, sender):
    mails = office.post_mail(encrypted(office.write(sender, "I smell gas.", "Kitchen sink")))
    told = one(to(sender, mails)).text
    assert "could not read the encrypted text" in told
    assert "911" in told
    assert "could not read the encrypted text" in one(to(RENA, mails)).text
    assert office.rows("work-orders") == []


def test_an_encrypted_answer_stops_the_pages_and_its_writer_is_told(office):
    page = one(to(RENA, office.send(IVY, "I smell gas.")))
    mails = office.post_mail(encrypted(office.write(RENA, "On it", answering=page)))
    assert "could not read the encrypted text" in one(mails).text
    assert office.wait(minutes=15) == []


def test_a_pdf_past_the_limit_is_named_in_the_one_answer(office):
    mails = office.post_mail(with_a_long_pdf(office.write(IVY, "The faucet drips.", "Faucet")))
    assert LONG in one(to(IVY, mails)).text
    assert to(PLUMBER, mails)


def test_where_nobody_reads_the_inbox_the_owner_is_told_of_it(unwatched):
    mails = unwatched.post_mail(with_a_long_pdf(unwatched.write(IVY, "See attached.", "Letter")))
    assert LONG in one(to(IVY, mails)).text
    assert LONG in one(to(RENA, mails)).text


def test_a_vendors_unread_file_heads_the_digest(office):
    office.restart(digest=True)
    invoice = office.write(PLUMBER, "Invoice 4471 for $180.00 is attached.", "Invoice 4471")
    assert office.post_mail(with_a_long_pdf(invoice)) == []
    assert LONG in one(office.wait(days=1)).text


def test_a_page_names_the_files_that_it_did_not_wait_for(office):
    mails = office.post_mail(with_a_long_pdf(office.write(IVY, "I smell gas.")))
    assert "not read: report.pdf" in one(to(RENA, mails)).text
