"""Join receipts to their charges, and only where there is no doubt."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Generic, Protocol, TypeVar

from steward.core.money import Money
from steward.desks.budget.receipts.merchants import (
    hides_the_merchant,
    same_merchant,
    waits_for_receipt,
)
from steward.desks.budget.receipts.receipt import Receipt

__all__ = ["Candidate", "Matches", "match", "same_receipt", "waits_for_receipt"]

DAYS_BEFORE = 2
DAYS_AFTER = 10

K = TypeVar("K", bound=Hashable)
J = TypeVar("J", bound=Hashable)


class Candidate(Protocol):
    @property
    def date(self) -> date: ...
    @property
    def payee(self) -> str: ...
    @property
    def amount(self) -> Money: ...


@dataclass(frozen=True)
class Matches(Generic[K, J]):
    """A receipt in neither has no charge yet."""

    pairs: Mapping[K, J]
    doubtful: Mapping[K, tuple[J, ...]]
    """Nearest date first. There may be just one, if two receipts fit it or it names no shop."""


def match(
    receipts: Mapping[K, Receipt],
    charges: Mapping[J, Candidate],
    ruled_out: Collection[tuple[K, J]] = (),
) -> Matches[K, J]:
    by_amount: defaultdict[Money, list[J]] = defaultdict(list)
    for each, charge in charges.items():
        by_amount[charge.amount].append(each)
    near = {
        key: _near(receipt, {each: charges[each] for each in by_amount[receipt.total]})
        for key, receipt in receipts.items()
    }
    near = {key: [c for c in fits if (key, c) not in ruled_out] for key, fits in near.items()}
    named = {
        key: [each for each in fits if same_merchant(receipts[key].merchant, charges[each].payee)]
        for key, fits in near.items()
    }
    pairs: dict[K, J] = {}
    for rivals in _groups(named):
        pairs |= _only_pairing(rivals)
    taken = set(pairs.values())
    doubtful = {}
    for key in (key for key in receipts if key not in pairs):
        nameless = (each for each in near[key] if hides_the_merchant(charges[each].payee))
        if fits := tuple(each for each in named[key] or nameless if each not in taken):
            doubtful[key] = fits
    return Matches(pairs, doubtful)


def same_receipt(a: Receipt, b: Receipt) -> bool:
    """Whether one purchase was forwarded twice. Two orders with their own numbers never are."""
    if a.total != b.total:
        return False
    if not (same_merchant(a.merchant, b.merchant) or same_merchant(b.merchant, a.merchant)):
        return False
    if a.order and b.order:
        # A bill may carry the same reference every month.
        return a.order.casefold() == b.order.casefold() and abs(a.date - b.date).days <= DAYS_AFTER
    return a.date == b.date and (not a.items or not b.items or _prices(a) == _prices(b))


def _prices(receipt: Receipt) -> list[tuple[str, Money | None]]:
    """Clients wrap and cut long names, so only their beginnings are compared."""
    return [(item.name.casefold()[:20], item.amount) for item in receipt.items]


def _near(receipt: Receipt, charges: Mapping[J, Candidate]) -> list[J]:
    lags = {key: (charge.date - receipt.date).days for key, charge in charges.items()}
    fits = [key for key, lag in lags.items() if -DAYS_BEFORE <= lag <= DAYS_AFTER]
    return sorted(fits, key=lambda key: (abs(lags[key]), lags[key] < 0))


def _groups(fits: Mapping[K, list[J]]) -> Iterator[dict[K, list[J]]]:
    """Receipts that compete for a charge, directly or through one another."""
    claims: defaultdict[J, list[K]] = defaultdict(list)
    for receipt, charges in fits.items():
        for charge in charges:
            claims[charge].append(receipt)
    seen: set[K] = set()
    for first in fits:
        group, waiting = {}, [first]
        while waiting:
            if (receipt := waiting.pop()) not in seen:
                seen.add(receipt)
                group[receipt] = fits[receipt]
                waiting += [rival for charge in fits[receipt] for rival in claims.pop(charge, ())]
        yield group


def _only_pairing(fits: Mapping[K, list[J]]) -> dict[K, J]:
    """The one way to give each receipt a charge of its own, or nothing if there is not just one."""
    pairs: dict[K, J] = {}
    left = {receipt: set(charges) for receipt, charges in fits.items()}
    while left:
        receipt = min(left, key=lambda each: len(left[each]))
        if len(left[receipt]) != 1:
            return {}
        pairs[receipt] = left.pop(receipt).pop()
        for charges in left.values():
            charges.discard(pairs[receipt])
    return pairs
