import pytest

from steward.mail import MachineKind, read
from tests.mail.samples import ATTRIBUTION, multipart, reply

DAEMON = "Mail Delivery System <MAILER-DAEMON@mx.test>"
OUR_HEADERS = "Message-ID: <note@maple.test>\nReferences: <older@tenants.test>\nSubject: Entry"


def delivery_report(action):
    status = (
        f"Reporting-MTA: dns; mx.test\n\nFinal-Recipient: rfc822; 4B@tenants.test\nAction: {action}"
    )
    raw = multipart(
        "report; report-type=delivery-status",
        ("Content-Type: text/plain", "About your mail."),
        ("Content-Type: message/delivery-status", status),
        ("Content-Type: message/rfc822", f"{OUR_HEADERS}\n\nWe come at 3."),
        From=DAEMON,
        Subject="Your mail",
        Auto_Submitted="auto-replied",
    )
    return read(raw)


def test_a_bounce_names_our_mail_and_whom_it_missed():
    mail = delivery_report("failed")
    assert mail.machine.kind is MachineKind.BOUNCE
    assert (mail.machine.about, mail.machine.failed) == (("note@maple.test",), ("4b@tenants.test",))
    assert mail.forward is None


@pytest.mark.parametrize(("action", "kind"), [("delayed", "delay"), ("delivered", "receipt")])
def test_a_report_of_no_failure_is_no_bounce(action, kind):
    machine = delivery_report(action).machine
    assert (machine.kind, machine.about, machine.failed) == (kind, ("note@maple.test",), ())


def test_a_bounce_in_prose_is_read_too():
    body = (
        f"It did not arrive.\n\n<4b@tenants.test>:\n550 no such user\n\n{OUR_HEADERS}\nCc: x@y.test"
    )
    machine = reply(body, From=DAEMON, Subject="failure notice").machine
    assert (machine.about, machine.failed) == (("note@maple.test",), ("4b@tenants.test",))


@pytest.mark.parametrize(
    ("kind", "body", "headers"),
    [
        ("auto_reply", "Yes, I'm away until Monday", {"Auto_Submitted": "auto-replied"}),
        ("auto_reply", "Away", {"X_Autoreply": "yes"}),
        ("auto_reply", "Away", {"Subject": "Automatic reply: Undeliverable parcel"}),
        ("auto_reply", "Away", {"Subject": "[EXTERNAL] Réponse automatique : Groceries"}),
        ("auto_reply", "Away", {"Subject": "自动回复：Groceries"}),
        ("auto_reply", "Away", {"Subject": "Out of Office Re: Groceries"}),
        ("auto_reply", "Away", {"Subject": "Out of office until May", "In_Reply_To": "<a@b>"}),
        ("auto_reply", "Away", {"Subject": "Ana Ruiz is out of the office."}),
        ("auto_reply", "Away", {"Subject": "Re: Groceries (auto-reply)"}),
        ("auto_reply", "Got it", {"Auto_Submitted": "auto-generated", "In_Reply_To": "<a@b>"}),
        ("auto_reply", "Away", {"Auto_Submitted": "auto-replied", "List_Id": "<team.maple.test>"}),
        ("bounce", "Sorry", {"Subject": "Unzustellbar: Groceries"}),
        ("bounce", "Sorry", {"From": DAEMON, "Subject": "Undeliverable: Delay", "List_Id": "<a>"}),
        ("bounce", "550 5.1.1 user unknown", {"From": "postmaster@mx.test"}),
        ("delay", "This is a warning only.", {"From": DAEMON}),
        ("receipt", "Your message was read on Monday.", {"Subject": "Read: Groceries"}),
        ("feedback", "Spam", {"Subject": "Complaint about message from 192.0.2.1"}),
        ("notification", "Questions?", {"From": "no-reply@bank.example"}),
        ("notification", "Questions?", {"From": "cards.do_not_reply@bank.example"}),
        ("notification", "A lead", {"Auto_Submitted": "auto-generated", "Subject": "New lead"}),
        ("list", "Hello all", {"List_Id": "<team.maple.test>"}),
        ("list", "Sale", {"Precedence": "bulk"}),
        ("reaction", f"[like] Ana Ruiz reacted to your message:\n{ATTRIBUTION}\n> YES?", {}),
        ("reaction", "Liked “Reply YES or NO”", {}),
    ],
)
def test_machine_mail(kind, body, headers):
    assert reply(body, **headers).machine.kind == kind


