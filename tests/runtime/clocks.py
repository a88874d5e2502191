"""Every zone's changes of the clocks, and homes to set down beside one."""

import shutil
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo, available_timezones

from hypothesis import strategies as st

from tests import household, office

_YEAR = datetime(2026, 1, 1, tzinfo=UTC)
_STEP = timedelta(minutes=15)


@dataclass(frozen=True)
class Change:
    zone: ZoneInfo
    at: datetime
    by: timedelta


def changes_in(zone):
    def offset(instant):
        return instant.astimezone(zone).utcoffset()

    week = timedelta(days=7)
    for start in (_YEAR + n * week for n in range(52)):
        if by := offset(start + week) - offset(start):
            steps = (start + n * _STEP for n in range(week // _STEP + 1))
            yield Change(zone, next(at for at in steps if offset(at) != offset(start)), by)


@cache
def _unlike_changes():
    """One zone of each kind, so that Lord Howe's half hour is as likely as Europe's hour."""
    zones = map(ZoneInfo, sorted(available_timezones()))
    changes = (change for zone in zones for change in changes_in(zone))
    return list(
        {(one.at, one.at.astimezone(one.zone).time(), one.by): one for one in changes}.values()
    )


def changes(direction):
    is_forward = {"forward": True, "back": False}[direction]
    return st.deferred(
        lambda: st.sampled_from(
            [one for one in _unlike_changes() if (one.by > timedelta(0)) is is_forward]
        )
    )


@contextmanager
def opened(kind, zone, now, migrated):
    """An `Office` or a `Household` with its records."""
    with TemporaryDirectory() as folder:
        shutil.copy(migrated, folder)
        is_office = kind is office.Office
        settings = office.SETTINGS if is_office else household.SETTINGS
        stage = kind(Path(folder), settings, timezone=zone.key)
        stage.now = now
        try:
            for name in ("units", "tenants", "vendors") if is_office else ():
                stage.load(name, office.RECORDS[name])
            if not is_office:
                stage.load("envelopes", household.ENVELOPES)
            yield stage
        finally:
            stage.home.close()
