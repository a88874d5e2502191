"""Pay that an owner has agreed to share out is filed as income, with no further question."""

from steward.core.matters import Start
from steward.core.records import RecordReader
from steward.desks.budget.pay.records import Pay
from steward.desks.budget.transactions import INCOME, CategoryLine
from steward.desks.budget.triage.charges import UNFILED, Charge
from steward.desks.budget.triage.states import (
    FilingAction,
    FilingInstruction,
    Job,
    Sheet,
    SheetItem,
)
from steward.desks.budget.triage.steps import start_job


def filing_as_income(pay: Pay | None, store: RecordReader) -> list[Start]:
    charge = store.record(Charge, pay.id) if pay else None
    if charge is None or charge.stage not in UNFILED:
        return []
    filing = FilingInstruction(
        1, FilingAction.FILE, (CategoryLine(INCOME, charge.transaction.amount),)
    )
    return [start_job(Job(Sheet((SheetItem(1, charge.key),), is_numbered=False), (filing,)))]
