"""An outlook that knows of the bills that were paid ahead of their due day."""

from dataclasses import replace
from datetime import timedelta

from steward.core.money import Money
from steward.core.records import Shelf
from steward.desks.budget.engine.outlook import Outlook
from steward.desks.budget.triage.charges import Charge

_AHEAD = timedelta(days=14)
"""A payment before that is as likely the last bill, paid late."""


def with_paid_bills(outlook: Outlook, shelf: Shelf) -> Outlook:
    """A target is left out: its ledger has counted the payment already."""
    bills = [e for e in outlook.budget.envelopes if e.due_day and e.needs and not e.is_a_target]
    recent = shelf.records(Charge, since=outlook.today - _AHEAD) if bills else ()
    paid = {}
    for bill in bills:
        due = outlook.deadline(bill.name)
        amounts = (
            -line.amount
            for charge in recent
            if due - _AHEAD <= charge.day <= outlook.today and not charge.transaction.deleted
            for line in charge.transaction.in_the_balances
            if line.category == bill.name
        )
        # A need is often a bill rounded up.
        if Money.total(amounts, bill.needs.currency) * 10 >= bill.needs * 9:
            paid[bill.name] = due
    return replace(outlook, paid=paid)
