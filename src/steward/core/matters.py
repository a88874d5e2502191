"""A matter is one durable conversation, such as an offer or a work order.

Its state is stored in the database. A pure step function takes that state and an event, and returns
a `Turn`: the next state, the reason for it, and the actions to carry out.
"""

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
        """The time at which the matter should receive a `TimerFired` event, if there is one."""
        return None


class Call:
    """A request to an outside service. It is stored like a state, and its result is an event.

    Mail and timers for the matter wait until that result has come, so a step sees its events in
    order.
    """

    is_a_write: ClassVar[bool] = False
    """Whether the call changes something outside, and so needs approval in review mode."""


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
    """Whether the mail is held or set aside, and so has not been acted on at all."""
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
    """Computes the first turn, in place of the usual step with `Opened`, if it is given."""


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
        """Returns the matters of this kind, and of this topic if one is given, newest first."""

    def cached(self, key: str) -> Any:
        """Returns a JSON value that the desk has cached, such as envelope names, or None."""

    def written_about(self, correspondent: str, subject: str) -> Sequence[Matter]:
        """Matters that lately wrote to this person under this base subject, newest first."""

    def silences(self, after: int) -> Sequence[Silence]:
        """Returns the designed silences whose number is higher than `after`, oldest first."""

    def unhandled(self, since: datetime, kept: Collection[int]) -> Sequence[Unhandled]:
        """Returns all held mail, and the mail that a person should look at.

        The latter is included only if it came at or after `since`, or if its number is in `kept`.
        """

    def origin_of(self, mail_id: int) -> Origin:
        """Returns the sender, subject and references that are needed to answer a stored mail."""

    def matter_ids(self, kind: str) -> Mapping[str, int]:
        """Returns the ids of the open matters of this kind by topic. No state is loaded."""


@dataclass(frozen=True, slots=True)
class Snapshot(Present):
    """The current time and a view of the store, for work that is outside any one matter."""

    now: datetime
    zone: tzinfo
    view: View


@dataclass(frozen=True, slots=True)
class Moment(Present):
    """The context that a step is given besides its state and its event."""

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
