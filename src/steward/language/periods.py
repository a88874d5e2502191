"""Days and periods in the past, such as "Monday", "last month" or "since June"."""

import calendar
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from steward.language.numbers import CARDINALS, ORDINALS
from steward.language.spans import Span
from steward.language.words import any_of, bare, blanked, plain

_DAY = timedelta(days=1)
_MONTHS = "january february march april may june july august september october november december"
_MONTH = "|".join(f"{name}|{name[:3]}" for name in _MONTHS.split()) + "|sept"
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun"
_ORDINAL = rf"\d\d?(?:st|nd|rd|th)|(?:twenty[ -]|thirty[ -])?(?:{'|'.join(ORDINALS)})"
_COUNTS = CARDINALS | {"a": 1, "couple": 2, "couple of": 2, "few": 3}
_COUNT = rf"\d{{1,3}}|{'|'.join(sorted(_COUNTS, key=len, reverse=True))}"
_UNIT = r"day|week|wk|fortnight|month|mo|quarter|year|yr"
_MONTHS_IN = {"month": 1, "mo": 1, "quarter": 3, "year": 12, "yr": 12}
_DAYS_IN = {"day": 1, "week": 7, "wk": 7, "fortnight": 14}
_SEASONS = {"spring": 3, "summer": 6, "fall": 9, "autumn": 9, "winter": 12}
_A_DAY_NUMBER = any_of(rf"{_ORDINAL}|\d\d?")
_MONTH_END = any_of(r"last day|end of (?:the|each|every) month|month[ -]end")
_A_LENGTH = any_of(rf"(?:(?P<count>{_COUNT}) (?:more )?)?(?P<unit>{_UNIT})s?")
_SO_FAR = any_of(
    r"(?:(?<!year )(?<!month )to|till|until) (?:date|now)|(?<=(?:til|ill|ugh) )(?:the )?end of"
)
_FILLER = frozenset(
    """
    in on for of the during over from so far to date all back within this that just only whole
    entire month s total altogether yet already now up until through throughout across at night
    morning afternoon evening between and thru till since starting start beginning together
    began started combined
    """.split()  # noqa: SIM905 - a list this long reads better as prose
)


@dataclass(frozen=True, slots=True)
class Period:
    first: date
    last: date

    def holds(self, day: date) -> bool:
        return self.first <= day <= self.last


def find_periods(text: str, today: date) -> list[tuple[Span, Period]]:
    """In order of appearance. A name such as "March" means the latest one that has begun."""
    lowered, found = plain(text), list[tuple[Span, Period]]()
    for pattern, read in _FORMS:
        for match in pattern.finditer(lowered):
            span = Span(*match.span())
            if not any(span.overlaps(taken) for taken, _ in found):
                with suppress(ValueError, OverflowError):  # There is no such day.
                    found.append((span, read(match, today)))
    return sorted(found, key=lambda one: one[0])


def read_periods(words: str, today: date) -> list[Period] | None:
    """None unless every word is understood, so that no other period is put in their place."""
    words = _SO_FAR.sub("", plain(words))
    found = find_periods(words, today)
    others = set(bare(blanked(words, (span for span, _ in found))).replace("'", " ").split())
    if not found or others - _FILLER:
        return None
    periods = [period for _, period in found]
    if len(periods) == 2 and others & {"between", "to", "through", "thru", "until", "till"}:
        first, last = periods[0].first, periods[1].last
        # In April, "from March to May" ends in a May that is still to come.
        return [Period(first, last if first <= last else today)]
    if others & {"since", "starting"}:
        return [Period(periods[0].first, today)]
    if others & {"start", "beginning", "began", "started", "until", "till"}:
        return None
    return [Period(period.first, min(period.last, today)) for period in periods]


def day_of_the_month(words: str) -> int | None:
    """As in "the 5th" or "the first of the month". The last day of any month is the 31st."""
    days = [_number(match[0]) for match in _A_DAY_NUMBER.finditer(plain(words))]
    days = days or [31] * bool(_MONTH_END.search(plain(words)))
    return days[0] if len(days) == 1 and 1 <= days[0] <= 31 else None


def day_after_a_length(words: str, today: date) -> date | None:
    """The first day after a time such as "two weeks", which begins today."""
    match = _A_LENGTH.search(plain(words))
    return _shifted(today, _number(match["count"] or "a"), match["unit"]) if match else None


