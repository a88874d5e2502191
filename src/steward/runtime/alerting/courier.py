"""Carries pushes and webhooks out of the outbox. Each channel and endpoint has a thread.

Nothing is dropped to spare a person: what piles up leaves as one notification.
"""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from functools import partial
from threading import Event, Thread

from sqlalchemy.exc import OperationalError

from steward.adapters import push_channels
from steward.core import stored
from steward.core.alerts import Push
from steward.core.errors import TryLater
from steward.runtime import effects
from steward.runtime.commit import Commit, Pushing
from steward.runtime.home import Home
from steward.runtime.webhooks import delivery
from steward.store import health, key_values, outbox
from steward.store.database import Connection
from steward.store.outbox import Effect, EffectKind, EffectStatus

log = logging.getLogger(__name__)

_LOOK_SECONDS = 0.5
_LONGEST_RETRY = timedelta(minutes=2)
_LATE = timedelta(minutes=2)
_MOST_IN_FULL, _MOST_NAMED = 3, 20
_OUTDATED = "A later page took its place."

_BURST = 5
_PACE_SECONDS = 15 * 60
"""A channel that has had a burst within this time rests this long after the last of it."""
_PAGE_PACE_SECONDS = 60


@contextmanager
def alongside(home: Home, *, is_service: bool = False, is_tick: bool = False) -> Iterator[None]:
    """They leave while the caller works. A command waits, at its end, for one try at the last.

    Only the service and `tick` try an endpoint that has failed.
    """
    if not (home.settings.alerts or home.settings.webhooks):
        yield
        return
    courier = _Courier(home, is_service, with_retries=is_service or is_tick)
    courier.start()
    try:
        yield
    finally:
        courier.ending.set()
        courier.join(timeout=5 if is_service else None)


def push_now(home: Home, channel: str, push: Push) -> None:
    """Past the outbox. Raises `TryLater`."""
    tone = "failure" if push.tone == "page" else push.tone
    push_channels.push(home.settings.alerts[channel].secret_url(), push.title, push.text, tone)


def waiting(home: Home, connection: Connection) -> dict[str, list[Effect]]:
    """By channel, oldest first."""
    found = defaultdict(list)
    for effect in health.pending(connection, EffectKind.PUSH):
        if effects.is_open(home, effect):
            found[_pushing(effect).channel].append(effect)
    return found


def cancel_strays(home: Home, connection: Connection) -> None:
    """What waits for a channel that the settings no longer have."""
    for channel, pushes in waiting(home, connection).items():
        for effect in () if channel in home.settings.alerts else pushes:
            why = f"alerts.{channel} was removed."
            outbox.cancel(connection, effect.id, why)


class _Courier(Thread):
    def __init__(self, home: Home, is_service: bool, *, with_retries: bool) -> None:
        super().__init__(name="courier", daemon=True)
        self.ending = Event()
        self._home = home
        self._is_service = is_service
        self._with_retries = with_retries
        self._carriers: dict[str, Thread] = {}

    def run(self) -> None:
        while not self.ending.is_set():
            self._dispatch()
            self.ending.wait(_LOOK_SECONDS)
        if not self._is_service:
            # A busy channel may have been given more, and must not keep the others from theirs.
            self._dispatch()
            self._join_carriers()
            self._dispatch()
        self._join_carriers()

    def _join_carriers(self) -> None:
        for carrier in self._carriers.values():
            carrier.join()

    def _dispatch(self) -> None:
        home, stop = self._home, self.ending if self._is_service else None
        with _surviving(), home.database.reading() as connection:
            for channel, pushes in waiting(home, connection).items():
                if _may_leave(home, connection, channel, pushes):
                    self._start(f"alerts.{channel}", partial(_carry, home, channel, stop))
            for name in delivery.ready(home, connection, with_retries=self._with_retries):
                job = partial(delivery.carry, home, name, stop, with_retries=self._with_retries)
                self._start(f"webhooks.{name}", job)

    def _start(self, name: str, job: Callable[[], None]) -> None:
        if name not in self._carriers or not self._carriers[name].is_alive():
            self._carriers[name] = Thread(target=_surviving()(job), daemon=True)
            self._carriers[name].start()


