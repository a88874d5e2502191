"""Keeps a property desk's calendars fresh. A feed is never fetched inside a commit."""

import hashlib
import logging
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from threading import Thread

from sqlalchemy.exc import OperationalError

from steward.adapters.calendars import read_feed
from steward.core.checks import Check
from steward.core.errors import TryLater
from steward.desks.property.leasing.availability import FURTHEST
from steward.desks.property.leasing.calendars import Busy, Calendar
from steward.desks.property.settings import CalendarSettings
from steward.runtime.alerting.problems import HealthProblem, TroubleKind, sentence
from steward.runtime.records import DeskContext
from steward.store import records
from steward.store.database import Connection

log = logging.getLogger(__name__)

_EVERY = timedelta(minutes=5)
_BEFORE_DECIDING = timedelta(minutes=10)
"""Longer, so that beside a running service no mail waits for a feed."""


class Feeds:
    def __init__(self, context: DeskContext, feeds: Mapping[str, CalendarSettings]) -> None:
        self._context, self._feeds = context, feeds
        self._database, self._desk = context.database, context.name

    def refresh(self) -> None:
        self.keep(self.fetch_due(_EVERY))

    def refresh_in_background(self) -> None:
        """For the service, whose loop must not wait for a feed."""

        def run() -> None:
            try:
                self.refresh()
            except (OperationalError, OSError):  # The loop meets these too, and reports them.
                return
            except Exception:
                log.exception("%s: the calendars could not be read", self._desk)

        if self._feeds:
            Thread(target=run, name="calendars", daemon=True).start()

    def is_stale(self) -> bool:
        """Whether a feed is due before a mail is decided."""
        return bool(self._due(_BEFORE_DECIDING))

    def fetch_due(self, older_than: timedelta = _BEFORE_DECIDING) -> list[Calendar]:
        """It stores nothing."""
        if not (due := self._due(older_than)):
            return []
        with ThreadPoolExecutor(len(due)) as pool:
            return list(pool.map(self._fetch, due))

    def keep(self, calendars: Sequence[Calendar]) -> None:
        if not calendars:
            return
        with self._database.transaction() as connection:
            known = self._stored(connection)
            for calendar in calendars:
                earlier = known.get(calendar.name)
                if calendar.error and not (earlier and earlier.error == calendar.error):
                    log.warning("%s: calendars.%s: %s", self._desk, calendar.name, calendar.error)
                known[calendar.name] = calendar
            mode = self._context.mode
            records.replace_all(connection, self._desk, mode, Calendar, list(known.values()))

    def problems(self, connection: Connection) -> Iterator[HealthProblem]:
        """Tells of the calendars that keep tours from being booked."""
        stored = self._stored(connection).values() if self._feeds else ()
        if failing := [o for o in stored if o.error and not o.is_fresh(self._context.now())]:
            reasons = " ".join(sentence(f"calendars.{one.name}: {one.error}") for one in failing)
            result = "Meanwhile I offer no tour times, and leave requests for one to you."
            yield HealthProblem(TroubleKind.CALENDAR, f"{reasons} {result}", stops=False)

    def checks(self) -> Iterator[Check]:
        for name in self._feeds:
            found = self._fetch(Calendar(name, "", self._context.now()))
            read = f"busy times in the next three months: {len(found.busy):,}"
            yield Check(f"calendars.{name}", not found.error, found.error or read)

    def _stored(self, connection: Connection) -> dict[str, Calendar]:
        found = records.find(connection, self._desk, self._context.mode, Calendar)
        return {one.name: one for one in found if one.name in self._feeds}

    def _due(self, older_than: timedelta) -> list[Calendar]:
        """What is known of each feed that is due. None is due in a dry run, which is one commit."""
        if not self._feeds or self._database.is_in_transaction:
            return []
        with self._database.reading() as connection:
            known = self._stored(connection)
        due, now = [], self._context.now()
        for name, feed in self._feeds.items():
            earlier, source = known.get(name), _source(feed)
            if earlier is None or source not in (earlier.source, ""):  # Its URL is new.
                due.append(Calendar(name, source, now))
                continue
            is_old = abs(now - earlier.tried_at) >= older_than
            if is_old and (source or not earlier.is_fresh(now)):
                due.append(earlier)
        return due

    def _fetch(self, earlier: Calendar) -> Calendar:
        now = self._context.now()
        # A reading is used past midnight, and the last day on offer must be covered whole.
        end = now + FURTHEST + timedelta(days=3)
        try:
            url = self._feeds[earlier.name].secret_url()
            busy = tuple(Busy(*span) for span in read_feed(url, now, end, self._context.zone.key))
        except TryLater as error:
            return replace(earlier, tried_at=now, error=str(error))
        return replace(earlier, tried_at=now, read_at=now, busy=busy, error="")


def _source(feed: CalendarSettings) -> str:
    """Empty in a command that lacks the variable, which leaves the service's reading alone."""
    try:
        return hashlib.sha256(feed.secret_url().encode(errors="replace")).hexdigest()[:16]
    except TryLater:
        return ""
