"""Puts events in the outbox, in the commit that makes them true. It does nothing else."""

import hashlib
import uuid
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import TYPE_CHECKING, Any

from pydantic_core import to_jsonable_python

from steward.core import stored
from steward.core.records import Record
from steward.runtime.webhooks.settings import WebhookSettings
from steward.store.outbox import Effect, EffectKind

if TYPE_CHECKING:
    from steward.runtime.commit import Commit


@dataclass(frozen=True, slots=True)
class Webhook:
    """A queued event for one endpoint. It holds the endpoint's name, since the URL is a secret."""

    endpoint: str
    id: str
    type: str
    at: datetime
    about: str = ""
    """The same for all events of one work order, tour or renewal, which leave in order."""
    data: dict[str, Any] = field(default_factory=dict)
    """The event's content. It is emptied afterwards, so the outbox keeps nothing about a person."""


def new_id() -> str:
    return f"evt_{uuid.uuid4().hex}"


def webhook_in(effect: Effect) -> Webhook:
    return stored.load(effect.payload, [Webhook])


def emptied(effect: Effect) -> dict[str, Any]:
    return stored.dump(replace(webhook_in(effect), data={}))


def announce(
    commit: "Commit", endpoints: Mapping[str, WebhookSettings], kept: Iterable[Record]
) -> None:
    """Queues the events for these records. Call it just before the records are stored."""
    # Loaded here, so that a home without a property desk does not wait for it.
    from steward.desks.property.app.events import news_of

    desk = commit.post.name
    for record in kept:
        if (news := news_of(record, commit.view)) is None:
            continue
        about = hashlib.sha256(f"{desk} {news.topic} {record.key}".encode()).hexdigest()[:16]
        data = to_jsonable_python({"desk": desk, **news.data})
        event = Webhook("", new_id(), f"{news.topic}.{news.verb}", commit.now, about, data)
        for name, endpoint in endpoints.items():
            if endpoint.hears(desk) and news.topic in endpoint.events:
                commit.queue(EffectKind.WEBHOOK, stored.dump(replace(event, endpoint=name)))
