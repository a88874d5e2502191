"""A matter is one durable conversation: stored state, moved on by a pure step."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo
from typing import Any, ClassVar, Protocol, TypeAlias

from steward.core.local_time import Present
from steward.core.records import Keep, RecordReader
from steward.core.replies import Alert, Origin, Quiet, Send, Verify


class State:
    """Subclasses are frozen dataclasses. Their names and fields are the stored format."""

    is_open: ClassVar[bool] = True

    @property
    def due_at(self) -> datetime | None:
        """When the matter wants a `TimerFired`."""
        return None


class Call:
    """A request to the outside, stored like a state. Its result comes back as an event.

    Until then, mail and timers for its matter wait, so a step sees its events in order.
    """

    is_a_write: ClassVar[bool] = False
    """It changes something outside, so in review it needs approval."""


@dataclass(frozen=True, slots=True)
class Opened:
    """The first event of every matter."""


@dataclass(frozen=True, slots=True)
class TimerFired:
    pass


@dataclass(frozen=True, slots=True)
class Failed:
    """A call was given up. If `in_doubt`, it may have taken effect all the same."""

    reason: str
    in_doubt: bool


@dataclass(frozen=True, slots=True)
class Delivered:
    """The mail server took the mail with this tag."""

    tag: str


@dataclass(frozen=True, slots=True)
class Undelivered:
    """The mail with this tag was refused, or bounced after it was `Delivered`."""

    tag: str


@dataclass(frozen=True, slots=True)
class Silence:
    """A mail that got no reply."""

    number: int
    sender: str | None
    subject: str
    intent: str
    reason: str
    needs_a_look: bool
    mail_id: int


@dataclass(frozen=True, slots=True)
class Unhandled:
    """A mail that nobody has dealt with."""

    id: int
    message_id: str
    sender: str | None
    subject: str
    words: str
    intent: str
    reason: str
    at: datetime
    is_held: bool
    """It is held or set aside, so it has not been acted on at all."""
    is_an_emergency: bool


@dataclass(frozen=True, slots=True)
class Matter:
    id: int
    kind: str
    token: str
    topic: str | None
    state: State
    opened_at: datetime | None = None


@dataclass(frozen=True, slots=True)
class Start:
    """Opens a matter. Its `topic` is how other matters and later mail find it."""

    kind: str
    state: State
    topic: str | None = None
    opening: "Callable[[Moment], Turn] | None" = None
    """Its first turn, in place of `Opened`, where the starter knows what it should say."""


@dataclass(frozen=True, slots=True)
class Tell:
    matter_id: int
    event: object


@dataclass(frozen=True, slots=True)
class DecideAgain:
    """Gives mails that waited in a draft back to the desk."""

    mail_ids: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Dismiss:
    """Ends mails that waited in a draft, with nothing done about them."""

    mail_ids: tuple[int, ...]
    reason: str


Action: TypeAlias = (
    Send | Alert | Verify | Quiet | Call | Start | Tell | Keep | DecideAgain | Dismiss
)


class View(RecordReader, Protocol):
    """What a decision may look up: one desk, in one mode, as the running commit sees it."""

    def matter(self, matter_id: int | None) -> Matter | None: ...

    def matter_with(self, token: str) -> Matter | None: ...

    def matters(
        self,
        kind: str,
        topic: str | None = None,
        *,
        only_open: bool = True,
        most: int | None = None,
    ) -> Sequence[Matter]:
        """Newest first."""

    def cached(self, key: str) -> Any:
        """JSON that the desk keeps at hand, such as envelope names, or None."""

    def written_about(self, correspondent: str, subject: str) -> Sequence[Matter]:
        """Matters that lately wrote to this person under this base subject, newest first."""

    def silences(self, after: int) -> Sequence[Silence]:
        """Those with a higher number, oldest first."""

    def unhandled(self, since: datetime, kept: Collection[int]) -> Sequence[Unhandled]:
        """All held mail, and what needs a look if it is from `since` on or has a `kept` number."""

    def origin_of(self, mail_id: int) -> Origin:
        """As much of a stored mail as it takes to answer it."""

    def matter_ids(self, kind: str) -> Mapping[str, int]:
        """Of the open ones, by topic. Their states are not read."""


@dataclass(frozen=True, slots=True)
class Snapshot(Present):
    """The time and the store, for what belongs to no one matter."""

    now: datetime
    zone: tzinfo
    view: View


@dataclass(frozen=True, slots=True)
class Moment(Present):
    """All that a step knows besides its state and event."""

    now: datetime
    zone: tzinfo
    matter_id: int
    token: str
    view: View


@dataclass(frozen=True, slots=True)
class Turn:
    state: State
    reason: str
    actions: Sequence[Action] = ()


Step: TypeAlias = Callable[[Any, Any, Moment], Turn]


@dataclass(frozen=True, slots=True)
class MatterKind:
    """A kind of matter: its step, and every state that it may be stored in."""

    name: str
    step: Step
    states: Sequence[type[State]]
