"""What becomes of a new charge: it waits for its receipt, a rule files it, or it is asked about."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from steward.core.matters import Action, Moment
from steward.core.records import RecordChanges, RecordReader
from steward.desks.budget.ledger import envelope_names
from steward.desks.budget.receipts.matching import waits_for_receipt
from steward.desks.budget.rules.applying import RuleKeeper
from steward.desks.budget.settings import BudgetSettings
from steward.desks.budget.suggest.merchant_types import Trades
from steward.desks.budget.transactions import categories_among
from steward.desks.budget.triage.charges import Charge, ChargeStage, charges_at
from steward.desks.budget.triage.notification_timing import announce
from steward.desks.budget.triage.states import (
    FilingAction,
    FilingInstruction,
    Job,
    Sheet,
    SheetItem,
)
from steward.desks.budget.triage.steps import start_job

DETAIL_WAIT = timedelta(hours=36)


def admit(
    arrived: Sequence[str],
    draft: RecordChanges,
    moment: Moment,
    settings: BudgetSettings,
    trades: Trades,
) -> list[Action]:
    """Takes the charges that have just arrived, by key, and those whose wait is over."""
    ready = [c for c in charges_at(draft, ChargeStage.WAITING) if not _waits(c, moment.now)]
    for charge in filter(None, (draft.record(Charge, key) for key in arrived)):
        if _waits(charge, moment.now):
            draft.put(replace(charge, stage=ChargeStage.WAITING))
        else:
            ready.append(charge)
    keeper = RuleKeeper(
        draft, moment.today, settings, categories_among(envelope_names(moment.view))
    )
    items, instructions = [], []
    for number, charge in enumerate(ready, start=1):
        ruling = keeper.ruling_on(charge)
        stage = ChargeStage.AUTOMATIC if ruling.rule else ChargeStage.NEW
        draft.put(replace(charge, stage=stage, since=moment.now, rule_not_used=ruling.why_not))
        if ruling.rule or charge.memo != charge.transaction.memo:
            act = FilingAction.FILE if ruling.rule else FilingAction.NOTE
            items.append(SheetItem(number, charge.key))
            instructions.append(FilingInstruction(number, act, ruling.lines, rule=ruling.rule))
    job = Job(Sheet(tuple(items), is_numbered=False), tuple(instructions))
    later = [start_job(job)] if instructions else []
    return [*keeper.alerts, *announce(draft, moment, settings, trades), *later]


def next_wait_ends(store: RecordReader) -> datetime | None:
    return min(
        (c.since + DETAIL_WAIT for c in charges_at(store, ChargeStage.WAITING)), default=None
    )


def _waits(charge: Charge, now: datetime) -> bool:
    transaction = charge.transaction
    is_blank = not transaction.memo and charge.receipt is None and transaction.amount.minor < 0
    return is_blank and waits_for_receipt(transaction.payee) and now < charge.since + DETAIL_WAIT
