"""Mail that is handled late is read from when it was written, as far as its arrival allows."""

import re
from datetime import date, datetime, timedelta
from email.utils import format_datetime

import pytest

from steward.adapters.mailboxes.folder import FolderMailbox
from steward.core.errors import TryLater
from steward.golden.history import replay_recent
from steward.runtime import work
from steward.runtime.intake import take
from tests.alerts.support import Receiver, equip, raising
from tests.household import NOOR, approval
from tests.office import IVY, NELL, OTTO, PLUMBER, RENA, one, to

WEEK = timedelta(days=7)
on_sqlite = pytest.mark.sqlite


def march(day, clock):
    return datetime.fromisoformat(f"2026-03-{day:02}T{clock}{'-06:00' if day < 8 else '-05:00'}")


def received(at):
    return {"Received": f"from out.example by mx.example with ESMTPS; {format_datetime(at)}"}


def late(stage, written, handled, sender, text, *, headers=None, **options):
    """The server gets it at once, and Steward only later."""
    stage.now = written
    mail = stage.write(sender, text, headers=received(written) | (headers or {}), **options)
    stage.now = handled
    stage.deliver(mail)
    return stage.collect()


def starts(office):
    return [row["start"] for row in office.rows("tours")]


def test_tomorrow_is_the_day_after_it_was_written(office):
    late(office, march(2, "23:55"), march(3, "00:05"), NELL, "Can I tour tomorrow at 2?")
    assert starts(office) == [march(3, "14:00")]


@on_sqlite
@pytest.mark.parametrize(
    ("written", "handled", "words"),
    [
        (march(2, "09:00"), march(9, "09:00"), "tomorrow at 2"),
        (march(2, "09:00"), march(9, "09:00"), "Thursday at 2"),
        (march(2, "18:00"), march(3, "15:00"), "Tuesday at 2"),
        (march(2, "09:00"), march(2, "15:00"), "today at 2"),
        (march(2, "09:00"), march(9, "09:00"), "tomorrow"),
    ],
)
def test_a_time_that_has_passed_books_no_tour(office, written, handled, words):
    answer = one(late(office, written, handled, NELL, f"Can I tour the two bedroom {words}?"))
    assert ("has already passed" in answer.text, starts(office)) == (True, [])


@on_sqlite
@pytest.mark.parametrize("words", ["Wednesday at 2 works", "2pm works", "The first one, please"])
def test_an_offered_time_that_has_passed_is_not_moved_to_another_day(office, words):
    offer = office.ask(NELL, "Can I tour the two bedroom on Wednesday?")
    answer = one(late(office, march(2, "10:00"), march(5, "09:00"), NELL, words, answering=offer))
    assert ("has already passed" in answer.text, starts(office)) == (True, [])


@on_sqlite
def test_a_tour_that_passed_meanwhile_is_not_taken_to_have_happened(office):
    booked = one(to(NELL, office.send(NELL, "Can I tour tomorrow at 2?")))
    words = "Can we move the tour to Friday at 3?"
    late(office, march(2, "12:00"), march(4, "09:00"), NELL, words, answering=booked)
    assert march(6, "15:00") in starts(office)


@on_sqlite
def test_a_zone_that_a_renter_names_is_converted_on_the_day_of_the_tour(office):
    office._settings["timezone"] = "America/Phoenix"
    office.restart()
    office.send(NELL, "Can I tour on March 10 at 3pm Eastern?")
    assert starts(office) == [datetime.fromisoformat("2026-03-10T15:00-04:00")]


@pytest.mark.parametrize(
    ("words", "handled", "visit"),
    [
        ("We can come tomorrow at 10am.", march(9, "12:00"), "Tuesday, March 3, at 10:00 am"),
        ("We will be there Tuesday morning.", march(3, "13:00"), "Tuesday, March 3, in the morn"),
        ("On my way.", march(3, "08:00"), "Monday, March 2"),
    ],
)
def test_a_visit_that_has_passed_goes_to_a_person(office, words, handled, visit):
    job = one(to(PLUMBER, office.send(IVY, "The kitchen sink is clogged.")))
    told = one(late(office, march(2, "12:00"), handled, PLUMBER, words, answering=job))
    assert (told.to, f"meant to come on {visit}" in told.text) == ([RENA], True)
    assert not one(office.rows("work-orders"))["visit"]


@on_sqlite
def test_a_visit_that_is_still_ahead_is_passed_on(office):
    job = one(to(PLUMBER, office.send(IVY, "The kitchen sink is clogged.")))
    words = "We can come tomorrow at 10am."
    told = one(late(office, march(2, "23:55"), march(3, "00:05"), PLUMBER, words, answering=job))
    assert (told.to, "Tuesday, March 3, at 10:00 am" in told.text) == ([IVY], True)


@on_sqlite
def test_words_that_are_passed_on_late_say_when_they_were_written(unwatched):
    office = unwatched

    def passed_on(sender, text, recipient, **options):
        mails = late(office, march(2, "12:00"), march(4, "09:00"), sender, text, **options)
        return "This was written on Monday, March 2." in one(to(recipient, mails)).text

    asked = one(to(RENA, office.send(IVY, "Can I hang a hammock on the balcony?")))
    assert passed_on(RENA, "Yes, the hooks go up tomorrow.", IVY, answering=asked)
    assert passed_on(RENA, "Steward, tell 1C: the water is off tomorrow.", IVY)
    assert passed_on(IVY, "The kitchen sink is clogged. You may enter tomorrow.", PLUMBER)


