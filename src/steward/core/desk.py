"""What a desk is to the core."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo
from typing import Any

from steward.core.drafts import Asker
from steward.core.local_time import Dated, Present
from steward.core.matters import Action, Call, MatterKind, Start, State, Turn, View
from steward.core.queue.listing import Queue
from steward.core.reading import Act, Reading
from steward.core.replies import Origin
from steward.core.screen import Finding
from steward.core.settings import DeskSettings, Mode
from steward.core.threads import Link
from steward.language.consent import Verdict
from steward.mail import Mail, Proof

ROUTINE = "routine"
"""The kind of the one matter that never closes."""

EMERGENCY = "emergency"
"""The urgency of a decision on a report of danger."""


@dataclass(frozen=True, slots=True)
class Incoming(Dated):
    """A mail on its way to a desk."""

    mail: Mail
    origin: Origin
    links: tuple[Link, ...]
    now: datetime
    zone: tzinfo
    arrived_at: datetime
    written_at: datetime
    proof: Proof
    mode: Mode
    reading: object = None
    """What the desk's `study` returned."""
    is_capped: bool = False
    """Its sender has had all the replies that one sender gets in a day."""
    is_approved: bool = False
    """A person has read it and approved its draft, so nobody needs to be paged about it."""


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
    rehearse: bool = False
    """A part of the desk that is in shadow was left out, so the mail is decided there too."""
    unread_parts: tuple[str, ...] = ()
    """What `Mail.unread` describes, where that is owned up to."""
    taken: Sequence[Act] = ()
    """The acts of the mail's reading that it deals with. See `unread_parts.accounted`."""
    reading: Reading[Any] | None = None
    """As it stands after the decision. It is stored, and its unread words are owned up to."""
    lanes: tuple[str, ...] = ()
    """The lanes that act, where the intent does not tell them."""
    is_doubtful: bool = False
    """The reading is sure enough to draft on, and not to act on unseen."""
    is_approved: bool = False
    """The mail is a person's yes to the very text that goes out, so review makes no draft of it."""

    def __post_init__(self) -> None:
        if not self.reason.strip():
            raise ValueError("Every decision needs a reason.")


@dataclass(frozen=True, slots=True)
class News:
    cursor: str
    event: object


@dataclass(frozen=True, slots=True)
class TeamWrote:
    """Told to the routine of a public desk when more of the team's answers have been kept."""

    to: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Idle(State):
    """The routine of a desk that has no schedule."""


IDLE_ROUTINE = MatterKind(
    ROUTINE, lambda state, event, moment: Turn(state, "This desk has no schedule."), (Idle,)
)


class Desk(ABC):
    """A desk must decide. The other methods are written for one that needs nothing more."""

    settings: DeskSettings
    kinds: Sequence[MatterKind]
    """Its kinds of matter. One of them is its routine, which may be `IDLE_ROUTINE`."""
    queue: Queue
    calls: Sequence[type[Call]] = ()

    @abstractmethod
    def decide(self, incoming: Incoming, view: View) -> Decision:
        """For a mail that has passed the screen. Runs inside the commit, so it asks nobody."""

    def study(self, incoming: Incoming, view: View) -> object:
        """Ask the models about a mail that has passed the screen, before the commit begins."""
        return None

    def may_report_danger(self, incoming: Incoming, view: View, *, at_a_glance: bool) -> bool:
        """Whether the mail should go before all that waits. It never asks an LLM.

        A wrong yes costs only time. A whole backlog is asked about `at_a_glance` first, which
        should take about a millisecond and load no model, and then again without.
        """
        return False

    def knows(self, address: str, view: View) -> bool:
        """Whether the settings or the records name this sender."""
        return address in self.settings.trusted

    def asker(self, incoming: Incoming, view: View) -> Asker:
        """Who the mail speaks for, as a draft names them."""
        return Asker(incoming.origin.sender, self.settings.name_of(incoming.origin.sender))

    def takes_files_of(self, incoming: Incoming, view: View) -> bool:
        """For a known sender's mail, whether its files are their own and are meant for the desk."""
        return False

    def verdict_of(self, incoming: Incoming, view: View) -> Verdict:
        """The mail as an answer to a read-back of the core's."""
        return Verdict.UNCLEAR

    def overrule(self, finding: Finding, incoming: Incoming, view: View) -> Decision | None:
        """For a mail that a finding stops unless the desk knows better, as of danger."""
        return None

    def routine(self, present: Present) -> Start:
        """Keeps the desk's schedule and is told its news. A new topic has it `Opened` again."""
        return Start(ROUTINE, Idle())

    def survey(self, cursor: str | None) -> News | None:
        """What has happened outside since the cursor, if anything has. It only reads."""
        return None

    def perform(self, call: Call, key: str, *, pretend: bool) -> object:
        """Carry out a call and return its event. It may run again, under the same key.

        With `pretend`, reads are real and writes only return what they would have.
        """
        raise TypeError(f"This desk makes no call such as {type(call).__name__}.")
