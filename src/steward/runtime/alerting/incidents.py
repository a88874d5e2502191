"""Reports each incident once, again each day, and once more when it is over.

What has been told is stored with the desk, so a restart or another worker does not repeat it.
"""

import logging
import uuid
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta, tzinfo

from steward.core import stored
from steward.core.alerts import Push
from steward.core.grounds import LookedUp
from steward.core.replies import Reply, Send, reply
from steward.core.settings import Mode
from steward.mail.document import as_text, note, paragraph
from steward.runtime.alerting.problems import OF_THE_MACHINE, TITLES, HealthProblem, TroubleKind
from steward.runtime.commit import Commit
from steward.store import health, key_values, outbox
from steward.store.database import Connection

log = logging.getLogger(__name__)

DAY = timedelta(days=1)

_KEY = "troubles"
_WORSENING = timedelta(hours=1)
_CALM = (timedelta(minutes=1), timedelta(minutes=15), timedelta(hours=2), timedelta(hours=12))
"""How long a problem must be absent to count as over. It grows with each relapse in a day."""


@dataclass(frozen=True, slots=True)
class Incident:
    trouble: HealthProblem
    since: datetime
    seen_at: datetime
    told_at: datetime | None = None
    told_of_a_stop: bool = False
    calm_since: datetime | None = None


@dataclass(frozen=True, slots=True)
class Book:
    """The stored log of a desk's incidents, as of the last check."""

    checked_at: datetime | None = None
    served_at: datetime | None = None
    """When a service last checked."""
    spells: tuple[Incident, ...] = ()
    """The incidents. The name of the field is part of the stored format."""
    ended: tuple[tuple[TroubleKind, datetime], ...] = ()

    @property
    def standing(self) -> list[Incident]:
        return [incident for incident in self.spells if incident.calm_since is None]


def book_of(connection: Connection, desk: str) -> Book:
    kept = key_values.recall(connection, desk, _KEY)
    return stored.load(kept, [Book]) if kept else Book()


def note_down(
    commit: Commit,
    troubles: Iterable[HealthProblem],
    *,
    is_service: bool,
    also_for: Sequence[str] = (),
) -> Book:
    """Updates the log with the problems seen now, and sends any alerts that are due.

    Of two problems of one kind, only the first counts. `also_for` names the other desks on this
    machine.
    """
    book, now = book_of(commit.connection, commit.hosted.name), commit.now
    earlier = {incident.trouble.kind: incident for incident in book.spells}
    ended = [(kind, at) for kind, at in book.ended if now - at < DAY]
    incidents: dict[TroubleKind, Incident] = {}
    for trouble in troubles:
        if trouble.kind not in incidents:
            incident = earlier.pop(trouble.kind, Incident(trouble, trouble.since or now, now))
            incident = replace(incident, trouble=trouble, calm_since=None)
            incidents[trouble.kind] = _told_if_due(commit, incident, is_service, also_for)
    for kind, incident in earlier.items():
        if incident.told_at is None:
            continue
        calm_since, endings = incident.calm_since or now, sum(one is kind for one, _ in ended)
        if now - calm_since < _CALM[min(endings, len(_CALM) - 1)]:
            incidents[kind] = replace(incident, calm_since=calm_since)
        else:
            ended.append((kind, now))
            _tell_the_end(commit, incident, calm_since, also_for)
    book = Book(now, now if is_service else book.served_at, tuple(incidents.values()), tuple(ended))
    key_values.remember(commit.connection, commit.hosted.name, _KEY, stored.dump(book))
    return book


def when(moment: datetime, zone: tzinfo) -> str:
    local = moment.astimezone(zone)
    return f"{local:%b} {local.day} at {local:%H:%M}"


def _told_if_due(
    commit: Commit, incident: Incident, is_service: bool, also_for: Sequence[str]
) -> Incident:
    trouble, now = incident.trouble, commit.now
    if incident.told_at is None:
        is_due = now - incident.since >= trouble.patience
        if is_service and trouble.since and not trouble.is_announced:
            # A service that has just started finds old work waiting, and is about to do it.
            is_due &= now - incident.seen_at >= _CALM[0]
    else:
        is_worse = trouble.stops and not incident.told_of_a_stop
        is_due = now - incident.told_at >= (_WORSENING if is_worse else DAY)
    if not is_due or commit.mode is Mode.SHADOW:
        return incident
    title = TITLES[trouble.kind][0]
    log.warning("%s: %s", commit.hosted.name, title)
    if incident.told_at or not trouble.is_announced:
        began = when(incident.since, commit.zone)
        told = reply(
            LookedUp(incident),
            title,
            paragraph(trouble.detail),
            paragraph(f"It began on {began}. I will tell you when it is over."),
            note("`steward doctor` looks for the cause."),
        )
        _tell(commit, trouble.kind, told, Push.of(told), also_for)
    return replace(incident, told_at=now, told_of_a_stop=trouble.stops)


def _tell_the_end(
    commit: Commit, incident: Incident, end: datetime, also_for: Sequence[str]
) -> None:
    was, title = TITLES[incident.trouble.kind]
    log.info("%s: %s", commit.hosted.name, title)
    span = f"from {when(incident.since, commit.zone)} until {when(end, commit.zone)}"
    text = paragraph(f'The trouble "{was}" lasted {span}. There is nothing more to do about it.')
    if commit.mode is Mode.LIVE:
        push = Push(title, as_text([text]), "success")
        _tell(commit, incident.trouble.kind, reply(LookedUp(incident), title, text), push, also_for)


def _tell(
    commit: Commit, kind: TroubleKind, told: Reply, push: Push, also_for: Sequence[str]
) -> None:
    """Sends an alert, and cancels any earlier one on this problem that has not left yet."""
    prefix = f"{health.TROUBLE_MAIL}{kind}:"
    for row in health.overdue(commit.connection, commit.hosted.name, commit.mode, commit.now):
        if row.key.startswith(prefix):
            why = "A later mail took its place."
            outbox.cancel(commit.connection, row.id, why)
    commit.push(push, also_for=also_for if kind in OF_THE_MACHINE else ())
    commit.send(Send(commit.hosted.desk.settings.operators, told), key=f"{prefix}{uuid.uuid4()}")
