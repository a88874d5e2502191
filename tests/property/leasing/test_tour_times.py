from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from steward.desks.property.leasing.diary import Diary
from steward.desks.property.leasing.hours import TourHours
from steward.desks.property.leasing.slots import Finder, Settled
from steward.desks.property.leasing.tours import Offered
from steward.desks.property.leasing.wishes import read_wish

CHICAGO = ZoneInfo("America/Chicago")
MONDAY = datetime(2026, 3, 2, 9, tzinfo=CHICAGO)
HOURS = TourHours.parse(["Mon-Fri 10:00-17:00", "Sat 10:00-14:00"])


def at(day, hour, minute=0):
    return datetime(2026, 3, day, hour, minute, tzinfo=CHICAGO)


OFFERED = Offered((at(3, 10), at(4, 13), at(5, 16, 30)))


def find(text, offered=OFFERED, booked=None, now=MONDAY):
    wish = read_wish(text, now, is_expected=bool(offered.slots or booked))
    return Finder(
        Diary(HOURS, timedelta(minutes=30), (), now, CHICAGO, now), wish, offered, booked
    ).find()


NAMED = {
    at(5, 14): [
        "Thursday at 2",
        "thurs 2pm pls",
        "Thurs. at 2 p.m. works for me",
        "2pm on Thursday",
        "2 on thursday?",
        "THURSDAY @ 2",
        "3/5 2pm",
        "2026-03-05 14:00",
        "Thursday, March 5th, at 2:00 PM",
        "5 March at 14.00",
        "the 5th at two o'clock",
        "March fifth at two",
        "Thursday afternoon, say 2?",
        "two in the afternoon on Thursday",
        "Thursday works. How about 2?",
        "Thursday is good for me, I can be there by around 2pm",
        "I could come by at 2 this Thursday",
        "Could I stop by 2pm Thursday?",
        "Thursday at 2 or Friday at 11",
        "Sunday at 2 or Thursday at 2",
        "Thursday or Friday at 2",
        "Is Thursday at 2 available?",
        "Do you have anything available Thursday at 2?",
        "I can't wait! Thursday at 2 please",
        "Can't do Tuesday, Thursday at 2?",
        "Tuesday doesn't work but Thursday at 2 does",
        "Not Wednesday. Thursday at 2.",
        "Thursday at 2 instead of Wednesday at 1",
        "can't do Thursday at 11, how about 2?",
        "I work Tuesday and Wednesday so Thursday at 2 is best",
        "I move on April 1 and would like to see the 2 bedroom Thursday at 2. Call 555-0142.",
        "My budget is $1,400. Could we tour it on Thursday\nat 2?",
        "El jueves a las 2 de la tarde, por favor",
        "No puedo el martes. ¿Puede ser el 5 de marzo a las dos?",
        "Thursday at 3pm Eastern",
        "Thursday at 2 with my partner if that's ok",
        "Thursday 2pm would be fantastic, thanks so much!\n\nSam Reyes",
        "Requested tour: 03/05/2026 2:00 PM\nMove-in date: 04/01/2026",
    ],
    at(3, 10, 30): [
        "tomorrow 10:30",
        "tmrw at 1030",
        "ten thirty tomorrow",
        "mañana a las 10 y media",
    ],
    at(10, 15): ["next tues 3ish", "Tuesday next week at 3", "next week, Tuesday at 3"],
    at(5, 12): ["March 5th at noon", "Thursday 12 noon", "thursday at 12"],
    at(6, 14, 30): ["half past two on Friday", "Fri 230pm", "friday 2.30"],
    at(6, 14, 45): ["Friday at quarter to three"],
    at(6, 15): [
        "can't do Thursday at 2, how about Friday at 3?",
        "no to Thursday at 2. Friday at 3",
    ],
    at(7, 11): ["sat 11", "Sat. 11am", "Saturday morning at 11"],
    at(2, 15): ["today at 3", "3 this afternoon"],
    at(3, 10): ["the first one", "Any of those works", "Tuesday works", "10 is fine", "option 1"],
    at(4, 13): ["the second one", "I'll take the 2nd slot, thanks", "1pm works", "la segunda"],
    at(5, 16, 30): ["The last one please", "4:30", "Thursday please"],
}


@pytest.mark.parametrize(("start", "text"), [(s, t) for s, texts in NAMED.items() for t in texts])
def test_a_time_in_ordinary_words_is_settled(start, text):
    found = find(text)
    assert isinstance(found, Settled)
    assert found.start == start


