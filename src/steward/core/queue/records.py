"""What people have done with items. These records hold no words of any mail."""

from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

from steward.core.queue.items import Verb
from steward.core.records import Record

IN_FORCE = "in force"


@dataclass(frozen=True, slots=True)
class Mark(Record):
    item_id: str
    assigned_to: str | None = None
    snoozed_until: datetime | None = None
    is_pinned: bool = False
    """Whether the item is a mail that reports danger. A mail with an active mark stays listed."""

    @property
    def key(self) -> str:
        return self.item_id

    @property
    def status(self) -> str | None:
        return IN_FORCE if self.assigned_to or self.snoozed_until or self.is_pinned else None


@dataclass(frozen=True, slots=True)
class Step(Record):
    """One action that a person took on an item."""

    item_id: str
    number: int
    verb: Verb
    by: str
    name: str
    at: datetime

    @property
    def key(self) -> str:
        return f"{self.item_id} {self.number:06}"

    @property
    def group(self) -> str:
        return self.item_id


@dataclass(frozen=True, slots=True)
class Release(Record):
    """A held mail that a person has released, so that it is handled again."""

    is_shared: ClassVar[bool] = True

    mail_id: int
    vouched_by: str | None
    """Who has said that its sender is real, if it was held as unverified."""
    asked_in: int | None = None
    """The mail that asked for it, if one did."""

    @property
    def key(self) -> str:
        return str(self.mail_id)

    @property
    def group(self) -> str:
        return str(self.asked_in)
