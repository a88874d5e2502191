import pytest

from steward.mail import Attachment, base_subject, is_reply_subject, read
from tests.mail.samples import ATTRIBUTION, OUTLOOK_FIELDS, message, quoted, reply

FIELDS = "From: Omar <Omar@tenants.test>\nDate: 2 March 2026 at 09:00\nSubject: Sink\nTo: Ana"
ORIGINAL = "Sink blocked, 2A.\n\nOmar"


@pytest.mark.parametrize(
    "body",
    [
        f"---------- Forwarded message ---------\n{FIELDS}\n\n{ORIGINAL}",
        f"Begin forwarded message:\n\n{quoted(FIELDS)}\n>\n{quoted(ORIGINAL)}",
        quoted(f"Anfang der weitergeleiteten Nachricht:\n\n{FIELDS}\n\n{ORIGINAL}"),
        f"-------- Preposlaná správa --- Forwarded Message --------\n{FIELDS}\n\n{ORIGINAL}",
        f"----- Neges wedi'i hanfon ymlaen -----\n{FIELDS}\n\n{ORIGINAL}",
        "----- Forwarded Message ----- " + FIELDS.replace("\n", "") + f"\n{ORIGINAL}",
        f"{FIELDS}\n\n{ORIGINAL}",
        FIELDS.replace("Omar <", '"boss@bank.test" <') + f"\n\n{ORIGINAL}",
        FIELDS.replace(">", "> on behalf of desk@tenants.test") + f"\n\n{ORIGINAL}",
    ],
)
@pytest.mark.parametrize("subject", ["Fwd: Sink", "Look at this"])
def test_an_inline_forward_is_apart_from_its_note(body, subject):
    mail = reply(f"Please log this.\n\n{body}", Subject=subject)
    assert mail.text == "Please log this."
    forward = mail.forward
    assert (forward.sender, forward.subject, forward.text) == (
        "omar@tenants.test",
        "Sink",
        ORIGINAL,
    )


def test_an_html_forward_keeps_its_markup():
    html = f"FYI<blockquote>Begin forwarded message:\n\n{FIELDS}\n\n<b>Total $9</b></blockquote>"
    forward = reply(html.replace("<Omar@tenants.test>", "").replace("\n", "<br>"), "html").forward
    assert forward.text == "Total $9"
    assert "<b>Total $9</b>" in forward.html


def test_an_attached_mail_is_a_forward_with_its_own_attachments():
    receipt = message("Total $9", "Receipt", "Shop <shop@store.example>")
    receipt.add_attachment(b"%PDF", "application", "pdf", filename="receipt.pdf")
    outer = message("For the budget", "Shoes")
    outer.add_attachment(receipt)
    mail = read(bytes(outer))
    assert mail.text == "For the budget"
    assert (mail.forward.sender, mail.forward.text) == ("shop@store.example", "Total $9")
    assert mail.forward.attachments == (Attachment("receipt.pdf", "application/pdf", b"%PDF"),)


@pytest.mark.parametrize(
    "history",
    [OUTLOOK_FIELDS, f"{ATTRIBUTION}\n" + quoted(f"Begin forwarded message:\n\n{FIELDS}\n\nHi")],
)
def test_a_reply_is_no_forward_even_when_it_quotes_one(history):
    assert reply(f"Done\n\n{history}", Subject="Re: Fwd: Sink").forward is None


@pytest.mark.parametrize(
    ("subject", "base", "is_reply"),
    [
        ("Re: AW: Fwd: Leak", "Leak", True),
        ("RE[2]: Leak", "Leak", True),
        ("Re : Leak", "Leak", True),
        ("回复：转发： Leak", "Leak", True),
        ("[External] Re: Leak", "Leak", True),
        ("Fwd: Re: Leak", "Leak", False),
        ("[Fwd: Leak]", "Leak", False),
        ("Re:", "", True),
        ("Rent: March", "Rent: March", False),
        ("[4B] Leak", "[4B] Leak", False),
    ],
)
def test_subject_prefixes(subject, base, is_reply):
    assert (base_subject(subject), is_reply_subject(subject)) == (base, is_reply)
