from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from steward.desks.property.leasing.availability import Availability
from steward.desks.property.leasing.hours import TourHours
from steward.desks.property.leasing.slots import ChosenSlot, SlotFinder
from steward.desks.property.leasing.tours import OfferedTimes
from steward.desks.property.reading.tour_requests import read_wish
from tests.property.leasing.marked import acts_of

CHICAGO = ZoneInfo("America/Chicago")
MONDAY = datetime(2026, 3, 2, 9, tzinfo=CHICAGO)
HOURS = TourHours.parse(["Mon-Fri 10:00-17:00", "Sat 10:00-14:00"])


def at(day, hour, minute=0):
    return datetime(2026, 3, day, hour, minute, tzinfo=CHICAGO)


OFFERED = OfferedTimes((at(3, 10), at(4, 13), at(5, 16, 30)))


def find(text, offered=OFFERED, booked=None, now=MONDAY):
    """A text with no tag is all one wanted time."""
    marked = text if text.startswith("<") else f"<time> [{text}|when]"
    wish = read_wish(acts_of(marked), now, offered.slots)
    return SlotFinder(
        Availability(HOURS, timedelta(minutes=30), (), now, CHICAGO, now), wish, offered, booked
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
        "05 Mar 1400",
        "the 5th at two o'clock",
        "March fifth at two",
        "Thursday afternoon, say 2?",
        "two in the afternoon on Thursday",
        "<time> [Thursday|when] works. How about [2|when]?",
        "<time> [Thursday|when] is good for me, <time> I can be there [by around 2pm|when]",
        "<time> I could come by at 2 [this Thursday|when]",
        "<time> [Thursday at 2|when] or [Friday at 11|when]",
        "<time> [Sunday at 2|when] or [Thursday at 2|when]",
        "<time> [Thursday|when] or [Friday at 2|when]",
        "<cannot> Can't do [Tuesday|not], <time> [Thursday at 2|when]?",
        "<time> [Thursday at 2|when] instead of [Wednesday at 1|not]",
        "<time> I work Tuesday and Wednesday so [Thursday at 2|when] is best",
        "<visit> I'd like a tour on Thursday at 2",
        "<yes> Yes, Thursday at 2",
        "El jueves a las 2 de la tarde",
        "el 5 de marzo a las dos",
        "Thursday at 3pm Eastern",
        "03/05/2026 2:00 PM",
    ],
    at(3, 10, 30): [
        "tomorrow 10:30",
        "tmrw at 1030",
        "ten thirty tomorrow",
        "mañana a las 10 y media",
    ],
    at(10, 15): ["next tues 3ish", "Tuesday next week at 3", "next week, Tuesday at 3"],
    at(5, 12): ["March 5th at noon", "Thursday 12 noon", "thursday at 12"],
    at(6, 14, 30): ["half past two on Friday", "Fri 230pm", "friday 2.30", "half two on Friday"],
    at(6, 14, 45): ["Friday at quarter to three"],
    at(6, 15): ["<time> not [Thursday at 2|not], how about [Friday at 3|when]?"],
    at(7, 11): ["sat 11", "Sat. 11am", "Saturday morning at 11"],
    at(2, 15): ["today at 3", "3 this afternoon"],
    at(3, 10): ["the first one", "any of those", "Tuesday", "10", "option 1", "#1", "the 3rd"],
    at(4, 13): ["the second one", "the 2nd slot", "the 2nd", "1pm", "la segunda"],
    at(5, 16, 30): ["the last one", "4:30", "<time> Not [the first|not], [the third|when]"],
}


@pytest.mark.parametrize(("start", "text"), [(s, t) for s, texts in NAMED.items() for t in texts])
def test_a_time_in_ordinary_words_is_settled(start, text):
    found = find(text)
    assert isinstance(found, ChosenSlot)
    assert found.start == start


@pytest.mark.parametrize(
    "text",
    [
        "<time> Can I look at 2 apartments [on Friday|when]?",
        "<time> I'm free [Friday from 2 to 4|when]",
        "<time> Is [Thursday|when] possible?",
        "<time> [Thursday at 2|when] doesn't work for me",
        "<time unsure> I might manage [Thursday at 2|when]",
        "<time> [Thursday at 2|when], <hedge> if my boss agrees",
        "<cannot> I can't do [Thursday at 2|not]",
        "<cannot> Not the first one",
        "<seek> I want to move in on [March 5|need] at 2pm",
        "<question> Is [the pool|about] open Saturday at 11?",
    ],
)
def test_a_time_that_is_not_plainly_asked_for_books_nothing(text):
    assert not isinstance(find(text), ChosenSlot)


