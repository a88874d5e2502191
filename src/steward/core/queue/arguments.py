"""The days and the colleagues that people name when they work on the queue."""

from collections.abc import Mapping
from datetime import date, datetime, timedelta

from steward.core.dates import day_words
from steward.core.errors import BadInput
from steward.core.wording import listed
from steward.language.times.days import DayForm, find_days
from steward.language.times.spelling import respelled

_FURTHEST = timedelta(days=366)


def day_named(words: str, written: datetime) -> date:
    """The words must name one day and nothing else. A weekday is never the day of writing."""
    text, today = respelled(words).strip(" .!"), written.date()
    found = find_days(text, written)
    is_whole = len(found) == 1 and not (text[: found[0].start] + text[found[0].end :]).strip()
    if not is_whole or found[0].named is DayForm.CLASH:
        raise BadInput(f'I cannot tell which day "{words}" is. Write one like Friday or March 9.')
    day = found[0].dates[0]
    if found[0].named is DayForm.WEEKDAY and day == today:
        day += timedelta(weeks=1)
    if not today <= day <= today + _FURTHEST:
        raise BadInput(f"{day_words(day)}, {day.year} is not within the year to come.")
    return day


def colleague_named(words: str, team: Mapping[str, str]) -> str:
    """The address of the one member with that address, name or first name."""
    said = words.strip(" .<>").casefold()
    if said in team:
        return said
    fitting = [
        address
        for address, name in team.items()
        if said in (name.casefold(), name.casefold().partition(" ")[0], address.partition("@")[0])
    ]
    if len(fitting) != 1:
        known = listed([f"{name} ({address})" for address, name in team.items()])
        raise BadInput(f'I cannot tell who "{words}" is. The team is {known}.')
    return fitting[0]
