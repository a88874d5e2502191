"""Attempts to break the promises of docs/promises.md that the core keeps for every desk."""

import re
from pathlib import Path

import pytest

from steward.core import stored
from steward.core.desk import Decision
from steward.core.grounds import Completed, FixedText, LookedUp, OpenQuestion
from steward.core.joint_answers import Frame, PendingPart, answer, grounded
from steward.core.matters import Turn
from steward.core.records import Keep
from steward.core.replies import Origin, Reply, Send, reply
from steward.core.tokens import new_token, tokens_in
from steward.desks.budget.fix import notices
from steward.desks.budget.fix.states import Applied
from steward.desks.budget.fix.steps import _Fix
from steward.desks.budget.ledger import Written
from steward.desks.budget.questions.lookup import Looked
from steward.desks.budget.rules.rules import Autonomy
from steward.mail.document import paragraph
from steward.runtime.commit import committing
from steward.runtime.evidence import Unfounded
from steward.runtime.history import find_mails, story_of
from tests.household import ELI, NOOR, approval, one

ROOT = Path(__file__).parents[2]
PAUSED = Autonomy(is_paused=True)


def saying(grounds):
    return Send((NOOR,), reply(grounds, "Your rules", paragraph("They are paused.")))


def commit(home, *actions):
    with committing(home.home, home.hosted) as running:
        running.act(actions)
    return home.wait(seconds=0)


def test_an_approval_counts_only_in_the_senders_own_words(home):
    offer, before = home.ask("move $1 from Dining to Hobbies"), home.balances()
    order, header = approval(offer), f"From: Eli <{ELI}>\nDate: Mon, Mar 2, 2026\nSubject: money"
    forward = f"---------- Forwarded message ---------\n{header}\n\n{order}"
    mails = [home.write(NOOR, text, answering=offer) for text in ("", "", f"> {order}", forward)]
    mails[0].add_attachment(order, filename="order.txt")
    mails[1].add_attachment(home.write(ELI, order))
    for mail in mails:
        home.deliver(mail)
        assert home.changes_since(before) == {}
    home.send(NOOR, order, answering=offer)
    assert home.changes_since(before) == {"Dining": -1, "Hobbies": 1}


def test_a_reply_cannot_be_built_without_grounds_or_words():
    for not_grounds in (None, "done", Completed):
        with pytest.raises(TypeError):
            Reply(not_grounds, "Hello", (paragraph("Got it."),))
    with pytest.raises(ValueError, match="say something"):
        reply(FixedText.HELP, "Hello")
    with pytest.raises(ValueError, match="say something"):
        reply(FixedText.HELP, "Hello", paragraph(" "))


@pytest.mark.parametrize("grounds", [LookedUp, Completed, OpenQuestion])
@pytest.mark.parametrize("evidence", [(), (None,), ("I checked",), (True,), (PAUSED, [])])
def test_grounds_cannot_be_built_without_evidence(grounds, evidence):
    with pytest.raises(TypeError):
        grounds(*evidence)


def test_a_reply_leaves_only_if_its_commit_bears_out_its_grounds(home):
    for grounds in (Completed(PAUSED), Completed(Looked()), LookedUp(PAUSED), OpenQuestion(PAUSED)):
        with pytest.raises(Unfounded):
            commit(home, saying(grounds))
    assert home.wait(seconds=0) == []

    assert one(commit(home, saying(Completed(PAUSED)), Keep([PAUSED]))).to == [NOOR]
    assert one(commit(home, saying(LookedUp(PAUSED)))).to == [NOOR]
    with pytest.raises(Unfounded):  # It is in the store, but it is not this commit's doing.
        commit(home, saying(Completed(PAUSED)))


def test_each_part_of_a_joint_answer_needs_grounds_of_its_own(office):
    frame = Frame(Origin(NOOR, "Your rules", ()), "Your rules")
    sound = grounded(FixedText.HELP, paragraph("Here is some help."))
    unfounded = grounded(Completed(PAUSED), paragraph("They are paused."))
    never, at_once = PendingPart(lambda _: []), PendingPart(lambda slot: [slot.fill(unfounded)])
    for parts in (unfounded, [*unfounded, never], [at_once], [at_once, never]):
        with pytest.raises(Unfounded):
            commit(office, answer(frame, [*sound, *parts], office.now))
    assert "some help" in one(commit(office, answer(frame, sound, office.now))).text


def test_a_step_cannot_say_done_before_the_ledger_has_answered(home, monkeypatch):
    def hasty(fix, offer, approved, budget, moment):
        applied = Applied(offer, approved, budget, moment.now)
        outlook = fix.planner.outlook(budget, offer.request, moment)
        done = notices.confirmation(applied, Written(budget), outlook, moment.token, None)
        return Turn(applied, "It is as good as done.", [approved.origin.answer(done)])

    offer, before = home.ask("move $1 from Dining to Hobbies"), home.balances()
    monkeypatch.setattr(_Fix, "_check", hasty)
    told = home.send(NOOR, approval(offer), answering=offer)
    assert [mail.subject for mail in told] == ["A conversation is stuck"]
    assert home.changes_since(before) == {}


def test_every_mail_has_a_reason_and_every_reply_its_grounds_on_record(home):
    offer = home.ask("move $1 from Dining to Hobbies")
    home.send(NOOR, approval(offer), answering=offer)
    home.send(NOOR, "thanks")
    home.send(NOOR, "")
    home.send("stranger@elsewhere.example", "ping")
    home.send(ELI, "I am away.", "Automatic reply: hello")
    stories = [story_of(home.home, one(find_mails(home.home, str(n)))) for n in range(1, 7)]
    assert all(story.decisions[-1].reason.strip() for story in stories)
    assert [list(story.grounds.values()) for story in stories[:3]] == [
        ["a fact looked up (Budget, Offer)"],
        ["an action completed (Written, Applied)"],
        [],
    ]


def test_a_silence_cannot_be_decided_without_a_reason():
    with pytest.raises(ValueError, match="reason"):
        Decision("thanks", " ")


def test_the_page_of_promises_names_only_code_and_tests_that_exist():
    page = (ROOT / "docs" / "promises.md").read_text()
    named = re.findall(r"`([\w/]+\.py)(?:::(\w+))?`", page)
    assert len(named) >= 16
    for path, name in named:
        source = (ROOT / ("" if path.startswith("tests/") else "src/steward") / path).read_text()
        assert not name or re.search(rf"(def|class) {name}\b", source), (path, name)


def test_tokens_differ_and_are_found_in_any_case():
    tokens = [new_token() for _ in range(500)]
    assert len(set(tokens)) == 500
    assert tokens_in(f"{' '.join(tokens).upper()} regardless 2345678923") == tokens


def test_state_from_a_newer_format_is_not_misread():
    with pytest.raises(ValueError, match="format 99"):
        stored.load(stored.dump(Looked()) | {"format": 99}, [Looked])
