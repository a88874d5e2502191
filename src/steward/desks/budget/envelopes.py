"""A household's budget at one moment."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from functools import cached_property
from typing import TypeAlias

from steward.core.money import Money

Place: TypeAlias = str | None
"""Where money can lie: an envelope, by name, or the unassigned pool."""

POOL: Place = None
UNASSIGNED = "Unassigned"

_CARD_PAYMENT = re.compile(
    r"\b(?:card|cc|visa|mastercard|amex) (?:payments?|bill)\b|\bcredit cards?\b"
)


class Protection(StrEnum):
    """In the order in which donors are tried."""

    NONE = "none"
    PROTECTED = "protected"
    SAFETY_NET = "safety net"


@dataclass(frozen=True, slots=True)
class Envelope:
    name: str
    balance: Money
    needs: Money
    share: Money
    due_day: int | None = None
    protection: Protection = Protection.NONE
    is_a_target: bool = False
    """Its need comes from a target in a budget app, and was not set in Steward."""

    @property
    def pays_a_card(self) -> bool:
        """Such an envelope looks spare, but all of its money is owed."""
        return bool(_CARD_PAYMENT.search(self.name.casefold()))

    @property
    def spare(self) -> Money:
        return (self.balance - self.needs).at_least_zero()


def spelling(name: str) -> str:
    """What is left of a name without its case, spaces and emoji."""
    return "".join(filter(str.isalnum, name.casefold())) or name


def meant_by(typed: str, names: Sequence[str]) -> list[str]:
    return [typed] if typed in names else [n for n in names if spelling(n) == spelling(typed)]


@dataclass(frozen=True, slots=True)
class Reroute:
    """Sends up to `each` of the source's part of every deposit to the target, until `total` is."""

    id: str
    source: Place
    target: str
    each: Money
    total: Money


@dataclass(frozen=True, slots=True)
class Phase:
    """Named overrides, such as a lean month. Envelopes are keyed by their case-folded names."""

    name: str
    deposit: Money | None = None
    needs: Mapping[str, Money] = field(default_factory=dict)
    shares: Mapping[str, Money] = field(default_factory=dict)


@dataclass(frozen=True)
class Budget:
    envelopes: tuple[Envelope, ...]
    pool: Money
    reroutes: tuple[Reroute, ...] = ()
    last_paid: date | None = None
    """When a pay deposit was last recorded."""
    pool_name: str = UNASSIGNED
    """As the ledger's owners know it."""

    def __getitem__(self, name: str) -> Envelope:
        return self._by_name[name]

    def __contains__(self, place: Place) -> bool:
        return place is POOL or place in self._by_name

    @cached_property
    def _by_name(self) -> dict[str, Envelope]:
        return {envelope.name: envelope for envelope in reversed(self.envelopes)}

    @property
    def names(self) -> list[str]:
        return [envelope.name for envelope in self.envelopes]

    @property
    def total(self) -> Money:
        return sum((envelope.balance for envelope in self.envelopes), self.pool)

    @cached_property
    def shared_out(self) -> Money:
        """What the shares take of each deposit."""
        return sum((envelope.share for envelope in self.envelopes), self.pool.zero)

    def label(self, place: Place) -> str:
        return self.pool_name if place is None else place

    def balance(self, place: Place) -> Money:
        return self.pool if place is None else self[place].balance

    def protection(self, place: Place) -> Protection:
        return Protection.NONE if place is None else self[place].protection

    def under(self, phase: Phase | None) -> "Budget":
        if phase is None:
            return self
        envelopes = tuple(
            replace(
                envelope,
                needs=phase.needs.get(envelope.name.casefold(), envelope.needs),
                share=phase.shares.get(envelope.name.casefold(), envelope.share),
            )
            for envelope in self.envelopes
        )
        return replace(self, envelopes=envelopes)
