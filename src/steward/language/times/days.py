"""The days that a respelled sentence names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from enum import Enum, auto

from steward.language.times.spelling import MONTH, MONTHS, WEEKDAY, WEEKDAYS

WEEK = timedelta(days=7)
_OPEN_ENDED = 28
"""How many days "any day" or "after the 10th" is taken to cover."""
_LONGEST_STRETCH = 366
_DAY_FIRST_ZONES = ("Europe/", "Africa/", "Australia/", "Pacific/Auckland", "Asia/Kolkata")
_RELATIVE = {"yesterday": -1, "tomorrow": 1, "day after tomorrow": 2}


class DayForm(Enum):
    DATE = auto()
    WEEKDAY = auto()
    """Its next occurrence, today included, unless the conversation points to a later one."""
    NEXT_WEEKDAY = auto()
    """The one in next week. Some people mean the one in this week."""
    CLASH = auto()
    """A weekday and a date that are different days. `dates` holds both."""
    STRETCH = auto()


@dataclass(frozen=True, slots=True)
class Days:
    start: int
    end: int
    named: DayForm
    dates: tuple[date, ...]
    last: date | None = None
    """The date that it ends with, where one was written out."""

    def fits(self, day: date) -> bool:
        if self.named is DayForm.WEEKDAY:
            return day.weekday() == self.dates[0].weekday()
        return day in self.dates


_BY_WEEKDAY = (DayForm.WEEKDAY, DayForm.NEXT_WEEKDAY)
_NTH = r"(?:st|nd|rd|th)"
_NO_MORE = r"(?![\w/%]|[:.,]\d)"
_YEAR = r"(?:,? (?:de )?(?P<year>20\d\d)\b)?"
_NOT_A_DAY = (
    r"(?![ -](?:floor|fl\b|one\b|option|choice|slot|time|st\b|street|ave|unit|apartment|apt|month"
    r"|bed|bath|br\b|ba\b|inch|in\.|off\b|hour|mile|party|grade|notice|attempt|visit|of (?:each"
    r"|ev)))"
)
_DATES = (
    r"\b(?P<year>20\d\d)-(?P<month>\d\d)-(?P<day>\d\d)(?!\d)",
    rf"\b(?P<day>\d\d?)-(?P<month>{MONTH})-(?P<year>(?:20)?\d\d)\b",
    rf"\b(?P<month>{MONTH}) ?(?:the )?(?P<day>\d\d?){_NTH}?{_NO_MORE}{_YEAR}",
    rf"(?<![\w:$/-])(?:the )?(?P<day>\d\d?){_NTH}? (?:of )?(?P<month>{MONTH})\b"
    rf"(?! (?:be|work|not|have|suit)\b){_YEAR}",
    r"(?<![\w$/.-])(?P<one>\d\d?)([-./])(?P<other>\d\d?)\2(?P<year>(?:20)?\d\d)(?![\w/])",
    r"(?<![\w$/.])(?<!the )(?<!\ba )(?<!your )(?!24/7)(?P<one>\d\d?)/(?P<other>\d\d?)"
    rf'(?![\w/"]|\.\d){_NOT_A_DAY}',
    rf"(?:\bthe |\bon |(?<=day )|(?<=day, ))(?P<day>\d\d?){_NTH}\b{_NOT_A_DAY}",
)
_SPOKEN = re.compile(
    rf"\b(?:(?:(?P<which>this coming|this past|this|next|last|coming) )?(?P<weekday>{WEEKDAY})"
    r"(?P<every>s)?(?!'s)"
    r"|(?P<near>day after tomorrow|tomorrow|yesterday|today|tonight"
    r"|this(?= (?:morning|afternoon|evening)))(?!'s)"
    r"|in (?P<count>\d\d?) days"
    r"|(?P<stretch>(?:this|next|the following) week(?:end)?|week after next|weekends?|weekdays?"
    r"|(?:any|every) ?day|most days|daily|during the week))\b"
)
_FROM_A_DAY = re.compile(
    r"\b(?:the (?:next|following) day|(?:a|one|two|three|[123]) days? (?:later|earlier|sooner)"
    r"|(?:el|al|un) d[ií]a (?:siguiente|despu[eé]s|antes|anterior)(?! de)"
    r"|the day (?:after|before)(?! (?:the|my|our|i|we|tom\w+|\w+day|(?-i:[A-Z])\w+)\b))\b",
    re.IGNORECASE,
)
_SAME_DAY = re.compile(r"[ ,(-]*(?:(?:of|on|is|maybe|say) )?")
_THROUGH = re.compile(r" ?- ?| (?:to|through|until) ")
_BOUND = re.compile(r"\b(after|starting|before|until) (?:on |the )?$")


def counted_from(day: date, text: str) -> str:
    """The text with a date for "the day after" or "two days earlier", counted from this day."""

    def dated(found: re.Match[str]) -> str:
        count = {"2": 2, "two": 2, "3": 3, "three": 3}.get(found[0].split()[0].lower(), 1)
        is_back = found[0].lower().endswith(("before", "earlier", "sooner", "antes", "anterior"))
        return f"{day + timedelta(days=-count if is_back else count)}"

    return _FROM_A_DAY.sub(dated, text)


def find_days(sentence: str, now: datetime) -> list[Days]:
    """In order. "Thursday, March 5" is one, and so is "Monday to Wednesday"."""
    today = now.date()
    found = list(_dates(sentence, now))
    found += [_spoken(each, today) for each in _SPOKEN.finditer(sentence)]
    joined: list[Days] = []
    for days in sorted(found, key=lambda days: days.start):
        if joined and (both := _joined(joined[-1], days, sentence[joined[-1].end : days.start])):
            joined[-1] = both
        else:
            joined.append(days)
    return [_bounded(days, sentence, today) for days in joined]


def _run(first: date, count: int) -> tuple[date, ...]:
    return tuple(first + timedelta(days=n) for n in range(count))


def _dates(sentence: str, now: datetime) -> Iterator[Days]:
    is_day_first = str(now.tzinfo).startswith(_DAY_FIRST_ZONES)
    for pattern in _DATES:
        for found in re.finditer(pattern, sentence):
            if day := _date(found.groupdict(), now.date(), is_day_first):
                yield Days(*found.span(), DayForm.DATE, (day,), day)
        sentence = re.sub(pattern, lambda found: "#" * len(found[0]), sentence)


def _date(parts: dict[str, str], today: date, is_day_first: bool) -> date | None:
    if "one" in parts:
        month, day = int(parts["one"]), int(parts["other"])
        if month > 12 or (is_day_first and day <= 12):
            month, day = day, month
    elif name := parts.get("month"):
        month, day = int(name) if name.isdigit() else MONTHS.index(name) + 1, int(parts["day"])
    else:
        return next((each for each in _run(today, 62) if each.day == int(parts["day"])), None)
    years = [2000 + int(year) % 100] if (year := parts.get("year")) else []
    for each in years or range(today.year - 1, today.year + 2):
        try:
            named = date(each, month, day)
        except ValueError:
            continue
        # With no year, a day in the last three months has passed, and any other is to come.
        if years or (today - named).days <= 90:
            return named
    return None


def _spoken(found: re.Match[str], today: date) -> Days:
    if found["weekday"]:
        return Days(*found.span(), *_weekday(found, today))
    if found["stretch"]:
        return Days(*found.span(), DayForm.STRETCH, _stretch(found["stretch"], today))
    ahead = int(found["count"] or _RELATIVE.get(found["near"], 0))
    return Days(*found.span(), DayForm.DATE, (today + timedelta(days=ahead),))


def _weekday(found: re.Match[str], today: date) -> tuple[DayForm, tuple[date, ...]]:
    weekday = WEEKDAYS.index(found["weekday"])
    coming = today + timedelta(days=(weekday - today.weekday()) % 7)
    if found["every"]:
        return DayForm.STRETCH, _run(coming, _OPEN_ENDED)[::7]
    if found["which"] in ("last", "this past"):
        return DayForm.DATE, (coming - WEEK,)
    if found["which"] == "next":
        is_near = weekday >= today.weekday() or (coming - today).days == 1
        return DayForm.NEXT_WEEKDAY, (coming + WEEK if is_near else coming,)
    if found["which"]:
        return DayForm.DATE, (
            coming + WEEK if coming == today and "coming" in found[0] else coming,
        )
    return DayForm.WEEKDAY, (coming,)


def _stretch(words: str, today: date) -> tuple[date, ...]:
    days = _run(today, _OPEN_ENDED)
    if words.startswith(("this", "next", "the following", "week after")):
        weeks = 0 if words.startswith("this") else 2 if "after" in words else 1
        weeks += words == "this week" and today.weekday() == 6
        days = _run(today - timedelta(days=today.weekday()) + weeks * WEEK, 7)
    if "weekend" in words:
        days = tuple(day for day in days if day.weekday() >= 5)
    elif words.startswith(("weekday", "during")):
        days = tuple(day for day in days if day.weekday() < 5)
    return tuple(day for day in days if day >= today)


def _joined(first: Days, second: Days, gap: str) -> Days | None:
    both = replace(first, end=second.end, last=second.last or first.last)
    kinds = {first.named, second.named}
    if DayForm.STRETCH not in kinds and _THROUGH.fullmatch(gap):
        length = (second.dates[0] - first.dates[0]).days
        length = length % 7 if second.named is DayForm.WEEKDAY else length
        if length > 0:
            dates = _run(first.dates[0], min(length + 1, _LONGEST_STRETCH))
            return replace(both, named=DayForm.STRETCH, dates=dates)
    if not _SAME_DAY.fullmatch(gap):
        return None
    if common := tuple(day for day in first.dates if day in second.dates):
        named = DayForm.STRETCH if kinds == {DayForm.STRETCH} else DayForm.DATE
        return replace(both, named=named, dates=common)
    is_first = first.named in _BY_WEEKDAY
    weekday, other = (first, second) if is_first else (second, first)
    if weekday.named not in _BY_WEEKDAY or other.named in _BY_WEEKDAY:
        return None
    if fitting := [day for day in other.dates if day.weekday() == weekday.dates[0].weekday()]:
        return replace(both, named=DayForm.DATE, dates=(fitting[0],))
    if other.named is DayForm.DATE and is_first:
        shift = (weekday.dates[0].weekday() - other.dates[0].weekday() + 3) % 7 - 3
        dates = (other.dates[0] + timedelta(days=shift), other.dates[0])
        return replace(both, named=DayForm.CLASH, dates=dates)
    return None


def _bounded(days: Days, sentence: str, today: date) -> Days:
    """Makes a stretch of "after the 10th" or "until Thursday"."""
    bound = _BOUND.search(sentence, max(days.start - 20, 0), days.start)
    if not bound or not days.dates:
        return days
    if bound[1] in ("before", "until"):
        dates = _run(today, min((days.dates[0] - today).days, _LONGEST_STRETCH))
    else:
        first = days.dates[-1] + timedelta(days=1) if bound[1] == "after" else days.dates[0]
        dates = _run(first, _OPEN_ENDED)
    return Days(bound.start(), days.end, DayForm.STRETCH, dates, days.last)
