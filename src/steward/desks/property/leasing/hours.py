"""The hours of the week in which tours are given."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from itertools import groupby

from steward.core.dates import WEEKDAYS, clock_words
from steward.core.translations import Language

Opening = tuple[time, time]

_EXAMPLE = 'Write days and then hours, such as "Mon-Fri 10:00-17:00".'
_LONGEST = 200
_GROUPS = {"daily": range(7), "everyday": range(7), "weekday": range(5), "weekend": range(5, 7)}
_THROUGH = re.compile(r" ?(?:[-–—]|\b(?:to|through|thru|until|till)\b) ?")
_AND = re.compile(r"[,;&/+]|\band\b")
_HOURS_BEGIN = re.compile(r"\d|\bnoon\b|\bmidnight\b")
_CLOCK = re.compile(r"(\d\d?)(?:[:.]?(\d\d))? ?(?:([ap])\.?(?:m\.?)?)?")


@dataclass(frozen=True, slots=True)
class TourHours:
    week: tuple[tuple[Opening, ...], ...]
    """Monday first. A day's openings are in order and do not touch."""

    @classmethod
    def parse(cls, lines: Sequence[str]) -> "TourHours":
        """Raises ValueError that names the line and what is wrong with it."""
        week: list[list[Opening]] = [[] for _ in WEEKDAYS]
        for line in lines:
            try:
                weekdays, openings = _read(line)
            except ValueError as error:
                raise ValueError(f'Cannot read "{line[:60]}": {error}. {_EXAMPLE}') from None
            for weekday in weekdays:
                week[weekday] += openings
        return cls(tuple(_joined(openings) for openings in week))

    def __bool__(self) -> bool:
        return any(self.week)

    def on(self, day: date) -> tuple[Opening, ...]:
        return self.week[day.weekday()]

    def holds(self, start: datetime) -> bool:
        """Whether a tour may start then, by the clock on the wall."""
        return any(opens <= start.time() < closes for opens, closes in self.on(start))

    def words(self, language: Language) -> str:
        """Such as `Monday to Friday from 10:00 am to 5:00 pm`."""
        runs = []
        for openings, run in groupby(range(7), key=lambda weekday: self.week[weekday]):
            names = [language.weekday(weekday) for weekday in run]
            days = language.listed(names)
            if names[2:]:
                days = language.say("{first} to {last}", first=names[0], last=names[-1])
            if openings:
                runs.append(f"{days} {opening_words(openings, language)}")
        return language.listed([f"{', '.join(runs[:-1])},", runs[-1]] if runs[1:] else runs)


def opening_words(openings: Sequence[Opening], language: Language) -> str:
    spans = [
        language.say("{opens} to {closes}", opens=clock_words(opens), closes=clock_words(closes))
        for opens, closes in openings
    ]
    return language.say("from {hours}", hours=language.listed(spans))


def _read(line: str) -> tuple[list[int], list[Opening]]:
    if len(line) > _LONGEST:
        raise ValueError(f"it is longer than {_LONGEST} characters")
    text = " ".join(line.casefold().split()).replace("every day", "everyday")
    days = text[: found.start()] if (found := _HOURS_BEGIN.search(text)) else text
    hours = text.removeprefix(days)
    days = days.strip(" :,").removesuffix(" from")
    is_closed = not hours and days.endswith("closed")
    if not hours and not is_closed:
        raise ValueError("it names no hours")
    weekdays = list(_weekdays(days.removesuffix("closed").strip(" :")))
    if not weekdays:
        raise ValueError("it does not begin with a day")
    return weekdays, [_opening(part.strip()) for part in _AND.split(hours) if part.strip()]


def _weekdays(text: str) -> Iterator[int]:
    for part in _AND.split(_THROUGH.sub("-", text)):
        for word in part.split():
            first, is_range, last = word.partition("-")
            if word.removesuffix("s") in _GROUPS:
                yield from _GROUPS[word.removesuffix("s")]
            elif is_range:
                start = _weekday(first)
                yield from ((start + n) % 7 for n in range((_weekday(last) - start) % 7 + 1))
            else:
                yield _weekday(word)


def _weekday(word: str) -> int:
    stem = word.rstrip(".")
    stem = stem.removesuffix("s") if len(stem) > 3 else stem
    fitting = [n for n, name in enumerate(WEEKDAYS) if name.casefold().startswith(stem)]
    if len(fitting) != 1:
        raise ValueError(f'"{word}" is not one day of the week')
    return fitting[0]


def _opening(text: str) -> Opening:
    ends = _THROUGH.split(text)
    if len(ends) != 2:
        raise ValueError(f'"{text}" needs one start and one end')
    (opens, is_start_plain), (closes, is_end_plain) = _clock(ends[0]), _clock(ends[1])
    # Nobody shows a flat before dawn: "10-5" and "1-4pm" are daytime hours.
    if not is_start_plain and opens < 7 * 60:
        opens += 12 * 60
    if not is_end_plain and closes <= opens and closes < 12 * 60:
        closes += 12 * 60
    closes = min(closes or 24 * 60, 24 * 60 - 1)
    if closes <= opens:
        raise ValueError(f'"{text}" does not end after it starts')
    return time(*divmod(opens, 60)), time(*divmod(closes, 60))


def _clock(text: str) -> tuple[int, bool]:
    """Minutes since midnight, and whether the half of the day is beyond doubt."""
    if text in ("noon", "midnight"):
        return 12 * 60 * (text == "noon"), True
    if found := _CLOCK.fullmatch(text):
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if half and 1 <= hour <= 12 and minute < 60:
            return (hour % 12 + 12 * (half == "p")) * 60 + minute, True
        if not half and minute < 60 and hour * 60 + minute <= 24 * 60:
            return hour * 60 + minute, hour > 12 or text.startswith("0")
    raise ValueError(f'"{text}" is not a time of day')


def _joined(openings: Sequence[Opening]) -> tuple[Opening, ...]:
    joined: list[Opening] = []
    for opens, closes in sorted(openings):
        if joined and opens <= joined[-1][1]:
            joined[-1] = (joined[-1][0], max(closes, joined[-1][1]))
        else:
            joined.append((opens, closes))
    return tuple(joined)
