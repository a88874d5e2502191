"""Takes in a fresh reading of a transaction. A person's edit in the ledger always wins."""

from dataclasses import replace

from steward.core.matters import Moment
from steward.core.records import RecordChanges
from steward.desks.budget.renames import as_now_named, renames_in
from steward.desks.budget.rules.rules import revoke
from steward.desks.budget.transactions import Transaction, same_filing
from steward.desks.budget.triage import wording
from steward.desks.budget.triage.charges import Charge, ChargeStage


def take_in(fresh: Transaction, draft: RecordChanges, moment: Moment) -> tuple[Charge, str | None]:
    """Returns the charge as it now stands and, if the edit cost a rule, the line that says so."""
    known, now = draft.record(Charge, fresh.id), moment.now
    if known is None or (known.stage is ChargeStage.IGNORED and fresh.takes_a_category):
        return draft.put(Charge(fresh, first_stage(fresh), now)), None
    if fresh.version < known.transaction.version:
        return known, None
    charge = replace(known, transaction=fresh)
    if not fresh.takes_a_category:
        return draft.put(replace(charge, stage=ChargeStage.IGNORED, since=now)), None
    is_our_write = known.writing is not None and same_filing(known.writing, fresh.lines)
    if is_our_write:
        return known, None
    had = known.transaction.lines
    if same_filing(had, fresh.lines) or (
        had and same_filing(as_now_named(had, renames_in(moment.view)), fresh.lines)
    ):
        return draft.put(charge), None
    stage = ChargeStage.SETTLED if fresh.lines else ChargeStage.HANDED_BACK
    edited = replace(charge, stage=stage, since=now, is_edited=True)
    edited = draft.put(replace(edited, filed_by=None, rule=None, is_confirmed=False))
    if ended := revoke(known.rule, draft):
        return edited, f"{wording.dated(fresh)} was changed in the ledger. {ended}"
    return edited, None


def first_stage(transaction: Transaction) -> ChargeStage:
    if not transaction.takes_a_category:
        return ChargeStage.IGNORED
    return ChargeStage.SETTLED if transaction.lines or transaction.is_history else ChargeStage.NEW
