import re
from datetime import date, datetime

import pytest
from icalendar import Calendar

from steward.desks.property.leasing.invitations import tours_calendar
from steward.desks.property.leasing.tours import Tour
from steward.desks.property.settings import PropertySettings
from tests.office import NELL, OTTO, RENA, SETTINGS, one, to

THURSDAY = "Thursday, March 5 at 2:00 pm"


def book(office, sender=NELL, when="Thursday at 2"):
    text = f"I'd like to tour the two bedroom apartment. Could I come {when}?"
    return one(to(sender, office.send(sender, text, "Tour")))


def say(office, text, answering, sender=NELL):
    return one(to(sender, office.send(sender, text, answering=answering)))


def invitation(mail):
    part = one([part for part in mail.message.walk() if part.get_content_type() == "text/calendar"])
    calendar = Calendar.from_ical(part.get_payload(decode=True))
    assert part.get_param("method") == calendar["method"]
    return calendar["method"], one(calendar.walk("VEVENT"))


def booked(office):
    return [(row["email"], f"{row['start']:%a %d %H:%M}") for row in office.rows("tours")]


def test_a_tour_is_booked_moved_and_cancelled_under_one_uid(office):
    mail, events = office.ask(NELL, "Is the studio apartment still available?"), []
    for text, verb in (
        ("Thursday at 2pm works", "booked"),
        ("Can we move it from 2 to 4?", "moved"),
        ("Please cancel my tour.", "cancelled"),
    ):
        mails = office.send(NELL, text, answering=mail)
        mail, notice = one(to(NELL, mails)), one(to(RENA, mails))
        assert verb in mail.text
        assert verb in notice.text
        assert NELL in notice.text
        events.append(invitation(mail))
    assert [method for method, _ in events] == ["REQUEST", "REQUEST", "CANCEL"]
    assert [event["sequence"] for _, event in events] == [0, 1, 2]
    assert len({event["uid"] for _, event in events}) == 1
    assert events[0][1].start == datetime.fromisoformat("2026-03-05T14:00-06:00")
    assert booked(office) == []
    assert b"STATUS:CANCELLED" in office.hosted.records.calendars["tours"]()
    assert THURSDAY in book(office, OTTO).text


@pytest.mark.parametrize(
    ("when", "reason", "nearest"),
    [
        ("Thursday at 2", "already taken", "March 5 at 2:30 pm"),
        ("Thursday at 2:15", "already taken", "March 5 at 2:30 pm"),
        ("Thursday at 1:45", "already taken", "March 5 at 1:30 pm"),
        ("Thursday at 7pm", "from 10:00 am to 5:00 pm", "March 5 at 4:30 pm"),
        ("Sunday at noon", "don't give tours on Sundays", "March 7 at 12:00 pm"),
        ("today at 8am", "already passed", "March 3 at 10:00 am"),
        ("October 5 at 2", "90 days ahead", "May 29 at 2:00 pm"),
    ],
)
def test_a_time_that_cannot_be_had_gets_its_reason_and_the_nearest(office, when, reason, nearest):
    book(office)
    reply = book(office, OTTO, when)
    assert reason in reply.text
    assert nearest in reply.text
    assert booked(office) == [(NELL, "Thu 05 14:00")]


def test_a_time_offered_to_two_goes_to_the_first_who_takes_it(office):
    offers = {who: office.ask(who, "Is the studio apartment available?") for who in (NELL, OTTO)}
    replies = [say(office, "The first one", offer, who) for who, offer in offers.items()]
    assert "already taken" in replies[1].text
    assert booked(office) == [(NELL, "Tue 03 10:00")]


def test_the_second_choice_is_booked_if_the_first_is_taken(office):
    book(office)
    book(office, OTTO, "Thursday at 2 or Friday at 11")
    assert (OTTO, "Fri 06 11:00") in booked(office)


def test_a_time_with_no_day_is_asked_about_once(office):
    asked = book(office, when="at half past two")
    assert "Which day would you like at 2:30 pm?" in asked.text
    say(office, "Friday", asked)
    assert booked(office) == [(NELL, "Fri 06 14:30")]


def test_the_other_reading_of_next_thursday_is_one_mail_away(office):
    reply = book(office, when="next Thursday at 11")
    assert "If you meant Thursday, March 5" in reply.text
    assert invitation(reply)[1].start == datetime.fromisoformat("2026-03-12T11:00-05:00")
    say(office, "I meant this Thursday", reply)
    assert booked(office) == [(NELL, "Thu 05 11:00")]


def test_another_day_is_offered_at_the_same_time(office):
    offer = say(office, "Can we make it Friday instead?", book(office))
    assert "Friday, March 6 at 2:00 pm" in offer.text
    say(office, "Same time is fine", offer)
    assert booked(office) == [(NELL, "Fri 06 14:00")]


