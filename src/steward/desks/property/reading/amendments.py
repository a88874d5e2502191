"""Finds the values in words that change a record: the unit, the day, the amount or the firm."""

from datetime import date, datetime, timedelta

from steward.desks.property.directory import Trade
from steward.desks.property.reading import references
from steward.language.times.days import DayForm
from steward.language.times.mentions import mentions

_MOST_DAYS = 31
_FURTHEST = timedelta(days=366)


def days_in(words: str, written: datetime) -> tuple[date, ...]:
    """Empty unless every day that they name is clear. "Thursday" is the next one."""
    found: list[date] = []
    for days in (one.days for one in mentions(words, written) if one.days):
        if days.named is DayForm.CLASH:
            return ()
        found += days.dates if days.named is DayForm.STRETCH else days.dates[:1]
    is_clear = all(timedelta(0) <= day - written.date() <= _FURTHEST for day in found)
    return tuple(sorted(set(found))) if is_clear and len(found) <= _MOST_DAYS else ()


def names_a_time(words: str, written: datetime) -> bool:
    return bool(mentions(words, written))


def names_hours(words: str, written: datetime) -> bool:
    return any(one.clock for one in mentions(words, written))


def firm_in(words: str) -> tuple[str, Trade | None]:
    """The longest run of capitalised words after the first, and the trade named outside it."""
    runs: list[list[str]] = [[]]
    for word in references.without_addresses(words).removeprefix("Steward").split()[1:]:
        bare = word.strip(",.;:()<>")
        if (bare[:1].isupper() and bare not in ("I", "Steward", "HVAC")) or (
            bare == "&" and runs[-1]
        ):
            runs[-1].append(bare)
        elif runs[-1]:
            runs.append([])
    longest = max(runs, key=len)
    name = " ".join(longest)
    rest = references.without_addresses(words).replace(name, "")
    return name, references.trade_called(rest) or references.trade_called(name)
