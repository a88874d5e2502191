"""A specific request: which envelopes, how much, and from where to where."""

from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum

from steward.core.money import Money
from steward.desks.budget.engine.donors import Donor
from steward.desks.budget.engine.plans import PlanMethod
from steward.desks.budget.envelopes import Protection
from steward.desks.budget.pay.records import Pay

ALLOW_LINES = {Protection.PROTECTED: "ALLOW: protected", Protection.SAFETY_NET: "ALLOW: SafetyNet"}


class Want(StrEnum):
    FIX = "fix"
    MOVE = "move"
    MOVED = "moved"
    DEPOSIT = "deposit"


@dataclass(frozen=True, slots=True)
class Modifiers:
    allowed: frozenset[Protection] = frozenset()
    restore_days: int | None = None
    phase: str | None = None

    def __bool__(self) -> bool:
        return bool(self.allowed) or self.reshape_a_plan

    @property
    def reshape_a_plan(self) -> bool:
        return self.restore_days is not None or self.phase is not None

    def over(self, earlier: "Modifiers") -> "Modifiers":
        return Modifiers(
            self.allowed | earlier.allowed,
            self.restore_days or earlier.restore_days,
            self.phase or earlier.phase,
        )


@dataclass(frozen=True, slots=True)
class Doubt:
    """Words that fit several envelopes, or none. They stand in the request in place of a name."""

    typed: str
    candidates: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Request:
    want: Want = Want.FIX
    mentions: tuple[str, ...] = ()
    source: str | None = None
    target: str | None = None
    amount: Money | None = None
    way: PlanMethod | None = None
    spared: tuple[str, ...] = ()
    """Envelopes that must not give."""
    modifiers: Modifiers = field(default_factory=Modifiers)
    doubts: tuple[Doubt, ...] = ()
    unclear_amount: str | None = None
    is_vague: bool = False
    """It names an envelope and says nothing of it."""
    is_overdue: bool = False
    """The owner says that the bill is late, whatever its next due day."""
    is_shared: bool = False
    """Steward raised it with all owners, so all of them hear how it ends."""
    donors: tuple[Donor, ...] = ()
    """Where `source` cannot tell them: there are several, or it is the pool."""
    level: Money | None = None
    """The balance to bring the target up to, in place of an amount."""
    further: tuple["Request", ...] = ()
    """More moves that are approved with this one, or the parts of a deposit."""
    is_a_guess: bool = False
    """It was not read surely, so the owner is asked about it before anything is offered."""
    is_pay: bool = False
    """What the parts of this deposit leave is shared out as usual, and not left unassigned."""
    is_a_cover: bool = False
    """Its moves cover several overspent envelopes, and a change that names none is for all."""
    pay: Pay | None = None
    """The paycheck that this deposit shares out."""
    is_more_pay: bool = False
    """The owner was told of the pay that is recorded already, and says that this is other money."""
    funded_by: Pay | None = None
    """The paycheck that these moves share out, on a ledger that has left it unassigned."""

    @property
    def reports_pay(self) -> bool:
        """It is a deposit that goes by the shares, wholly or in what its parts leave."""
        is_plain = self.target is None and not self.further
        return self.want is Want.DEPOSIT and (self.is_pay or is_plain)

    @property
    def moves(self) -> tuple["Request", ...]:
        return (replace(self, further=()), *self.further)

    written_on: date | None = None
    """A deposit that it reports came on this day, however late the mail is handled."""

    @property
    def named_donors(self) -> tuple[Donor, ...]:
        return self.donors or ((Donor(self.source),) if self.source else ())

    @property
    def targets(self) -> list[str]:
        return [move.target for move in self.moves if move.target]

    @property
    def sources(self) -> list[str]:
        return [donor.place for donor in self.named_donors if donor.place is not None]

    @property
    def scope(self) -> tuple[str, ...]:
        """The primary envelope first."""
        return tuple(name for name in self._named if name not in self._doubted)

    @property
    def primary(self) -> str | None:
        first = next(iter(self._named), None)
        return None if first in self._doubted else first

    @property
    def _named(self) -> list[str]:
        ends = [name for name in (self.target, *self.sources) if name is not None]
        further = [name for other in self.further for name in other._named]
        return list(dict.fromkeys([*ends, *self.mentions, *further]))

    @property
    def _doubted(self) -> set[str]:
        return {doubt.typed for doubt in self.doubts}

    def settled(self, doubt: Doubt, name: str) -> "Request":
        def meant(word: str) -> str:
            return name if word == doubt.typed else word

        return replace(
            self,
            mentions=tuple(map(meant, self.mentions)),
            source=self.source and meant(self.source),
            target=self.target and meant(self.target),
            donors=tuple(replace(d, place=d.place and meant(d.place)) for d in self.donors),
            doubts=tuple(other for other in self.doubts if other != doubt),
            further=tuple(other.settled(doubt, name) for other in self.further),
        )
