"""Tries all that a budget desk needs of its ledger, and writes nothing to it."""

from collections.abc import Iterator

from steward.adapters.ledgers.outside import OutsideLedger
from steward.core.checks import Check
from steward.core.errors import BadInput, Refused, TryLater
from steward.runtime.budget.books import Books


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
