"""Needs and shares worked out from the history, for a budget that was imported without them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from statistics import median_low

from steward.core.matters import Moment, Start
from steward.core.money import Money
from steward.core.records import Record, RecordReader
from steward.core.wording import counted
from steward.desks.budget import phrases
from steward.desks.budget.engine.spending_patterns import LOOKING_BACK, Purchase, bills_among
from steward.desks.budget.envelopes import Budget
from steward.desks.budget.household.states import HOUSEHOLD, Estimating
from steward.desks.budget.ledger import Abilities, envelope_names
from steward.desks.budget.pay.usual_pay import DAYS_IN_A_YEAR, FEWEST_DAYS, usual_pay
from steward.desks.budget.settings import BudgetSettings
from steward.desks.budget.spending import purchases_by_envelope
from steward.desks.budget.updates import Update, UpdateKind

_FEWEST_PURCHASES = 20
_RECENT_BILLS = 3
_A_BILL_HAS_ENDED = 45
"""Days without a payment, up to the end of the history."""


@dataclass(frozen=True, slots=True)
class Estimated(Record):
    """The proposal is made once, whatever the answer."""

    @property
    def key(self) -> str:
        return "estimated"


def start_estimate(records: RecordReader, moment: Moment, abilities: Abilities) -> list[Start]:
    """Once there is enough history. Only the built-in ledger keeps shares."""
    if not abilities.routes_deposits or records.record(Estimated, Estimated().key):
        return []
    purchases = _purchases(records, envelope_names(moment.view), moment)
    days = sorted(one.day for own in purchases.values() for one in own)
    is_enough = len(days) >= _FEWEST_PURCHASES and (days[-1] - days[0]).days >= FEWEST_DAYS
    is_under_way = any(isinstance(m.state, Estimating) for m in moment.view.matters(HOUSEHOLD))
    return [Start(HOUSEHOLD, Estimating())] if is_enough and not is_under_way else []


def estimate(
    budget: Budget, settings: BudgetSettings, moment: Moment
) -> tuple[tuple[Update, ...], tuple[str, ...]]:
    """The updates, and the sentences before and after them. There are none if shares are set."""
    purchases = _purchases(moment.view, budget.names, moment)
    days = sorted(one.day for own in purchases.values() for one in own)
    if budget.under(settings.phase_named(settings.phase)).shared_out or not days:
        return (), ()
    first, last = days[0], days[-1]
    span = (last - first).days + 1
    pay = usual_pay(settings, moment)
    count, deposit = pay.deposits_a_month, pay.deposit
    updates = [
        _for_one(envelope.name, envelope.needs, purchases[envelope.name], last, span, count)
        for envelope in settings.laid_over(budget).envelopes
        if envelope.name in purchases and not envelope.pays_a_card
    ]
    if not (wanted := _shares_of(updates, settings.currency)):
        return (), ()
    lead = (
        "Your envelopes have no shares yet, so pay would fund none of them. Going by your "
        f"spending from {phrases.day(first)} to {phrases.day(last)}, and "
        f"{counted(count, 'deposit')} a month, I propose:"
    )
    total = f"That comes to {wanted} of each deposit."
    if deposit and wanted <= deposit:
        total = f"That comes to {wanted} of a usual deposit of {deposit}."
    elif deposit:
        updates = _trimmed(updates, deposit)
        total = (
            f"Your spending came to {wanted} for each deposit, and a usual deposit is {deposit}. "
            "So I kept the bills whole and trimmed the other shares, to "
            f"{_shares_of(updates, settings.currency)} in all."
        )
    example = f"{updates[-1].envelope} is now {(updates[-1].share or wanted) * count} a month"
    how = f'No balance changes. To correct a line, reply like "{example}".'
    return tuple(updates), (lead, total, how)


def _purchases(
    records: RecordReader, names: Sequence[str], moment: Moment
) -> Mapping[str, Sequence[Purchase]]:
    found = purchases_by_envelope(records, moment.view, moment.today - LOOKING_BACK)
    return {name: own for name, own in found.items() if name in names}


def _for_one(
    name: str, needs: Money, purchases: Sequence[Purchase], last: date, span: int, deposits: int
) -> Update:
    """A bill is as high as the highest of its last payments. Other spending is averaged."""
    currency, bills = needs.currency, bills_among(purchases)
    others = [one for one in purchases if not any(one.merchant == own[0].merchant for own in bills)]
    bills = [own[-_RECENT_BILLS:] for own in bills if (last - own[-1].day).days < _A_BILL_HAS_ENDED]
    billed = Money.total((max(one.amount for one in own) for own in bills), currency)
    spent = Money.total((one.amount for one in others), currency)
    monthly = max(billed + (spent * DAYS_IN_A_YEAR).divided_up(span * 12), needs)
    update = Update(UpdateKind.BILL, name, share=_whole(monthly.divided_up(deposits)))
    if needs or billed * 4 < monthly * 3 or not bills:
        return update
    due_day = median_low(one.day.day for one in bills[0]) if len(bills) == 1 else None
    return replace(update, amount=_whole(billed), due_day=due_day)


def _trimmed(updates: Sequence[Update], deposit: Money) -> list[Update]:
    currency = deposit.currency
    flexible = [one for one in updates if one.amount is None]
    wanted = _shares_of(flexible, currency)
    room = (deposit - _shares_of(updates, currency) + wanted).at_least_zero()
    unit = Money.of(1, currency).minor

    def trimmed(share: Money) -> Money:
        return Money(share.minor * room.minor // wanted.minor // unit * unit, currency)

    return [
        replace(one, share=trimmed(one.share)) if one in flexible and one.share else one
        for one in updates
    ]


def _shares_of(updates: Sequence[Update], currency: str) -> Money:
    return Money.total((one.share for one in updates if one.share), currency)


def _whole(amount: Money) -> Money:
    """Rounded up to whole dollars, or the like."""
    unit = Money.of(1, amount.currency)
    return unit * -(-amount.minor // unit.minor)
