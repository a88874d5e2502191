"""`steward run`: a watcher for each mailbox, one thread that decides, and DBOS for the effects."""

import logging
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from threading import Event, Thread

from sqlalchemy.exc import OperationalError

from steward.core.errors import BadInput, TryLater
from steward.runtime import effects, team_replies, watchdog, work
from steward.runtime.emergency_threads import EmergencyThreads
from steward.runtime.engine import Engine
from steward.runtime.home import Home, HostedDesk
from steward.runtime.leadership import FROZEN_SECONDS, Leadership
from steward.runtime.mailbox_intake import StoreIntake
from steward.runtime.polling import start_routine, survey
from steward.runtime.upkeep.retention import keep_house
from steward.store import key_values

log = logging.getLogger(__name__)

_SWEEP_SECONDS = 0.5
_SURVEY_SECONDS = 5
_PATROL_SECONDS = 60
_TIDY_SECONDS = 600
_DECIDING_SECONDS = 2
"""The longest that a burst of mail may delay timers, which include the pages for emergencies."""


def serve(
    path: Path, stop: Event, companions: Callable[["Service"], AbstractContextManager[object]]
) -> None:
    """Run with its `companions` until `stop` is set, and restart when steward.toml is changed."""
    home: Home | None = _checked_home(path)
    while home is not None:
        with home:
            service = Service(home, stop)
            with companions(service):
                home = service.run()


def _checked_home(path: Path) -> Home:
    home = Home(path)
    try:
        home.check(watching=True)
    except BaseException:
        home.close()
        raise
    return home


