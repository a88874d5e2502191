"""The quiet rule, the lanes' switches, the digest and the watchdog."""

import pytest

from steward.core.desk import Decision
from steward.core.errors import TryLater
from steward.runtime import work
from steward.runtime.home import Home
from tests.office import ADDRESS, COLM, IVY, NELL, PLUMBER, RENA, TOMAS, one, to

UNFIT = "Can I hang a hammock on the balcony?"
OWED = "How much do I owe?"
CLOG = "The kitchen sink is clogged."
INVOICE = "Invoice 7714 for the work in unit 2D is attached: $265.00, due March 30."


def test_what_fits_no_lane_is_left_to_the_team_and_heads_the_digest(office):
    office.restart(digest=True)
    quiet = office.send("deals@promo.example", "Boost your SEO ranking today! Click here.", "SEO")
    quiet += office.send(PLUMBER, INVOICE, "Invoice")
    quiet += office.send(IVY, UNFIT, "Hammock")
    assert quiet == []
    digest = one(office.wait(days=1))
    assert digest.to == [RENA]
    assert digest.text.index("Hammock") < digest.text.index("7714") < digest.text.index("SEO")
    assert UNFIT not in digest.text
    assert office.wait(days=1) == []


def test_an_invoice_is_kept_as_a_note_on_its_unit_even_from_a_robot(office):
    assert office.send("no-reply@books.example", INVOICE, "Invoice") == []
    (note,) = office.rows("notes")
    assert (note["unit"], note["invoice"], str(note["amount"])) == ("2D", "7714", "$265.00")
    assert str(note["due"]) == "2026-03-30"


def test_elsewhere_unclear_mail_is_escalated_and_junk_is_not(unwatched):
    assert one(unwatched.send(NELL, "Please call me about the thing.", "Hello")).to == [RENA]
    assert unwatched.send("deals@promo.example", "Boost your SEO ranking today! Click here.") == []


@pytest.mark.parametrize("sign", ["headers", "Re: Account", "Fwd: Account", "bulk"])
def test_a_reply_to_steward_is_never_silenced(office, sign):
    answer = office.ask(TOMAS, OWED, "Account")
    spam = "WIN a FREE cruise, click here now, limited offer"
    if sign in ("headers", "bulk"):
        headers = {"Precedence": "bulk"} if sign == "bulk" else {}
        mails = office.send(TOMAS, spam, answering=answer, headers=headers)
    else:
        mails = office.send(TOMAS, spam, sign)
    assert one(mails).to == [RENA]


def test_a_bare_thanks_needs_no_answer(office):
    answer = office.ask(TOMAS, OWED)
    assert office.send(TOMAS, "Thanks!", answering=answer) == []


def test_a_thread_answered_from_the_shared_mailbox_is_left_to_the_team(office):
    office.send(TOMAS, "Could somebody call me?", "Today")
    ours = office.staff_sends(TOMAS, "I'll come at 3.", office.last)
    assert office.send(TOMAS, CLOG, "Re: Today", headers={"In-Reply-To": ours["Message-ID"]}) == []
    assert office.send(TOMAS, CLOG, "Re: Today") == []
    assert to(PLUMBER, office.send(TOMAS, CLOG, "Today"))


def test_a_thread_answered_with_the_desk_on_cc_is_left_to_the_team(office):
    answer = office.ask(TOMAS, OWED, "Account")
    reply_all = {"To": TOMAS, "Cc": ADDRESS}
    assert (
        office.send(COLM, "I'll go through it with you.", answering=answer, headers=reply_all) == []
    )
    assert office.send(TOMAS, "So what is my balance now?", answering=answer) == []


def test_passing_a_mail_to_a_vendor_does_not_take_the_tenants_thread(office):
    answer = office.ask(TOMAS, OWED, "Account")
    office.staff_sends(PLUMBER, "See below.", office.last)
    assert office.ask(TOMAS, "What is my balance again?", answering=answer)


def test_a_queued_answer_is_dropped_if_a_person_answers_first(office, monkeypatch):
    def stall(*_):
        raise TryLater("451 try later")

    monkeypatch.setattr(office.hosted.mailbox, "send", stall)
    office.send(TOMAS, OWED, "Account")
    office.staff_sends(TOMAS, "It is $418.25.", office.last)
    monkeypatch.undo()
    assert office.wait(minutes=30) == []
    assert one(office.rows("outbox"))["status"] == "cancelled"


def test_our_own_mail_is_known_by_its_id_or_header_and_staff_share_the_address(office):
    answer = office.ask(TOMAS, OWED)
    assert office.post_mail(answer.message) == []
    assert office.outcome.intent == "automated"
    assert to(PLUMBER, office.send(ADDRESS, "Steward, open a work order for 2D: toilet is leaking"))


