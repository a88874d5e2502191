"""`steward run`: a watcher for each mailbox, one thread that decides, and DBOS for the effects."""

import logging
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from threading import Event, Thread

from sqlalchemy.exc import OperationalError

from steward.core.errors import BadInput
from steward.runtime import effects, team, watchdog, work
from steward.runtime.engine import Engine
from steward.runtime.home import Home
from steward.runtime.surveying import start_routine, survey
from steward.runtime.watching import StoreIntake

log = logging.getLogger(__name__)

_SWEEP_SECONDS = 0.5
_SURVEY_SECONDS = 5
_PATROL_SECONDS = 60


def serve(
    path: Path, stop: Event, beside: Callable[["Service"], AbstractContextManager[object]]
) -> None:
    """Run until `stop` is set, starting afresh, `beside` too, whenever steward.toml is changed."""
    home: Home | None = _checked_home(path)
    while home is not None:
        with home:
            service = Service(home, stop)
            with beside(service):
                home = service.run()


def _checked_home(path: Path) -> Home:
    home = Home(path)
    home.check(watching=True)
    return home


class Service:
    def __init__(self, home: Home, stop: Event) -> None:
        if not home.presence.hold("service"):
            raise BadInput(f"Another Steward is running on {home.path}. Stop that one first.")
        self._home = home
        self._stop = stop
        self._wake = Event()
        self._stop_watching = Event()
        self._settings = self._read_settings()
        self._intakes = {
            name: StoreIntake(home, post, self._wake.set) for name, post in home.posts.items()
        }
        self._engine = Engine(home.database, self._carry_out)
        self._announced = False
        self._next_survey = 0.0
        self._next_patrol = 0.0

    def run(self) -> Home | None:
        """Returns the home as its new settings have it, or None once stopped."""
        watchers = [
            Thread(target=self._watch, args=(name,), name=f"watch-{name}", daemon=True)
            for name in self._intakes
        ]
        self._home.on_queued = self._engine.enqueue
        try:
            self._engine.start()
            for post in self._home.posts.values():
                start_routine(self._home, post)
            for watcher in watchers:
                watcher.start()
            if any(post.desk.settings.is_public for post in self._home.posts.values()):
                # A first download of the model should not have to wait for the first mail.
                Thread(target=lambda: self._home.judge.caution, daemon=True).start()
            while not self._stop.is_set():
                self._wake.clear()
                if changed := self._changed_home():
                    log.info("the settings have changed; starting afresh")
                    return changed
                self._announce()
                self._sweep()
                self._wake.wait(_SWEEP_SECONDS)
            log.info("stopping")
            return None
        finally:
            self._stop_watching.set()
            self._engine.stop()
            for watcher in filter(Thread.is_alive, watchers):
                watcher.join(timeout=5)

    @property
    def home(self) -> Home:
        return self._home

    def trouble_with(self, desk: str) -> str | None:
        """Why the desk's mailbox is not being watched, if it is not."""
        intake = self._intakes[desk]
        return intake.trouble or (None if intake.is_watching.is_set() else "It is connecting.")

    def _watch(self, name: str) -> None:
        while not self._stop_watching.is_set():
            try:
                self._home.posts[name].mailbox.watch(self._intakes[name], self._stop_watching)
            except Exception:
                log.exception("%s: the watcher raised, and will start again", name)
                self._stop_watching.wait(10)

    def _sweep(self) -> None:
        try:
            work.decide_waiting_mail(self._home, self._after_each_mail)
            # After news, timers wait a sweep, so that a digest tells of what the news set off.
            has_stepped = self._survey() or work.fire_timers(self._home) or self._patrol()
            if self._enqueue_unfinished() or has_stepped:
                self._engine.wake()
        except OperationalError as error:
            log.error("the database is not available (%s); trying again", error.orig)
            self._stop.wait(5)

    def _survey(self) -> bool:
        if time.monotonic() < self._next_survey:
            return False
        self._next_survey, has_news = time.monotonic() + _SURVEY_SECONDS, False
        for post in self._home.posts.values():
            try:
                has_news |= survey(self._home, post)
            except Exception:
                log.exception("%s: new transactions could not be taken in", post.name)
                self._next_survey = time.monotonic() + _SURVEY_SECONDS * 60
        return has_news

    def _patrol(self) -> bool:
        if time.monotonic() < self._next_patrol:
            return False
        self._next_patrol = time.monotonic() + _PATROL_SECONDS
        for post in self._home.posts.values():
            team.try_to_catch_up(self._home, post)
        return watchdog.patrol(self._home)

    def _after_each_mail(self) -> bool:
        self._engine.wake()
        return not self._stop.is_set()

    def _enqueue_unfinished(self) -> bool:
        """Retries, and whatever a command or an earlier service left behind."""
        unclaimed = [
            effect.id
            for effect in effects.due(self._home)
            if not self._engine.has(effect.id) and not effects.is_leased(self._home, effect)
        ]
        for effect_id in unclaimed:
            with self._home.database.transaction() as connection:
                self._engine.enqueue(connection, effect_id)
        return bool(unclaimed)

    def _carry_out(self, effect_id: int) -> None:
        effects.carry_out(self._home, effect_id)
        if not self._stop_watching.is_set():
            self._engine.wake()
            self._wake.set()

    def _announce(self) -> None:
        if self._announced or not all(i.is_watching.is_set() for i in self._intakes.values()):
            return
        self._announced = True
        desks = ", ".join(f"{post.name} ({post.mode})" for post in self._home.posts.values())
        log.info("ready: watching %s", desks)

    def _changed_home(self) -> Home | None:
        """Someone who writes `mode = "shadow"` must not be left with a service that is live."""
        settings = self._read_settings()
        if settings == self._settings:
            return None
        self._settings = settings
        try:
            return _checked_home(self._home.path)
        except BadInput as error:
            log.error("the earlier settings stay in force: %s", error)
            return None

    def _read_settings(self) -> bytes | None:
        try:
            return self._home.settings_file.read_bytes()
        except OSError:
            return None