def months_from(day: date, shift: int = 0, count: int = 1) -> Period:
    """So many whole months, from the one that is `shift` after the day's."""
    year, month = divmod(day.year * 12 + day.month - 1 + shift, 12)
    last_year, last = divmod(year * 12 + month + count - 1, 12)
    days = calendar.monthrange(last_year, last + 1)[1]
    return Period(date(year, month + 1, 1), date(last_year, last + 1, days))


def _one(day: date) -> Period:
    return Period(day, day)


def _number(word: str) -> int:
    if word[0].isdigit():
        return int(word.rstrip("stndrh"))
    return _COUNTS.get(word) or sum((CARDINALS | ORDINALS)[one] for one in re.split("[ -]", word))


def _month(name: str) -> int:
    return [one[:3] for one in _MONTHS.split()].index(name[:3]) + 1


def _latest(month: int, day: int, today: date, year: str | None = None) -> date:
    if year:
        return date(int(year) % 2000 + 2000, month, day)
    return date(today.year - ((month, day) > (today.month, today.day)), month, day)


def _whole(unit: str, today: date, back: int) -> Period:
    if unit in _MONTHS_IN:
        size = _MONTHS_IN[unit]
        return months_from(today, -((today.month - 1) % size) - back * size, size)
    if unit == "day":
        return _one(today - back * _DAY)
    monday = today - (today.weekday() + back * _DAYS_IN[unit]) * _DAY
    return Period(monday, monday + (_DAYS_IN[unit] - 1) * _DAY)


def _up_to_today(match: re.Match[str], today: date) -> Period:
    count, unit = _number(match["count"] or "a"), match["unit"]
    return Period(_shifted(today, -count, unit) + _DAY * (unit in _DAYS_IN), today)


def _shifted(day: date, count: int, unit: str) -> date:
    if unit in _DAYS_IN:
        return day + count * _DAYS_IN[unit] * _DAY
    month = months_from(day, count * _MONTHS_IN[unit])
    return min(month.first + (day.day - 1) * _DAY, month.last)


def _named_month(match: re.Match[str], today: date) -> Period:
    month = _month(match["month"])
    years = {"last year": str(today.year - 1), "this year": str(today.year)}
    first = _latest(month, 1, today, years.get(match["year"], match["year"]))
    return months_from(first, -12 * bool(match["last"] and month == today.month))


def _part_of(match: re.Match[str], today: date) -> Period:
    """As in "the first half of May" and "the last two weeks of last month"."""
    whole = find_periods(match["whole"], today)[0][1]
    is_first = match["part"] in ("first", "1st")
    if match["unit"] == "half":
        is_a_year = match["whole"].endswith("year")
        middle = whole.first.replace(month=7) if is_a_year else whole.first.replace(day=16)
        return Period(whole.first, middle - _DAY) if is_first else Period(middle, whole.last)
    length = _number(match["count"] or "a") * _DAYS_IN[match["unit"]] * _DAY
    if match["part"] == "last":
        return Period(whole.last - length + _DAY, whole.last)
    first = whole.first if is_first else whole.first + length
    return Period(first, first + length - _DAY)


def _in_figures(match: re.Match[str], today: date) -> Period:
    """Month first, unless only the other way gives a day, or gives a much nearer one."""
    days = []
    for month, day in ((match[1], match[2]), (match[2], match[1])):
        with suppress(ValueError):
            days.append(_latest(int(month), int(day), today, match[3]))
    return _one(min(days, key=lambda day: today - day > 45 * _DAY))


def _of_the_month(match: re.Match[str], today: date) -> Period:
    day = _number(match["day"])
    return _one(months_from(today, -(day > today.day)).first.replace(day=day))


def _weekday(match: re.Match[str], today: date) -> Period:
    back = (today.weekday() - _WEEKDAYS.index(match["day"][:3])) % 7
    return _one(today - (back or 7 * bool(match["last"])) * _DAY)


def _weekend(match: re.Match[str], today: date) -> Period:
    saturday = today - (today.weekday() - 5) % 7 * _DAY
    saturday -= 7 * _DAY * (match[0].startswith("last") and today.weekday() >= 5)
    return Period(saturday, saturday + _DAY)


