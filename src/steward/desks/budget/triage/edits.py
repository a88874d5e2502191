"""Takes in a fresh reading of a transaction. A person's edit in the ledger always wins."""

from dataclasses import replace

from steward.core.matters import Moment
from steward.core.records import Draft
from steward.desks.budget.renames import as_now_named, renames_in
from steward.desks.budget.rules.rules import revoke
from steward.desks.budget.transactions import Transaction, same_filing
from steward.desks.budget.triage import wording
from steward.desks.budget.triage.charges import Charge, Stage


def take_in(fresh: Transaction, draft: Draft, moment: Moment) -> tuple[Charge, str | None]:
    """Returns the charge as it now stands and, if the edit cost a rule, the line that says so."""
    known, now = draft.record(Charge, fresh.id), moment.now
    if known is None or (known.stage is Stage.IGNORED and fresh.takes_a_category):
        return draft.put(Charge(fresh, first_stage(fresh), now)), None
    if fresh.version < known.transaction.version:
        return known, None
    charge = replace(known, transaction=fresh)
    if not fresh.takes_a_category:
        return draft.put(replace(charge, stage=Stage.IGNORED, since=now)), None
    is_our_write = known.writing is not None and same_filing(known.writing, fresh.lines)
    if is_our_write:
        return known, None
    had = known.transaction.lines
    if same_filing(had, fresh.lines) or (
        had and same_filing(as_now_named(had, renames_in(moment.view)), fresh.lines)
    ):
        return draft.put(charge), None
    stage = Stage.SETTLED if fresh.lines else Stage.HANDED_BACK
    edited = replace(charge, stage=stage, since=now, is_edited=True)
    edited = draft.put(replace(edited, filed_by=None, rule=None, is_confirmed=False))
    if ended := revoke(known.rule, draft):
        return edited, f"{wording.dated(fresh)} was changed in the ledger. {ended}"
    return edited, None


def first_stage(transaction: Transaction) -> Stage:
    if not transaction.takes_a_category:
        return Stage.IGNORED
    return Stage.SETTLED if transaction.lines or transaction.is_history else Stage.NEW
