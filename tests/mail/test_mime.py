from base64 import b64encode, encodebytes
from datetime import UTC, datetime

import pytest

from steward.mail import MAX_BYTES, Attachment, Unreadable, identify, read
from steward.mail.mime import MAX_NESTING, MAX_PARTS
from tests.mail.samples import message, multipart, raw_mail, reply

RUSSIAN = "Здравствуйте, в квартире пахнет газом, пожалуйста, пришлите мастера сегодня."
JAPANESE = "お世話になっております。部屋でガスの臭いがしますので、確認をお願いします。"


@pytest.mark.parametrize(
    ("text", "really", "claimed"),
    [
        ("Café costs €5", "utf-8", "iso-8859-1"),
        ("Café costs €5", "cp1252", "iso-8859-1"),
        ("Café costs €5", "cp1252", "utf-8"),
        ("Café costs €5", "cp1252", "us-ascii"),
        ("Café costs €5", "utf-8", "no-such-charset"),
        ("Café costs €5", "utf-8", "base64"),
        ("Café costs €5", "utf-16", ""),
        ("Plain words", "ascii", "utf-16"),
        (RUSSIAN, "koi8-r", "koi8-r"),
        (RUSSIAN, "cp1251", ""),
        (JAPANESE, "iso-2022-jp", ""),
        (JAPANESE, "shift_jis", "shift_jis"),
        (JAPANESE, "iso-2022-jp", "iso-2022-jp"),
        ("Łódź", "iso-8859-2", "iso-8859-2"),
        ("Grüße", "utf-7", "utf-7"),
        ("煤气", "gbk", "gb2312"),
    ],
)
def test_text_survives_its_label(text, really, claimed):
    assert reply(text.encode(really), Content_Type=f"text/plain; charset={claimed}").text == text


@pytest.mark.parametrize(
    ("encoding", "body", "text"),
    [
        ("base64", b64encode(b"I smell gas").rstrip(b"="), "I smell gas"),
        ("base64", b64encode(b"I smell") + b"\n" + b64encode(b" gas"), "I smell gas"),
        ("BASE64", b"SSBzbW!Vs\r\nbCBnYXM=", "I smell gas"),
        ("base64", b"I smell gas.", "I smell gas."),
        (
            "base64",
            encodebytes(b"I smell gas") + b"A list's footer",
            "I smell gas\nA list's footer",
        ),
        ("quoted-printable", b"I sm= \r\nell caf=C3=A9, 1=2", "I smell café, 1=2"),
        ("something", b"I smell gas", "I smell gas"),
    ],
)
def test_text_survives_a_broken_encoding(encoding, body, text):
    assert reply(body, Content_Transfer_Encoding=encoding).text == text


WHOLE = multipart("mixed", ("Content-Type: text/plain", "I smell gas"))


@pytest.mark.parametrize(
    "raw",
    [
        WHOLE.replace(b"--cut--\n", b""),
        WHOLE.replace(b"boundary=cut", b"boundary=other"),
        WHOLE.replace(b"; boundary=cut", b""),
        WHOLE.replace(b"\n", b"\r\n"),
        WHOLE.replace(b"\n", b"\r\r\n"),
        WHOLE.replace(b"\n", b"\r"),
        WHOLE.replace(b"Groceries\n", b"Groceries and a\nline that lost its indent\n"),
        b"\xef\xbb\xbf" + WHOLE,
        b"\n\n" + WHOLE,
        b"From ana@home.test Mon Mar  2 09:00:00 2026\n" + WHOLE,
        WHOLE.decode().encode("utf-16"),
        raw_mail("I smell gas", Content_Type="multipart/mixed; boundary=cut"),
        raw_mail("I smell gas", Content_Type="text"),
        raw_mail("I smell gas").replace(b"\n\n", b"\n"),
        multipart(
            "alternative",
            ("Content-Type: text/plain", ""),
            ("Content-Type: text/html", "I smell <b>gas"),
        ),
    ],
)
def test_odd_mail_still_gives_its_text(raw):
    mail = read(raw)
    assert (mail.sender, mail.text) == ("ana@home.test", "I smell gas")


@pytest.mark.parametrize(
    ("charset", "damage"),
    [("utf-7", b"+2AA- \xff\xfe+AGE-"), ("iso-2022-jp-2", b"\x1b$B$*\x1b(B\x1b.J\x1bNa")],
)
def test_damage_in_a_rare_charset_leaves_storable_text(charset, damage):
    mail = reply(b"gas " + damage, Content_Type=f"text/plain; charset={charset}")
    assert mail.text.encode().startswith(b"gas")


def test_pasted_colour_codes_and_invisible_characters_are_dropped():
    assert reply("\x1b[32mAPPLY\x1b[0m\xa0A\u200b").text == "APPLY A"