@pytest.mark.parametrize(
    "text",
    [
        "Is the 2 bedroom available Thursday?",
        "Can I look at 2 apartments on Friday?",
        "I could pay about $1,400 on Thursday",
        "Call me Thursday at 2 on 312-555-0142",
        "I want to move in on March 5 at 2pm",
        "My lease ends Thursday at noon.",
        "I get off work at 4 on Thursday",
        "I have a dentist appointment Thursday at 2",
        "I can't do Thursday at 2",
        "I don't think I can make Thursday at 2",
        "Thursday at 2 doesn't work for me",
        "Thursday at 2 is too early",
        "Anything but Thursday at 2",
        "I called last Thursday at 2",
        "My flight lands Thursday at 2",
        "I might be able to do Thursday at 2, let me check",
        "I live at 12 Elm Street and could come Friday",
        "Is the second one furnished?",
        "First, is there parking?",
        "Is the pool open Saturday at 11?",
        "Not the first one",
        "We toured Thursday at 2 and loved it",
        "I'm moving next month and could come Friday from 2 to 4",
        "Sent: Tuesday, March 3, 2026 10:00 AM",
        "Is the 2/1 unit free? It has 1 1/2 baths",
    ],
)
def test_other_numbers_and_times_book_nothing(text):
    assert not isinstance(find(text), Settled)


@pytest.mark.parametrize(
    ("text", "fits"),
    [
        ("Saturday morning", lambda slot: slot.day == 7 and slot.hour < 12),
        ("any day after 3", lambda slot: slot.hour >= 15),
        ("I get off work at 4", lambda slot: slot.hour >= 16),
        ("Friday between 1 and 3", lambda slot: slot.day == 6 and 13 <= slot.hour < 15),
        ("something next week?", lambda slot: 9 <= slot.day <= 14),
        ("Weekends only", lambda slot: slot.weekday() == 5),
        ("I can't do mornings", lambda slot: slot.hour >= 12),
        ("I can't come until Friday", lambda slot: slot.day >= 6),
        ("anytime after the 10th", lambda slot: slot.day > 10),
        ("Any day but Tuesday", lambda slot: slot.weekday() != 1),
        ("None of those work", lambda slot: slot not in OFFERED.slots),
        ("Anything else on Tuesday?", lambda slot: slot.day == 3 and slot != at(3, 10)),
    ],
)
def test_a_window_gets_times_inside_it(text, fits):
    found = find(text)
    assert len(found.offered.slots) == 3
    assert all(map(fits, found.offered.slots))
    assert not found.reason


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("half past two", "Which day would you like at 2:30 pm?"),
        ("Monday at 2", "Which day would you like at 2:00 pm?"),
        ("Thursday March 6 at 2", "March 6 is a Friday. Which day would you like at 2:00 pm?"),
        ("yes please", "Which of these would you like?"),
    ],
)
def test_a_doubt_gets_one_question(text, question):
    assert find(text).question == question


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("move it from 2 to 4", at(12, 16)),
        ("Can we push my 2pm to 3:30?", at(12, 15, 30)),
        ("Could we change it from Thursday at 2 to Friday at 11?", at(13, 11)),
        ("Can we move to Friday at 3?", at(13, 15)),
        ("My boss scheduled a meeting Thursday at 1. Would 12:30 be ok?", at(12, 12, 30)),
        ("make it 3 instead", at(12, 15)),
        ("Can we do Friday, same time?", at(13, 14)),
        ("Can we push it back an hour?", at(12, 15)),
        ("Could I come 30 minutes earlier?", at(12, 13, 30)),
    ],
)
def test_a_move_is_read_against_the_booked_tour(text, start):
    assert find(text, Offered(), booked=at(12, 14)).start == start


def test_a_time_after_the_clocks_change_is_on_the_wall_clock():
    assert find("March 9 at 10").start.isoformat() == "2026-03-09T10:00:00-05:00"


def test_a_day_in_january_is_next_year_in_december():
    now = datetime(2026, 12, 29, 9, tzinfo=CHICAGO)
    assert find("Jan 4 at 11", Offered(), now=now).start.date().isoformat() == "2027-01-04"


def test_in_europe_the_day_comes_first():
    now = MONDAY.replace(tzinfo=ZoneInfo("Europe/London"))
    assert find("5/3 at 2pm", Offered(), now=now).start.date().isoformat() == "2026-03-05"


WORDS = (
    "Thursday next last today Feb 30 31st 2/29 12/31/99 0 2 13 24:00 12am 7pm at to - or and not "
    "can't after before until between morning night week weekend this move it from quarter past "
    "half the second one , . ? EST same time tour 2026-13-45 in 99 days"
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=10), st.integers(0, 6))
def test_whatever_is_written_only_open_future_times_come_back(words, days):
    now = MONDAY + timedelta(days=days)
    found = find(" ".join(words), now=now)
    if isinstance(found, Settled):
        assert found.start > now
        assert HOURS.holds(found.start)
    else:
        assert all(map(HOURS.holds, found.offered.slots))
