"""The dates on which the office is closed, whatever its hours."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

_DAY = r"(?:\d{4}-)?\d\d-\d\d"
_LINE = re.compile(rf"({_DAY})(?: to ({_DAY}))?")
_EXAMPLE = 'Write "2026-11-26", "2026-08-03 to 2026-08-14", or "12-25" for every year.'
_A_LEAP_YEAR = 2000


@dataclass(frozen=True, slots=True)
class Closures:
    spans: tuple[tuple[str, str], ...] = ()
    """First and last days as ISO 8601 writes them, which sorts. Yearly ones have no year."""

    @classmethod
    def parse(cls, lines: Sequence[str]) -> "Closures":
        """Raises ValueError that names the line and what is wrong with it."""
        return cls(tuple(map(_span, lines)))

    def __contains__(self, day: date) -> bool:
        return any(_covers(first, last, day) for first, last in self.spans)


def _covers(first: str, last: str, day: date) -> bool:
    written = day.isoformat()[-len(first) :]
    if first > last:  # Over New Year.
        return written >= first or written <= last
    return first <= written <= last


def _span(line: str) -> tuple[str, str]:
    found = _LINE.fullmatch(" ".join(line.split()))
    first, last = (found[1], found[2] or found[1]) if found else ("", "")
    if not (_is_a_day(first) and _is_a_day(last)):
        problem = "it is no date"
    elif len(first) != len(last):
        problem = "only one end has a year"
    elif _has_a_year(first) and first > last:
        problem = "it ends before it starts"
    else:
        return first, last
    raise ValueError(f'Cannot read "{line[:60]}": {problem}. {_EXAMPLE}')


def _has_a_year(text: str) -> bool:
    return text.count("-") == 2


def _is_a_day(text: str) -> bool:
    try:
        date.fromisoformat(text if _has_a_year(text) else f"{_A_LEAP_YEAR}-{text}")
    except ValueError:
        return False
    return True
