"""What an item of the queue is, what can be done with one, and what a desk supplies."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from steward.core.errors import BadInput
from steward.core.local_time import Present
from steward.core.matters import Action, View
from steward.core.replies import Origin
from steward.core.settings import DeskSettings


class ItemType(StrEnum):
    """The types of item, in the order in which they are listed."""

    EMERGENCY = "emergency"
    DRAFT = "draft"
    ESCALATION = "escalation"
    ORDER = "order"
    HELD = "held"
    LOOK = "look"

    @property
    def heading(self) -> str:
        return _HEADINGS[self]


_HEADINGS = {
    ItemType.EMERGENCY: "Emergencies",
    ItemType.DRAFT: "Drafts",
    ItemType.ESCALATION: "Questions",
    ItemType.ORDER: "Orders with no vendor",
    ItemType.HELD: "Held mail",
    ItemType.LOOK: "Mail that needs a look",
}


class Verb(StrEnum):
    """An action on an item. Those with a docstring take a value."""

    ANSWER = "answer"
    """The words for the person who wrote. On a draft, they are sent in place of Steward's."""
    ACKNOWLEDGE = "acknowledge"
    APPROVE = "approve"
    """One of the choices, where the item has any."""
    REJECT = "reject"
    VENDOR = "vendor"
    """A vendor's name or address. With none, it is the usual one for the trade."""
    URGENCY = "urgency"
    """`emergency`, `urgent` or `routine`."""
    CLOSE = "close"
    RELEASE = "release"
    DISMISS = "dismiss"
    ASSIGN = "assign"
    """A colleague's name or address. With none, it is nobody's again."""
    SNOOZE = "snooze"
    """A day, as `2026-03-06` or "Friday". With none, it is back on the list at once."""


def actions_of(sort: ItemType, *own: Verb) -> tuple[Verb, ...]:
    """Every item can be assigned, and any but an emergency snoozed."""
    return (*own, Verb.ASSIGN) if sort is ItemType.EMERGENCY else (*own, Verb.ASSIGN, Verb.SNOOZE)


@dataclass(frozen=True, slots=True)
class Drafted:
    """A mail that would leave if its item were approved."""

    to: tuple[str, ...]
    subject: str
    text: str
    is_outward: bool = True


@dataclass(frozen=True, slots=True)
class QueueItem:
    id: str
    """An id that is safe in a URL, and stays the same for as long as the item waits."""
    sort: ItemType
    name: str
    """The person's name or, where none is known, their address."""
    address: str
    subject: str
    words: str
    """Their question or fault."""
    why: str
    """A sentence that says why the item needs a person."""
    since: datetime
    actions: tuple[Verb, ...]
    unit: str = ""
    order: str = ""
    urgency: str = ""
    facts: tuple[str, ...] = ()
    """The first says who the person is, and whether that is verified."""
    drafted: tuple[Drafted, ...] = ()
    mail_id: int | None = None
    matter_id: int | None = None
    assigned_to: str | None = None
    """An address on the team."""
    snoozed_until: datetime | None = None
    is_chased: bool = True
    """Whether the item alone causes a daily reminder. Others are only listed in one."""


@dataclass(frozen=True, slots=True)
class ActionOption:
    value: str
    label: str


@dataclass(frozen=True, slots=True)
class QueueInstruction:
    """What a person wants done with an item."""

    verb: Verb
    by: Origin
    """The person, with their thread if they wrote by mail."""
    value: str
    written_at: datetime


@dataclass(frozen=True, slots=True)
class Handling:
    sentence: str
    """Says what has changed. It never says that a mail was sent, since none has left yet."""
    actions: Sequence[Action] = ()


class QueueSupplier:
    """A desk's part in the queue. This one adds no items to the drafts and the unhandled mail."""

    def __init__(self, settings: DeskSettings) -> None:
        self.settings = settings

    def team(self, view: View) -> Mapping[str, str]:
        """The name of each address that may work on the queue."""
        return {address: self.settings.name_of(address) for address in self.settings.trusted}

    def names(self, view: View) -> Mapping[str, tuple[str, str]]:
        """The name and the unit of each address in the desk's records."""
        return {address: (name, "") for address, name in self.team(view).items()}

    def items(self, view: View, present: Present) -> Iterable[QueueItem]:
        return ()

    def choices(self, item: QueueItem, verb: Verb, view: View) -> Sequence[ActionOption]:
        """What can be picked for an action on one of its items, the likeliest first."""
        return ()

    def handle(
        self, item: QueueItem, wanted: QueueInstruction, view: View, present: Present
    ) -> Handling:
        """Acts on a desk's item, or answers a mail. Raises `BadInput` for a wrong value."""
        raise BadInput("This desk cannot do that from the queue.")

    def reminded(self, item: QueueItem, view: View) -> Sequence[Action]:
        """Returns the actions to take after an item was listed in a daily reminder."""
        return ()

    def meant_for_steward(self, words: str, item: QueueItem) -> bool:
        """Whether words that were written as an answer hold an order or a remark."""
        return False