def test_a_late_page_says_how_old_its_report_is(office):
    with Receiver() as phone:
        equip(office, phone)
        page = one(to(RENA, late(office, march(2, "09:00"), march(9, "11:00"), IVY, "I smell gas")))
    assert page.text.startswith("This report is 7 days old.")
    assert "wrote on Monday, March 2 at 9:00 am" in page.text
    assert one(phone.pushes)["message"].startswith("This report is 7 days old.")
    assert office.wait(minutes=1) == []
    assert "Page 2" in one(office.wait(minutes=11)).text


@on_sqlite
def test_a_page_for_a_mail_from_a_slow_clock_says_that_it_has_just_come(office):
    headers = {"Date": format_datetime(office.now - timedelta(hours=3))} | received(office.now)
    page = one(to(RENA, office.send(IVY, "I smell gas", headers=headers)))
    assert "3 hours old. It arrived on Monday, March 2 at 9:00 am." in page.text


@on_sqlite
def test_each_report_on_a_shared_page_has_its_own_age(office):
    office.now = march(9, "09:00")
    office.send(NELL, "I smell gas in the lobby")
    mails = late(office, march(6, "08:00"), office.now, OTTO, "I smell gas by the lift")
    assert f"{OTTO}, 3 days ago" in one(to(RENA, mails)).text


@on_sqlite
def test_a_page_that_waited_for_the_mail_server_says_so(office, monkeypatch):
    with monkeypatch.context() as outage:
        outage.setattr(FolderMailbox, "send", raising(TryLater("421 busy")))
        office.send(IVY, "I smell gas")
    mails = office.wait(hours=3)
    first = one([mail for mail in mails if "Page 1" in mail.text])
    assert first.text.startswith("This page was held up for 3 hours.")
    assert "held up for 3 hours" in first.message.get_body(("html",)).get_content()
    assert [mail for mail in mails if "held up" in mail.text] == [first]


@pytest.mark.parametrize(
    ("headers", "recorded", "dated"),
    [
        ({}, "March 2, 2026 at 09:00 CST", []),
        ({"Date": "Tue, 3 Mar 2026 09:00:00 -0600"}, "March 2, 2026 at 09:00 CST", []),
        ({"Date": "Thu, 1 Jan 1970 00:00:07 +0000"}, "March 2, 2026 at 09:00 CST", []),
        (
            {"Date": "Fri, 27 Feb 2026 09:00:00 -0600"},
            "March 2, 2026 at 09:00 CST",
            ["February 27"],
        ),
        (received(march(20, "09:00")), "March 9, 2026 at 09:00 CDT", ["March 2"]),
    ],
    ids=["as it is", "dated ahead", "no clock", "dated back", "received in the future"],
)
def test_a_notice_to_vacate_is_recorded_as_of_its_arrival(office, headers, recorded, dated):
    notice = "This is my 30 day notice to vacate."
    mails = late(office, march(2, "09:00"), march(9, "09:00"), IVY, notice, headers=headers)
    for text in (one(to(who, mails)).text for who in (IVY, RENA)):
        assert (recorded in text, re.findall("It is dated (.*?),", text)) == (True, dated)


def test_the_mailboxs_word_outranks_every_line_and_only_the_top_line_counts(office):
    for arrived_at in (None, office.now - WEEK / 7):
        raw = office.write(IVY, "Thanks!").as_bytes()
        lines = [received(office.now - n * WEEK)["Received"] for n in (1, 2)]
        raw = "".join(f"Received: {line}\r\n" for line in lines).encode() + raw
        work.finish(office.home, take(office.home, office.hosted, raw, arrived_at))
    ages = [row["received"] - row["arrived"] for row in office.rows("mail")]
    assert ages == [WEEK, WEEK / 7]


@on_sqlite
def test_a_replay_knows_when_a_mail_arrived(office):
    raw = office.write(IVY, "This is my 30 day notice to vacate.").as_bytes()
    arrived_at, office.now = office.now, office.now + WEEK
    work.finish(office.home, take(office.home, office.hosted, raw, arrived_at))
    (played,) = replay_recent(office.home, "home", 1)
    assert any("received on March 2" in mail.text for mail in played.outcome.mails)


def test_pay_came_on_the_day_that_it_was_reported(home):
    offer = one(late(home, march(14, "23:55"), march(16, "08:00"), NOOR, "I got paid today"))
    home.ask(approval(offer), offer)
    assert home.hosted.records.books.ledger.read().last_paid == date(2026, 3, 14)


@on_sqlite
def test_a_receipt_without_a_date_is_of_the_day_that_it_was_forwarded(couple):
    receipt = (
        "---------- Forwarded message ---------\nFrom: Alder Depot <till@alder.example>\n"
        "Subject: Your receipt\n\nThank you for your order.\nHinges    $19.99\nOrder Total: $19.99"
    )
    answer = one(late(couple, march(2, "09:00"), march(9, "09:00"), NOOR, receipt))
    assert "Mar 2" in answer.text
