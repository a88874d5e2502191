"""Dates in their usual spellings."""

import re
from collections.abc import Collection
from datetime import date, timedelta
from functools import cache, lru_cache
from typing import NamedTuple

from steward.tables.cells import BadCell, Cell, OpenCell

TIME = re.compile(
    r"(?:t|,? at |,? )\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.?m\.?)? ?"
    r"(?:z|[a-z]{2,4})? ?(?:[+-]\d\d?:?(?:\d\d)?)?$"
)
# The time and zone as OFX writes them, and the day from which a broker backdates an entry.
AFTER_THE_DAY = re.compile(r"(?<=^\d{8})\d{4,6}(?:\.\d+)?(?:\[.*\])?$| as of .*")
WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
FILLER = re.compile(r"(?<=\d)(?:st|nd|rd|th|er)\b|\b(?:of|de)\b|[年月日년월일]")
PARTS = re.compile(r"[^\W\d_]+|\d+")
LANGUAGES = ("en", "de", "fr", "es", "it", "nl", "pt", "sv")
EXCEL_EPOCH = date(1899, 12, 30)
EXCEL_DAYS = range(25569, 73051)  # 1970 to 2099: what shows when a cell loses its date format.
YEARS = range(1900, 2200)
CURE = "Write it like 2026-03-31"


class DateReadings(NamedTuple):
    """What a cell means under each order. They agree where the spelling leaves no doubt."""

    dmy: date | None
    mdy: date | None
    ymd: date | None = None
    """Only for a two-digit year, which could also come first."""


def is_date(cell: Cell) -> bool:
    return any(readings(cell))


@lru_cache(maxsize=2**14)
def readings(cell: Cell) -> DateReadings:
    if isinstance(cell, date):
        return DateReadings(cell, cell)
    text = " ".join(str(cell)[:80].lower().lstrip("'").split())
    text = AFTER_THE_DAY.sub("", text)
    if re.fullmatch(r"\d{5}(?:[.,]\d+)?", text) and int(text[:5]) in EXCEL_DAYS:
        return readings(EXCEL_EPOCH + timedelta(int(text[:5])))
    text = FILLER.sub(" ", WEEKDAY.sub("", TIME.sub("", text)))
    if re.fullmatch(r"\d{8}(?:t?\d{6}z?)?", text):
        if day := _date(text[:4], text[4:6], text[6:8]):
            return DateReadings(day, day)
        text = f"{text[:2]}/{text[2:4]}/{text[4:]}"
    parts = PARTS.findall(text)
    if len(parts) != 3:
        return DateReadings(None, None)
    first, second, third = parts
    if first.isalpha():
        day = _date(third, _month(first), second)
    elif len(first) == 4:
        day = _date(first, _month(second), third)
    elif second.isalpha():
        day = _date(third, _month(second), first)
    else:
        year_first = _date(first, second, third) if len(third) == 2 else None
        return DateReadings(_date(third, second, first), _date(third, first, second), year_first)
    return DateReadings(day, day)


def proven_order(cells: Collection[Cell]) -> str | None:
    """The order that most dates prove, by a day above 12."""
    found = [readings(cell) for cell in cells]
    dmy = sum(1 for each in found if each.dmy and not each.mdy)
    mdy = sum(1 for each in found if each.mdy and not each.dmy)
    return None if not (dmy or mdy) else "dmy" if dmy > mdy else "mdy"


def need_an_order(cells: Collection[Cell]) -> bool:
    return any(map(_is_doubtful, cells))


def customary_order(cells: Collection[Cell]) -> str | None:
    """Nobody who writes dates with dots puts the month first."""
    dotted = (re.match(r"\d\d?\. ?\d\d?\.", str(cell)) for cell in cells if _is_doubtful(cell))
    return "dmy" if all(dotted) else None


def _is_doubtful(cell: Cell) -> bool:
    return readings(cell).dmy != readings(cell).mdy


def may_start_with_year(cells: Collection[Cell]) -> bool:
    """`26-01-04, 26-01-11, 26-02-03` is more likely one winter than three years."""
    found = [readings(cell) for cell in cells]
    year_first = [each.ymd for each in found if each.ymd]
    year_last = [day for each in found if (day := each.dmy or each.mdy)]
    if not year_last or len(year_first) < len(found):
        return False
    short, long = max(year_first) - min(year_first), max(year_last) - min(year_last)
    return long > 2 * short + timedelta(730)


def month_of(cell: Cell) -> date | None:
    """The first day of `Oct 2026` or `2026-10`, or of what a spreadsheet made of them."""
    parts = PARTS.findall(str(cell)[:80].lower())
    if len(parts) == 2:
        year, month = parts if len(parts[0]) == 4 and parts[0].isdecimal() else parts[::-1]
        return _date(year, _month(month), "1")
    days = set(readings(cell)[:2]) - {None}
    firsts = [day for day in days if day and (day.day == 1 or len(days) == 1)]
    return firsts[0].replace(day=1) if len(firsts) == 1 else None


def date_of(cell: Cell, order: str | None) -> date:
    dmy, mdy, ymd = readings(cell)
    if order == "ymd":
        if ymd:
            return ymd
        if dmy != mdy:
            raise BadCell(f"is no date in a file read with the year first. {CURE}")
    if not (dmy or mdy):
        raise BadCell(f"is not a date with a day, a month and a year. {CURE}")
    if order is None and dmy != mdy:
        raise OpenCell(
            "could have the day or the month first",
            "Say which with --date-order dmy or --date-order mdy",
            "date_order",
        )
    if day := dmy if order == "dmy" else mdy:
        return day
    first, other = ("day", "mdy") if order == "dmy" else ("month", "dmy")
    raise OpenCell(
        f"is no date in a file read with the {first} first",
        f"{CURE}, or pass --date-order {other} if the whole file is so",
        "date_order",
    )


def _date(year: str, month: str, day: str) -> date | None:
    if len(year) not in (2, 4) or len(month) > 2 or len(day) > 2:
        return None
    try:
        century = 0 if len(year) == 4 else 2000 if int(year) < 70 else 1900
        found = date(century + int(year), int(month), int(day))
    except ValueError:
        return None
    return found if found.year in YEARS else None


@cache
def _month(word: str) -> str:
    """The number of a month whose name starts so. Anything else comes back as it is."""
    if len(word) < 3 or not word.isalpha():
        return word
    from babel.dates import get_month_names

    for language in LANGUAGES:
        names = get_month_names("wide", locale=language).items()
        numbers = [number for number, name in names if name.lower().startswith(word)]
        if len(numbers) == 1:
            return str(numbers[0])
    return "3" if word == "mrz" else word
