"""The LLM as the property desk's second reader. What the local model reads is scripted."""

import pytest

from tests.office import IVY, NELL, PLUMBER, RENA, TOMAS, one, to
from tests.property.scripted import UNSURE, read
from tests.servers.llm import Raw, reading

__all__ = ["read"]

VAGUE = "not sure how I stand with you lot"


@pytest.fixture
def birch(unwatched, connect):
    return connect(unwatched)


@pytest.fixture
def vague(read):
    return read(f"{UNSURE} {VAGUE}", "resident_question")


def test_a_guess_is_tracked_though_people_read_the_inbox_and_answers_nobody(
    office, connect, server, vague
):
    assert office.send(TOMAS, vague) == []
    server.will(reading(VAGUE, "balance"))
    asking = one(connect(office).send(TOMAS, vague))
    assert (asking.to, "guessed: balance" in asking.text) == ([RENA], True)
    assert not any(private in str(one(server.questions).body) for private in (TOMAS, "418"))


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
