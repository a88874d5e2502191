"""Which transactions are pay."""

from datetime import date, timedelta

from steward.core.desk import ROUTINE
from steward.core.matters import Moment
from steward.core.money import Money
from steward.core.records import RecordReader
from steward.desks.budget.ledger import envelope_names
from steward.desks.budget.pay.matching import NEAR, Payroll
from steward.desks.budget.pay.records import income_in
from steward.desks.budget.settings import BudgetSettings
from steward.desks.budget.transaction_types import (
    merchant,
    reads_as_pay,
    reads_as_refund,
    refunded_purchase,
)
from steward.desks.budget.transactions import INCOME, Transaction
from steward.desks.budget.triage.charges import Charge

STILL_NEWS = timedelta(days=45)
"""A monthly statement brings pay that is this old."""
_LEAST_PAY = 100


def may_be_pay(transaction: Transaction, settings: BudgetSettings) -> bool:
    """Money from outside that is no refund, and is called pay or is large enough to be."""
    if transaction.amount.minor <= 0 or transaction.deleted or transaction.is_transfer:
        return False
    usual = settings.usual_deposit(settings.phase_named(settings.phase))
    least = usual.divided_up(4) if usual else Money.of(_LEAST_PAY, settings.currency)
    is_large = transaction.amount >= least
    return not reads_as_refund(transaction.payee) and (is_large or reads_as_pay(transaction.payee))


def is_seen_to(income: Transaction, moment: Moment, settings: BudgetSettings) -> bool:
    """Whether an offer will follow its filing, or it was shared out already."""
    payroll = Payroll(moment.view, moment.today)
    if pay := payroll.pay(income.id):
        return bool(pay.shared)
    if is_new_pay(income, moment.view, moment, settings):
        return True
    deposits = payroll.deposits
    return any(
        one.amount == income.amount and abs(one.on - income.date) <= NEAR for one in deposits
    )


def first_day(moment: Moment) -> date:
    """When the desk began to work in its present mode."""
    began = (routine.opened_at for routine in moment.view.matters(ROUTINE))
    return moment.day_of(next(began, None) or moment.now)


def is_new_pay(
    transaction: Transaction, store: RecordReader, moment: Moment, settings: BudgetSettings
) -> bool:
    """It is filed as income, or else the bank's words or the payer's history say that it is."""
    if transaction.is_history or moment.today - transaction.date > STILL_NEWS:
        return False
    if not (may_be_pay(transaction, settings) and income_in(transaction)):
        return False
    if transaction.date < first_day(moment) - NEAR:
        return False  # It is in the balances that the desk began with.
    if INCOME.casefold() in map(str.casefold, envelope_names(moment.view)):
        return False  # Filing it funds the envelope of that name, so a deposit would double it.
    if transaction.lines or reads_as_pay(transaction.payee):
        return True
    past = [one.transaction for one in store.records(Charge, group=merchant(transaction.payee))]
    purchase, amount = refunded_purchase(transaction, past), transaction.amount
    if purchase and purchase.amount == -amount:
        return False
    paid = (income_in(one) for one in past if one.lines)
    return any(earlier <= amount * 2 and amount <= earlier * 2 for earlier in paid)
