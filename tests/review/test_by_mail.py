from decimal import Decimal

import pytest

from tests import household
from tests.office import COLM, IVY, PLUMBER, RENA, one, to
from tests.review.support import LEAK, draft_of, drafts


@pytest.mark.parametrize("words", ["APPROVE", "yes please", "Approved, thanks!"])
def test_a_plain_yes_approves_and_is_not_acknowledged(office, words):
    _, notice = draft_of(office, IVY, LEAK)
    sent = office.send(RENA, words, answering=notice)
    assert sorted(mail.to for mail in sent) == sorted([[IVY], [PLUMBER]])
    assert office.send(COLM, "APPROVE", answering=notice) == []


@pytest.mark.parametrize("words", ["REJECT", "no", "Reject: was junk"])
def test_a_no_rejects_and_a_late_yes_is_told_so(office, words):
    _, notice = draft_of(office, IVY, LEAK)
    assert (office.send(RENA, words, answering=notice), drafts(office)) == ([], [])
    assert "rejected by Rena" in office.ask(COLM, "APPROVE", answering=notice).text


@pytest.mark.parametrize(
    "words",
    [
        "Approve if the plumber is free",
        "Make it friendlier",
        "ok 🙄",
        "REJECT was nonsense",
        "REPLACE 9: Hello",
        "REPLACE 2:",
        "Do not REPLACE 2: this",
    ],
)
def test_anything_else_sends_nothing_and_is_asked_about(office, words):
    _, notice = draft_of(office, IVY, LEAK)
    assert "still waits" in office.ask(RENA, words, answering=notice).text
    assert len(drafts(office)) == 1


def test_replaced_words_go_out_as_typed_and_the_rest_as_drafted(office):
    _, notice = draft_of(office, IVY, LEAK)
    sent = office.send(RENA, "Replace: Hi Ivy,\n\nPipeworks will ring you.", answering=notice)
    assert one(to(IVY, sent)).text == "Hi Ivy,\n\nPipeworks will ring you.\n\nRena"
    assert LEAK in one(to(PLUMBER, sent)).text


def test_only_a_verified_member_of_the_team_can_approve(office):
    _, notice = draft_of(office, IVY, LEAK)
    sent = office.send(RENA, "APPROVE", answering=notice, forged=True)
    sent += office.send("nell@renters.example", "APPROVE", answering=notice)
    assert not to(PLUMBER, sent) + to(IVY, sent)


def test_danger_is_heard_in_a_reply_to_a_notice(office):
    _, notice = draft_of(office, IVY, LEAK)
    office.send(COLM, "I am in 1C now and I smell gas.", answering=notice)
    assert office.outcome.urgency == "emergency"


def test_a_budget_desk_answers_its_owners_and_drafts_what_changes_the_ledger(home):
    home.restart(mode="review")
    before = home.balances()
    offer = home.ask("Move 50 from Dining to Groceries")
    notice = home.ask(household.approval(offer), answering=offer)
    assert "the budget is changed" in notice.text
    assert home.balances() == before

    done = home.ask("APPROVE", answering=notice, sender=household.ELI)
    assert home.changes_since(before) == {"Dining": Decimal(-50), "Groceries": Decimal(50)}
    assert "$50.00" in done.text
    assert drafts(home) == []
