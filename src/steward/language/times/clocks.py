"""The times of day that a respelled sentence names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import time

DAY = "§"
"""Stands for each character of a day's name, so that no date is read as a time."""
NOON = time(12)


@dataclass(frozen=True, slots=True)
class Clock:
    """One time if both ends are the same, otherwise a window. None is an open end."""

    start: int
    end: int
    earliest: time | None
    latest: time | None
    is_half_said: bool = True
    """False where am or pm is our guess."""
    part: str = ""
    """The part of the day, if that is all that was said."""
    zone: str = ""

    @property
    def exact(self) -> time | None:
        return self.earliest if self.earliest == self.latest else None


_PARTS = {
    "morning": (None, NOON),
    "first thing": (None, time(10, 30)),
    "lunchtime": (time(11, 30), time(13, 30)),
    "lunch": (time(11, 30), time(13, 30)),
    "after lunch": (time(13), None),
    "before lunch": (None, NOON),
    "early afternoon": (NOON, time(14, 30)),
    "late afternoon": (time(15), time(18)),
    "afternoon": (NOON, time(17)),
    "evening": (time(17), None),
    "night": (time(17), None),
    "after work": (time(17), None),
}
_PART = re.compile(rf"\b({'|'.join(_PARTS)})s?\b|(?:(?<={DAY} )|(?<=in the ))([ap]m)\b")
_ZONES = {"e": "New_York", "c": "Chicago", "m": "Denver", "p": "Los_Angeles"}
_ZONE = re.compile(
    r" \(?(?:([ecmp])[sd]?t|(e)astern|(c)entral|(m)ountain|(p)acific)\b(?: time)?\)?"
)
_TIME = r"(\d\d?)(?:([:.])([0-5]\d))?([ap]m)?"
_ALONE = r"(?<![\w$#/.:])(?<!\d,)"
_ENDS = r"(?![\w%/]|[.,:]\d)"
_ONE = re.compile(rf"{_ALONE}(?<![\w]-){_TIME}{_ENDS}")
_RANGE = re.compile(
    rf"(?P<lead>\bbetween |\bfrom )?{_ALONE}{_TIME}(?P<link> ?- ?| (?:to|until|and|&"
    rf"|y) ){_TIME}{_ENDS}"
)
_BOUND = re.compile(
    r"\b(?:(?P<earliest>after|past|from|no earlier than|(?<!no )later than)"
    r"|(?P<latest>before|by|until|no later than)) (?:about |around )?$"
)
_OR_LATER = re.compile(
    r" (?:or|and) (?:(?P<earliest>later|after)|earlier|before)\b(?! \d)| onwards?"
)
# A bare number is a time only between words that make it one.
_LEADS = re.compile(
    r"(?:\b(?:(?<!look )(?<!looking )(?<!looked )at|around|about|say|do|try|make it|make that"
    r"|after|before|until|from|by|between|maybe|(?:reschedule|down|me|it) for|take(?: the)?)"
    rf"|{DAY}[,:]?(?: -)?|(?:morning|afternoon|evening),?) $"
)
_FOLLOWS = re.compile(
    rf" ?(?:$|[,.?!;)(]|- |{DAY})| (?:on|or|and|to|works?|is|it|would|will|should|could|can|please"
    r"|if|then|in the|ok|okay|instead|for|sounds|thanks|thank|sharp|i|we|so|but|with|maybe|that"
    r"|does|doesn't|won't|be|as|at|good|fine|great|possible|available|open|free|still|when"
    r"|because|though|too|thx|ty|slot|window|arrival|onwards?|[ecmp][sd]?t|por|esta|me|si|para)\b"
)
_ACCEPTED = re.compile(
    rf" (?:(?:on )?{DAY}|(?:works|would work|would be|is (?:fine|good|ok|great|perfect|better)"
    r"|sounds|it is|please|then|instead|in the (?:morning|afternoon|evening))\b)"
)
_OPENING = re.compile(r"(?:^|[,:] |\b(?:ok|okay|yes|actually|is|would|does|then|but|think) )$")
_CALLING = ("come ", "stop ", "swing ", "drop ")
_ALTERNATIVE = re.compile(r",? or |, ")