@pytest.mark.parametrize(
    ("text", "fits"),
    [
        ("Saturday morning", lambda slot: slot.day == 7 and slot.hour < 12),
        ("any day after 3", lambda slot: slot.hour >= 15),
        ("Friday between 1 and 3", lambda slot: slot.day == 6 and 13 <= slot.hour < 15),
        ("next week", lambda slot: 9 <= slot.day <= 14),
        ("Weekends only", lambda slot: slot.weekday() == 5),
        ("<time> I can't do [mornings|not]", lambda slot: slot.hour >= 12),
        ("<time> I can't come [until Friday|not]", lambda slot: slot.day >= 6),
        ("anytime after the 10th", lambda slot: slot.day > 10),
        ("<time> Any day but [Tuesday|not]", lambda slot: slot.weekday() != 1),
        ("<cannot> None of those work", lambda slot: slot not in OFFERED.slots),
        (
            "<time> Anything later on [Tuesday|when]?",
            lambda slot: slot.day == 3 and slot != at(3, 10),
        ),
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
        ("<yes> yes please", "Which of these would you like?"),
    ],
)
def test_a_doubt_gets_one_question(text, question):
    assert find(text).question == question


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("<time> move it from [2|not] to [4|when]", at(12, 16)),
        ("<time> Can we push [my 2pm|not] to [3:30|when]?", at(12, 15, 30)),
        ("<time> Change it from [Thursday at 2|not] to [Friday at 11|when]", at(13, 11)),
        ("<chat> I have a meeting Thursday at 1. <time> Is [12:30|when] ok?", at(12, 12, 30)),
        ("<time> Can we do [Friday, same time|when]?", at(13, 14)),
        ("<time> Can we push it [back an hour|when]?", at(12, 15)),
        ("30 minutes earlier", at(12, 13, 30)),
    ],
)
def test_a_move_is_read_against_the_booked_tour(text, start):
    assert find(text, OfferedTimes(), booked=at(12, 14)).start == start


@pytest.mark.parametrize(
    ("marked", "is_whole", "cancels"),
    [
        ("<cancel> Please cancel.", True, True),
        ("<cancel> Please cancel.", False, False),
        ("<cancel> Cancel it unless you take dogs.", True, False),
        ("<hedge> If it rains, <cancel> call it off.", True, False),
        ("<cancel> Cancel. <no> No, wait, we can come.", True, False),
    ],
)
def test_only_an_outright_cancellation_is_one(marked, is_whole, cancels):
    wish = read_wish(acts_of(marked), MONDAY, is_whole=is_whole)
    assert (wish.cancels, wish.may_cancel) == (cancels, not cancels)


def test_a_time_after_the_clocks_change_is_on_the_wall_clock():
    assert find("a week later", OfferedTimes(), booked=at(5, 13)).start == at(12, 13)
    assert find("March 9 at 10").start.isoformat() == "2026-03-09T10:00:00-05:00"


def test_a_day_in_january_is_next_year_in_december():
    now = datetime(2026, 12, 29, 9, tzinfo=CHICAGO)
    assert find("Jan 4 at 11", OfferedTimes(), now=now).start.date().isoformat() == "2027-01-04"


def test_in_europe_the_day_comes_first():
    now = MONDAY.replace(tzinfo=ZoneInfo("Europe/London"))
    assert find("5/3 at 2pm", OfferedTimes(), now=now).start.date().isoformat() == "2026-03-05"


WORDS = (
    "Thursday next last today Feb 30 31st 2/29 12/31/99 0 2 13 24:00 12am 7pm at to - or and not "
    "can't after before until between morning night week weekend this move it from quarter past "
    "half the second one , . ? EST same time tour 2026-13-45 in 99 days"
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=10), st.integers(0, 6))
def test_whatever_is_written_only_open_future_times_come_back(words, days):
    now = MONDAY + timedelta(days=days)
    found = find(" ".join(words), now=now)
    if isinstance(found, ChosenSlot):
        assert found.start > now
        assert HOURS.holds(found.start)
    else:
        assert all(map(HOURS.holds, found.offered.slots))
