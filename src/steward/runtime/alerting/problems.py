"""A problem that keeps Steward from its work, and how each kind of problem is announced."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum


class TroubleKind(StrEnum):
    MAILBOX = "mailbox"
    SENDING = "sending"
    FILING = "filing"
    LEDGER = "ledger"
    CALENDAR = "calendar"
    WEBHOOK = "webhook"
    DECIDING = "deciding"
    PAUSED = "paused"
    LOOP = "loop"
    ERRORS = "errors"
    SETTINGS = "settings"
    CHANNEL = "channel"
    DISK = "disk"


OF_THE_MACHINE = (
    TroubleKind.LOOP,
    TroubleKind.ERRORS,
    TroubleKind.SETTINGS,
    TroubleKind.CHANNEL,
    TroubleKind.DISK,
)
"""The kinds of problem that concern every desk of a worker. They are stored with the first."""

TITLES = {
    TroubleKind.MAILBOX: ("I cannot read my mailbox", "I can read my mailbox again"),
    TroubleKind.SENDING: ("My mail is not going out", "No mail of mine is held up any more"),
    TroubleKind.FILING: ("I cannot file my mail in Sent", "I can file my mail in Sent again"),
    TroubleKind.LEDGER: ("I cannot work with the ledger", "I can work with the ledger again"),
    TroubleKind.CALENDAR: ("I cannot read a calendar", "I can read the calendars again"),
    TroubleKind.WEBHOOK: ("Another system is not taking my events", "No event is held up any more"),
    TroubleKind.DECIDING: ("Mail is waiting to be read", "No mail is waiting any more"),
    TroubleKind.PAUSED: ("I am still paused", "I am no longer paused"),
    TroubleKind.LOOP: ("My work has stalled", "My work goes on again"),
    TroubleKind.ERRORS: ("An error keeps coming back", "That error has not come back"),
    TroubleKind.SETTINGS: ("The new settings are not in force", "The settings are in force"),
    TroubleKind.CHANNEL: ("An alert channel does not work", "No alert channel is failing any more"),
    TroubleKind.DISK: ("My disk is nearly full", "My disk has room again"),
}
"""The titles of the alerts for the start and the end of each kind of problem."""


@dataclass(frozen=True, slots=True)
class HealthProblem:
    kind: TroubleKind
    detail: str
    stops: bool = True
    """Whether work is being left undone, which makes Steward unhealthy."""
    patience: timedelta = timedelta()
    """How long it must be seen before anybody is told."""
    since: datetime | None = None
    """When it began, if that was before it could be seen."""
    is_announced: bool = False
    """Whether the desk itself reports the start of the problem."""


def sentence(reason: str) -> str:
    """Ends a reason with a full stop. Its case is kept, as it may begin with a host's name."""
    return f"{reason.rstrip('.')}."
