"""A pause holds a desk wherever it is run from, loses nothing, and lets emergencies through."""

import pytest

from steward.console import changes
from steward.console.site import Seat
from steward.runtime import work
from steward.runtime.home import Home
from steward.runtime.intake import take
from steward.runtime.pipeline import decide
from steward.store import mails
from tests.household import NOOR, approval
from tests.office import IVY, PLUMBER, RENA, TOMAS, one, to

GAS = "There is a strong smell of gas in my kitchen."


def pause(stage):
    """From another home on the same folder, as another process would."""
    with Home(stage.path, lambda: stage.now) as other:
        changes.pause(Seat(other, other.hosted("home")))


def resume(stage):
    changes.resume(Seat(stage.home, stage.hosted))
    work.tick(stage.home)
    return stage.collect()


def balance(home, name):
    rows = home.hosted.records.listers["envelopes"]()
    return next(row["balance"].plain() for row in rows if row["name"] == name)


def test_an_approval_moves_nothing_until_the_desk_is_resumed(home):
    offer = home.ask("Groceries came up $80 short")
    pause(home)
    assert home.send(NOOR, approval(offer), answering=offer) == []
    assert (home.outcome.intent, "paused" in home.outcome.reason) == ("waiting", True)
    work.tick(home.home)
    assert (home.collect(), balance(home, "Groceries")) == ([], "-80.00")
    assert "Moved $80.00" in one(resume(home)).text
    assert balance(home, "Groceries") == "0.00"


@pytest.mark.parametrize("desk", ["home", "office"])
def test_what_was_decided_but_not_yet_done_is_held_too(desk, request):
    stage = request.getfixturevalue(desk)
    sender, text = (
        (NOOR, "How much is in Dining?") if desk == "home" else (IVY, "Is there parking?")
    )
    taken = take(stage.home, stage.hosted, stage.write(sender, text).as_bytes())
    with stage.home.database.reading() as connection:
        stored = mails.get(connection, taken.mail_id)
    decide(stage.home, stored)
    pause(stage)
    work.finish(stage.home, taken)
    work.tick(stage.home)
    assert stage.collect() == []
    assert one(resume(stage)).to == [sender]


def test_new_transactions_and_timers_wait(couple):
    pause(couple)
    couple.load("transactions", "date,payee,amount\n2026-03-02,QUILL BOOKS,-24.99\n")
    couple.now = couple.now.replace(day=4)
    work.tick(couple.home)
    assert couple.collect() == []
    assert "24.99" in one(resume(couple)).text


def test_reminders_wait_and_the_watchdog_takes_no_pause_for_neglect(unwatched):
    unwatched.send(IVY, "Can I keep a canoe in the bike shed?")
    pause(unwatched)
    assert unwatched.send(TOMAS, "Is there parking?") == []
    assert unwatched.wait(days=3) == []
    sent = resume(unwatched)
    assert "rear lot" in one(to(TOMAS, sent)).text
    assert "canoe" in one(to(RENA, sent)).text
    assert unwatched.wait(minutes=30) == []


def test_an_emergency_goes_through_with_its_pages_and_their_answer(office):
    pause(office)
    assert office.send(TOMAS, "My kitchen sink is clogged.") == []
    sent = office.send(IVY, GAS)
    assert "911" in one(to(IVY, sent)).text
    page = one(to(RENA, sent))
    assert "Page 2" in one(to(RENA, office.wait(minutes=16))).text
    office.send(RENA, "On my way", answering=page)
    assert to(RENA, office.wait(minutes=16)) == []
    assert any("sink" in mail.text for mail in to(PLUMBER, resume(office)))


def test_pages_that_began_before_the_pause_go_on_and_end_with_a_person(office):
    office.send(IVY, GAS)
    pause(office)
    sent = [mail for _ in range(8) for mail in office.wait(minutes=16)]
    assert any("Page 2" in mail.text for mail in sent)
    assert any("gone unanswered" in mail.text for mail in sent)


def test_a_dry_run_shows_what_would_happen_and_leaves_the_pause(home):
    pause(home)
    mail = home.write(NOOR, "How much is in Dining?")
    assert "$350.00" in one(work.rehearse(home.home, home.hosted, mail.as_bytes()).mails).text
    assert home.deliver(mail).intent == "waiting"
