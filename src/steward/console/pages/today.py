"""Today: health, what was done, and the pause."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from fastapi import APIRouter, Response

from steward.console import changes
from steward.console.page_context import Visit
from steward.runtime.alerting.incidents import book_of
from steward.runtime.alerting.problems import OF_THE_MACHINE, TITLES
from steward.store import browsing, outbox
from steward.store.browsing import MailResult, Search
from steward.store.database import Row

router = APIRouter()

_DAYS = 14
_MOST_SHOWN = 6
_SERIES = {
    MailResult.REPLIED: "replied",
    MailResult.PASSED_ON: "passed-on",
    MailResult.SILENT: "silent",
    MailResult.NEEDS_A_LOOK: "silent",
}
_TROUBLES = {
    outbox.EffectStatus.PENDING: "A mail, a push or a change is being tried again.",
    outbox.EffectStatus.FAILED: "A mail or a change has failed.",
    outbox.EffectStatus.UNDELIVERED: "A mail was not delivered.",
    outbox.EffectStatus.UNCERTAIN: "A mail may not have arrived.",
}


@dataclass(frozen=True, slots=True)
class HealthLine:
    is_well: bool
    text: str
    mail_id: int | None = None


@router.get("/today")
def today(visit: Visit) -> Response:
    now, name, mode = visit.home.local_now(), visit.hosted.name, visit.hosted.mode
    since = datetime.combine(now.date() - timedelta(days=_DAYS - 1), time(), now.tzinfo)
    with visit.home.database.reading() as connection:
        results = browsing.results_since(connection, name, since)
        undecided = browsing.count(connection, name, MailResult.WAITING)
        latest = browsing.mail(connection, name, Search(), most=_MOST_SHOWN)
        own = visit.seat.pages.today(connection)
        kinds = [kind.name for kind in visit.hosted.desk.kinds]
        stuck = browsing.count_stuck(connection, name, mode, kinds)
        troubles = browsing.troubled_effects(connection, name, since)
    days = _by_day(results, now)
    return visit.page(
        "today",
        checks=list(_health(visit, troubles, stuck)),
        undecided=undecided,
        most_counted=browsing.MOST_COUNTED,
        latest=latest.rows,
        days=days,
        totals=sum(days.values(), Counter[str]()),
        tallest=max(day.total() for day in days.values()),
        is_cut=len(results) >= browsing.MOST_CHARTED,
        **own,
    )


@router.post("/pause")
def pause(visit: Visit) -> Response:
    changes.pause(visit.seat)
    return visit.go("/today")


@router.post("/resume")
def resume(visit: Visit) -> Response:
    changes.resume(visit.seat)
    return visit.go("/today", done="resumed" if visit.seat.is_served else None)


def _by_day(results: Sequence[Row], now: datetime) -> dict[date, Counter[str]]:
    days = {now.date() - timedelta(days=n): Counter[str]() for n in reversed(range(_DAYS))}
    for result, _, received_at in results:
        if (day := received_at.astimezone(now.tzinfo).date()) in days:
            days[day][_SERIES.get(result, "other")] += 1
    return days


def _health(visit: Visit, troubles: Sequence[Row], stuck: int) -> Iterator[HealthLine]:
    seat = visit.seat
    if seat.sandbox:
        yield HealthLine(True, "This is a sample desk. Nothing leaves this machine.")
    elif seat.service and (trouble := seat.service.trouble_with(seat.hosted.name)):
        yield HealthLine(False, f"The mailbox is not being watched. {trouble}")
    elif seat.service:
        yield HealthLine(True, "The service is running and watching the mailbox.")
    elif seat.is_served:
        yield HealthLine(True, "The service is running. Its log tells how the mailbox is.")
    else:
        yield HealthLine(
            False, "No service is running. Work waits for `steward run` or `steward tick`."
        )
    yield from (HealthLine(False, trouble) for trouble in seat.pages.troubles())
    with seat.home.database.reading() as connection:
        standing = book_of(connection, seat.hosted.name).standing
    for found in (
        incident.trouble for incident in standing if incident.trouble.kind in OF_THE_MACHINE
    ):
        yield HealthLine(False, f"{TITLES[found.kind][0]}. {found.detail}")
    if stuck:
        yield HealthLine(False, f"Conversations stuck on an error: {stuck}.")
    for effect in troubles[:3]:
        yield HealthLine(False, f"{_TROUBLES[effect.status]} {effect.error or ''}", effect.mail_id)
    if len(troubles) > 3:
        yield HealthLine(
            False, f"There are more: `steward list {seat.hosted.name} outbox` shows them."
        )
    if not troubles:
        yield HealthLine(True, f"No mail or change has failed in {_DAYS} days.")
