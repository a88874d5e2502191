"""Tries all that a budget desk needs of its ledger, and writes nothing to it."""

from collections.abc import Iterator

from steward.core.checks import Check
from steward.core.errors import BadInput, Refused, TryLater
from steward.desks.budget.app.books import Books
from steward.desks.budget.app.ledgers.outside import OutsideLedger
from steward.desks.budget.envelopes import Budget
from steward.desks.budget.settings import BudgetSettings


def check_ledger(books: Books) -> Iterator[Check]:
    ledger = books.kept_in
    try:
        found, budget = (
            ledger.examine() if isinstance(ledger, OutsideLedger) else (None, ledger.read())
        )
    except (TryLater, Refused, BadInput) as error:
        yield Check("ledger", False, str(error))
        return
    if found is not None:
        yield Check("ledger", True, f"{found}; {len(budget.envelopes)} envelopes")
    if outage := ledger.outage():
        yield Check("writing", False, f"a change is still waiting. {outage.reason}")
    for complaint in books.stray_names(budget.names):
        yield Check("envelopes", False, complaint)
    yield from _check_shares(budget, books.settings)


def _check_shares(budget: Budget, settings: BudgetSettings) -> Iterator[Check]:
    """Under each phase too, since an owner can name one in any mail."""
    for name in (None, *settings.phases):
        phase = settings.phase_named(name)
        shares, deposit = budget.under(phase).shared_out, settings.usual_deposit(phase)
        if deposit is not None and shares > deposit:
            during = f" in the phase {name}" if name else ""
            yield Check(
                "shares",
                False,
                f"the envelopes' shares{during} add up to {shares}, which is {shares - deposit} "
                f"more than the deposit of {deposit}; lower a `per_deposit`, or raise `deposit`",
            )
