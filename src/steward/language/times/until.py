"""Where a stretch of time ends, such as "until Friday" or "for two weeks"."""

import re
from datetime import date, datetime, time, timedelta

from steward.language.periods import day_after_a_length, months_from
from steward.language.times.days import DayForm, find_days
from steward.language.times.spelling import MONTH, MONTHS, respelled

_DAY = timedelta(days=1)
_BOUND = re.compile(r"\b(?:until|till?|before|after|through|thru|starting)\b")
_INCLUDED = re.compile(r"\b(?:through|thru|after|this week|(?:end|rest) of)\b")
_THIS_MONTH = re.compile(r"\b(?:next|this|of the) month\b")
_THIS_WEEK = re.compile(r"\bof the week\b")


def first_day_after(words: str, today: date) -> date | None:
    """For "until Friday" that is Friday, and for "through Friday" it is Saturday."""
    said = _THIS_WEEK.sub("of this week", respelled(words))
    is_included = bool(_INCLUDED.search(said))
    is_until = bool(_BOUND.search(said)) and not is_included
    # Without its preposition, a day is found as itself and not as the days that lead up to it.
    said = _BOUND.sub("on", said)
    found = find_days(said, datetime.combine(today, time()))
    if found and found[-1].dates and found[-1].named is not DayForm.CLASH:
        days = found[-1]
        if "weekend" in said[days.start : days.end]:
            sunday = next(day for day in days.dates if day.weekday() == 6)
            return sunday - _DAY if is_until else sunday + _DAY
        is_whole = days.named is DayForm.STRETCH and not is_until
        day = days.last or days.dates[-1 if is_whole else 0]
        day += _DAY * (is_included or is_whole)
        return day + timedelta(weeks=1) if day == today and days.named is DayForm.WEEKDAY else day
    if _THIS_MONTH.search(said):
        return months_from(today, 1).first
    if month := re.search(rf"\b{MONTH}\b", said):
        ahead = (MONTHS.index(month[0]) + 1 - today.month) % 12
        return months_from(today, ahead + (not is_until)).first
    return day_after_a_length(words, today)
