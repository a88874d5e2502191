"""The day and the hours of a visit, from the words that name them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta

from steward.core.dates import clock_words
from steward.core.translations import IN_ENGLISH, Language, translatable
from steward.desks.property.reading.acts import Time
from steward.language.times.days import WEEK, DayForm, counted_from
from steward.language.times.mentions import TimeMention, completed, mentions

_FURTHEST = timedelta(days=180)
_AS_SURE = 0.15
_ANY_DAY = datetime(2028, 1, 3, tzinfo=UTC)
"""Whether words name a day does not depend on when they were written."""
_SAME_HOURS = re.compile(r"\bsame (?:time|window|hours|slot)\b", re.IGNORECASE)
_IN_A_PART = {
    "morning": translatable("{day}, in the morning"),
    "afternoon": translatable("{day}, in the afternoon"),
    "evening": translatable("{day}, in the evening"),
}
_PARTS_END = {"morning": time(12), "afternoon": time(18)}


@dataclass(frozen=True, slots=True)
class Visit:
    day: date
    start: time | None = None
    end: time | None = None
    """The same as `start` for a visit at one time. None is an open end."""
    part: str = ""
    """`morning`, `afternoon` or `evening`, where they named no time."""
    is_firm: bool = True
    """False if they propose it or only hope for it."""

    def is_over(self, now: datetime) -> bool:
        """`now` is as the home's clocks show it."""
        return (self.day, self.end or _PARTS_END.get(self.part, time.max)) < (
            now.date(),
            now.time(),
        )

    @property
    def has_hours(self) -> bool:
        return bool(self.start or self.end or self.part)

    def words(self, language: Language = IN_ENGLISH) -> str:
        """Our own wording, so that none of the vendor's text reaches a resident."""
        say, day = language.say, language.day(self.day)
        start, end = (clock_words(one) if one else "" for one in (self.start, self.end))
        if start and start == end:
            return say("{day}, at {start}", day=day, start=start)
        if start and end:
            return say("{day}, between {start} and {end}", day=day, start=start, end=end)
        if start:
            return say("{day}, after {start}", day=day, start=start)
        if end:
            return say("{day}, by {end}", day=day, end=end)
        return say(_IN_A_PART[self.part], day=day) if self.part else day


def visit_in(times: Sequence[Time], now: datetime, standing: date | None = None) -> Visit | None:
    """None unless they name one day. An hour alone is on the day that stands, or else today."""
    is_firm = not any(one.is_unsure for one in times)
    times = [against(standing, one, now) for one in times]
    # A fainter one beside the surest is the day that a part arrives.
    bar = max((one.confidence for one in times if one.wanted), default=0) - _AS_SURE
    times = [one for one in times if one.confidence >= bar and one.wanted] or times
    marked = _visit([words for one in times for words in one.wanted], now, standing)
    # The model may mark a day and miss its hour, and a bare "2" is an hour only in its sentence.
    whole = _visit([one.words for one in times], now, standing)
    is_fuller = whole and (marked is None or (marked == Visit(whole.day)))
    visit = whole if is_fuller else marked
    if visit is None and any(one.is_now for one in times):
        visit = Visit(now.date())
    return visit and replace(visit, is_firm=is_firm)


def choices_in(times: Sequence[Time], written: datetime, now: datetime) -> list[Visit]:
    """Those of one clause that offers several, each with its day and its hours."""
    found = [_visit([words], written, None) for one in times for words in one.wanted]
    named = all(names_a_day(words) for one in times for words in one.wanted)
    visits = [one for one in found if one and one.has_hours and not one.is_over(now)]
    is_a_choice = len(times) == 1 and named and len(found) == len(set(visits)) > 1
    return [replace(one, is_firm=False) for one in visits] if is_a_choice else []


def against(standing: date | None, act: Time, now: datetime) -> Time:
    """With "the day after" counted from the day that stands, unless it names another day."""
    named = [one.days for one in mentions(act.words, now) if one.days]
    if standing is None or not all(days.fits(standing) for days in named):
        return act
    words = counted_from(standing, act.words)
    return act if words == act.words else replace(act, words=words, wanted=(words,), ruled_out=())


def keeps_the_hours(times: Sequence[Time]) -> bool:
    return any(_SAME_HOURS.search(one.words) for one in times)


def names_a_day(words: str) -> bool:
    return any(one.days and not one.is_ruled_out for one in mentions(words, _ANY_DAY))


def spares(day: date, ruled_out: Sequence[str], now: datetime) -> bool:
    """Whether the words name days, and this is none of them."""
    named = [one.days for words in ruled_out for one in mentions(words, now) if one.days]
    return bool(named) and not any(days.fits(day) for days in named)


def _visit(passages: Sequence[str], now: datetime, standing: date | None) -> Visit | None:
    found = [one for words in passages for one in mentions(words, now) if not one.is_ruled_out]
    visits = [_as_visit(one, now, standing or now.date()) for one in completed(found)]
    known = [visit for visit in visits if visit]
    if len(known) < len(visits) or len({visit.day for visit in known}) != 1:
        return None
    timed = {visit for visit in known if visit.has_hours}
    return timed.pop() if len(timed) == 1 else Visit(known[0].day)


def _as_visit(mention: TimeMention, now: datetime, usual: date) -> Visit | None:
    days, clock = mention.days, mention.clock
    if days and days.named in (DayForm.STRETCH, DayForm.CLASH):
        return None
    day = days.dates[0] if days else usual
    if day == now.date():
        if days and days.named is DayForm.WEEKDAY:  # Of today they would have said "today".
            day += WEEK
        elif clock and clock.latest and clock.latest < now.time():
            return None
    if not timedelta(0) <= day - now.date() <= _FURTHEST:
        return None
    if clock and not clock.part:
        return Visit(day, clock.earliest, clock.latest)
    named = clock.part.replace("first thing", "morning") if clock else ""
    part = next((each for each in ("morning", "afternoon", "evening") if each in named), "")
    return Visit(day, part=part)
