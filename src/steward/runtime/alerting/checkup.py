"""What `doctor` and `status` say of pauses, troubles, channels and the heartbeat."""

from collections.abc import Callable, Iterator
from functools import partial

from steward.adapters import push_channels
from steward.core.alerts import Push
from steward.core.checks import Check
from steward.core.errors import TryLater
from steward.core.settings import Mode
from steward.runtime.alerting import heartbeat
from steward.runtime.alerting.courier import push_now
from steward.runtime.alerting.incidents import book_of, when
from steward.runtime.alerting.problems import TITLES, TroubleKind
from steward.runtime.home import Home
from steward.runtime.webhooks.delivery import send_a_test
from steward.store import pauses

_TEST = Push("A test of Steward's alerts", "This channel works. Nothing is wrong.", "success")


def check_standing(home: Home, desk: str) -> Iterator[Check]:
    """Yields a failed check for a pause, and for each problem that was last seen."""
    if not home.database.exists:
        return
    with home.database.reading() as connection:
        pause, book = pauses.current(connection, desk), book_of(connection, desk)
    zone = home.zone
    if pause:
        since = when(pause.since, zone)
        yield Check("paused", False, f"paused since {since}; `steward console` resumes it")
    for incident in book.standing:
        trouble = incident.trouble
        has_lasted = book.checked_at and book.checked_at - incident.since >= trouble.patience
        if book.checked_at and has_lasted and trouble.kind is not TroubleKind.PAUSED:
            span = f"since {when(incident.since, zone)}, last seen {when(book.checked_at, zone)}"
            detail = f"{TITLES[trouble.kind][0]} ({span}). {trouble.detail}"
            yield Check(trouble.kind, False, detail)


def check_channels(home: Home, desk: str | None, *, sending: bool) -> Iterator[Check]:
    for name, channel in home.settings.alerts.items():
        if desk is None or channel.desks is None or desk in channel.desks:
            yield _checked(f"alerts.{name}", partial(_try_channel, home, name, sending))
    for name, webhook in home.settings.webhooks.items():
        if desk is None or webhook.hears(desk):
            yield _checked(f"webhooks.{name}", partial(_try_webhook, home, name, sending))
    if home.settings.monitoring.has_heartbeat:
        yield _checked("heartbeat", partial(_try_heartbeat, home, sending))
    if sending and not (home.settings.alerts or home.settings.webhooks):
        yield Check("alerts", False, "there is no channel to test; add an [alerts.NAME] table")


def _checked(name: str, attempt: Callable[[], str]) -> Check:
    try:
        return Check(name, True, attempt())
    except TryLater as error:
        return Check(name, False, str(error))


def _try_channel(home: Home, name: str, sending: bool) -> str:
    channel = home.settings.alerts[name]
    if sending:
        push_now(home, name, _TEST)
        found = "it took a test alert; see that it has arrived"
    else:
        found = f"its URL is one for {push_channels.service_of(channel.secret_url())}"
        found += "; --test-alert tries it"
    if all(
        home.hosted_desks[desk].mode is Mode.SHADOW for desk in channel.desks or home.hosted_desks
    ):
        found += ". It gets nothing else while its desks are in shadow"
    return found


def _try_webhook(home: Home, name: str, sending: bool) -> str:
    if sending:
        send_a_test(home, name)
        return 'it took an event of type "test"'
    home.settings.webhooks[name].endpoint()
    return "its URL and secret are set; --test-alert tries it"


def _try_heartbeat(home: Home, sending: bool) -> str:
    if sending:
        heartbeat.ping(home.settings.monitoring)
        return "the monitor took a ping"
    heartbeat.checked_url(home.settings.monitoring)
    return "its URL is set; --test-alert pings it"