class _Every:
    """An interval that is due at once, and then every so many seconds."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._next = 0.0

    def is_due(self) -> bool:
        if due := time.monotonic() >= self._next:
            self.again_in(self._seconds)
        return due

    def again_in(self, seconds: float) -> None:
        self._next = time.monotonic() + seconds


class Service:
    def __init__(self, home: Home, stop: Event) -> None:
        self.home = home
        self.swept_at = time.monotonic()
        """When the main loop last reached the database."""
        self.refused_settings: str | None = None
        """What is wrong with steward.toml, while the earlier settings stay in force."""
        self._stop = stop
        self._wake = Event()
        self._is_running = False
        self._leadership = Leadership(home, self._on_news)
        self._express = EmergencyThreads(home, lambda: self.desks, self._carry_out)
        self._settings, self._epoch = self._read_settings(), self._read_epoch()
        self._engine = Engine(home.database, home.presence, self._carry_out)
        self._started: set[str] = set()
        self._announced = False
        self._rounds = _Every(_SWEEP_SECONDS)
        self._surveys = {name: _Every(_SURVEY_SECONDS) for name in home.hosted_desks}
        self._patrols = _Every(_PATROL_SECONDS)
        self._tidying = _Every(_TIDY_SECONDS)

    def run(self) -> Home | None:
        """Returns the home as its new settings have it, or None once stopped."""
        self.home.on_queued = self._engine.enqueue
        self.home.database.longest_stall = FROZEN_SECONDS
        try:
            self._engine.start()
            self._is_running = True
            self._leadership.start()
            self._express.start()
            while not self._stop.is_set():
                self._wake.clear()
                if changed := self._turn():
                    return changed
                self._wake.wait(_SWEEP_SECONDS)
            log.info("stopping")
            return None
        finally:
            self._is_running = False
            self._leadership.stop()
            self._express.stop()
            self._engine.stop()

    @property
    def desks(self) -> list[str]:
        """Those that this worker leads now."""
        return self._leadership.desks

    def intake(self, desk: str) -> StoreIntake:
        return self._leadership.intakes[desk]

    def trouble_with(self, desk: str) -> str | None:
        """Why the desk's mailbox is not being watched, if it is this worker's to watch."""
        if desk not in self.desks and self._is_running:
            return None
        intake = self.intake(desk)
        trouble = intake.trouble or (intake.junk.trouble if intake.junk else None)
        return trouble or (None if intake.is_watching.is_set() else "It is connecting.")

    @property
    def _posts(self) -> list[HostedDesk]:
        return [self.home.hosted_desks[name] for name in self.desks]

    def _on_news(self) -> None:
        self._express.wake()
        self._wake.set()

    def _turn(self) -> Home | None:
        try:
            if changed := self._changed_home():
                return changed
            self._sweep()
            self.swept_at = time.monotonic()
        except OperationalError as error:
            cause = str(error.orig).partition("\n")[0]
            log.error("the database is not available (%s); trying again", cause)
            self._stop.wait(2)
        except (OSError, TryLater) as error:
            log.error("%s; trying again", error)
            self._stop.wait(2)
        return None

    def _sweep(self) -> None:
        for hosted in self._posts:
            if hosted.name not in self._started:
                start_routine(self.home, hosted)
                self._started.add(hosted.name)
        self._announce()
        self._decide()
        if not self._rounds.is_due():
            return
        # After news, timers wait a sweep, so that a digest tells of what the news set off.
        has_stepped = self._survey() or self._fire_timers() or self._patrol()
        if self._enqueue_unfinished() or has_stepped:
            self._engine.wake()
        if self._tidying.is_due():
            self._tidy()

    def _decide(self) -> None:
        work.decide_waiting_mail(self.home, self.desks, self._for_a_while())

    def _fire_timers(self) -> bool:
        return work.fire_timers(self.home, self._posts, self._for_a_while())

    def _for_a_while(self) -> Callable[[], bool]:
        desks, until = self.desks, time.monotonic() + _DECIDING_SECONDS

        def go_on() -> bool:
            self.swept_at = time.monotonic()
            self._engine.wake()
            if time.monotonic() < until and self.desks == desks:
                return not self._stop.is_set()
            self._wake.set()
            return False

        return go_on

    def _survey(self) -> bool:
        has_news = False
        for hosted in self._posts:
            try:
                has_news |= self._surveys[hosted.name].is_due() and survey(self.home, hosted)
            except OperationalError:
                raise
            except Exception:
                log.exception("%s: new transactions could not be taken in", hosted.name)
                self._surveys[hosted.name].again_in(_SURVEY_SECONDS * 60)
        return has_news

    def _patrol(self) -> bool:
        if not self._patrols.is_due():
            return False
        for hosted in self._posts:
            hosted.records.refresh(in_background=True)
            team_replies.try_to_catch_up(self.home, hosted)
        return watchdog.patrol(self.home)

    def _tidy(self) -> None:
        self._engine.on_their_way()
        if self._engine.prune():
            self._tidying.again_in(0)
        else:
            keep_house(self.home)

    def _enqueue_unfinished(self) -> bool:
        """Enqueues the effects that are due for a retry, or that another process left behind."""
        desks = self.desks
        due = [effect for effect in effects.due(self.home) if effect.desk in desks]
        on_their_way = self._engine.on_their_way() if due else set()
        unclaimed = [
            effect.id
            for effect in due
            if effect.id not in on_their_way and not effects.is_leased(self.home, effect)
        ]
        if unclaimed:
            with self.home.database.transaction() as connection:
                for effect_id in unclaimed:
                    self._engine.enqueue(connection, effect_id)
        return bool(unclaimed)

    def _carry_out(self, effect_id: int) -> None:
        effects.carry_out(self.home, effect_id, stop=self._stop)
        self._engine.wake()
        self._wake.set()

    def _announce(self) -> None:
        hosted_desks = self._posts
        if self._announced or not all(self.intake(p.name).is_ready for p in hosted_desks):
            return
        self._announced = True
        desks = ", ".join(f"{hosted.name} ({hosted.desk.settings.mode})" for hosted in hosted_desks)
        log.info("ready: %s", f"watching {desks}" if desks else "other workers lead every desk")
        if any(hosted.desk.settings.is_public for hosted in self.home.hosted_desks.values()):
            # Not sooner, as it slows the start; nor later, as the first mail would wait for it.
            Thread(target=lambda: self.home.model.caution, daemon=True).start()

    def _changed_home(self) -> Home | None:
        """Returns the home afresh if its settings have changed.

        Somebody who sets `mode = "shadow"` must not be left with a service that is still live.
        """
        settings, epoch = self._read_settings(), self._read_epoch()
        if (settings, epoch) == (self._settings, self._epoch):
            return None
        what = "the settings have changed" if epoch == self._epoch else "the home was restored"
        try:
            home = _checked_home(self.home.path)
        except (BadInput, TryLater) as error:
            log.error("the earlier settings stay in force: %s", error)
            self._settings, self._epoch, self.refused_settings = settings, epoch, str(error)
            return None
        log.info("%s; starting afresh", what)
        return home

    def _read_epoch(self) -> object:
        with self.home.database.reading() as connection:
            return key_values.recall(connection, "", "epoch")

    def _read_settings(self) -> bytes | None:
        try:
            return self.home.settings_file.read_bytes()
        except OSError:
            return None
