from datetime import date

import pytest

from steward.language.periods import day_of_the_month
from steward.language.times.until import first_day_after

MONDAY = date(2026, 3, 2)
ENDS = {
    "until Friday": (3, 6),
    "till fri": (3, 6),
    "through Sunday": (3, 9),
    "until Monday": (3, 9),
    "until next Wednesday": (3, 11),
    "until tomorrow": (3, 3),
    "until the 20th": (3, 20),
    "until the 1st": (4, 1),
    "until after the 26th": (3, 27),
    "until April 3": (4, 3),
    "until 3/14": (3, 14),
    "until April": (4, 1),
    "through April": (5, 1),
    "until next week": (3, 9),
    "this week": (3, 9),
    "for the rest of the week": (3, 9),
    "till the weekend": (3, 7),
    "the weekend": (3, 9),
    "until next month": (4, 1),
    "for the rest of the month": (4, 1),
    "for two weeks": (3, 16),
    "for the next 10 days": (3, 12),
    "for a fortnight": (3, 16),
    "for a couple of weeks": (3, 16),
    "for a month": (4, 2),
    "for a while": None,
    "until payday": None,
    "": None,
}


@pytest.mark.parametrize("words", ENDS)
def test_where_a_stretch_of_time_ends(words):
    assert first_day_after(words, MONDAY) == (ENDS[words] and date(2026, *ENDS[words]))


def test_a_day_of_the_month():
    days = {"the 5th": 5, "the first of the month": 1, "25": 25, "the twenty-second": 22}
    days |= {"the last day of the month": 31, "Friday": None, "the 45th": None, "3/14": None}
    assert {words: day_of_the_month(words) for words in days} == days
