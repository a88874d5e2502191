"""One reminder a day for each person, and the reply that deals with all of it."""

import textwrap

import pytest

from steward.runtime import queue
from steward.runtime.queue import ItemType, Verb
from tests.household import NOOR, approval
from tests.office import COLM, IVY, PLUMBER, RENA, TOMAS, WEI, one, to
from tests.queue.support import CANOE, HAMMOCK, do, fill, items, only, smell_gas

ANSWER = "Hammocks are fine as long as nothing is drilled into the walls."


@pytest.fixture
def reminder(unwatched):
    """1 is Ivy's question, 2 is Wei's, 3 is an order with no vendor and 4 a held mail."""
    fill(unwatched)
    unwatched.send(WEI, CANOE, "Canoe")
    return one(unwatched.wait(days=1))


def test_one_reply_deals_with_every_item_and_names_back_what_it_does_not_understand(
    unwatched, reminder
):
    lines = f"Hi,\n1: {ANSWER}\n2 assign Colm\n3 urgent\n3 vendor Pipeworks\n4 release\n"
    sent = unwatched.send(RENA, f"{lines}9 close\nbuy salt\n\nThanks,\nRena", answering=reminder)
    assert ANSWER in one(to(IVY, sent)).text
    assert "salt" not in one(to(IVY, sent)).text
    assert one(to(PLUMBER, sent)).subject.startswith("URGENT")
    assert CANOE in one(to(COLM, sent)).text
    assert any(mail.subject == "Re: Orders" for mail in to(RENA, sent))
    report = one([mail for mail in sent if mail.subject == f"Re: {reminder.subject}"])
    done, undone = report.text.split("I did nothing about this")
    assert (done.count("Number"), '"9 close"' in undone, '"buy salt"' in undone) == (5, True, True)
    assert one(items(unwatched)).assigned_to == COLM


@pytest.mark.sqlite
def test_numbers_are_those_of_the_reminder_that_is_answered(unwatched, reminder):
    unwatched.ask(RENA, "1 close", answering=reminder)
    later = one(unwatched.wait(days=1))
    assert "1. Wei" in later.text
    report = unwatched.ask(COLM, f"1: {ANSWER}", answering=reminder)
    assert "dealt with already" in report.text
    unwatched.ask(COLM, "2 snooze Friday", answering=report)
    assert one(items(unwatched, snoozed=True)).name == "Wei Lindqvist"


@pytest.mark.sqlite
@pytest.mark.parametrize(
    "words",
    [
        "1: I'll call her",
        "1: Steward, close this one",
        "1: That is fine. 2 close",
        "1: assign Nobody",
        "1 That is fine",
        "Hammocks are fine.",
        f"1: {ANSWER}\nCheck whether her balcony is sound first",
        '1: "That is fine.\n\nShe is a pest',
    ],
)
def test_words_that_may_be_for_steward_reach_no_asker(unwatched, reminder, words):
    assert "I did nothing about" in unwatched.ask(RENA, words, answering=reminder).text
    assert len(items(unwatched)) == 4


@pytest.mark.sqlite
def test_an_answer_that_a_mail_program_wrapped_arrives_whole(unwatched, reminder):
    words = f"Good news: {ANSWER} Please take it down before the painters come in May."
    lines = f'{textwrap.fill(f"1: {words}", 72)}\n2: "I\'ll call\nyou."'
    sent = unwatched.send(RENA, lines, answering=reminder)
    assert words in one(to(IVY, sent)).text
    assert "    I'll call you." in one(to(WEI, sent)).text


@pytest.mark.sqlite
def test_a_reply_that_is_forged_or_from_outside_the_team_does_nothing(unwatched, reminder):
    unwatched.send(RENA, "1 close", answering=reminder, forged=True)
    unwatched.send(TOMAS, "1 close", answering=reminder)
    assert HAMMOCK in [item.words for item in items(unwatched)]


