"""The interface that every desk implements, and the values that pass through it."""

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
    """Whether the sender has reached the daily cap on replies."""
    is_approved: bool = False
    """Whether a person has approved its draft, in which case nobody needs to be paged."""


@dataclass(frozen=True, slots=True)
class Decision:
    """What a desk does about a mail. With no actions it is a silence, and `reason` says why."""

    intent: str
    reason: str
    actions: Sequence[Action] = ()
    confidence: float = 1.0
    scope: tuple[str, ...] = ()
    primary: str | None = None
    urgency: str | None = None
    rehearse: bool = False
    """Whether a lane in shadow was left out, so that the mail must be decided in shadow too."""
    unread_parts: tuple[str, ...] = ()
    """The parts that could not be read, from `Mail.unread`, if the sender is to be told."""
    taken: Sequence[Act] = ()
    """The acts of the mail's reading that it deals with. See `unread_parts.accounted`."""
    reading: Reading[Any] | None = None
    """The reading after the decision. It is stored, and its unread words are reported back."""
    lanes: tuple[str, ...] = ()
    """The lanes that act on the mail, if the intent does not already name them."""
    is_doubtful: bool = False
    """Whether the reading is sure enough for a draft, but not for acting without review."""
    is_approved: bool = False
    """Whether the mail itself approves the exact text that goes out, so it needs no draft."""

    def __post_init__(self) -> None:
        if not self.reason.strip():
            raise ValueError("Every decision needs a reason.")


@dataclass(frozen=True, slots=True)
class News:
    cursor: str
    event: object


@dataclass(frozen=True, slots=True)
class TeamWrote:
    """The event that tells a public desk's routine that the team has answered more mail."""

    to: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Idle(State):
    """The routine of a desk that has no schedule."""


IDLE_ROUTINE = MatterKind(
    ROUTINE, lambda state, event, moment: Turn(state, "This desk has no schedule."), (Idle,)
)


class Desk(ABC):
    """A subclass must implement `decide`. The other methods have defaults for a simple desk."""

    settings: DeskSettings
    kinds: Sequence[MatterKind]
    """Its kinds of matter. One of them is its routine, which may be `IDLE_ROUTINE`."""
    queue: Queue
    calls: Sequence[type[Call]] = ()

    @abstractmethod
    def decide(self, incoming: Incoming, view: View) -> Decision:
        """Decides a mail that passed the screen. It runs in the commit, so it must not block."""

    def study(self, incoming: Incoming, view: View) -> object:
        """Ask the models about a mail that has passed the screen, before the commit begins."""
        return None

    def may_report_danger(self, incoming: Incoming, view: View, *, at_a_glance: bool) -> bool:
        """Whether the mail may report danger, and so should be decided before the backlog.

        It never asks an LLM, and a wrong yes costs only time. The whole backlog is first checked
        with `at_a_glance`, which should take about a millisecond and load no model, and then again
        without it.
        """
        return False

    def knows(self, address: str, view: View) -> bool:
        """Whether the settings or the records name this sender."""
        return address in self.settings.trusted

    def asker(self, incoming: Incoming, view: View) -> Asker:
        """Returns the person whose request the mail carries, for naming them in a draft."""
        return Asker(incoming.origin.sender, self.settings.name_of(incoming.origin.sender))

    def takes_files_of(self, incoming: Incoming, view: View) -> bool:
        """Whether a known sender's attachments are their own, and are meant to be imported."""
        return False

    def verdict_of(self, incoming: Incoming, view: View) -> Verdict:
        """Reads the mail as a yes or a no to one of the core's read-backs."""
        return Verdict.UNCLEAR

    def overrule(self, finding: Finding, incoming: Incoming, view: View) -> Decision | None:
        """Decides a mail that the screen stopped, such as a report of danger, or returns None."""
        return None

    def routine(self, present: Present) -> Start:
        """Starts the matter that keeps the desk's schedule and hears its news.

        If its topic has changed, the existing matter receives `Opened` again.
        """
        return Start(ROUTINE, Idle())

    def survey(self, cursor: str | None) -> News | None:
        """Returns what has changed outside since the cursor, if anything. It only reads."""
        return None

    def perform(self, call: Call, key: str, *, pretend: bool) -> object:
        """Carry out a call and return its event. It may run again, under the same key.

        With `pretend`, reads are real and writes only return what they would have.
        """
        raise TypeError(f"This desk makes no call such as {type(call).__name__}.")
