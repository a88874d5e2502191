"""The step of a sheet: check instructions against the ledger, write, read back, then confirm."""

from collections.abc import Sequence

from steward.core.matters import Failed, Kind, Moment, Opened, Start, State, Turn
from steward.desks.budget.ledger import Abilities, ReadTransactions, TransactionsRead
from steward.desks.budget.rules.granting import Granting
from steward.desks.budget.settings import BudgetSettings
from steward.desks.budget.triage.clerk import Clerk
from steward.desks.budget.triage.states import (
    SHEET,
    STATES,
    Checking,
    Job,
    Writing,
)


def start_job(job: Job) -> Start:
    return Start(SHEET, Checking(job))


def sheet_kind(settings: BudgetSettings, abilities: Abilities, granting: Granting) -> Kind:
    def clerk(job: Job, moment: Moment, done: Sequence[str] = ()) -> Clerk:
        return Clerk(job, moment, settings, abilities, granting, list(done))

    def step(state: State, event: object, moment: Moment) -> Turn:
        match state, event:
            case Checking(job), Opened() if job.instructions:
                ids = tuple(job.sheet[instruction.number].id for instruction in job.instructions)
                return Turn(state, "The transactions are read afresh.", [ReadTransactions(ids)])
            case Checking(job), Opened():
                return clerk(job, moment).finish()
            case Checking(job), TransactionsRead(fresh):
                return clerk(job, moment).check(fresh)
            case Writing(job, writes, done), TransactionsRead(read_back):
                return clerk(job, moment, done).settle(writes, read_back)
            case Checking(job) | Writing(job), Failed() as failed:
                return clerk(job, moment).fail(failed)
        raise TypeError(f"{type(state).__name__} does not expect {type(event).__name__}.")

    return Kind(SHEET, step, STATES)
