"""The stored states of a fix, and the events that owners cause."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import ClassVar

from steward.core.matters import State
from steward.core.money import Money
from steward.core.replies import Origin
from steward.desks.budget.changes import Change
from steward.desks.budget.engine.plans import Plan
from steward.desks.budget.envelopes import Budget, Protection
from steward.desks.budget.requests import Request, Want

FIX = "fix"
LETTERS = "ABC"


@dataclass(frozen=True, slots=True)
class Undoing:
    token: str
    """Of the fix that is taken back."""
    change: Change
    before: Budget
    then: Request | None = None
    """What is to be offered in its place."""


@dataclass(frozen=True, slots=True)
class Offer:
    request: Request
    plans: tuple[Plan, ...]
    asker: str | None
    """None if Steward raised it."""
    made_on: date
    until: datetime
    gap: Money | None = None
    """The size of the problem that the plans were cut to fit, if they were."""
    undoing: Undoing | None = None
    unrecorded: tuple[tuple[str, Money], ...] = ()
    """For a move made elsewhere, the balances of its ends before it is recorded."""
    is_numbered: bool = False
    """Its options are shown as 1, 2 and 3."""
    protected: tuple[str, ...] = ()
    """The protected envelopes that option A takes from."""
    overspent: tuple[tuple[str, Money], ...] = ()
    """For a cover of several envelopes, the balances that it was cut to fit."""

    def takes_a_yes(self, *, moves_real_money: bool) -> bool:
        """Where the one plan is the owner's own order read back, or a cover that Steward raised."""
        is_their_order = self.request.want is not Want.FIX or self.undoing is not None
        needs_no_letter = is_their_order or self.request.is_shared
        return len(self.plans) == 1 and needs_no_letter and not moves_real_money


@dataclass(frozen=True, slots=True)
class Approved:
    origin: Origin
    letter: str
    allowed: frozenset[Protection] = frozenset()


@dataclass(frozen=True, slots=True)
class Revised:
    """The request, changed or completed by a reply. It gets an offer of its own."""

    origin: Origin
    request: Request
    beside_apply: bool = False


@dataclass(frozen=True, slots=True)
class Cancelled:
    origin: Origin


@dataclass(frozen=True, slots=True)
class UndoAsked:
    origin: Origin
    is_certain: bool
    """Whether the mail points at this fix, or it is merely the latest."""
    then: Request | None = None


@dataclass(frozen=True, slots=True)
class Unclear:
    origin: Origin
    why: str


@dataclass(frozen=True, slots=True)
class Replaced:
    pass


@dataclass(frozen=True, slots=True)
class Planning(State):
    request: Request
    origin: Origin
    preface: str | None = None
    undoing: Undoing | None = None
    is_approved: bool = False
    """Only for an undo that needs no offer."""


@dataclass(frozen=True, slots=True)
class Asked(State):
    """The request lacks something, and we have asked for it."""

    request: Request
    until: datetime

    @property
    def due_at(self) -> datetime:
        return self.until


@dataclass(frozen=True, slots=True)
class Offered(State):
    offer: Offer

    @property
    def due_at(self) -> datetime:
        return self.offer.until


@dataclass(frozen=True, slots=True)
class Checking(State):
    offer: Offer
    approval: Approved


@dataclass(frozen=True, slots=True)
class Applying(State):
    offer: Offer
    approval: Approved
    before: Budget


@dataclass(frozen=True, slots=True)
class Settling(Applying):
    """Real money is on its way."""

    key: str
    """Of the write that began it."""
    since: datetime
    next_look: datetime
    awaits_approval: bool
    is_overdue: bool = False

    @property
    def due_at(self) -> datetime:
        return self.next_look


@dataclass(frozen=True, slots=True)
class Verifying(State):
    """The write failed, and the ledger is read to see how far it got."""

    applying: Applying
    failure: str


@dataclass(frozen=True, slots=True)
class Applied(State):
    is_open: ClassVar[bool] = False

    offer: Offer
    approval: Approved
    before: Budget
    at: datetime


class FixEnding(StrEnum):
    ANSWERED = "answered"
    CANCELLED = "cancelled"
    REPLACED = "replaced"
    EXPIRED = "expired"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Ended(State):
    is_open: ClassVar[bool] = False

    how: FixEnding
    offer: Offer | None = None


STATES = (Planning, Asked, Offered, Checking, Applying, Settling, Verifying, Applied, Ended)


def offer_in(state: State) -> Offer | None:
    if isinstance(state, Offered | Checking | Applying | Applied | Ended):
        return state.offer
    return state.applying.offer if isinstance(state, Verifying) else None


def chosen(offer: Offer, approval: Approved) -> Plan:
    return offer.plans[LETTERS.index(approval.letter)]


def topic_of(request: Request, undoing: Undoing | None = None) -> str:
    """Two offers on one topic cannot both stand."""
    if undoing is not None:
        return f"undo:{undoing.token}"
    if pay := request.pay or request.funded_by:
        return f"pay:{pay.id}"
    return f"envelope:{request.primary}" if request.primary else request.want.value
