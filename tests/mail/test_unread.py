import io
from email.message import EmailMessage

import pytest
from pypdf import PdfWriter

from steward.mail import read
from tests.budget.receipts.forwarding import pdf, pdf_of_drawings
from tests.mail.wrapping import encrypted, signed, signed_in_the_clear

WORDS = "The boiler in the café is hissing."


def letter(*files, text=WORDS):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "ivy@tenants.example", "Boiler"
    mail.set_content(text)
    for name, kind, content in files:
        mail.add_attachment(content, *kind.split("/"), filename=name)
    return mail


def locked():
    writer, file = PdfWriter(io.BytesIO(pdf("Total | 4.00"))), io.BytesIO()
    writer.encrypt("secret")
    writer.write(file)
    return file.getvalue()


@pytest.mark.parametrize("options", [(), ("-stream",), ("-nocerts", "-noattr")])
@pytest.mark.parametrize(
    "label", [b"application/pkcs7-mime", b"application/x-pkcs7-mime", b"application/octet-stream"]
)
def test_an_opaque_signature_is_unwrapped(options, label):
    photo = bytes(range(256)) * 100
    raw = signed(letter(("boiler.jpg", "image/jpeg", photo)), *options).as_bytes()
    mail = read(raw.replace(b"application/pkcs7-mime", label))
    assert (mail.words, mail.unread, mail.is_sealed) == (WORDS, (), False)
    assert [(file.filename, file.content) for file in mail.attachments] == [("boiler.jpg", photo)]


def test_signatures_within_signatures_and_forwards_are_unwrapped():
    assert read(signed(signed(letter())).as_bytes()).words == WORDS
    outer = letter(text="See this.")
    outer.add_attachment(signed(letter()))
    assert read(outer.as_bytes()).forward.text == WORDS


def test_a_signature_beside_the_text_is_nothing_to_own_up_to():
    mail = read(signed_in_the_clear(letter()).as_bytes())
    assert (mail.words, mail.unread) == (WORDS, ())


@pytest.mark.parametrize(
    "seal",
    [
        encrypted,
        lambda mail: encrypted(mail, "-aes-256-gcm"),
        lambda mail: signed(encrypted(mail)),
        lambda _: letter(text="-----BEGIN PGP MESSAGE-----\n\nhQEMA\n-----END PGP MESSAGE-----"),
        lambda _: letter(("message.rpmsg", "application/x-microsoft-rpmsg-message", b"v\xe8")),
    ],
)
def test_encrypted_text_is_described(seal):
    mail = read(seal(letter()).as_bytes())
    assert (mail.unread, mail.is_sealed) == (("the encrypted text",), True)


def test_a_signature_that_is_cut_anywhere_is_described():
    head, _, body = signed(letter(), "-stream").as_bytes().partition(b"\n\n")
    for length in range(0, len(body) - 50, 41):
        mail = read(head + b"\n\n" + body[:length])
        assert mail.unread == ("the text inside an S/MIME wrapping that does not open",)


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (lambda: pdf(*["Terms"] * 11), "a PDF of more than 10 pages"),
        (lambda: pdf("Terms") + b"\n" * (5 << 20), "a PDF larger than 5 MiB"),
        (lambda: pdf_of_drawings([b"0 0 9 9 re f"]), "a PDF with no text, as a scan is"),
        (lambda: pdf("Terms")[:90], "a damaged PDF"),
        (locked, "a PDF locked with a password"),
    ],
)
def test_a_pdf_that_cannot_be_read_is_described(content, problem):
    mail = read(letter(("lease.pdf", "application/pdf", content())).as_bytes())
    assert (mail.unread, mail.is_sealed) == ((f'the attachment "lease.pdf" ({problem})',), False)


def test_only_what_holds_unread_words_is_described():
    files = [(f"{n}.pdf", "application/pdf", pdf(f"Page {n}")) for n in range(4)]
    files += [("a.png", "image/png", b"x"), ("IMG.HEIC", "application/octet-stream", b"x")]
    files += [('"notice": <x>.docx', "application/msword", b"x")]
    assert read(letter(*files).as_bytes()).unread == (
        'the attachment "3.pdf" (one PDF too many)',
        'the attachment "notice x .docx" (a file that I do not open)',
    )


def test_an_encrypted_mail_that_is_attached_is_described():
    outer = letter(text="See this.")
    outer.add_attachment(encrypted(letter()))
    mail = read(outer.as_bytes())
    assert (mail.unread, mail.is_sealed) == (("the encrypted text in an attached mail",), False)
