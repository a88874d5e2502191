from datetime import date

import pytest

from steward.language.periods import read_periods

TODAY = date(2026, 5, 13)  # A Wednesday.


@pytest.mark.parametrize(
    ("words", "first", "last"),
    [
        ("last month", "2026-04-01", "2026-04-30"),
        ("so far this month", "2026-05-01", "2026-05-13"),
        ("the month before last", "2026-03-01", "2026-03-31"),
        ("in Nov", "2025-11-01", "2025-11-30"),
        ("last May", "2025-05-01", "2025-05-31"),
        ("February 2024", "2024-02-01", "2024-02-29"),
        ("since March", "2026-03-01", "2026-05-13"),
        ("from December to February", "2025-12-01", "2026-02-28"),
        ("between April 3 and April 10", "2026-04-03", "2026-04-10"),
        ("between April 3 and 10", "2026-04-03", "2026-04-10"),
        ("April 3-10", "2026-04-03", "2026-04-10"),
        ("the first half of April", "2026-04-01", "2026-04-15"),
        ("the last two weeks of last month", "2026-04-17", "2026-04-30"),
        ("the second week of March", "2026-03-08", "2026-03-14"),
        ("the week of April 8", "2026-04-06", "2026-04-12"),
        ("since the year began", "2026-01-01", "2026-05-13"),
        ("last week", "2026-05-04", "2026-05-10"),
        ("over the weekend", "2026-05-09", "2026-05-10"),
        ("the past 30 days", "2026-04-14", "2026-05-13"),
        ("the last three months", "2026-02-13", "2026-05-13"),
        ("two months ago", "2026-03-01", "2026-03-31"),
        ("year to date", "2026-01-01", "2026-05-13"),
        ("in 2025", "2025-01-01", "2025-12-31"),
        ("last quarter", "2026-01-01", "2026-03-31"),
        ("on Monday", "2026-05-11", "2026-05-11"),
        ("the 28th", "2026-04-28", "2026-04-28"),
        ("5/2", "2026-05-02", "2026-05-02"),
        ("28/4", "2026-04-28", "2026-04-28"),
    ],
)
def test_a_period_is_the_latest_that_has_begun(words, first, last):
    (period,) = read_periods(words, TODAY)
    assert (str(period.first), str(period.last)) == (first, last)


@pytest.mark.parametrize(
    "words", ["on our trip", "next month", "before March", "February 30", "early April", "99/99"]
)
def test_what_is_not_wholly_understood_gives_no_period(words):
    assert read_periods(words, TODAY) is None
