import subprocess
import sys

import pytest

from steward.golden.needless_mail import QuietCheck
from steward.golden.reports import Mailed

THEM, TEAM = "ivy@tenants.example", "rena@birch.example"
RAW = f"From: Ivy <{THEM}>\n\n".encode()
QUESTION = "Is there somewhere to keep a bike?"


def mail(to, text):
    return Mailed(to=[to], subject="Re: Bikes", text=text)


ASKING = mail(TEAM, f"{QUESTION}\nReply to this mail to answer her.")


def broken(*sent, words=QUESTION, raw=RAW, is_monitored=True):
    return [one.rule for one in QuietCheck([TEAM], is_monitored).violations(raw, words, sent)]


@pytest.mark.parametrize(
    "text",
    [
        'Hello Ivy,\n\nRena will answer you about "$5? Or 6?".\n\nSteward, the automatic assistant',
        "Thanks for your email! I have passed it on to the team.",
        "We've received your message and someone will be in touch shortly.\n\nBest regards",
        "Hi,\nThank you.",
    ],
)
def test_a_reply_that_tells_nothing_is_found(text):
    assert broken(mail(THEM, text), ASKING) == ["holding reply"]


@pytest.mark.parametrize(
    "text",
    [
        "Hello Ivy,\n\nThere is a rack in the basement. Rena will answer you about the fee.",
        "I sent WO-1001 to Pipeworks.",
        "Thanks. Which day suits you?",
    ],
)
def test_a_reply_with_substance_is_not(text):
    assert broken(mail(THEM, text)) == []


def test_holding_is_allowed_only_once_a_person_has_the_question():
    holding, voucher = mail(THEM, "Rena will answer you about that."), "Do you take vouchers?"
    assert broken(holding, ASKING, words=voucher) == []
    assert broken(holding, ASKING, is_monitored=False) == []
    assert (
        broken(holding, words=voucher) == broken(holding, is_monitored=False) == ["holding reply"]
    )


def test_the_team_is_not_sent_what_it_has_already():
    assert broken(mail(TEAM, f"For your information:\n> {QUESTION}")) == ["bare forward"]
    assert broken(ASKING) == []


def test_no_robot_is_answered():
    robot = b"Auto-Submitted: auto-replied\n" + RAW
    assert broken(mail(THEM, "It is $5."), raw=robot) == ["answered a robot"]


def test_it_shares_no_code_with_what_it_checks():
    shared = "[name for name in sys.modules if name.startswith(('steward.desks', 'steward.core'))]"
    code = f"import sys, steward.golden.needless_mail; print({shared})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