def _forms() -> Iterator[tuple[str, Callable[[re.Match[str], date], Period]]]:
    """The longer forms come first."""
    year, day = r"(?:,? (?P<year>20\d\d))?", rf"(?P<day>{_ORDINAL}|\d\d?(?![.,]?\d))"

    def dated(match: re.Match[str], today: date) -> Period:
        return _one(_latest(_month(match["month"]), _number(match["day"]), today, match["year"]))

    def days_of_a_month(match: re.Match[str], today: date) -> Period:
        first = dated(match, today).first
        last = first.replace(day=_number(match["until"]))
        if last <= first or (
            match["and"] and not match.string[: match.start()].endswith("between ")
        ):
            raise ValueError("These are two days, and no stretch.")
        return Period(first, last)

    def week_of(match: re.Match[str], today: date) -> Period:
        day = dated(match, today).first
        return _whole("week", day + _DAY * (day.weekday() == 6), 0)

    yield (
        rf"(?P<part>first|1st|second|2nd|last) (?:(?P<count>{_COUNT}) )?(?P<unit>half|week|day)s? "
        rf"(?:of|in) (?P<whole>(?:{_MONTH})(?: 20\d\d)?|(?:last|this|the) (?:month|year))",
        _part_of,
    )
    yield rf"week (?:of|beginning|starting) (?P<month>{_MONTH})\.? (?:the )?{day}{year}", week_of
    yield (
        rf"(?P<month>{_MONTH})\.? (?:the )?{day} ?(?:[-–]|to|through|thru|(?P<and>and)) ?"
        rf"(?:the )?(?P<until>{_ORDINAL}|\d\d?(?![.,]?\d))(?! (?:of )?(?:{_MONTH})\b){year}",
        days_of_a_month,
    )
    yield r"20\d\d-\d\d-\d\d", lambda m, _: _one(date.fromisoformat(m[0]))
    yield r"(?<![\d/])(\d\d?)/(\d\d?)(?:/(\d\d(?:\d\d)?))?", _in_figures
    yield rf"(?P<month>{_MONTH})\.? (?:the )?{day}{year}", dated
    yield rf"{day} (?:of )?(?P<month>{_MONTH}){year}", dated
    yield (
        rf"(?P<last>last )?(?P<month>{_MONTH})(?:,? (?:of )?(?P<year>20\d\d|(?:last|this) year))?",
        _named_month,
    )
    yield rf"(?P<unit>{_UNIT}) before last", lambda m, today: _whole(m["unit"], today, 2)
    yield r"day before yesterday", lambda _, today: _one(today - 2 * _DAY)
    yield (
        rf"(?:a )?(?P<count>{_COUNT}) (?P<unit>{_UNIT})s? (?:ago|back)",
        lambda m, today: _whole(m["unit"], today, _number(m["count"])),
    )
    yield (
        rf"(?:past|last(?= (?:{_COUNT}) ))(?: (?P<count>{_COUNT}))? (?P<unit>{_UNIT})s?",
        _up_to_today,
    )
    yield rf"(?:last|previous|prior) (?P<unit>{_UNIT})s?", lambda m, t: _whole(m["unit"], t, 1)
    yield (
        rf"(?:this|current|the(?= \w+(?! of \w)\b)) (?P<unit>{_UNIT})s?(?! of)",
        lambda m, today: _whole(m["unit"], today, 0),
    )
    yield r"ytd|year[ -]to[ -]date|all year|new year'?s?", lambda _, t: _whole("year", t, 0)
    yield r"mtd|month[ -]to[ -]date|all month", lambda _, today: _whole("month", today, 0)
    yield r"q([1-4])", lambda m, today: months_from(_latest(int(m[1]) * 3 - 2, 1, today), 0, 3)
    yield (
        rf"(?:last )?({'|'.join(_SEASONS)})",
        lambda m, today: months_from(_latest(_SEASONS[m[1]], 1, today), 0, 3),
    )
    yield r"christmas|xmas", lambda _, today: _one(_latest(12, 25, today))
    yield r"(?:last |past )?weekend", _weekend
    yield r"(?<![$.,])20\d\d(?![.,]\d)", lambda m, _: months_from(date(int(m[0]), 1, 1), 0, 12)
    yield r"todays?|tonight|this (?:morning|afternoon)", lambda _, today: _one(today)
    yield r"yesterdays?|last nights?|yday", lambda _, today: _one(today - _DAY)
    yield rf"(?P<last>last )?(?P<day>{_WEEKDAY})s?", _weekday
    yield rf"(?:(?=\d)|(?<=the )|(?<=day ))(?P<day>{_ORDINAL})", _of_the_month
    yield r"ever|all[ -]time|overall|in (?:all|total)", lambda _, today: Period(date.min, today)
    yield r"lately|recently", lambda _, today: Period(today - 29 * _DAY, today)


_FORMS = [(any_of(form), read) for form, read in _forms()]
