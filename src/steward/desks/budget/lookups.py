"""The matter that answers with figures: balances, spending, bills, or every current problem."""

from dataclasses import dataclass
from typing import ClassVar

from steward.core.matters import Failed, Kind, Moment, Opened, State, Turn
from steward.core.money import Money
from steward.core.prose import listed
from steward.core.records import Shelf
from steward.core.replies import Grounds, Origin, Reply, reply
from steward.desks.budget import phrases
from steward.desks.budget.engine.outlook import Outlook, Trouble
from steward.desks.budget.gate.figures import Figure
from steward.desks.budget.ledger import BudgetRead, ReadBudget
from steward.desks.budget.settings import BudgetSettings
from steward.desks.budget.spending import not_counted_yet, outlook_on, purchases_this_month
from steward.mail.document import Block, bullets, note, paragraph

LOOKUP = "lookup"


@dataclass(frozen=True, slots=True)
class Looking(State):
    origin: Origin
    names: tuple[str, ...]
    """With none, every envelope."""
    for_problems: bool
    figure: Figure = Figure.BALANCE


@dataclass(frozen=True, slots=True)
class Looked(State):
    is_open: ClassVar[bool] = False

    names: tuple[str, ...] = ()


def lookup_kind(settings: BudgetSettings) -> Kind:
    def step(state: State, event: object, moment: Moment) -> Turn:
        match state, event:
            case Looking(), Opened():
                return Turn(state, "The ledger is read.", [ReadBudget()])
            case Looking(origin, names), BudgetRead(budget):
                outlook = outlook_on(budget, settings, moment)
                answer = _answer(state, outlook, moment.view)
                return Turn(Looked(names), "The figures were looked up.", [origin.answer(answer)])
            case Looking(origin), Failed(reason):
                answer = phrases.unreadable_ledger(reason)
                return Turn(Looked(), "The ledger could not be read.", [origin.answer(answer)])
        raise TypeError(f"{type(state).__name__} does not expect {type(event).__name__}.")

    return Kind(LOOKUP, step, (Looking, Looked))


def _answer(looking: Looking, outlook: Outlook, shelf: Shelf) -> Reply:
    names = [name for name in looking.names if name in outlook.budget]
    of_them = f" of {listed(names)}" if names else ""
    if looking.for_problems:
        topic, blocks = "Scan", _problems(outlook)
    elif looking.figure is Figure.SPENDING:
        topic, blocks = f"Spending{of_them}", _spending(names, outlook, shelf)
    elif looking.figure is Figure.BILLS:
        topic, blocks = "Bills", _bills(outlook)
    else:
        topic, blocks = f"Balance{of_them or 's'}", _balances(names, outlook)
    return reply(Grounds.FACT, topic, *blocks, _left_out(shelf))


def _balances(names: list[str], outlook: Outlook) -> list[Block]:
    budget = outlook.budget
    if names:
        return [paragraph(*(phrases.standing(name, outlook) for name in names))]
    lines = [f"{budget.label(name)}: {budget.balance(name)}" for name in (*budget.names, None)]
    return [paragraph("The balances are:"), bullets(*lines)]


def _spending(names: list[str], outlook: Outlook, shelf: Shelf) -> list[Block]:
    month, currency = f"{outlook.today:%B}", outlook.budget.pool.currency
    purchases = purchases_this_month(outlook, shelf)
    spent = {name: Money.total(purchases.get(name, ()), currency) for name in names or purchases}
    if names:
        lines = (
            f"So far in {month}, {spent[name]} was spent from {name}. "
            f"{phrases.standing(name, outlook)}"
            for name in names
        )
        return [paragraph(*lines)]
    total = f"So far in {month}, {Money.total(spent.values(), currency)} was spent"
    if not spent:
        return [paragraph(f"{total}.")]
    largest_first = sorted(spent, key=lambda name: -spent[name].minor)
    return [paragraph(f"{total}:"), bullets(*(f"{name}: {spent[name]}" for name in largest_first))]


def _bills(outlook: Outlook) -> list[Block]:
    def state_of(name: str) -> str:
        short = [p for p in outlook.problems_of(name) if p.trouble is not Trouble.OVERSPENT]
        return phrases.problem(short[0], outlook) if short else phrases.standing(name, outlook)

    bills = [e.name for e in outlook.budget.envelopes if e.due_day and e.needs]
    if not bills:
        return [paragraph("I know of no bills: no envelope has both a need and a due day.")]
    soonest_first = sorted(bills, key=outlook.deadline)
    return [paragraph("The bills, soonest first:"), bullets(*map(state_of, soonest_first))]


def _problems(outlook: Outlook) -> list[Block]:
    problems = outlook.problems()
    if not problems:
        text = "No problems: nothing is overspent, short for a bill, or on course to miss its need."
        return [paragraph(text if outlook.budget.envelopes else "No envelopes are loaded.")]
    lines = [f"{p.severity.capitalize()}: {phrases.problem(p, outlook)}" for p in problems]
    return [
        paragraph("One problem:" if len(lines) == 1 else f"{len(lines)} problems, by severity:"),
        bullets(*lines),
        note(f'For ways to fix one, write "{problems[0].envelope} is short".'),
    ]


def _left_out(shelf: Shelf) -> Block | None:
    """Without this, a balance would promise money that has been spent."""
    amounts = not_counted_yet(shelf)
    if not amounts:
        return None
    total = Money.total(amounts, amounts[0].currency)
    return note(f'That leaves out {total} of spending that is not filed yet. "Unfiled" lists it.')
