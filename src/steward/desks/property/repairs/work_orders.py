"""Work orders, and who may be sent to do them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

from steward.core.records import Record, RecordChanges, RecordReader
from steward.core.replies import Origin
from steward.core.translations import IN_ENGLISH, Language
from steward.desks.property.conditions import Condition, Urgency
from steward.desks.property.directory import Trade, Vendor
from steward.desks.property.reading.units import order_numbers
from steward.desks.property.reading.visits import Visit
from steward.desks.property.settings import PropertySettings
from steward.mail.compose import File

PROGRESS, QUESTION = "progress", "question"
"""What an escalation is about: only how its orders are going, or something more."""

OPEN, CLOSED = "open", "closed"

_BEFORE_THE_FIRST = 1000


class OrderStage(StrEnum):
    LOGGED = "logged"
    """No vendor has it."""
    SENDING = "sending"
    SENT = "sent"
    SCHEDULED = "scheduled"
    CLOSED = "closed"


@dataclass(frozen=True, slots=True)
class Defect:
    """One fault of an order."""

    thing: str
    words: str
    """What a vendor may read of the report."""
    is_done: bool = False
    is_declined: bool = False


@dataclass(frozen=True, slots=True)
class WorkOrder(Record):
    id: str
    unit: str
    """Empty if it is not known."""
    trade: Trade
    urgency: Urgency
    problem: str
    """The report as the team reads it."""
    opened_at: datetime
    reporters: tuple[Origin, ...]
    """Who is kept informed, each in their latest thread. `name` and `standing` are the first's."""
    name: str
    standing: str
    is_verified: bool
    """A verified tenant or team member has reported it."""
    is_same_day: bool = False
    is_common_area: bool = False
    may_enter: bool | None = None
    entry_terms: str = ""
    """What the resident says of getting in: terms, hours, pets or a phone number."""
    photos: tuple[str, ...] = ()
    stage: OrderStage = OrderStage.LOGGED
    vendor: Vendor | None = None
    sent_at: datetime | None = None
    visit: str = ""
    """In our own words, since none of a vendor's reach a resident."""
    visit_day: date | None = None
    closed_at: datetime | None = None
    closed_by: str = ""
    written_at: datetime | None = None
    """When the first report was written, which may be long before the order was opened."""
    defects: tuple[Defect, ...] = ()
    """Empty where an earlier release stored it. `matching.defects_of` then reads `problem`."""
    conditions: tuple[Condition, ...] = ()
    hours: Visit | None = None
    """What `visit` puts in words, where this release has set it."""
    wish: Visit | None = None
    """The time that the resident has asked for in place of a visit."""
    language: Language = IN_ENGLISH
    """That of its first report."""

    @property
    def key(self) -> str:
        return self.id

    @property
    def group(self) -> str:
        return self.unit.casefold()

    @property
    def status(self) -> str:
        return OPEN if self.is_open else CLOSED

    @property
    def day(self) -> date:
        return (self.closed_at or self.opened_at).date()

    @property
    def is_open(self) -> bool:
        return self.stage is not OrderStage.CLOSED

    @property
    def has_vendor(self) -> bool:
        return self.stage in (OrderStage.SENDING, OrderStage.SENT, OrderStage.SCHEDULED)

    def was_reported_by(self, address: str) -> bool:
        return any(origin.sender == address for origin in self.reporters)


@dataclass(frozen=True, slots=True)
class Photos(Record):
    """Those of an order that no vendor has yet. Apart from it, since they are large."""

    order_id: str
    files: tuple[File, ...]

    @property
    def key(self) -> str:
        return self.order_id


@dataclass(frozen=True, slots=True)
class Tally(Record):
    name: str
    count: int

    @property
    def key(self) -> str:
        return self.name


def next_id(draft: RecordChanges) -> str:
    return f"WO-{_BEFORE_THE_FIRST + _count(draft, 'orders', add=1)}"


def ids_in(text: str) -> list[str]:
    return list(dict.fromkeys(f"WO-{number}" for number in order_numbers(text)))


def orders_named(names: Sequence[str], store: RecordReader) -> list[WorkOrder]:
    """Whatever among `names` is no order's id is passed over."""
    found = (store.record(WorkOrder, name) for name in dict.fromkeys(names) if name[:3] == "WO-")
    return [order for order in found if order]


def vendor_for(
    trade: Trade, store: RecordReader, rather_than: Vendor | None = None
) -> Vendor | None:
    able = [vendor for vendor in store.records(Vendor) if vendor.trade is trade and vendor.email]
    shunned = rather_than.name if rather_than else None
    return min(able, key=lambda vendor: (vendor.name == shunned, vendor.rank), default=None)


def claim_dispatch(
    order: WorkOrder,
    draft: RecordChanges,
    today: date,
    settings: PropertySettings,
    chosen: Vendor | None = None,
) -> Vendor | str:
    """The vendor, with the dispatch counted against the caps; or why there is none."""
    if not order.is_verified:
        return "Its sender is not a verified tenant, so no vendor was called."
    if not order.unit and not order.is_common_area:
        return "It does not say which unit, so no vendor was called."
    vendor = chosen or vendor_for(order.trade, draft)
    if vendor is None:
        return f"There is no vendor on file for {order.trade} work."
    caps = {
        f"dispatches {today}": (settings.dispatch_cap, "`dispatch_cap`"),
        f"dispatches {today} {order.group}": (settings.unit_dispatch_cap, "`unit_dispatch_cap`"),
    }
    for name, (cap, setting) in caps.items():
        if _count(draft, name) >= cap:
            return f"Today's cap of {cap} dispatches ({setting}) is reached."
    for name in caps:
        _count(draft, name, add=1)
    return vendor


def _count(draft: RecordChanges, name: str, add: int = 0) -> int:
    count = (draft.record(Tally, name) or Tally(name, 0)).count + add
    if add:
        draft.put(Tally(name, count))
    return count
