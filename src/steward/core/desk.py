"""What a desk is to the core."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from steward.core.matters import Action, Call, Kind, Start, View
from steward.core.replies import Origin
from steward.core.settings import DeskSettings
from steward.core.threads import Link
from steward.mail import Mail

ROUTINE = "routine"
"""The kind of the one matter that never closes."""


@dataclass(frozen=True, slots=True)
class Incoming:
    """A mail that has passed the screen."""

    mail: Mail
    origin: Origin
    links: tuple[Link, ...]
    now: datetime


@dataclass(frozen=True, slots=True)
class Decision:
    """With no actions it is a silence, and its reason says why."""

    intent: str
    reason: str
    actions: Sequence[Action] = ()
    confidence: float = 1.0
    scope: tuple[str, ...] = ()
    primary: str | None = None
    urgency: str | None = None

    def __post_init__(self) -> None:
        if not self.reason.strip():
            raise ValueError("Every decision needs a reason.")


@dataclass(frozen=True, slots=True)
class News:
    cursor: str
    event: object


class Desk(Protocol):
    @property
    def settings(self) -> DeskSettings: ...

    @property
    def kinds(self) -> Sequence[Kind]: ...

    @property
    def calls(self) -> Sequence[type[Call]]: ...

    def decide(self, incoming: Incoming, view: View) -> Decision:
        """Runs inside the commit, so it calls nothing outside."""

    def routine(self, now: datetime) -> Start:
        """Keeps the desk's schedule and is told its news. A new topic has it `Opened` again."""

    def survey(self, cursor: str | None) -> News | None:
        """What has happened outside since the cursor, if anything has. It only reads."""

    def perform(self, call: Call, key: str, *, pretend: bool) -> object:
        """Carry out a call and return its event. It may run again, under the same key.

        With `pretend`, reads are real and writes only return what they would have.
        """
