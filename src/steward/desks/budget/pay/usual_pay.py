"""How often pay comes and how much it usually is, by the settings and by the last months."""

from dataclasses import dataclass

from steward.core.matters import Moment
from steward.core.money import Money
from steward.desks.budget.engine.spending_patterns import LOOKING_BACK
from steward.desks.budget.pay.detection import may_be_pay
from steward.desks.budget.pay.records import income_in
from steward.desks.budget.settings import BudgetSettings
from steward.desks.budget.triage.charges import Charge

FEWEST_DAYS = 50
"""Records of a shorter time say too little about a month."""
DAYS_IN_A_YEAR = 365


@dataclass(frozen=True, slots=True)
class UsualPay:
    deposits_a_month: int
    """Each earner's paycheck is a deposit, and fills the shares once."""
    deposit: Money | None


def usual_pay(settings: BudgetSettings, moment: Moment) -> UsualPay:
    scheduled, deposit = settings.pay_schedule.fewest_a_month, settings.usual_deposit(None)
    charges = moment.view.records(Charge, since=moment.today - LOOKING_BACK)
    incomes = (income_in(c.transaction) for c in charges if may_be_pay(c.transaction, settings))
    paid, days = sorted(filter(None, incomes)), [charge.day for charge in charges]
    if not paid or (span := (max(days) - min(days)).days + 1) < FEWEST_DAYS:
        return UsualPay(scheduled, deposit)
    paid = [one for one in paid if one * 3 >= paid[len(paid) // 2]]  # A sale is no paycheck.
    seen = round(len(paid) * DAYS_IN_A_YEAR / 12 / span)
    count = max(seen, scheduled) if settings.has_paydays else seen or scheduled
    return UsualPay(count, deposit or paid[(len(paid) - 1) // 2])
