"""The matter that answers with figures: a balance, or every current problem."""

from dataclasses import dataclass
from typing import ClassVar

from steward.core.matters import Failed, Kind, Moment, Opened, State, Turn
from steward.core.replies import Grounds, Origin, Reply, reply
from steward.desks.budget import phrases
from steward.desks.budget.bills import with_paid_bills
from steward.desks.budget.engine.outlook import Outlook
from steward.desks.budget.ledger import BudgetRead, ReadBudget
from steward.desks.budget.settings import BudgetSettings
from steward.mail.document import bullets, note, paragraph

LOOKUP = "lookup"


@dataclass(frozen=True, slots=True)
class Looking(State):
    origin: Origin
    names: tuple[str, ...]
    """With none, every envelope."""
    for_problems: bool


@dataclass(frozen=True, slots=True)
class Looked(State):
    is_open: ClassVar[bool] = False


def lookup_kind(settings: BudgetSettings) -> Kind:
    def step(state: State, event: object, moment: Moment) -> Turn:
        match state, event:
            case Looking(), Opened():
                return Turn(state, "The ledger is read.", [ReadBudget()])
            case Looking(origin, names, for_problems), BudgetRead(budget):
                outlook = Outlook.of(budget, settings, moment.now.date())
                outlook = with_paid_bills(outlook, moment.view)
                answer = _problems(outlook) if for_problems else _balances(names, outlook)
                return Turn(Looked(), "The figures were looked up.", [origin.answer(answer)])
            case Looking(origin), Failed(reason):
                answer = phrases.unreadable_ledger(reason)
                return Turn(Looked(), "The ledger could not be read.", [origin.answer(answer)])
        raise TypeError(f"{type(state).__name__} does not expect {type(event).__name__}.")

    return Kind(LOOKUP, step, (Looking, Looked))


def _balances(names: tuple[str, ...], outlook: Outlook) -> Reply:
    budget = outlook.budget
    if known := [name for name in names if name in budget]:
        lines = [phrases.standing(name, outlook) for name in known]
        return reply(Grounds.FACT, f"Balance of {phrases.listed(known)}", paragraph(*lines))
    lines = [f"{budget.label(name)}: {budget.balance(name)}" for name in (*budget.names, None)]
    return reply(Grounds.FACT, "Balances", paragraph("The balances are:"), bullets(*lines))


def _problems(outlook: Outlook) -> Reply:
    problems, count = outlook.problems(), len(outlook.budget.envelopes)
    if not problems:
        text = "No problems: nothing is overspent, short for a bill, or on course to miss its need."
        return reply(Grounds.FACT, "Scan", paragraph(text if count else "No envelopes are loaded."))
    lines = [f"{p.severity.capitalize()}: {phrases.problem(p, outlook)}" for p in problems]
    return reply(
        Grounds.FACT,
        "Scan",
        paragraph("One problem:" if len(lines) == 1 else f"{len(lines)} problems, by severity:"),
        bullets(*lines),
        note(f'For ways to fix one, write "{problems[0].envelope} is short".'),
    )