def test_text_around_a_picture_is_joined_and_attached_text_is_not_read():
    raw = multipart(
        "mixed",
        ("Content-Type: text/plain", "See:"),
        ("Content-Type: image/png; name*0*=utf-8''..%2Ff%C3%BC; name*1=r.png", "PNG"),
        ("Content-Type: text/plain", "It drips."),
        ("Content-Type: text/plain\nContent-Disposition: attachment", "APPLY A"),
    )
    mail = read(raw)
    assert mail.text == "See:\nIt drips."
    assert mail.attachments == (
        Attachment("für.png", "image/png", b"PNG"),
        Attachment("", "text/plain", b"APPLY A"),
    )


@pytest.mark.parametrize(
    ("field", "sender"),
    [
        ("ANA@Home.Test", "ana@home.test"),
        ("Ruiz, Ana <ana@home.test>", "ana@home.test"),
        ("ana@home.test (Ana (at home))", "ana@home.test"),
        ('"ana@home.test" <eve@evil.test>', "eve@evil.test"),
        ("ana@home.test <eve@evil.test>", "eve@evil.test"),
        ("=?utf-8?q?=3Cana=40home.test=3E?= <eve@evil.test>", "eve@evil.test"),
        ("ana@home.test, eve@evil.test", None),
        ("<ana@home.test> <eve@evil.test>", None),
        ("<ana@home.test> eve@evil.test", None),
        ("ana@home.test\nFrom: eve@evil.test", None),
        ("ana@home.test@evil.test", None),
        ("\u212aim@home.test", None),
        ("Ana", None),
        (None, None),
    ],
)
def test_the_sender_is_the_one_address_in_from(field, sender):
    assert reply("Hi", From=field).sender == identify(raw_mail(From=field)).sender == sender


def test_headers_are_decoded():
    mail = reply(
        "Hi",
        From="=?iso-8859-1?q?Ana_Mu=F1oz?= <ana@home.test>",
        Subject="=?utf-8?q?Caf=C3?=\n =?utf-8?q?=A9=0Abill?= due",
        To='Home: a@home.test, "B, C" <B@home.test>;',
        Date="Mon, 2 Mar 2026 09:00:00 -0600",
        In_Reply_To="<c@x>",
        References="<a@x> <b@x>\n <c@x>",
    )
    assert (mail.sender_name, mail.subject) == ("Ana Muñoz", "Café bill due")
    assert mail.to == ("a@home.test", "b@home.test")
    assert mail.date == datetime(2026, 3, 2, 15, tzinfo=UTC)
    assert mail.references == ("c@x", "b@x", "a@x")
    assert mail.header("X-Missing", "none") == "none"


def nested(depth):
    heads = (f"Content-Type: multipart/mixed; boundary=b{n}x\n\n--b{n}x\n" for n in range(depth))
    return f"From: ana@home.test\n{''.join(heads)}\nHi".encode()


def many(parts):
    return multipart("mixed", *[("Content-Type: text/plain", "Hi")] * parts)


@pytest.mark.parametrize(
    ("make", "limit", "cause"),
    [
        (nested, MAX_NESTING, "nested"),
        (many, MAX_PARTS, "parts"),
        (lambda size: raw_mail().ljust(size, b"a"), MAX_BYTES, "larger"),
    ],
)
def test_past_a_limit_a_mail_is_refused_but_still_identified(make, limit, cause):
    assert read(make(limit)).sender == "ana@home.test"
    with pytest.raises(Unreadable, match=cause):
        read(make(limit + 1))
    assert identify(make(limit + 1)).sender == "ana@home.test"


def packed(encoding="7bit", file=b"%PDF"):
    mail = message("")
    mail.set_content("yes\nplease", cte=encoding)
    mail.add_attachment(file, "application", "pdf", filename="a.pdf")
    return bytes(mail)


def test_one_letter_has_one_digest_however_it_travelled():
    copies = [
        packed(),
        packed("base64"),
        packed("quoted-printable").replace(b"\n", b"\r\n"),
        b"From ana@home.test Mon Mar  2 09:00:00 2026\nReceived: by mx.test\n" + packed(),
    ]
    assert len({identify(raw).digest for raw in copies}) == 1


def test_different_letters_have_different_digests():
    letters = [
        packed(),
        packed(file=b"%PDF-2"),
        raw_mail(),
        raw_mail("Hello!"),
        raw_mail(From="ben@home.test"),
        raw_mail(Subject="Other"),
        raw_mail(In_Reply_To="<a@x>"),
        raw_mail(Date="Mon, 2 Mar 2026 09:00:00 -0600"),
    ]
    assert len({identify(raw).digest for raw in letters}) == len(letters)


def test_the_date_counts_only_without_a_message_id():
    dated = raw_mail(Message_ID="<a@x>", Date="Mon, 2 Mar 2026 09:00:00 -0600")
    assert identify(dated).digest == identify(raw_mail(Message_ID="<a@x>")).digest
