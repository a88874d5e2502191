"""The events that a commit puts in the outbox, together with the records that make them true."""

import hashlib
import uuid
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from pydantic_core import to_jsonable_python

from steward.core import stored
from steward.core.records import Record, RecordReader
from steward.runtime.home import HostedDesk
from steward.runtime.webhooks.settings import WebhookSettings
from steward.store.outbox import Effect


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


def webhooks_for(
    hosted: HostedDesk,
    endpoints: Mapping[str, WebhookSettings],
    kept: Iterable[Record],
    before: RecordReader,
    now: datetime,
) -> Iterator[Webhook]:
    """Queues the events for these records. Call it just before the records are stored."""
    desk = hosted.name
    for record in kept:
        if (news := hosted.records.event_for(record, before)) is None:
            continue
        about = hashlib.sha256(f"{desk} {news.topic} {record.key}".encode()).hexdigest()[:16]
        data = to_jsonable_python({"desk": desk, **news.data})
        event = Webhook("", new_id(), f"{news.topic}.{news.verb}", now, about, data)
        for name, endpoint in endpoints.items():
            if endpoint.hears(desk) and news.topic in endpoint.events:
                yield replace(event, endpoint=name)
