"""Monitors the service, or a `tick`, from threads that do none of its work.

One thread looks for problems and stores what it finds. The other never touches the database, so it
can raise the alarm if the first fails or hangs. Only that second thread sends the heartbeat.
"""

import logging
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from threading import Event, Thread
from typing import TYPE_CHECKING

from sqlalchemy.exc import DBAPIError, OperationalError

from steward.adapters import push_channels
from steward.core.errors import BadInput, TryLater
from steward.core.settings import Mode
from steward.runtime import work
from steward.runtime.alerting import courier, troubles
from steward.runtime.alerting.heartbeat import Heartbeat
from steward.runtime.alerting.incidents import Book, book_of, note_down
from steward.runtime.alerting.last_resort import LastResortAlarm
from steward.runtime.alerting.problems import HealthProblem, TroubleKind, sentence
from steward.runtime.alerting.recurring import RecurringErrors
from steward.runtime.commit import Commit, cause_of
from steward.runtime.home import Home
from steward.runtime.webhooks import delivery

if TYPE_CHECKING:
    from steward.runtime.service import Service

log = logging.getLogger(__name__)

ROUND_SECONDS = 20.0
BEAT_SECONDS = 60.0
ALARM_SECONDS = 180.0
_GLANCE_SECONDS = 0.5
_ABANDONED = timedelta(minutes=2)


class Monitor:
    def __init__(self, service: "Service") -> None:
        self.service = service
        self._home = service.home
        self._alarm = LastResortAlarm(self._home)
        self._errors = RecurringErrors(self._home.now)
        self._ending = Event()
        self._books: dict[str, Book] = {}
        self._checked_desks: list[str] | None = None
        self._unswept = service.swept_at
        self._began = self._checked = time.monotonic()
        self._failure: str | None = None
        self._bad_channels: list[HealthProblem] = []

    def standing(self) -> dict[tuple[str, str], bool]:
        """Maps each desk and kind of current problem to whether it stops work. It never blocks."""
        home, led = self._home, self._led()
        found: dict[tuple[str, str], bool] = {}
        if self._failure or time.monotonic() - self._checked > 3 * ROUND_SECONDS:
            found["", "database"] = True
        elif not (self._has_swept and led == self._checked_desks):
            found["", "starting"] = True
        for desk, book in self._books.items():
            if desk not in led and not _is_served(home, book):
                found[desk, "unattended"] = True
            for incident in book.standing:
                if desk not in led or incident.trouble.kind is not TroubleKind.MAILBOX:
                    found[desk, incident.trouble.kind] = incident.trouble.stops
        found |= {(desk, TroubleKind.MAILBOX): True for desk in led if self._of_the_watcher(desk)}
        if not led and troubles.of_the_loop(self.service):
            found["", TroubleKind.LOOP] = True
        return found

    @property
    def is_healthy(self) -> bool:
        return not any(self.standing().values())

    @contextmanager
    def keeping_watch(self) -> Iterator[None]:
        jobs = (self._look_for_trouble, self._stand_guard, self._try_the_channels)
        threads = [Thread(target=job, name="monitor", daemon=True) for job in jobs]
        self._alarm.prepare()
        logging.getLogger("steward").addHandler(self._errors)
        for thread in threads:
            thread.start()
        try:
            with _alarming(self._alarm), courier.alongside(self._home, is_service=True):
                try:
                    yield
                finally:
                    self._ending.set()
        finally:
            logging.getLogger("steward").removeHandler(self._errors)
            for thread in threads[:2]:  # No round or heartbeat may speak for an ended service.
                thread.join(timeout=5)

    def make_a_round(self) -> None:
        """Runs the checks once. It writes even if nothing changed, which reveals a full disk."""
        service = self.service
        shared = [troubles.of_the_loop(service), troubles.of_the_settings(service)]
        shared += [self._errors.trouble(), *self._bad_channels]
        watchers = {desk: self._of_the_watcher(desk) for desk in self._led()}
        try:
            self._books = _round(self._home, watchers, shared, is_service=True)
        except Exception as error:
            if self._failure is None and not isinstance(error, OperationalError):
                log.exception("the checks for trouble have failed")
            self._failure = _in_words(error)
        else:
            self._checked, self._failure = time.monotonic(), None
        self._checked_desks = list(watchers)

    @property
    def _has_swept(self) -> bool:
        """Whether the main loop has made a pass. A service that keeps crashing must not look
        healthy.
        """
        return self.service.swept_at != self._unswept

    def _led(self) -> list[str]:
        return sorted(self.service.desks)

    def _of_the_watcher(self, desk: str) -> HealthProblem | None:
        return troubles.of_the_watcher(self.service, self._home.hosted_desks[desk])

    def _look_for_trouble(self) -> None:
        next_round = time.monotonic() + ROUND_SECONDS
        while not self._ending.wait(_GLANCE_SECONDS):
            is_news = self._has_swept and self._led() != self._checked_desks
            if is_news or time.monotonic() >= next_round:
                self.make_a_round()
                next_round = time.monotonic() + ROUND_SECONDS

    def _stand_guard(self) -> None:
        heartbeat, next_beat = Heartbeat(self._home.settings.monitoring), 0.0
        while not self._ending.wait(_GLANCE_SECONDS):
            now = time.monotonic()
            if now - self._checked > ALARM_SECONDS:
                self._alarm.sound(self._failure or "My database does not answer.")
                self._began = now
            elif min(self._checked, self.service.swept_at) - self._began > 3 * ROUND_SECONDS:
                self._alarm.clear()  # Not at once: a service that crashes is soon started again.
            if now >= next_beat and self.is_healthy:
                next_beat = now + BEAT_SECONDS
                heartbeat.beat()

    def _try_the_channels(self) -> None:
        """Checks each channel's URL now, so that a typo does not first show in an emergency."""
        for name, channel in self._home.settings.alerts.items():
            try:
                push_channels.service_of(channel.secret_url())
            except TryLater as error:
                if self._ending.is_set():
                    return
                log.warning("alerts.%s: %s", name, error)
                detail = f"alerts.{name}: {error}."
                self._bad_channels.append(HealthProblem(TroubleKind.CHANNEL, detail, stops=False))


