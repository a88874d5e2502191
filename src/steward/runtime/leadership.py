"""Shares the desks out among the workers. A desk's leader watches its mailbox and decides."""

import hashlib
import json
import logging
import math
import time
from collections.abc import Callable
from threading import Event, Thread

from steward.core.errors import BadInput
from steward.runtime.home import Home
from steward.runtime.mailbox_intake import StoreIntake
from steward.runtime.presence import SERVICE

log = logging.getLogger(__name__)

FROZEN_SECONDS = 15
"""A worker that is silent for this long counts as dead."""

_REVIEW_SECONDS = 1
_ORPHAN_SECONDS = 5
"""How long a desk may have no leader before a worker takes it on beyond its fair share."""
_KEEP_ORPHAN_SECONDS = 300
_REVIEWS_TO_AGREE = 5


class Watch:
    """The running watcher of one mailbox. Only the desk's leader has one."""

    def __init__(self, home: Home, desk: str, intake: StoreIntake) -> None:
        self._stop = Event()
        self._thread = Thread(
            target=self._watch, args=(home, desk, intake), name=f"watch-{desk}", daemon=True
        )
        self._thread.start()

    def end(self) -> None:
        self._stop.set()
        self._thread.join(timeout=5)

    def _watch(self, home: Home, desk: str, intake: StoreIntake) -> None:
        while not self._stop.is_set():
            try:
                home.hosted_desks[desk].mailbox.watch(intake, self._stop)
            except Exception:
                log.exception("%s: the watcher raised, and will start again", desk)
                self._stop.wait(10)


class Leadership:
    """The desks that this worker leads. On SQLite there is one worker, which leads them all."""

    def __init__(self, home: Home, on_news: Callable[[], None]) -> None:
        self._home = home
        self._locks = home.presence.locks
        self._on_news = on_news
        self.intakes = {name: self._intake(name) for name in home.hosted_desks}
        self._watches: dict[str, Watch] = {}
        self._unled_since: dict[str, float] = {}
        self._keep_until = 0.0
        desks = json.dumps(home.settings.desks, sort_keys=True, default=str)
        self._same_desks = f"desks-{hashlib.sha256(desks.encode()).hexdigest()[:16]}"
        self._reviews_apart = 0
        self._stop = Event()
        self._reviewing = Thread(target=self._keep_reviewing, name="leadership", daemon=True)
        if not self._join():
            raise BadInput(
                f"Another Steward is running on {home.database.name}. Stop that one first: only "
                "PostgreSQL takes several workers."
            )

    @property
    def desks(self) -> list[str]:
        return [name for name in self._home.hosted_desks if name in self._watches]

    def start(self) -> None:
        self._review()
        if self._home.database.is_shared:
            self._reviewing.start()

    def stop(self) -> None:
        """Stops the watchers. The locks stay until the home closes, as effects may be running."""
        self._stop.set()
        if self._reviewing.is_alive():
            self._reviewing.join(timeout=FROZEN_SECONDS)
        for desk in self.desks:
            self._watches.pop(desk).end()

    def _join(self) -> bool:
        self._locks.lapse_after(FROZEN_SECONDS)
        names = (self._same_desks, SERVICE)
        return bool(self._home.presence.name) and all(
            self._locks.hold(name, shared=True) for name in names
        )

    def _keep_reviewing(self) -> None:
        while not self._stop.wait(_REVIEW_SECONDS):
            try:
                self._review()
            except Exception as error:
                if self._watches:
                    log.warning("lost touch with the other workers (%s)", type(error).__name__)
                self._drop_what_is_lost()

    def _review(self) -> None:
        self._drop_what_is_lost()
        if not self._locks.holds(SERVICE):
            self._join()
        workers = max(self._locks.holders(SERVICE), 1)
        self._compare_settings(workers)
        share = math.ceil(len(self._home.hosted_desks) / workers)
        if len(self._watches) > share and time.monotonic() > self._keep_until:
            desk = self.desks[-1]
            self._drop(desk, "handed to another worker")
            self._locks.release(_lock_of(desk))
        for desk in self._home.hosted_desks:
            if desk in self._watches or self._locks.holders(_lock_of(desk)):
                self._unled_since.pop(desk, None)
            elif len(self._watches) < share:
                self._take(desk)
            elif self._is_orphan(desk):
                self._keep_until = time.monotonic() + _KEEP_ORPHAN_SECONDS
                self._take(desk)

    def _compare_settings(self, workers: int) -> None:
        """Checks that all workers have the same settings.

        Otherwise a desk that was put in shadow on one worker would still be live on the others.
        """
        are_alike = self._locks.holders(self._same_desks) >= workers
        self._reviews_apart = 0 if are_alike else self._reviews_apart + 1
        if self._reviews_apart == _REVIEWS_TO_AGREE:
            log.error("another worker has other settings for the desks; give all the same ones")

    def _is_orphan(self, desk: str) -> bool:
        now = time.monotonic()
        return now - self._unled_since.setdefault(desk, now) > _ORPHAN_SECONDS

    def _take(self, desk: str) -> None:
        if not self._locks.hold(_lock_of(desk)):
            return
        self._unled_since.pop(desk, None)
        self.intakes[desk] = self._intake(desk)
        self._watches[desk] = Watch(self._home, desk, self.intakes[desk])
        self._on_news()
        if self._home.database.is_shared:
            log.info("%s: this worker leads it", desk)

    def _drop_what_is_lost(self) -> None:
        for desk in self.desks:
            if not self._locks.holds(_lock_of(desk)):
                self._drop(desk, "this worker has lost its lead")

    def _drop(self, desk: str, why: str) -> None:
        self._watches.pop(desk).end()
        log.info("%s: %s", desk, why)

    def _intake(self, desk: str) -> StoreIntake:
        return StoreIntake(self._home, self._home.hosted_desks[desk], self._on_news)


def _lock_of(desk: str) -> str:
    return f"desk-{desk}"
