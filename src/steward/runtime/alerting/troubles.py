"""The ways in which Steward could stop without a word, and how each one shows.

They are judged by what is left undone, so a cause that nobody foresaw shows as well.
"""

import shutil
import time
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from steward.runtime.alerting import courier
from steward.runtime.alerting.problems import HealthProblem, TroubleKind, sentence
from steward.runtime.home import Home, HostedDesk
from steward.store import health, outbox, pauses
from steward.store.database import Connection

if TYPE_CHECKING:
    from steward.runtime.service import Service

PATIENCE = timedelta(minutes=15)
_STALLED = timedelta(minutes=5)
_LONG_PAUSE = timedelta(hours=12)
_REFUSALS = 3
_LOW_DISK_MB = 100


def of_the_watcher(service: "Service", hosted: HostedDesk) -> HealthProblem | None:
    intake, mailbox = service.intake(hosted.name), hosted.mailbox_settings
    waits = "New mail stays on the server, and I will catch up."
    if reason := service.trouble_with(hosted.name):
        patience = timedelta() if intake.refusals >= _REFUSALS else PATIENCE
        return HealthProblem(TroubleKind.MAILBOX, f"{sentence(reason)} {waits}", patience=patience)
    if mailbox.kind != "folder":
        silence = timedelta(seconds=time.monotonic() - intake.heard_at)
        if silence > timedelta(seconds=mailbox.poll_seconds or 60) + _STALLED:
            detail = f"My connection to it hangs. Restart `steward run`. {waits}"
            return HealthProblem(TroubleKind.MAILBOX, detail, patience=PATIENCE - _STALLED)
    return None


def of_no_watcher(
    connection: Connection, hosted: HostedDesk, served_at: datetime | None
) -> HealthProblem | None:
    """Reports that nothing fetches mail, since `tick` does not.

    If mail has come since the service last ran, a mail server is piping it in, and all is well.
    """
    if served_at is None or hosted.mailbox_settings.kind == "folder":
        return None
    if (health.last_received(connection, hosted.name) or served_at) > served_at + _STALLED:
        return None
    detail = "`steward run` has ended, and `steward tick` fetches no mail. Start the service."
    return HealthProblem(TroubleKind.MAILBOX, detail, patience=PATIENCE, since=served_at)


def of_the_loop(service: "Service") -> HealthProblem | None:
    if time.monotonic() - service.swept_at < _STALLED.total_seconds():
        return None
    detail = "No mail is being read, and no reminder or page is sent. Restart `steward run`."
    return HealthProblem(TroubleKind.LOOP, detail, patience=_STALLED)


def of_the_settings(service: "Service") -> HealthProblem | None:
    if service.refused_settings is None:
        return None
    detail = f"I go on with the earlier ones. {service.refused_settings}"
    return HealthProblem(TroubleKind.SETTINGS, detail, stops=False, patience=PATIENCE)


def of_the_machine(home: Home, connection: Connection) -> Iterator[HealthProblem]:
    if (free := shutil.disk_usage(home.path).free // 2**20) < _LOW_DISK_MB:
        detail = f"Only {free} MB are free for {home.path}. Once it is full, all work stops."
        yield HealthProblem(TroubleKind.DISK, detail, stops=False)
    for first, *_ in courier.waiting(home, connection).values():
        # With no error, it may be waiting out the rest that a busy channel gets.
        if home.now() - first.queued_at >= (PATIENCE if first.error else 2 * PATIENCE):
            detail = sentence(first.error or "A push waits, and no try at it has ended")
            yield HealthProblem(TroubleKind.CHANNEL, detail, stops=False, since=first.queued_at)


def of_the_desk(home: Home, connection: Connection, hosted: HostedDesk) -> Iterator[HealthProblem]:
    now, pause = home.now(), pauses.latest(connection, hosted.name)
    yield from hosted.records.problems(connection)
    if pause and pause.until is None and now - pause.since >= _LONG_PAUSE:
        detail = (
            "Mail is stored, but not answered. If that is not meant, `steward console` resumes."
        )
        yield HealthProblem(TroubleKind.PAUSED, detail, since=pause.since)
    if pause is None or (pause.until and now - pause.until >= PATIENCE):
        yield from _of_the_backlog(connection, hosted, now - PATIENCE)


def _of_the_backlog(
    connection: Connection, hosted: HostedDesk, before: datetime
) -> Iterator[HealthProblem]:
    if count := health.count_undecided(connection, hosted.name, before):
        detail = f"Mails that are stored, but not read yet: {count}. Look at Steward's log."
        yield HealthProblem(TroubleKind.DECIDING, detail)
    overdue = health.overdue(connection, hosted.name, hosted.mode, before)
    for effects, kind, what in (
        (outbox.EffectKind.MAIL, TroubleKind.SENDING, "Mails that wait to be sent"),
        (outbox.EffectKind.CALL, TroubleKind.LEDGER, "Requests that wait for the ledger"),
        (outbox.EffectKind.COPY, TroubleKind.FILING, "Mails that went out, but are not in Sent"),
        (outbox.EffectKind.WEBHOOK, TroubleKind.WEBHOOK, "Events that wait for a webhook"),
    ):
        rows = [
            r for r in overdue if r.kind == effects and not r.key.startswith(health.TROUBLE_MAIL)
        ]
        if not rows:
            continue
        why = next((row.error for row in reversed(rows) if row.error), "no try has ended yet")
        detail = f"{what}: {len(rows)}. The reason: {why.rstrip('.')}. I keep trying."
        # One recipient's full mailbox can hold a mail for days, while all the others leave.
        goes_on = kind in (TroubleKind.FILING, TroubleKind.WEBHOOK) or (
            kind is TroubleKind.SENDING
            and health.has_sent_after(connection, hosted.name, hosted.mode, rows[-1].id)
        )
        yield HealthProblem(kind, detail, stops=not goes_on, since=rows[0].queued_at)
