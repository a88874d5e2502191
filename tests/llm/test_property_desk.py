"""The LLM as the property desk's second reader. What the local model reads is scripted."""

import pytest

from tests.office import IVY, NELL, PLUMBER, RENA, TOMAS, one, to
from tests.property.scripted import UNSURE, read
from tests.servers.llm import Raw, reading

__all__ = ["read"]

VAGUE = "where do I stand with you lot"


@pytest.fixture
def birch(unwatched, connect):
    return connect(unwatched)


@pytest.fixture
def vague(read):
    return read(f"{UNSURE} {VAGUE}", "resident_question")


def test_a_guess_gets_an_answer_and_a_person_still_sees_the_words(birch, server, vague):
    server.will(reading(VAGUE, "balance"))
    mails = birch.send(TOMAS, vague)
    assert ("$418.25" in one(to(TOMAS, mails)).text, len(to(RENA, mails))) == (True, 1)
    assert not any(private in str(one(server.questions).body) for private in (TOMAS, "418"))


def test_a_guess_proves_nobody(birch, server, vague):
    server.will(reading(VAGUE, "balance"))
    assert not any("418" in mail.text for mail in to(TOMAS, birch.send(TOMAS, vague, forged=True)))


@pytest.mark.parametrize(
    "answer",
    [reading(VAGUE, "fault"), reading(VAGUE, "chat"), reading("rent", "balance"), Raw(500)],
)
def test_it_can_neither_send_a_vendor_nor_silence_a_mail(birch, server, vague, answer):
    server.will(answer)
    assert one(birch.send(TOMAS, vague)).to == [RENA]
    assert len(server.questions) == 1


@pytest.mark.parametrize("hazard", ["gas", "no_heat"])
def test_what_cannot_wait_waits_for_no_llm(birch, server, read, hazard):
    assert to(RENA, birch.send(IVY, read(f"<fault hvac {hazard}> It is bad. {UNSURE} {VAGUE}")))
    assert (birch.outcome.urgency != "routine", server.questions) == (True, [])


def test_neither_a_sure_reading_nor_a_reply_is_sent(birch, server, read, vague):
    answer = birch.ask(TOMAS, read("<balance> What do I owe?", "balance"))
    birch.send(TOMAS, vague, answering=answer)
    assert server.questions == []


@pytest.mark.parametrize(
    ("sender", "headers"),
    [
        ("no-reply@bank.example", {}),
        (NELL, {"Auto-Submitted": "auto-replied"}),
        (IVY, {"Precedence": "bulk"}),
        (PLUMBER, {}),
        (RENA, {}),
    ],
)
def test_mail_that_is_never_sent(birch, server, vague, sender, headers):
    birch.send(sender, vague, headers=headers)
    assert server.questions == []