def tick(home: Home) -> None:
    """Runs `work.tick` with monitoring, unless a running service does the monitoring."""
    alarm = LastResortAlarm(home)
    alarm.prepare()
    with _alarming(alarm), courier.alongside(home, is_tick=True):
        work.tick(home)
        with home.database.reading() as connection:
            books = {desk: book_of(connection, desk) for desk in home.hosted_desks}
            watchers = {
                desk: troubles.of_no_watcher(connection, home.hosted_desks[desk], book.served_at)
                for desk, book in books.items()
                if not _is_served(home, book)
            }
        if not watchers:
            return
        after = _round(home, watchers, (), is_service=False)
        if any(books[desk].spells or after[desk].spells for desk in watchers):
            work.tick(home)  # For the mail that tells of it.
    alarm.clear()
    if not any(incident.trouble.stops for book in after.values() for incident in book.standing):
        Heartbeat(home.settings.monitoring).beat()
    alarm.wait()


@contextmanager
def starting(path: Path, patience: float) -> Iterator[None]:
    """Alerts if the database will not open. A wrong setting is only reported to its author."""
    try:
        yield
    except (BadInput, TryLater) as error:
        if isinstance(error.__cause__, DBAPIError | OSError):
            with Home(path) as home:
                alarm = LastResortAlarm(home)
                alarm.sound_if_it_lasts(_in_words(error), patience)
                alarm.wait(push_channels.TIMEOUT_SECONDS)
        raise


def _round(
    home: Home,
    watchers: dict[str, HealthProblem | None],
    shared: Iterable[HealthProblem | None],
    *,
    is_service: bool,
) -> dict[str, Book]:
    """Checks the desks in `watchers`, and returns the incident logs of all desks."""
    desks: Sequence[str] = sorted(
        watchers, key=lambda desk: home.hosted_desks[desk].mode is Mode.SHADOW
    )
    with home.database.reading() as connection:
        found = {
            d: [watchers[d], *troubles.of_the_desk(home, connection, home.hosted_desks[d])]
            for d in desks
        }
        for first in desks[:1]:  # What is wrong with the machine is told once, not by each desk.
            found[first] += [*shared, *troubles.of_the_machine(home, connection)]
    with home.database.transaction() as connection:
        courier.cancel_strays(home, connection)
        delivery.cancel_strays(home, connection)
        live = [desk for desk in desks if home.hosted_desks[desk].mode is Mode.LIVE]
        for desk in desks:
            commit = Commit(connection, home, home.hosted_desks[desk], home.hosted_desks[desk].mode)
            note_down(commit, filter(None, found[desk]), is_service=is_service, also_for=live)
        return {desk: book_of(connection, desk) for desk in home.hosted_desks}


def _is_served(home: Home, book: Book) -> bool:
    return book.served_at is not None and abs(home.now() - book.served_at) < _ABANDONED


@contextmanager
def _alarming(alarm: LastResortAlarm) -> Iterator[None]:
    """Sends the last-resort alert if an error is about to end the process."""
    try:
        yield
    except Exception as error:
        alarm.sound(_in_words(error))
        alarm.wait(push_channels.TIMEOUT_SECONDS)
        raise


def _in_words(error: Exception) -> str:
    match error:
        case OperationalError():
            return f"I cannot write to my database ({cause_of(error)})."
        case BadInput() | TryLater():
            return sentence(str(error))
        case OSError(strerror=str(refusal)):
            return f"The system refuses my work ({refusal})."
    return f"I made an error ({type(error).__name__}), and my log tells where."
