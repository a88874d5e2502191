"""The step of a sheet: check instructions against the ledger, write, read back, then confirm."""

from collections.abc import Sequence
from dataclasses import replace

from steward.core.matters import Action, Failed, MatterKind, Moment, Opened, Start, State, Turn
from steward.desks.budget.fix.states import Planning
from steward.desks.budget.ledger import Abilities, ReadTransactions, TransactionsRead
from steward.desks.budget.questions.lookup import Looking
from steward.desks.budget.rules.granting import Granting
from steward.desks.budget.settings import BudgetSettings
from steward.desks.budget.suggest.merchant_types import Trades
from steward.desks.budget.triage.instructions import InstructionRunner
from steward.desks.budget.triage.states import (
    SHEET,
    STATES,
    Checking,
    Job,
    Writing,
)


def start_job(job: Job) -> Start:
    return Start(SHEET, Checking(job))


def filing_first(actions: Sequence[Action]) -> Sequence[Action]:
    """Has the look-ups and fixes among one mail's actions wait for its filings."""
    states = [action.state if isinstance(action, Start) else None for action in actions]
    jobs = [state.job for state in states if isinstance(state, Checking)]
    if len(jobs) != 1:
        return actions
    later = tuple(state for state in states if isinstance(state, Looking | Planning))
    pairs = zip(actions, states, strict=True)
    others = [one for one, state in pairs if not isinstance(state, Checking | Looking | Planning)]
    return [start_job(replace(jobs[0], afterwards=later)), *others]


def sheet_kind(
    settings: BudgetSettings, abilities: Abilities, granting: Granting, trades: Trades
) -> MatterKind:
    def runner(job: Job, moment: Moment, done: Sequence[str] = ()) -> InstructionRunner:
        return InstructionRunner(job, moment, settings, abilities, granting, trades, list(done))

    def step(state: State, event: object, moment: Moment) -> Turn:
        match state, event:
            case Checking(job), Opened() if job.instructions:
                ids = tuple(job.sheet[instruction.number].id for instruction in job.instructions)
                return Turn(state, "The transactions are read afresh.", [ReadTransactions(ids)])
            case Checking(job), Opened():
                return runner(job, moment).finish()
            case Checking(job), TransactionsRead(fresh):
                return runner(job, moment).check(fresh)
            case Writing(job, writes, done), TransactionsRead() as read_back:
                return runner(job, moment, done).settle(writes, read_back)
            case Checking(job) | Writing(job), Failed() as failed:
                return runner(job, moment).fail(failed)
        raise TypeError(f"{type(state).__name__} does not expect {type(event).__name__}.")

    return MatterKind(SHEET, step, STATES)
