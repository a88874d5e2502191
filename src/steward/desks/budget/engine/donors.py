"""Who can give, how much, and in which order they are asked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from steward.core.money import Money
from steward.desks.budget.engine.forecast import Forecast
from steward.desks.budget.engine.spending_patterns import EnvelopeUse
from steward.desks.budget.envelopes import POOL, Budget, Envelope, Place, Protection

Offers = dict[Place, Money]
"""What each place could give."""


@dataclass(frozen=True, slots=True)
class Donor:
    """One that an owner named."""

    place: Place
    amount: Money | None = None
    is_one_choice: bool = False
    """As in "Dining or Hobbies", where it gives only if those before it cannot."""
    share: Fraction | None = None
    """Of what it can spare, in place of an amount."""
    kept: Money | None = None
    """The balance that it is to be left with, where its share is everything."""


def among(named: Sequence[Donor], wanted: Money, offers: Mapping[Place, Money]) -> Offers:
    """Each gives the amount named for it. Those with none share the rest as evenly as they can."""
    able = {one.place: offers.get(one.place, wanted.zero).at_least_zero() for one in named}
    given = dict.fromkeys(able, wanted.zero)
    sharing = []
    for donor in named:
        if donor.amount is None and not donor.is_one_choice:
            sharing.append(donor.place)
            continue
        given[donor.place] = min(able[donor.place], donor.amount or wanted, wanted)
        wanted -= given[donor.place]
    for done, place in enumerate(sorted(sharing, key=lambda place: able[place].minor)):
        given[place] = min(able[place], wanted.divided_down(len(sharing) - done))
        wanted -= given[place]
    return {place: gift for place, gift in given.items() if gift}


def gather(
    wanted: Money, offers: Mapping[Place, Money], outlook: Forecast, *, of_balances: bool = False
) -> Offers:
    """The pool first and the protected last; between them, everyday money before savings.

    Among equals the richest gives first, so that few will do. Where the offers are `of_balances`,
    what an envelope usually spends itself does not make it rich.
    """

    def turn(place: Place) -> tuple[bool, int, EnvelopeUse, int, str]:
        if place is None:
            return False, 0, EnvelopeUse.EVERYDAY, 0, ""
        protection = list(Protection).index(outlook.budget.protection(place))
        habit, usual = outlook.habits.get(place), outlook.usual_spending(place)
        room = offers[place] - usual if usual and of_balances else offers[place]
        return True, protection, habit.use if habit else EnvelopeUse.SAVINGS, -room.minor, place

    given: Offers = {}
    for place in sorted(offers, key=turn):
        if gift := min(offers[place], wanted).at_least_zero():
            given[place] = gift
            wanted -= gift
    return given


def none_below(least: Money, gifts: Offers) -> Offers:
    """Only the last gift can be too small. It takes over some of another's, or is left out."""
    if not gifts or gifts[last := list(gifts)[-1]] >= least:
        return gifts
    lacking, others = least - gifts[last], {p: gift for p, gift in gifts.items() if p != last}
    for place in reversed(others):
        if others[place] - lacking >= least:
            return gifts | {place: others[place] - lacking, last: least}
    return others


def from_balances(budget: Budget, receiver: str) -> Offers:
    others = (envelope for envelope in budget.envelopes if envelope.name != receiver)
    return {POOL: budget.pool, **{envelope.name: envelope.spare for envelope in others}}


def from_deposits(outlook: Forecast, count: int) -> Offers:
    """What each could pass on out of its next few deposits, in all, and still meet its need."""
    offers: Offers = {POOL: outlook.least_per_deposit(POOL, count) * count}
    for name in _untroubled(outlook):
        coming = outlook.least_per_deposit(name, count) * count
        offers[name] = min(coming, outlook.margin(name))
    return offers


def from_shares(outlook: Forecast) -> Offers:
    """What each could give up of every deposit, for good."""
    a_month = outlook.schedule.fewest_a_month
    offers: Offers = {POOL: outlook.least_per_deposit(POOL, a_month)}
    for name in _untroubled(outlook):
        envelope = outlook.budget[name]
        if share_is_pinned(outlook, envelope):
            continue
        before_deadline = max(outlook.deposits_until(outlook.deadline(name)), 1)
        offers[name] = min(
            envelope.share - envelope.needs.divided_up(a_month),  # The need recurs each month.
            outlook.margin(name).divided_down(before_deadline),
            outlook.least_per_deposit(name, a_month),
        )
    return offers


def share_is_pinned(outlook: Forecast, envelope: Envelope) -> bool:
    """A phase sets this share, so a change to the standing one would do nothing."""
    return outlook.phase is not None and envelope.name.casefold() in outlook.phase.shares


def _untroubled(outlook: Forecast) -> list[str]:
    return [name for name in outlook.budget.names if not outlook.problems_of(name)]
