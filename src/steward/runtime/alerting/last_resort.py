"""Sends an alert directly, by push and by mail, when the outbox cannot be written.

The time of the last alert is kept as the modification time of an empty file, so neither cron nor a
restart loop can flood anybody. The files are created while all is well, since setting a time needs
no free disk space.
"""

import logging
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from threading import Thread
from urllib.parse import quote

from steward.core.alerts import Push
from steward.core.errors import Refused, TryLater
from steward.core.grounds import LookedUp
from steward.core.replies import Send, reply
from steward.core.settings import Mode
from steward.mail.document import paragraph
from steward.runtime.alerting.courier import push_now
from steward.runtime.home import Home, HostedDesk
from steward.runtime.sending import send_at_once

log = logging.getLogger(__name__)

_REMINDER_SECONDS = 24 * 3600
_RELAPSE_SECONDS = 3600
_RETRY_SECONDS = 120

_FAILING = "failing-since"

_Route = Callable[[Push], None]


class LastResortAlarm:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._folder = home.path / "run" / "alarms"
        self._routes = dict(_routes(home))
        self._times: dict[str, float] = {}
        self._carriers: dict[str, Thread] = {}

    def sound(self, cause: str) -> None:
        """Sends the alert, without waiting for the channels to answer."""
        text = (
            f"{cause} Until that is mended I answer no mail, and send no reminder or page. "
            "`steward doctor` looks for the cause."
        )
        for route in self._routes:
            pause = _REMINDER_SECONDS if self._stands(route) else _RELAPSE_SECONDS
            if not 0 <= self._now() - self._time(f"{route}.sounded") < pause:
                self._start(route, Push("Steward has stopped working", text), "sounded")

    def sound_if_it_lasts(self, cause: str, seconds: float) -> None:
        """Sends the alert once the failure has lasted this long, even across restarts."""
        if not self._time(_FAILING):
            self._mark(_FAILING, self._now())
        if self._now() - self._time(_FAILING) >= seconds:
            self.sound(cause)

    def clear(self) -> None:
        text = "I am back at work, and catch up with what has waited."
        for route in filter(self._stands, self._routes):
            self._start(route, Push("Steward works again", text, "success"), "cleared")

    def prepare(self) -> None:
        """Creates the marker files. Call it once the process has started successfully."""
        with suppress(OSError):
            for folder in (self._folder.parent, self._folder):
                folder.mkdir(mode=0o700, exist_ok=True)
            for name in (
                f"{one}.{mark}" for one in self._routes for mark in ("sounded", "cleared")
            ):
                if not (self._folder / name).exists():
                    self._mark(name, self._times.get(name, 0))
        self._mark(_FAILING, 0)

    def wait(self, seconds: float | None = None) -> None:
        for carrier in list(self._carriers.values()):
            carrier.join(seconds)

    def _start(self, route: str, push: Push, mark: str) -> None:
        is_busy = route in self._carriers and self._carriers[route].is_alive()
        if not is_busy and not 0 <= self._now() - self._time(f"{route}.failed") < _RETRY_SECONDS:
            carrier = Thread(target=self._carry, args=(route, push, mark), daemon=True)
            carrier.start()
            self._carriers[route] = carrier

    def _carry(self, route: str, push: Push, mark: str) -> None:
        try:
            self._routes[route](push)
        except (TryLater, Refused) as error:
            log.warning('"%s" did not get out by %s: %s', push.title, route, error)
            self._times[f"{route}.failed"] = self._now()
        else:
            self._mark(f"{route}.{mark}", self._now())

    def _stands(self, route: str) -> bool:
        return self._time(f"{route}.sounded") > self._time(f"{route}.cleared")

    def _time(self, name: str) -> float:
        try:
            return max((self._folder / name).stat().st_mtime, self._times.get(name, 0))
        except OSError:
            return self._times.get(name, 0)

    def _mark(self, name: str, at: float) -> None:
        self._times[name] = at
        with suppress(OSError):
            (self._folder / name).touch(mode=0o600)
            os.utime(self._folder / name, (at, at))

    def _now(self) -> float:
        return self._home.now().timestamp()


def _routes(home: Home) -> Iterator[tuple[str, _Route]]:
    live = [hosted for hosted in home.hosted_desks.values() if hosted.mode is Mode.LIVE]
    for name, channel in home.settings.alerts.items():
        if any(channel.takes("alerts", hosted.name) for hosted in live):
            yield f"alerts.{quote(name, safe='')}", partial(push_now, home, name)
    for hosted in live:
        yield f"desks.{quote(hosted.name, safe='')}", partial(_mail_now, home, hosted)


def _mail_now(home: Home, hosted: HostedDesk, push: Push) -> None:
    told = reply(LookedUp(push), push.title, paragraph(push.text))
    send_at_once(home, hosted, Send(hosted.desk.settings.operators, told))
