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
from steward.desks.property.settings import CalendarSettings, PropertySettings
from steward.runtime.home import Home, HostedDesk
from steward.store import records
from steward.store.database import Connection

log = logging.getLogger(__name__)

_EVERY = timedelta(minutes=5)
_BEFORE_DECIDING = timedelta(minutes=10)
"""Longer, so that beside a running service no mail waits for a feed."""


def refresh(home: Home, post: HostedDesk, older_than: timedelta = _EVERY) -> None:
    keep(home, post, fetch_due(home, post, older_than))


def refresh_aside(home: Home, post: HostedDesk) -> None:
    """For the service, whose loop must not wait for a feed."""

    def run() -> None:
        try:
            refresh(home, post)
        except (OperationalError, OSError):  # The loop meets these too, and reports them.
            return
        except Exception:
            log.exception("%s: the calendars could not be read", post.name)

    if _feeds(post):
        Thread(target=run, name="calendars", daemon=True).start()


def must_be_read_first(home: Home, post: HostedDesk) -> bool:
    """Whether a feed is due before a mail is decided. Never in a dry run, which is one commit."""
    return not home.database.is_in_transaction and bool(_due(home, post, _BEFORE_DECIDING))


def fetch_due(
    home: Home, post: HostedDesk, older_than: timedelta = _BEFORE_DECIDING
) -> list[Calendar]:
    """It stores nothing."""
    if home.database.is_in_transaction or not (due := _due(home, post, older_than)):
        return []
    with ThreadPoolExecutor(len(due)) as pool:
        return list(pool.map(lambda earlier: _fetch(home, post, earlier), due))


def keep(home: Home, post: HostedDesk, calendars: Sequence[Calendar]) -> None:
    if not calendars:
        return
    with home.database.transaction() as connection:
        known = _stored(connection, post)
        for calendar in calendars:
            earlier = known.get(calendar.name)
            if calendar.error and not (earlier and earlier.error == calendar.error):
                log.warning("%s: calendars.%s: %s", post.name, calendar.name, calendar.error)
            known[calendar.name] = calendar
        records.replace_all(connection, post.name, post.mode, Calendar, list(known.values()))


def failing(home: Home, connection: Connection, post: HostedDesk) -> list[Calendar]:
    """Those that keep tours from being booked."""
    stored = _stored(connection, post).values() if _feeds(post) else ()
    return [one for one in stored if one.error and not one.is_fresh(home.now())]


def check_calendars(home: Home, post: HostedDesk) -> Iterator[Check]:
    for name in _feeds(post):
        found = _fetch(home, post, Calendar(name, "", home.now()))
        read = f"busy times in the next three months: {len(found.busy):,}"
        yield Check(f"calendars.{name}", not found.error, found.error or read)


def _feeds(post: HostedDesk) -> Mapping[str, CalendarSettings]:
    settings = post.desk.settings
    return settings.calendars if isinstance(settings, PropertySettings) else {}


def _stored(connection: Connection, post: HostedDesk) -> dict[str, Calendar]:
    found = records.find(connection, post.name, post.mode, Calendar)
    return {one.name: one for one in found if one.name in _feeds(post)}


def _due(home: Home, post: HostedDesk, older_than: timedelta) -> list[Calendar]:
    """What is known of each. Nothing is, once its URL has changed."""
    if not _feeds(post):
        return []
    with home.database.reading() as connection:
        known = _stored(connection, post)
    due, now = [], home.now()
    for name, feed in _feeds(post).items():
        earlier, source = known.get(name), _source(feed)
        if earlier is None or source not in (earlier.source, ""):
            due.append(Calendar(name, source, now))
        elif abs(now - earlier.tried_at) >= older_than and (source or not earlier.is_fresh(now)):
            due.append(earlier)
    return due


def _source(feed: CalendarSettings) -> str:
    """Empty in a command that lacks the variable, which leaves the service's reading alone."""
    try:
        return hashlib.sha256(feed.secret_url().encode(errors="replace")).hexdigest()[:16]
    except TryLater:
        return ""


def _fetch(home: Home, post: HostedDesk, earlier: Calendar) -> Calendar:
    now = home.now()
    # A reading is used past midnight, and the last day on offer must be covered whole.
    end = now + FURTHEST + timedelta(days=3)
    try:
        url = _feeds(post)[earlier.name].secret_url()
        busy = tuple(Busy(*span) for span in read_feed(url, now, end, home.zone.key))
    except TryLater as error:
        return replace(earlier, tried_at=now, error=str(error))
    return replace(earlier, tried_at=now, read_at=now, busy=busy, error="")