def test_a_shadow_desk_sends_and_keeps_nothing_for_the_live_one(office):
    office.restart(mode="shadow")
    assert office.send(NELL, "Is the two bedroom available? Can I tour it Thursday at 2pm?") == []
    assert office.send(TOMAS, CLOG) == []
    assert [mail.to for mail in office.outcome.mails] == [(PLUMBER,), (TOMAS,)]
    office.restart(mode="live")
    assert office.wait(days=2) == []
    assert office.rows("work-orders") == office.rows("tours") == []


def test_a_shadow_lane_is_rehearsed_beside_a_live_one(office):
    office.restart(lanes={"maintenance": "shadow"})
    answer = office.ask(TOMAS, f"{CLOG} Also, what is my current balance?")
    assert "$418.25" in answer.text
    assert "WO-" not in answer.text
    assert office.rows("work-orders") == []
    assert [mail.status for mail in office.outcome.mails if mail.to == (PLUMBER,)] == ["shadow"]


def test_a_lane_that_is_off_leaves_its_mail_to_people(office):
    office.restart(lanes={"balance": "off"})
    assert office.send(TOMAS, OWED) == []
    office.restart(team_monitored=False)
    assert one(office.send(TOMAS, OWED)).to == [RENA]


@pytest.mark.parametrize("is_monitored", [True, False])
def test_the_watchdog_reports_an_undesigned_silence_once(office, monkeypatch, is_monitored):
    office.restart(team_monitored=is_monitored)
    monkeypatch.setattr(office.hosted.desk, "decide", lambda *_: Decision("balance", "A bug."))
    assert office.send(TOMAS, OWED) == []
    alert = one(office.wait(minutes=30))
    assert alert.to == [RENA]
    assert TOMAS in alert.text
    assert office.wait(days=1) == []


def test_two_properties_in_one_home_share_nothing(office):
    file = office.path / "steward.toml"
    second = file.read_text().partition("\n\n")[2].replace("desks.home", "desks.elm")
    file.write_text(f"{file.read_text()}\n{second.replace(ADDRESS, 'office@elm.example')}")
    with Home(office.path, clock=lambda: office.now) as home:
        asking = office.write(TOMAS, OWED).as_bytes()
        texts = [
            work.receive(home, hosted, asking).mails[0].text
            for hosted in home.hosted_desks.values()
        ]
    assert ["$418.25" in text for text in texts] == [True, False]


def test_a_taken_thread_still_hears_what_is_urgent_and_is_given_back_in_time(office):
    answer = office.ask(TOMAS, OWED, "Account")
    office.staff_sends(TOMAS, "Let me know if anything is unclear.", office.last)
    mails = office.send(TOMAS, "We have no heat since last night.", answering=answer)
    assert "555-0142" in one(to(TOMAS, mails)).text
    assert office.send(TOMAS, CLOG, answering=answer) == []
    office.wait(days=15)
    assert to(PLUMBER, office.send(TOMAS, CLOG, answering=answer))


def test_where_nobody_reads_the_inbox_a_request_in_a_taken_thread_is_escalated(unwatched):
    answer = unwatched.ask(TOMAS, OWED, "Account")
    unwatched.staff_sends(TOMAS, "Let me know if anything is unclear.", unwatched.last)
    assert one(unwatched.send(TOMAS, CLOG, answering=answer)).to == [RENA]


def test_glad_words_on_a_repair_trouble_nobody(office):
    told = one(to(IVY, office.send(IVY, "My toilet is clogged.")))
    assert office.send(IVY, "Thanks for the quick reply, have a good day.", answering=told) == []


def test_the_answer_to_a_narrower_question_comes_with_that_question(office):
    stored = "Can I use a charcoal grill on my balcony?"
    office.load("policies", f"question,answer\n{stored},The fire code forbids it here.\n")
    assert stored in office.ask(IVY, "Can I use a grill on my balcony?").text
    assert stored not in office.ask(IVY, "Are charcoal grills allowed on the balcony?").text


@pytest.mark.parametrize("text", ["👍", "Much better, not a drop since."])
def test_an_old_subject_reports_nothing(office, text):
    assert office.send(IVY, text, "Re: Kitchen sink is leaking") == []


def test_naming_one_of_our_units_makes_a_strangers_mail_ours(office, read):
    for place, is_answered in (("the brewery", False), ("3A", True)):
        words = read(f"<time> Can I tour {place} on [Thursday at 2|when]?", "unclear")
        assert bool(to(NELL, office.send(NELL, words))) is is_answered


def test_the_last_of_many_questions_reaches_a_person(office, read):
    office.restart(team_monitored=False)
    text = "<question> Is there [parking|about]? " * 8 + "<question> May I keep [bees|about]?"
    mails = office.send(IVY, read(text, "resident_question"))
    assert "bees" in one(to(RENA, mails)).text
