"""Up to three different ways to get money into an envelope, the best first."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date, timedelta

from steward.core.money import Money
from steward.desks.budget.changes import Change, Move, NewShare
from steward.desks.budget.engine import donors
from steward.desks.budget.engine.donors import Donor
from steward.desks.budget.engine.forecast import Forecast
from steward.desks.budget.engine.plans import (
    Plan,
    PlanMethod,
    harm,
    overpromises,
    protections_touched,
)
from steward.desks.budget.envelopes import POOL, Place, Protection, Reroute

_A_FEW_DEPOSITS = 3


@dataclass(frozen=True, slots=True)
class Need:
    envelope: str
    amount: Money
    by: date
    named: tuple[Donor, ...] = ()
    """The only ones to take from, if the owner named any."""
    spared: tuple[Place, ...] = ()
    restore_days: int | None = None
    allowed: frozenset[Protection] = frozenset()
    smallest_move: Money | None = None
    largest_move: Money | None = None
    """All of a plan's moves together stay within it."""


def options(need: Need, outlook: Forecast, name: str, ways: Collection[PlanMethod]) -> list[Plan]:
    """`name` marks the reroutes that a plan starts, so that they can be found again."""
    plans = _options(need, outlook, name, ways)
    if not need.named or any(plan.covers >= need.amount for plan in plans):
        return plans
    # A target is the owners' own aim, so they may set it aside by naming its envelope.
    lenient = outlook.without_targets([donor.place for donor in need.named])
    return [
        replace(plan, below_target=_below_target(plan, outlook))
        for plan in _options(need, lenient, name, ways)
    ]


def _below_target(plan: Plan, outlook: Forecast) -> tuple[str, ...]:
    after = outlook.after(plan.change).budget
    givers = (after[name] for name in plan.change.givers if name is not None)
    return tuple(one.name for one in givers if one.is_a_target and one.balance < one.needs)


def _options(need: Need, outlook: Forecast, name: str, ways: Collection[PlanMethod]) -> list[Plan]:
    makers = {
        PlanMethod.TRANSFER: _transfer,
        PlanMethod.REROUTE: _reroute,
        PlanMethod.SHARE: _new_share,
    }
    plans = [make(need, outlook, name) for way, make in makers.items() if way in ways]
    safe = filter(None, (_vetted(plan, outlook) for plan in plans if plan is not None))
    return sorted(safe, key=lambda plan: _rank(plan, need, outlook))


def _vetted(plan: Plan, outlook: Forecast) -> Plan | None:
    if not plan.covers or harm(plan.change, outlook) or overpromises(plan, outlook):
        return None
    return replace(plan, takes_from=protections_touched(plan.change, outlook.budget))


def _rank(plan: Plan, need: Need, outlook: Forecast) -> tuple[object, ...]:
    envelope = outlook.budget[need.envelope]
    is_urgent = outlook.deposits_until(need.by) == 0
    falls_short_every_month = envelope.share * outlook.schedule.fewest_a_month < envelope.needs
    if is_urgent:
        liking = [PlanMethod.TRANSFER, PlanMethod.REROUTE, PlanMethod.SHARE]
    elif falls_short_every_month and need.by > outlook.today + outlook.window:
        liking = [PlanMethod.SHARE, PlanMethod.REROUTE, PlanMethod.TRANSFER]
    else:
        liking = [PlanMethod.REROUTE, PlanMethod.TRANSFER, PlanMethod.SHARE]
    return (
        is_urgent and plan.way is not PlanMethod.TRANSFER,
        (need.amount - plan.covers).at_least_zero().minor,
        Protection.SAFETY_NET in plan.takes_from,
        Protection.PROTECTED in plan.takes_from,
        liking.index(plan.way),
    )


def _gather(
    wanted: Money,
    offers: donors.Offers,
    need: Need,
    outlook: Forecast,
    *,
    of_balances: bool = False,
) -> donors.Offers:
    if need.named:
        return donors.among(need.named, wanted, {**offers, need.envelope: wanted.zero})
    owed = (envelope.name for envelope in outlook.budget.envelopes if envelope.pays_a_card)
    spared = {*need.spared, *owed, need.envelope}
    usable = {place: amount for place, amount in offers.items() if place not in spared}
    return donors.gather(wanted, usable, outlook, of_balances=of_balances)


