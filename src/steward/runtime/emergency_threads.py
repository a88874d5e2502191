"""The threads in which the service handles reports of danger ahead of other work.

The main loop may be deep in a backlog or waiting for an LLM, and the queue of effects may be long.
When they reach the emergency in its normal turn, they find it already handled.
"""

import logging
import time
from collections.abc import Callable
from threading import Event, Thread

from sqlalchemy.exc import OperationalError

from steward.runtime import work
from steward.runtime.emergency_priority import EmergencyScanner, urgent_mail
from steward.runtime.home import Home
from steward.store import emergencies

log = logging.getLogger(__name__)

_ROUND_SECONDS = 1
_TIMER_SECONDS = 3
"""How long a due timer is left to the main loop, which reads any waiting answers first."""
_ENDING_SECONDS = 10


class EmergencyThreads:
    def __init__(
        self, home: Home, desks: Callable[[], list[str]], carry_out: Callable[[int], None]
    ) -> None:
        """`desks` gives those that this worker leads."""
        self._home, self._desks, self._carry_out = home, desks, carry_out
        self._news, self._decided, self._ending = Event(), Event(), Event()
        self._due_since: dict[int, float] = {}
        self._threads: list[Thread] = []

    def start(self) -> None:
        if not any(hosted.desk.settings.is_public for hosted in self._home.hosted_desks.values()):
            return
        # A thread each, so that a glance waits neither for the model to load nor for a server.
        glance, closely = (
            EmergencyScanner(self._home, at_a_glance=quick) for quick in (True, False)
        )
        self._repeat("danger-glance", lambda: self._look(glance), self._news)
        self._repeat("danger-closely", lambda: self._look(closely), self._ending)
        self._repeat("danger-sending", self._send, self._decided)

    def wake(self) -> None:
        """Signals that new mail has been stored."""
        self._news.set()

    def stop(self) -> None:
        for event in (self._ending, self._news, self._decided):
            event.set()
        deadline = time.monotonic() + _ENDING_SECONDS
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))

    def _repeat(self, name: str, step: Callable[[], bool], wake: Event) -> None:
        """Calls `step` in a loop. If it returns True, it found work and runs again at once."""

        def run() -> None:
            while not self._ending.is_set():
                try:
                    if not step() and wake.wait(_ROUND_SECONDS) and wake is not self._ending:
                        wake.clear()
                except (OperationalError, OSError):  # The loop that decides reports these.
                    self._ending.wait(_ROUND_SECONDS)
                except Exception:
                    log.exception("%s raised, and will start again", name)
                    self._ending.wait(10 * _ROUND_SECONDS)

        self._threads.append(Thread(target=run, name=name, daemon=True))
        self._threads[-1].start()

    def _look(self, scanner: EmergencyScanner) -> bool:
        return scanner.look(self._desks(), on_danger=self._decided.set)

    def _send(self) -> bool:
        self._fire_overdue_timers()
        for effect_id in urgent_mail(self._home, self._desks()):
            if not self._ending.is_set():
                self._carry_out(effect_id)
        return False

    def _fire_overdue_timers(self) -> None:
        home, now = self._home, time.monotonic()
        with home.database.reading() as connection:
            due = {
                matter_id: hosted
                for hosted in (home.hosted_desks[name] for name in self._desks())
                for matter_id in emergencies.timers_due(
                    connection, hosted.name, hosted.mode, home.now()
                )
            }
        self._due_since = {matter_id: self._due_since.get(matter_id, now) for matter_id in due}
        for matter_id, hosted in due.items():
            if now - self._due_since[matter_id] >= _TIMER_SECONDS:
                work.fire(home, hosted, matter_id)
