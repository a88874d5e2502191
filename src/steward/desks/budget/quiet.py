"""A time in which the owners want no mail that they did not ask for."""

from dataclasses import dataclass
from datetime import date

from steward.core.records import Record, RecordReader

_KEY = "quiet"


@dataclass(frozen=True, slots=True)
class QuietTime(Record):
    until: date | None
    """The first day on which Steward writes again. None once the owners have ended it."""

    @property
    def key(self) -> str:
        return _KEY


def quiet_until(records: RecordReader, today: date) -> date | None:
    """None unless today is a quiet day."""
    quiet = records.record(QuietTime, _KEY)
    return quiet.until if quiet and quiet.until and today < quiet.until else None
