"""What less common programs write, and people's mail that resembles it."""

import pytest

from steward.mail import read, text_of_html
from steward.mail.newest import MAX_LINES
from tests.mail.samples import COMMAND, OUTLOOK_FIELDS, message, reply

OMAR = "Omar Diaz <omar@tenants.test>"
NETEASE = f"---- Replied Message ----\n| From | {OMAR} |\n| Date | 03/02/2026 09:00 |\n| To | Ana |"
YANDEX = f"----------------\nКому: ana@home.test;\nТема: Sink;\n02.03.2026, 09:00, {OMAR}:"


@pytest.mark.parametrize(
    "opening",
    [
        "Omar Diaz <mailto:omar@tenants.test>\nMarch 2, 2026 at 9:00 AM",
        f"\t{OMAR}\nMonday, 2 March 2026 09:00",
        f"{OMAR} 03/02/26 9:00 AM >>>",
        f"From: {OMAR}",
        f"*From:* {OMAR} on behalf of the desk",
        "From: Omar Diaz\n<omar@tenants.test>",
        "From: Omar Sent: Monday, March 2, 2026 9:00 AM To: Ana Subject: Sink",
        f"Oddi: {OMAR}\n\nAnfon: 2 Mawrth 2026 09:00\n\nAt: Ana\n\nPw: Sink",
        "From: Omar Diaz [mailto:omar@tenants.test]",
        f"{OMAR} wrote in message\nnews:1@news.test...",
        "Inactive hide details for Omar ---03/02/2026 09:00:00 AM---APPLY A",
        "##- 请在此行上方输入您的回复 -##",
        "—-—-—-—\nWrite ABOVE THIS LINE to post a reply",
        "Omar Diaz a écrit :",
        NETEASE,
        YANDEX,
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_all_under_an_opening_is_history(opening, gap):
    assert reply(f"Not yet{gap}{opening}{gap}{COMMAND}").text == "Not yet"


@pytest.mark.parametrize(
    "quote",
    [f'[quote="omar"]\n[quote]Hi[/quote]\n{COMMAND}\n[/quote]', f"Omar Diaz wrote:\n: {COMMAND}"],
)
def test_an_answer_under_other_quote_marks_is_kept(quote):
    assert reply(f"{quote}\n\nNot yet").text == "Not yet"


@pytest.mark.parametrize(
    "body",
    [
        "From: Dining\nTo: Gifts",
        f"Ask\n{OMAR}\nMarch 2, 2026 at 9:00 works for him.",
        f"{OMAR}\nhe can come on 2 March 2026 at 9:00",
        "On 2 March 2026 at 10:00 I wrote to omar@tenants.test about it:\nno answer so far.",
        "Why must I reply above this line?\nIt is odd.",
    ],
)
def test_what_only_resembles_an_opening_is_kept(body):
    assert reply(body).text == body


@pytest.mark.parametrize(
    ("opening", "name", "date"),
    [
        (NETEASE, "Omar Diaz", "03/02/2026 09:00"),
        (YANDEX, "", ""),
        (
            "------- Forwarded Message\n\nReceived: from a by b\nReceived: by c\n"
            'From: "Diaz, Omar" <omar@tenants.test>\nDate: 2 Mar 2026\nSubject: Sink',
            "Diaz, Omar",
            "2 Mar 2026",
        ),
    ],
)
def test_a_forward_tells_who_wrote_and_when(opening, name, date):
    body = f"FYI\n\n{opening}\n\nBlocked.\n\n------- End of Forwarded Message"
    forward = reply(body, Subject="Fwd: Sink").forward
    assert (forward.sender, forward.text) == ("omar@tenants.test", "Blocked.")
    assert (forward.sender_name, forward.date) == (name, date)


def test_so_does_an_attached_mail():
    inner, outer = message("Blocked.", "Sink", OMAR), message("FYI")
    inner["Date"] = date = "Mon, 02 Mar 2026 09:00:00 +0000"
    outer.add_attachment(inner)
    forward = read(bytes(outer)).forward
    assert (forward.sender_name, forward.date) == ("Omar Diaz", date)


def test_a_page_is_given_whole():
    assert text_of_html('Hi<div id="divRplyFwdMsg">Old</div>').split() == ["Hi", "Old"]


@pytest.mark.parametrize(
    ("subject", "body", "kind"),
    [
        ("Absence Re: Sink", "Je suis absent.", "auto_reply"),
        ("AUTO: Omar Diaz ist außer Haus (Rückkehr am 09.03.2026)", "", "auto_reply"),
        ("Automatic reply to: Sink", "", "auto_reply"),
        ("Не удается доставить: Sink", "", "bounce"),
        ("Gelezen: Sink", "Uw bericht is gelezen op 2 maart.", "receipt"),
        ("Absence: my son", "He is ill.", None),
        ("Bounce house", "It could not be delivered, call 550-0100", None),
        ("Bank", "My bank wrote: this is an automated message. What now?", None),
    ],
)
def test_machines_known_by_their_words_alone(subject, body, kind):
    machine = reply(body, Subject=subject).machine
    assert (machine and machine.kind) == kind


@pytest.mark.parametrize("start", ["", f"{OUTLOOK_FIELDS}\n\n"])
def test_lines_past_the_limit_are_searched_for_danger_but_give_no_command(start):
    mail = reply(start + "a\n" * MAX_LINES + "I smell gas")
    assert "gas" in mail.unquoted
    assert "gas" not in mail.words
