"""An owner's mail that is signed, encrypted or passed on by a group."""

import pytest

from tests.budget.receipts.forwarding import pdf
from tests.household import ELI, NOOR, approval, one
from tests.mail.wrapping import encrypted, signed

GROUP = "family@groups.example"


def post(home, mail):
    home.outcome = home.deliver(mail)
    return home.collect()


def with_a_long_pdf(mail):
    mail.add_attachment(pdf(*["Terms"] * 11), "application", "pdf", filename="bill.pdf")
    return mail


def test_a_signed_mail_is_read(home):
    assert "$350.00" in one(post(home, signed(home.write(NOOR, "How much is in Dining?")))).text


def test_the_subject_of_an_encrypted_mail_approves_nothing(home):
    before, offer = home.balances(), home.ask("Dining -> Hobbies $15")
    told = one(post(home, encrypted(home.write(NOOR, "No, wait.", approval(offer)))))
    assert "I could not read the encrypted text." in told.text
    assert home.outcome.unread == ("the encrypted text",)
    assert home.changes_since(before) == {}


@pytest.mark.parametrize("text", ["How much is in Dining?", "Dining -> Hobbies $15", "Thanks!", ""])
def test_a_pdf_past_the_limit_is_owned_up_to_in_one_mail(home, text):
    told = one(post(home, with_a_long_pdf(home.write(NOOR, text))))
    assert 'the attachment "bill.pdf" (a PDF of more than 10 pages)' in told.text


def test_a_stranger_is_told_of_nothing(home):
    assert post(home, encrypted(home.write("eve@far.example", "Hello"))) == []


@pytest.mark.parametrize(
    "author",
    [
        {"X-Original-From": f"Noor <{NOOR}>"},
        {"X-Original-Sender": NOOR},
        {"Reply-To": f"Noor <{NOOR}>"},
        {"Reply-To": GROUP, "Cc": NOOR},
    ],
)
def test_an_owner_behind_a_groups_from_is_held_and_reported(home, author):
    home.restart(groups=[GROUP])
    headers = {"To": GROUP, "List-Post": f"<mailto:{GROUP}>", "Precedence": "list"} | author
    told = one(home.send(GROUP, "How much is in Dining?", headers=headers))
    assert (home.outcome.intent, told.to) == ("unverified", [NOOR, ELI])
    assert NOOR in told.text
    assert "A group put its own address in From" in told.text


def test_a_group_that_is_an_owner_lends_a_stranger_no_standing(home):
    home.restart(groups=[GROUP], owners=[NOOR, GROUP])
    headers = {"To": GROUP, "X-Original-Sender": "eve@far.example"}
    assert home.send(GROUP, "How much is in Dining?", headers=headers) == []
    assert home.outcome.intent == "stranger"