@pytest.mark.sqlite
def test_a_backlog_is_one_bounded_mail_with_the_digest_in_it(unwatched, monkeypatch):
    monkeypatch.setattr("steward.core.queue.reminders.MOST_LISTED", 2)
    unwatched.restart(digest=True, most_pages=1)
    fill(unwatched)
    unwatched.send(WEI, "Thanks!", "Cheers")
    smell_gas(unwatched)
    unwatched.wait(hours=5)
    daily = one(unwatched.wait(days=1))
    assert daily.subject.endswith("4 waiting, with 1 EMERGENCY")
    assert daily.text.index("1. Wei") < daily.text.index("2. Ivy") < daily.text.index("Cheers")
    assert "2 more items" in daily.text


@pytest.mark.sqlite
def test_each_person_is_reminded_of_their_own_items_and_not_of_snoozed_ones(unwatched, reminder):
    ivys, weis = items(unwatched, sort=ItemType.ESCALATION)
    do(unwatched, ivys, Verb.ASSIGN, "me", by=COLM)
    do(unwatched, weis, Verb.SNOOZE, "2026-03-20")
    sent = unwatched.wait(days=1)
    assert ("1 waiting" in one(to(COLM, sent)).subject, len(sent)) == (True, 2)
    assert not {"hammock", "canoe"} & set(one(to(RENA, sent)).text.split())


@pytest.mark.sqlite
def test_a_draft_is_approved_from_the_reminder_and_another_from_the_queue(office):
    office.restart(mode="review")
    office.send(IVY, "The kitchen sink is leaking.")
    office.send(TOMAS, "Is there parking?")
    daily = one(office.wait(days=1))
    assert "rear lot" in daily.text
    assert to(TOMAS, office.send(RENA, "2: yes", answering=daily)) == []
    assert one(to(PLUMBER, office.send(RENA, "1 approve", answering=daily)))
    do(office, only(office, ItemType.DRAFT), Verb.ANSWER, "Yours is number 4.")
    assert "number 4" in one(to(TOMAS, office.collect())).text
    assert items(office) == []


@pytest.mark.sqlite
def test_a_household_is_reminded_of_a_draft_and_never_beside_its_digest(home):
    home.restart(mode="review", watch_overspending=False)
    offer = home.ask("Move $50 from Dining to Groceries")
    home.send(NOOR, approval(offer), answering=offer)
    assert "2 waiting" in one(home.wait(days=1)).subject
    home.post_charges("Fernhill Market,-12.00")
    assert "the queue has 1 item" in one(home.wait(days=1)).text


def test_a_stand_in_gets_everything_until_the_day_is_over(unwatched):
    sent = unwatched.send(RENA, "Steward, I am away until March 4, Colm stands in.\n\nThanks")
    assert "Wednesday, March 4" in one(to(COLM, sent)).text
    asking, holding = unwatched.send(IVY, HAMMOCK)
    assert (asking.to, "Colm will answer" in holding.text) == ([COLM], True)
    sent = smell_gas(unwatched)
    assert to(RENA, sent) == []
    unwatched.send(COLM, "On my way", answering=one(to(COLM, sent)))
    assert {who for _ in range(2) for m in unwatched.wait(days=1) for who in m.to} == {COLM}
    assert one(unwatched.wait(days=1)).to == [RENA]


@pytest.mark.sqlite
def test_being_away_needs_a_day_and_a_colleague_who_is_there_and_ends_on_a_word(unwatched):
    for words in ("until whenever, Colm stands in", "until Friday, Zed stands in", "for a bit"):
        assert "Nothing has changed" in unwatched.ask(RENA, f"Steward, I am away {words}").text
    queue.go_away(unwatched.home, unwatched.hosted, RENA, "2026-03-09", "Colm")
    unwatched.collect()
    assert "away too" in unwatched.ask(COLM, "Steward, I'm away until Friday, Rena stands in").text
    unwatched.send(RENA, "Steward, I am back")
    assert queue.away(unwatched.home, unwatched.hosted) == {}


@pytest.mark.sqlite
def test_no_example_plays_an_emergency_down_while_another_item_can_serve(unwatched):
    unwatched.send(IVY, "There is a strong smell of gas in my kitchen.", "Gas")
    unwatched.send(TOMAS, "The dishwasher will not start.", "Dishwasher")
    text = one([mail for mail in unwatched.wait(days=1) if "waiting" in mail.subject]).text
    assert all(form in text for form in ('"1 acknowledge"', '"2 urgent"', '"2 close"'))