@contextmanager
def _surviving() -> Iterator[None]:
    try:
        yield
    except OperationalError:
        pass  # Whoever the courier runs beside meets it too, and reports it.
    except Exception:
        log.exception("pushes or webhooks could not be carried out")


def _may_leave(home: Home, connection: Connection, channel: str, pushes: Sequence[Effect]) -> bool:
    now = home.now()
    if channel not in home.settings.alerts or all(one.not_before > now for one in pushes):
        return False
    if any(effects.is_leased(home, one) for one in pushes):
        return False
    lately = _pushed_lately(home, connection, channel)
    if len(lately) < _BURST or lately[-1] - lately[0] > _PACE_SECONDS:
        return True
    has_page = any(_pushing(one).push.tone == "page" for one in pushes)
    return now.timestamp() - lately[-1] >= (_PAGE_PACE_SECONDS if has_page else _PACE_SECONDS)


def _pushed_lately(home: Home, connection: Connection, channel: str) -> list[float]:
    times = key_values.recall(connection, "", f"pushed:{channel}") or []
    return [at for at in times if at <= home.now().timestamp()]  # The clock may have been set back.


def _carry(home: Home, channel: str, stop: Event | None) -> None:
    with home.database.transaction() as connection:
        pushes = waiting(home, connection)[channel]
        if not _may_leave(home, connection, channel, pushes):
            return
        leased = [effects.lease(home, connection, one) for one in pushes]
    # An outdated page waits until a later one has left, since it shows how long the channel fails.
    newest = {one.matter_id: one for one in leased}
    current = [one for one in leased if one.matter_id is None or newest[one.matter_id] is one]
    try:
        push_now(home, channel, _as_one(home, current))
    except TryLater as error:
        reason = f"alerts.{channel}: {error}"
        if reason != leased[0].error:
            log.warning("%s; it will be tried again", reason)
        for one in leased:
            effects.conclude(home, one, effects.put_off(one, reason, _LONGEST_RETRY), stop)
        return

    def finish(commit: Commit) -> None:
        for one in leased:
            status, why = (
                (EffectStatus.DONE, None) if one in current else (EffectStatus.CANCELLED, _OUTDATED)
            )
            ended = {"status": status, "error": why, "lease_holder": None, "lease_until": None}
            outbox.update(commit.connection, one.id, **ended)
        lately = [*_pushed_lately(home, commit.connection, channel), commit.now.timestamp()]
        key_values.remember(commit.connection, "", f"pushed:{channel}", lately[-_BURST:])

    effects.conclude(home, leased[0], finish, stop)
    log.info("alerts.%s has taken effect %s", channel, ", ".join(str(one.id) for one in current))


def _as_one(home: Home, leased: Sequence[Effect]) -> Push:
    """Pages come first, and then the newest, since SMS cuts off the end."""
    pushes = []
    for effect in reversed(leased):
        push, at = _pushing(effect).push, effect.queued_at.astimezone(home.zone)
        is_late = home.now() - at > _LATE
        pushes.append(replace(push, title=f"{push.title} ({at:%b %d, %H:%M})") if is_late else push)
    first, *others = sorted(pushes, key=lambda push: push.tone != "page")
    if not others:
        return first
    parts = [first.text, *(f"{one.title}\n{one.text}" for one in others[: _MOST_IN_FULL - 1])]
    parts += [one.title for one in others[_MOST_IN_FULL - 1 : _MOST_NAMED - 1]]
    return Push(f"{first.title}, and {len(others)} more", "\n\n".join(parts), first.tone)


def _pushing(effect: Effect) -> Pushing:
    return stored.load(effect.payload, [Pushing])
