"""The part of `steward init` that asks when pay comes."""

import re
import sys
from datetime import date

import typer

from steward.cli.output import say
from steward.cli.prompts import ask, entries_in
from steward.desks.budget.deposits import LAST_DAY

Schedule = dict[str, list[int] | int | date]

_FORMS = 'write days of the month like "1, 15" or "15, last", or "every 2 weeks" (1 to 4)'


def ask_about_paydays() -> Schedule:
    """Returns the settings. A script's answers may end before this question."""
    say('Paydays are days of the month, like "1, 15" or "15, last", or else "every 2 weeks".')
    try:
        schedule: Schedule = ask("Your paydays (optional)", "", _schedule)
    except typer.Abort:
        if sys.stdin.isatty():
            raise
        return {}
    if "paid_every_weeks" in schedule:
        schedule["paid_on"] = ask("The date of any one payday, as YYYY-MM-DD", None, _date)
    return schedule


def _schedule(typed: str) -> Schedule:
    text = " ".join(typed.lower().split())
    if weekly := re.fullmatch(r"every (?:([1-4]) )?weeks?|weekly", text):
        return {"paid_every_weeks": int(weekly[1] or 1)}
    days = {_day(word) for word in entries_in(text) if word not in ("and", "the")}
    return {"paydays": sorted(days)} if days else {}


def _day(word: str) -> int:
    number = re.fullmatch(r"([0-9]{1,2})(?:st|nd|rd|th)?", word)
    day = LAST_DAY if word == "last" else int(number[1]) if number else 0
    if not 1 <= day <= LAST_DAY:
        raise ValueError(_FORMS)
    return day


def _date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ValueError("write a date like 2026-01-02") from None
