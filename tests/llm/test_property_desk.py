"""The classifier is made to abstain, so that these hold whatever it is trained on."""

import pytest

from steward.judge.local import LocalJudge
from steward.judge.verdicts import Intent, Judgement
from tests.office import HEATING, IVY, NELL, PLUMBER, RENA, TOMAS, one, to
from tests.servers.llm import Raw

PITCH = "We should talk about your building some time."


@pytest.fixture
def leaning(monkeypatch):
    scores = {}
    unsure = Judgement(Intent.UNCLEAR, 0.3, "It is unsure.", is_sure=False, scores=scores)
    monkeypatch.setattr(LocalJudge, "intent", lambda *_: unsure)
    monkeypatch.setattr(LocalJudge, "answering", lambda *_: None)
    return scores


@pytest.fixture
def birch(unwatched, leaning, connect):
    return connect(unwatched)


def test_a_pick_opens_a_lane(birch, server):
    server.will("balance")
    assert "$418.25" in birch.ask(TOMAS, "where do I stand with you lot", "me again").text
    assert birch.outcome.intent == "balance"
    assert birch.outcome.reason.endswith('The LLM "local" was asked, and picked "balance".')
    (question,) = server.questions
    assert question.text == "me again\nwhere do I stand with you lot"
    assert not any(private in str(question.body) for private in (TOMAS, "Reyes", "418"))


def test_a_pick_proves_nobody(birch, server):
    server.will("balance")
    sent = birch.send(TOMAS, "where do I stand with you lot", forged=True)
    assert len(server.questions) == 1
    assert not any("418" in mail.text for mail in to(TOMAS, sent))


def test_a_strangers_junk_troubles_nobody(birch, server):
    server.will("junk")
    assert (birch.send(NELL, PITCH), birch.outcome.intent) == ([], "junk")


@pytest.mark.parametrize(
    ("answer", "account"),
    [
        ("unclear", 'picked "unclear"'),
        ("emergency", "not used: its answer was not on the list"),
        (Raw(500), "not used: its server answered with HTTP 500"),
    ],
)
def test_without_a_pick_the_local_reading_stands(birch, server, answer, account):
    server.will(answer)
    assert one(birch.send(NELL, PITCH)).to == [RENA]
    assert account in birch.outcome.reason


@pytest.mark.parametrize(
    ("sender", "text", "scores"),
    [
        (IVY, PITCH, {}),
        (NELL, PITCH, {Intent.LEAD: 0.3, Intent.BALANCE: 0.3}),
        (NELL, "My lawyer says that this is discrimination.", {}),
    ],
)
def test_it_cannot_silence_what_may_matter(birch, server, leaning, sender, text, scores):
    leaning |= scores
    server.will("junk")
    assert to(RENA, birch.send(sender, text))
    assert 'picked "junk", which is not followed' in birch.outcome.reason


@pytest.mark.parametrize("pick", ["remark", "balance", "maintenance"])
def test_it_cannot_lower_an_urgency(birch, server, pick):
    server.will(pick)
    sent = birch.send(IVY, "We have had no heat since Friday.")
    assert (birch.outcome.intent, birch.outcome.urgency) == ("maintenance", "urgent")
    assert (len(server.questions), len(to(HEATING, sent))) == (1, 1)


def test_it_cannot_turn_a_likely_repair_into_something_else(birch, server, leaning):
    leaning[Intent.MAINTENANCE] = 0.6
    server.will("balance")
    assert to(PLUMBER, birch.send(IVY, "The kitchen faucet is leaking."))
    assert "not followed: it may report a fault" in birch.outcome.reason


def test_an_emergency_waits_for_no_model(birch, server):
    assert to(RENA, birch.send(IVY, "I smell gas in the kitchen"))
    assert (birch.outcome.urgency, server.questions) == ("emergency", [])


def test_a_reply_is_never_sent_so_no_pick_is_a_yes(birch, server):
    server.will("renewal")
    read_back = birch.ask(IVY, "I would like the 6 month term.")
    birch.send(IVY, "hmm, my sister has views on that", answering=read_back)
    assert len(server.questions) == 1


@pytest.mark.parametrize(
    ("sender", "text", "headers"),
    [
        ("no-reply@bank.example", "Questions?", {}),
        (NELL, PITCH, {"Auto-Submitted": "auto-replied"}),
        (IVY, PITCH, {"Precedence": "bulk"}),
        ("no-reply@flatfinder.example", PITCH, {"Auto-Submitted": "auto-generated"}),
        (PLUMBER, PITCH, {}),
        (RENA, PITCH, {}),
        (IVY, "Thanks!", {}),
    ],
)
def test_mail_that_is_never_sent(birch, server, sender, text, headers):
    birch.send(sender, text, headers=headers)
    assert server.questions == []
    assert "LLM" not in birch.outcome.reason


def test_it_is_not_asked_when_the_classifier_is_sure(office, server, connect):
    assert "$418.25" in connect(office).ask(TOMAS, "What is my current balance?").text
    assert server.questions == []
