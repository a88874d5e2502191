"""What a file gave."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Generic

from steward.core.records import R


@dataclass(frozen=True, slots=True)
class Loaded(Generic[R]):
    records: Sequence[R]
    remarks: Sequence[str] = ()
    """Sentences on what was left out, or that someone should look at."""
    as_of: date | None = None
    """The day that the file is true for, where its kind has one."""


def remark(lead: str, names: Sequence[str]) -> list[str]:
    """A sentence that lists a few of the names, if there are any."""
    distinct = list(dict.fromkeys(names))
    more = f" and {len(distinct) - 5:,} more" if len(distinct) > 5 else ""
    return [f"{lead}: {', '.join(distinct[:5])}{more}."] if distinct else []