@pytest.mark.parametrize(
    ("kind", "head", "content"),
    [
        ("reaction", "Content-Type: text/vnd.google.email-reaction+json", '{"emoji": "👍"}'),
        ("reaction", "Content-Type: text/plain\nContent-Disposition: reaction", "👍"),
        ("calendar", "Content-Type: text/calendar", "BEGIN:VCALENDAR\nMETHOD:REPLY"),
        ("receipt", "Content-Type: message/disposition-notification", "Disposition: displayed"),
        ("feedback", "Content-Type: message/feedback-report", "Feedback-Type: abuse"),
    ],
)
def test_machine_mail_known_by_a_part(kind, head, content):
    raw = multipart("mixed", ("Content-Type: text/plain", "👍"), (head, content))
    assert read(raw).machine.kind == kind


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        ("👍", {}),
        ("yes", {"Auto_Submitted": "no"}),
        ("I'm out of office until Monday, but yes.", {}),
        ("Who covers?", {"Subject": "Out of office next week"}),
        ("Enjoy!", {"Subject": "Re: Automatic reply: Groceries"}),
        ("It could not be delivered.", {"Subject": "Undeliverable parcel"}),
        ("Why this?", {"Subject": "Fwd: Undeliverable: Rent"}),
        ("Please do", {"Subject": "Read: the new lease"}),
        ("We got the flat", {"Subject": "Accepted: our offer"}),
        ("The car", {"Subject": "Auto: insurance"}),
        ("Hello", {"From": "Nora Eply <noraeply@home.test>"}),
        ("Hello", {"X_Auto_Response_Suppress": "DR, OOF, AutoReply"}),
        ("Hello", {"Disposition_Notification_To": "ana@home.test"}),
        (f"ok\n\n{ATTRIBUTION}\n> This is an automated response.", {}),
    ],
)
def test_people_are_not_machines(body, headers):
    assert reply(body, **headers).machine is None


@pytest.mark.parametrize(
    ("headers", "address"),
    [
        ({"List_Post": "<mailto:Team@maple.test?subject=x>"}, "team@maple.test"),
        ({"Mailing_List": "list team@maple.test; contact owners@maple.test"}, "team@maple.test"),
        ({"List_Id": "Team <team.maple.test>", "Cc": "team@maple.test"}, "team@maple.test"),
        ({}, None),
    ],
)
def test_the_list_that_a_mail_came_through(headers, address):
    assert reply("Hello", **headers).list_address == address


AWAY = "I am out of the office until March 9 with limited access to email."


@pytest.mark.parametrize(
    "text",
    [
        f"{AWAY} I will reply when I return.",
        "Thanks for your email. I'm away on holiday until Monday and will respond on my return. "
        "For urgent matters please contact my colleague Sam.",
        "Hello,\n\nI'm currently on parental leave and will be back on the 12th of June. "
        "If it is urgent, call 555-0101.\n\nKind regards,\nDana",
    ],
)
def test_an_away_message_is_known_by_its_text_alone(text):
    assert reply(text).machine.kind is MachineKind.AUTO_REPLY


@pytest.mark.parametrize(
    "text",
    [
        "I'm away until Monday.",
        f"{AWAY} The sink is leaking, so let yourself in.",
        f"{AWAY} If it is urgent, call me, I smell gas.",
        f"{AWAY} Thursday at 2?",
        f"Yes. {AWAY}",
    ],
)
def test_a_person_who_is_away_is_still_heard(text):
    assert reply(text).machine is None
