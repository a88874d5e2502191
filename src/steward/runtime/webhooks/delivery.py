"""Takes events out of the outbox. The courier gives each endpoint a thread, apart from all mail."""

import json
import logging
from collections.abc import Iterator
from datetime import timedelta
from threading import Event

from pydantic_core import to_jsonable_python

from steward.adapters.webhooks import EventDeclined
from steward.core import alerts
from steward.core.errors import TryLater
from steward.runtime import effects
from steward.runtime.commit import Commit
from steward.runtime.home import Home
from steward.runtime.webhooks.queueing import Webhook, emptied, new_id, webhook_in
from steward.store import health, outbox, pauses
from steward.store.database import Connection
from steward.store.outbox import Effect, EffectKind, EffectStatus

log = logging.getLogger(__name__)

_TRIED_FOR = timedelta(days=7)


def ready(home: Home, connection: Connection, *, with_retries: bool) -> dict[str, list[Effect]]:
    """By endpoint, what may leave now: the oldest event of each work order, tour and renewal.

    Without retries, an endpoint that has failed is left alone.
    """
    found: dict[str, list[Effect]] = {}
    seen, left_alone = set(), set()
    for effect, event in _waiting(connection):
        if effects.is_leased(home, effect) or (effect.error and not with_retries):
            left_alone.add(event.endpoint)
        is_next = (event.endpoint, event.about) not in seen
        seen.add((event.endpoint, event.about))
        is_due = is_next and effects.is_open(home, effect) and effect.not_before <= home.now()
        if is_due and not pauses.holds_effect(connection, effect):
            found.setdefault(event.endpoint, []).append(effect)
    usable = home.settings.webhooks.keys() - left_alone
    return {name: due for name, due in found.items() if name in usable}


def carry(home: Home, name: str, stop: Event | None, *, with_retries: bool) -> None:
    """Tries each ready event once, and stops as soon as the endpoint does not answer."""
    tried: set[int] = set()
    while not (stop and stop.is_set()):
        with home.database.transaction() as connection:
            due = ready(home, connection, with_retries=with_retries).get(name, [])
            if (effect := next((one for one in due if one.id not in tried), None)) is None:
                return
            effect = effects.lease(home, connection, effect)
        tried.add(effect.id)
        try:
            _post(home, webhook_in(effect), effect.id)
        except TryLater as error:
            effects.conclude(home, effect, _failed(home, effect, f"webhooks.{name}: {error}"), stop)
            if not isinstance(error, EventDeclined):
                return
        else:
            effects.conclude(home, effect, _done(effect), stop)


def send_a_test(home: Home, name: str) -> None:
    """Sends a test event directly, bypassing the outbox. May raise `TryLater`."""
    _post(home, Webhook(name, new_id(), "test", home.now()), 0)


def cancel_strays(home: Home, connection: Connection) -> None:
    """Cancels the events that wait for an endpoint that is no longer in the settings."""
    for effect, event in _waiting(connection):
        if event.endpoint not in home.settings.webhooks:
            _end(
                connection,
                effect,
                EffectStatus.CANCELLED,
                f"webhooks.{event.endpoint} was removed.",
            )


def _waiting(connection: Connection) -> Iterator[tuple[Effect, Webhook]]:
    return (
        (effect, webhook_in(effect)) for effect in health.pending(connection, EffectKind.WEBHOOK)
    )


def _post(home: Home, event: Webhook, sequence: int) -> None:
    body = {"type": event.type, "timestamp": event.at, "sequence": sequence, "data": event.data}
    text = json.dumps(to_jsonable_python(body), sort_keys=True)
    home.settings.webhooks[event.endpoint].endpoint().post(event.id, text)


def _failed(home: Home, effect: Effect, reason: str) -> effects.Finish:
    if reason != effect.error:
        log.warning("effect %d: %s", effect.id, reason)
    # One that waited out a pause has not been tried for all that time.
    if home.now() - effect.queued_at < _TRIED_FOR or effect.error is None:
        return effects.put_off(effect, reason)

    def finish(commit: Commit) -> None:
        _end(commit.connection, effect, EffectStatus.FAILED, reason)
        commit.act([alerts.webhook_given_up(effect.desk, webhook_in(effect).endpoint)])

    return finish


def _done(effect: Effect) -> effects.Finish:
    return lambda commit: _end(commit.connection, effect, EffectStatus.DONE, None)


def _end(connection: Connection, effect: Effect, status: EffectStatus, error: str | None) -> None:
    outbox.update(connection, effect.id, status=status, error=error, payload=emptied(effect))
