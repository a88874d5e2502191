"""The Prometheus metrics. Their labels are desks' names and our own words, and nothing else."""

import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from sqlalchemy.exc import OperationalError

from steward.core.settings import Mode
from steward.runtime.alerting.monitor import Monitor
from steward.runtime.home import Home
from steward.store import health, mails, outbox, pauses

_WRONG = (
    outbox.EffectStatus.FAILED,
    outbox.EffectStatus.UNCERTAIN,
    outbox.EffectStatus.UNDELIVERED,
)


def exposition(monitor: Monitor) -> bytes:
    registry = CollectorRegistry()
    registry.register(_Steward(monitor))
    ProcessCollector(registry=registry)
    return generate_latest(registry)


@dataclass(eq=False)
class _Steward(Collector):
    monitor: Monitor

    def collect(self) -> Iterator[Metric]:
        service, standing = self.monitor.service, self.monitor.standing()
        yield _gauge(
            "healthy", "1 while no work is being left undone.", "", {(): not any(standing.values())}
        )
        yield _gauge(
            "trouble", "1 for each standing trouble.", "desk kind", dict.fromkeys(standing, 1)
        )
        age = time.monotonic() - service.swept_at
        yield _gauge("sweep_age_seconds", "Since the service last looked for work.", "", {(): age})
        live = {
            (name,): hosted.mode is Mode.LIVE for name, hosted in service.home.hosted_desks.items()
        }
        yield _gauge("desk_live", "0 for a desk in shadow.", "desk", live)
        if ("", "database") not in standing:  # Or the scrape would hang with it.
            with suppress(OperationalError):
                yield from _stored(service.home)


def _stored(home: Home) -> Iterator[Metric]:
    with home.database.reading() as connection:
        paused = {(desk,): bool(pauses.current(connection, desk)) for desk in home.hosted_desks}
        mail_rows, effect_rows = health.mail_counts(connection), health.effect_counts(connection)
    yield _gauge("desk_paused", "1 for a paused desk.", "desk", paused)

    # A series that only appears with its first failure would show no increase.
    counts = {
        (desk, status): 0 for desk in home.hosted_desks for status in map(str, mails.MailStatus)
    }
    counts |= {(row.desk, row.status): row.number for row in mail_rows}
    yield _gauge("mails", "Mails received, by their status now.", "desk status", counts)
    kinds = [(desk, str(kind)) for desk in home.hosted_desks for kind in outbox.EffectKind]
    effects = {
        (*one, str(status)): 0 for one in kinds for status in (outbox.EffectStatus.PENDING, *_WRONG)
    }
    effects |= {(row.desk, row.kind, row.status): row.number for row in effect_rows}
    yield _gauge("effects", "Live effects that wait or went wrong.", "desk kind status", effects)
    ages = dict.fromkeys(kinds, 0.0) | {
        (row.desk, row.kind): (home.now() - row.oldest).total_seconds()
        for row in effect_rows
        if row.status == outbox.EffectStatus.PENDING
    }
    yield _gauge(
        "oldest_pending_seconds", "How long the oldest effect has waited.", "desk kind", ages
    )


def _gauge(name: str, meaning: str, labels: str, values: Mapping[Any, float]) -> Metric:
    gauge = GaugeMetricFamily(f"steward_{name}", meaning, labels=labels.split())
    for key, value in values.items():
        gauge.add_metric(key, float(value))
    return gauge