def find_clocks(sentence: str) -> list[Clock]:
    """In order. The sentence's days must already be blotted out with `DAY`."""
    clocks = list(_ranges(sentence))
    covered = {n for clock in clocks for n in range(clock.start, clock.end)}
    last_end = None
    for found in _ONE.finditer(sentence):
        is_listed = last_end and _ALTERNATIVE.fullmatch(sentence, last_end, found.start())
        if found.start() not in covered and (clock := _single(found, bool(is_listed))):
            clocks.append(clock)
            last_end = clock.end
    for found in _PART.finditer(sentence):
        part = found[1] or ("morning" if found[2] == "am" else "afternoon")
        clocks.append(Clock(*found.span(), *_PARTS[part], part=part))
    return sorted((_zoned(clock, sentence) for clock in clocks), key=lambda clock: clock.start)


def within(clock: Clock, part: Clock) -> Clock:
    """Reads "at 8" by the part of the day that goes with it."""
    if clock.part or clock.is_half_said or not (named := clock.earliest or clock.latest):
        return clock
    if (named < NOON) == (part.earliest is None) or "lunch" in part.part or named.hour == 12:
        return replace(clock, is_half_said=True)
    earliest, latest = (end and other_half(end) for end in (clock.earliest, clock.latest))
    return replace(clock, earliest=earliest, latest=latest, is_half_said=True)


def other_half(clock: time) -> time:
    return clock.replace(hour=(clock.hour + 12) % 24)


def _time(digits: str, minutes: str | None, half: str | None) -> time | None:
    hour = int(digits)
    if hour > 23:
        return None
    if half and hour <= 12:
        hour = hour % 12 + 12 * (half == "pm")
    elif 1 <= hour <= 6 or digits == "7":
        hour += 12
    return time(hour, int(minutes or 0))


def _is_led(found: re.Match[str], leads: re.Pattern[str]) -> re.Match[str] | None:
    return leads.search(found.string[max(found.start() - 30, 0) : found.start()])


def _single(found: re.Match[str], is_listed: bool) -> Clock | None:
    digits, mark, minutes, half = found.groups()
    sentence, (start, end) = found.string, found.span()
    if not half and mark != ":":
        is_led = is_listed or _is_led(found, _LEADS)
        is_accepted = _is_led(found, _OPENING) and _ACCEPTED.match(sentence, end)
        is_all = sentence.strip(" .?!") == found[0]
        if not 1 <= int(digits) <= (20 if minutes else 12):
            return None
        if not ((is_led and _FOLLOWS.match(sentence, end)) or is_accepted or is_all):
            return None
    if not (named := _time(digits, minutes, half)):
        return None
    clock = Clock(start, end, named, named, bool(half) or int(digits) > 12)
    if bound := _is_led(found, _BOUND):
        clock = replace(clock, start=start - len(bound[0]))
        # "Come by 2pm" and "by around 2" name one time.
        is_exact = bound[0].startswith("by") and (
            "around" in bound[0] or sentence.endswith(_CALLING, 0, clock.start)
        )
        return clock if is_exact else _opened(clock, bool(bound["earliest"]))
    if later := _OR_LATER.match(sentence, end):
        return _opened(
            replace(clock, end=later.end()), bool(later["earliest"]) or "onw" in later[0]
        )
    return clock


def _opened(clock: Clock, is_earliest: bool) -> Clock:
    return replace(clock, latest=None) if is_earliest else replace(clock, earliest=None)


def _ranges(sentence: str) -> Iterator[Clock]:
    for found in _RANGE.finditer(sentence):
        lead, first, mark, minutes, half, link, last, last_mark, last_minutes, last_half = (
            found.groups()
        )
        if link.strip() in ("and", "&", "y") and lead != "between ":
            continue
        if not (half or last_half or ":" in (mark, last_mark)):
            is_led = lead or _is_led(found, _LEADS) or sentence.endswith("work ", 0, found.start())
            is_accepted = _ACCEPTED.match(sentence, found.end())
            if not ((is_led and _FOLLOWS.match(sentence, found.end())) or is_accepted):
                continue
        earliest, latest = _time(first, minutes, half), _time(last, last_minutes, last_half)
        if not earliest or not latest:
            continue
        if earliest >= latest and not half and earliest > NOON:
            earliest = other_half(earliest)
        elif earliest >= latest and not last_half:
            latest = other_half(latest)
        if earliest < latest:
            yield Clock(*found.span(), earliest, latest, bool(half or last_half))


def _zoned(clock: Clock, sentence: str) -> Clock:
    if found := _ZONE.match(sentence, clock.end):
        letter = next(filter(None, found.groups()))
        return replace(clock, end=found.end(), zone=f"America/{_ZONES[letter]}")
    return clock