def test_one_person_holds_one_tour(office):
    asked = say(office, "Can I also see 3B on Saturday at 10?", book(office))
    assert booked(office) == [(NELL, "Thu 05 14:00")]
    say(office, "Yes please", asked)
    assert booked(office) == [(NELL, "Sat 07 10:00")]


def test_after_a_tour_another_can_be_booked(office):
    first = book(office)
    office.wait(days=4)
    second = say(office, "Could I see it again on Saturday at 11?", first)
    assert invitation(first)[1]["uid"] != invitation(second)[1]["uid"]


@pytest.mark.parametrize(
    "text",
    [
        "Thanks, see you Thursday at 2!",
        "I'll be there around 1:50.",
        "What if I need to cancel?",
        "Don't cancel, I'm coming.",
        "Do you take large dogs? If not, we would have to cancel.",
        "Are we still on for Thursday?",
        "I need to reschedule.",
        "Can we move it to Sunday at 2?",
    ],
)
def test_talk_about_a_tour_leaves_it_where_it_is(office, text):
    office.send(NELL, text, answering=book(office))
    assert booked(office) == [(NELL, "Thu 05 14:00")]


@pytest.mark.parametrize(
    ("text", "offers_more"),
    [
        ("<cannot> Sorry, I can't make it.", True),
        ("<cannot> [Thursday|not] doesn't work for me after all.", True),
        ("<cancel> I have to cancel Thursday at 2", False),
        ("<leave> We found another place.", False),
    ],
)
def test_a_tour_that_they_will_not_come_to_is_freed(office, read, text, offers_more):
    confirmed = office.send(NELL, read("<time> Can I tour [Thursday at 2|when]?", "lead"))
    reply = say(office, read(text, "lead"), one(to(NELL, confirmed)))
    assert f"{THURSDAY} is cancelled" in reply.text
    assert ("times are free" in reply.text) == offers_more
    assert booked(office) == []


def test_a_forged_mail_cancels_nothing(office):
    book(office)
    office.send(NELL, "Please cancel my apartment tour on Thursday.", "Cancel", forged=True)
    assert booked(office) == [(NELL, "Thu 05 14:00")]
    assert office.statuses() == ["open"]


def test_with_no_tour_hours_a_person_arranges_it(office):
    office.restart(tour_hours=[])
    assert "1,690" in book(office).text
    assert (booked(office), office.statuses()) == ([], ["open"])


def test_the_teams_calendar_holds_every_tour_and_keeps_names_as_text():
    start = datetime.fromisoformat("2026-03-05T14:00-06:00")
    name = "Nell;\r\nEND:VEVENT"
    tours = [
        Tour("a@birch.example", NELL, name, start, 30, start),
        Tour("b@birch.example", OTTO, "", start, 30, start, is_cancelled=True),
    ]
    settings = PropertySettings.model_construct(**SETTINGS)
    events = Calendar.from_ical(tours_calendar(tours, settings)).walk("VEVENT")
    assert [event["status"] for event in events] == ["CONFIRMED", "CANCELLED"]
    assert events[0]["summary"].endswith("END:VEVENT")
    assert (events[0].end - events[0].start).seconds == 1800


def test_no_tour_is_offered_or_booked_on_a_closed_date(office):
    office.restart(closed_dates=["03-03", date(2026, 3, 5), "2026-03-09 to 2026-03-15"])
    refusal = book(office)
    assert "we are closed on Thursday, March 5." in refusal.text
    assert re.findall(r"March (\d+) at", refusal.text) == ["4", "6", "7"]
    assert "we are closed then" in say(office, "Any day next week?", refusal).text
    assert office.rows("tours") == []


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("I can't do 2, would 3:30 be possible?", "moved to Thursday, March 5 at 3:30 pm"),
        ("Can my sister see it on Friday at 11 as well?", "Shall I move it"),
        ("Can we cancel? Oh wait never mind, we can make it.", f"booked for {THURSDAY}"),
    ],
)
def test_second_thoughts_about_a_tour(office, words, said):
    assert said in say(office, words, book(office)).text


def test_a_renter_who_was_stood_up_is_booked_again_and_the_team_hears_of_it(office):
    confirmed = book(office)
    office.wait(days=3, hours=7)
    mails = office.send(NELL, "Nobody showed up! Can I come tomorrow at 2?", answering=confirmed)
    assert "booked for Friday, March 6" in one(to(NELL, mails)).text
    assert office.statuses() == ["open"]


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("words", "booked"),
    [("Let's do the 2nd", "Wednesday, March 4"), ("3rd works", "Tuesday, March 3")],
)
def test_an_ordinal_is_a_place_in_the_list_unless_it_is_an_offered_date(office, words, booked):
    offer = office.ask(NELL, "Do you have any 2 bedrooms available?")
    answer = one(to(NELL, office.send(NELL, words, answering=offer)))
    assert f"booked for {booked}" in answer.text
    left = office.send(NELL, "Please cancel my tour.", answering=answer)
    assert "is cancelled" in one(to(NELL, left)).text
