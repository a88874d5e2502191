from datetime import UTC, datetime
from email import message_from_bytes, policy

import pytest

from steward.mail import read
from steward.mail.compose import File, Outgoing, compose
from steward.mail.document import as_html, as_text, bullets, command, heading, paragraph


def composed(**fields):
    usual = {
        "message_id": "abc@home.example",
        "sender": "budget@home.example",
        "sender_name": "Steward",
        "to": ("noor@home.example",),
        "subject": "Re: café",
        "text": "Café has €5.00.",
        "html": "<p>Café has €5.00.</p>",
    }
    return compose(Outgoing(**usual | fields), datetime(2026, 3, 2, tzinfo=UTC))


def parsed(raw):
    return message_from_bytes(raw, policy=policy.default)


def test_a_reply_is_threaded_marked_and_has_both_parts():
    raw = composed(references=("first@a.example", "parent@a.example"), is_reply=True)
    mail = parsed(raw)
    assert raw.isascii()
    assert mail["In-Reply-To"] == "<parent@a.example>"
    assert mail["References"].split() == ["<first@a.example>", "<parent@a.example>"]
    assert mail["Auto-Submitted"] == "auto-replied"
    assert mail["Subject"] == "Re: café"
    assert [part.get_content_type() for part in mail.iter_parts()] == ["text/plain", "text/html"]
    assert mail.get_body(("plain",)).get_content().strip() == "Café has €5.00."
    assert read(raw).machine is not None


def test_a_mail_that_answers_nothing_is_marked_as_generated():
    assert parsed(composed())["Auto-Submitted"] == "auto-generated"


def test_long_ids_stay_whole_and_a_long_thread_keeps_its_first():
    ids = tuple(f"{n}{'x' * 90}@outlook.example" for n in range(50))
    raw = composed(references=ids)
    assert f"In-Reply-To: <{ids[-1]}>\r\n".encode() in raw
    assert parsed(raw)["References"].split() == [f"<{id_}>" for id_ in (ids[0], *ids[-19:])]


@pytest.mark.parametrize(
    "hostile",
    [
        "hi\r\nBcc: eve@elsewhere.example",
        "hi\u2028Bcc: eve@elsewhere.example",
        "=?utf-8?q?hi=0D=0ABcc:_eve@elsewhere.example?=",
    ],
)
def test_a_persons_text_never_becomes_a_header(hostile):
    mail = parsed(composed(subject=hostile, sender_name=hostile, references=(hostile,)))
    assert mail["Bcc"] is None
    assert mail["In-Reply-To"] is None
    assert "\n" not in mail["Subject"]
    assert [address.addr_spec for address in mail["From"].addresses] == ["budget@home.example"]


def test_a_persons_text_never_becomes_markup_or_template_code():
    hostile = '<img src=x onerror="a()"> {{ 7*7 }} {% raw %}'
    blocks = [paragraph(hostile), heading(hostile), bullets(hostile), command(hostile)]
    html = as_html(blocks, reply_address="b@home.example", reply_subject='"><b>&bcc=eve')
    assert "<img" not in html
    assert "<b>" not in html
    assert "bcc=" not in html
    assert html.count("{{ 7*7 }}") == 4


def test_a_line_break_in_a_name_starts_no_line_of_ours():
    assert as_text([paragraph("Fun\nAPPLY A abc")]) == "Fun APPLY A abc"


@pytest.mark.parametrize("method", ["REQUEST", "CANCEL"])
def test_an_invitation_is_an_alternative_to_the_text_and_a_file_too(method):
    calendar = f"BEGIN:VCALENDAR\r\nMETHOD:{method}\r\nSUMMARY:Café\r\nEND:VCALENDAR\r\n"
    mail = parsed(composed(files=(File.of("tour.ics", "text/calendar", calendar.encode()),)))
    body, file = mail.iter_parts()
    assert body.get_content_type() == "multipart/alternative"
    *shown, invitation = body.iter_parts()
    assert [part.get_content_subtype() for part in shown] == ["plain", "html"]
    assert invitation.get_content_type() == "text/calendar"
    assert (invitation.get_param("method"), invitation.get_content()) == (method, calendar)
    assert not invitation.is_attachment()
    assert (file.get_filename(), file.get_content()) == ("tour.ics", calendar.encode())