def _transfer(need: Need, outlook: Forecast, name: str) -> Plan:
    least = need.smallest_move or need.amount.zero
    spare = donors.from_balances(outlook.budget, need.envelope)
    offers = {place: amount for place, amount in spare.items() if amount >= least}
    wanted = min(need.amount, need.largest_move or need.amount)
    gifts = donors.none_below(least, _gather(wanted, offers, need, outlook, of_balances=True))
    change = Change(tuple(Move(place, need.envelope, gift) for place, gift in gifts.items()))
    covers = Money.total(gifts.values(), need.amount.currency)
    plan = Plan(PlanMethod.TRANSFER, change, covers, pool_name=outlook.budget.pool_name)
    return _paying_back(plan, need, outlook, name) if need.restore_days else plan


def _paying_back(plan: Plan, need: Need, outlook: Forecast, name: str) -> Plan:
    """Out of what the deposits leave over, and then out of the receiver's own share."""
    count = outlook.deposits_until(outlook.today + timedelta(days=need.restore_days or 0))
    if count == 0:
        return plan
    offers = donors.from_deposits(outlook.after(plan.change), count)
    payers: list[Place] = [POOL]
    if outlook.budget[need.envelope].protection in (Protection.NONE, *need.allowed):
        payers.append(need.envelope)
    # Counted by the deposit, so that rounding never promises one deposit's cent twice.
    room = {payer: offers[payer].divided_down(count) for payer in payers if payer in offers}
    reroutes: list[Reroute] = []
    for move in reversed(plan.change.moves):  # The most protected donor is paid back first.
        if move.source is None:
            continue
        owed = move.amount
        for payer, each in donors.gather(owed.divided_up(count), room, outlook).items():
            if total := min(each * count, owed):
                reroutes.append(Reroute(f"{name}-{len(reroutes)}", payer, move.source, each, total))
                room[payer] -= each
                owed -= total
    paydays = outlook.paydays(count) if reroutes else ()
    return replace(plan, change=plan.change + Change(start=tuple(reroutes)), paydays=paydays)


def _reroute(need: Need, outlook: Forecast, name: str) -> Plan:
    def over(count: int) -> Plan:
        gifts = _gather(need.amount, donors.from_deposits(outlook, count), need, outlook)
        reroutes = tuple(
            Reroute(f"{name}-{n}", place, need.envelope, gift.divided_up(count), gift)
            for n, (place, gift) in enumerate(gifts.items())
        )
        covers = Money.total(gifts.values(), need.amount.currency)
        return Plan(PlanMethod.REROUTE, Change(start=reroutes), covers, outlook.paydays(count))

    if in_time := outlook.deposits_until(need.by):
        return over(in_time)
    return min(
        (over(count) for count in range(1, _A_FEW_DEPOSITS + 1)),
        key=lambda plan: (
            -plan.covers.minor,
            len(protections_touched(plan.change, outlook.budget)),
        ),
    )


def _new_share(need: Need, outlook: Forecast, name: str) -> Plan | None:
    count = outlook.deposits_until(need.by) or outlook.schedule.fewest_a_month
    return raised_share(need, need.amount.divided_up(count), count, outlook)


def raised_share(need: Need, by: Money, count: int, outlook: Forecast) -> Plan | None:
    """Raise the envelope's share of every deposit, and say what that brings in `count` of them."""
    budget, envelope = outlook.budget, outlook.budget[need.envelope]
    if donors.share_is_pinned(outlook, envelope) or budget.shared_out > outlook.deposit:
        return None
    cuts = _gather(by, donors.from_shares(outlook), need, outlook)
    more = Money.total(cuts.values(), by.currency)
    shares = [NewShare(envelope.name, envelope.share, envelope.share + more)]
    shares += [
        NewShare(place, budget[place].share, budget[place].share - cut)
        for place, cut in cuts.items()
        if place is not None
    ]
    change = Change(shares=tuple(shares))
    return _vetted(Plan(PlanMethod.SHARE, change, more * count, outlook.paydays(count)), outlook)
