"""Answers about how things stand: balances, bills, problems, and what can be afforded."""

from steward.core.money import Money
from steward.core.records import RecordReader
from steward.core.safe_quoting import without_shouting
from steward.core.wording import listed
from steward.desks.budget import phrases
from steward.desks.budget.engine.forecast import Forecast, ProblemKind
from steward.desks.budget.questions.question import BudgetQuestion, Figure
from steward.desks.budget.spending import not_counted_yet
from steward.mail.document import Block, bullets, note, paragraph

FIGURES = (Figure.BALANCE, Figure.AFFORD, Figure.BILLS, Figure.PROBLEMS)
_MOST_BALANCES = 300


def answer(question: BudgetQuestion, outlook: Forecast) -> list[Block]:
    names = [name for name in question.envelopes if name in outlook.budget]
    if question.figure is Figure.PROBLEMS:
        return _problems(outlook) + _balances(names, outlook) * bool(names)
    if question.figure is Figure.BILLS:
        return _bills(names, question, outlook)
    if question.figure is Figure.AFFORD:
        is_later = any(period.last > outlook.today for period in question.periods)
        as_of = note("That is as of today. It counts no pay or spending that is still to come.")
        answers = _affording(names, question.amount, outlook)
        return [*answers, *[as_of] * (is_later or question.has_unclear_days)]
    unknown = [f'"{without_shouting(one.typed)}"' for one in question.subjects if not one.envelopes]
    if not unknown:
        return _balances(names, outlook)
    asking = f"I have no envelope called {listed(unknown, 'or')}. Which one do you mean?"
    return [*_balances(names, outlook), paragraph(asking)]


def left_out(store: RecordReader) -> Block | None:
    """Without this, a balance would promise money that has been spent."""
    amounts = not_counted_yet(store)
    if not amounts:
        return None
    total = Money.total(amounts, amounts[0].currency)
    return note(f'That leaves out {total} of spending that is not filed yet. "Unfiled" lists it.')


def _balances(names: list[str], outlook: Forecast) -> list[Block]:
    budget = outlook.budget
    if names:
        return [paragraph(*(phrases.standing(name, outlook) for name in names))]
    lines = [f"{budget.label(name)}: {budget.balance(name)}" for name in (*budget.names, None)]
    if len(lines) > _MOST_BALANCES:
        lines.insert(0, lines.pop())  # The unassigned money is never among those left out.
    balances = bullets(*lines, most=_MOST_BALANCES, rest="Ask for any of them by its name.")
    return [paragraph("The balances are:"), balances]


def _affording(names: list[str], cost: Money | None, outlook: Forecast) -> list[Block]:
    if not names:
        return [paragraph("Which envelope would it come out of?"), *_balances([], outlook)]
    if cost is None:
        return _balances(names, outlook)
    envelopes = [outlook.budget[name] for name in names]
    held = Money.total((one.balance for one in envelopes), cost.currency)
    spare = Money.total((one.spare for one in envelopes), cost.currency)
    if spare >= cost:
        verdict = f"That is enough for {cost}, and would leave {held - cost}."
    elif held >= cost:
        verdict = f"That covers {cost}, but would leave it {cost - spare} short of what it needs."
    else:
        verdict = f"That is {cost - held} too little for {cost}."
    cure = note(f'To make up the difference, write "add {cost - spare} to {names[0]}".')
    standings = (phrases.standing(name, outlook) for name in names)
    return [paragraph(" ".join([*standings, verdict])), *[cure] * (spare < cost)]


def _bills(names: list[str], question: BudgetQuestion, outlook: Forecast) -> list[Block]:
    def state_of(name: str) -> str:
        short = [p for p in outlook.problems_of(name) if p.trouble is not ProblemKind.OVERSPENT]
        return phrases.problem(short[0], outlook) if short else phrases.standing(name, outlook)

    bills = [e.name for e in outlook.budget.envelopes if e.due_day and e.needs]
    if names:
        undated = [f"I know of no due day for {name}." for name in names if name not in bills]
        return [paragraph(*map(state_of, names), *undated)]
    if not bills:
        return [paragraph("I know of no bills: no envelope has both a need and a due day.")]
    soonest_first = sorted(bills, key=outlook.deadline)
    heading = "The bills, soonest first:"
    if question.has_unclear_days:
        heading = "I could not tell which days you mean, so here are all the bills, soonest first:"
    for period in question.periods[:1]:
        days = f"from {phrases.day(period.first)} to {phrases.day(period.last)}"
        due = [name for name in soonest_first if period.holds(outlook.deadline(name))]
        if not due:
            none = f"No bill is next due {days}. Here are all of them, soonest first:"
            return [paragraph(none), bullets(*map(state_of, soonest_first))]
        heading, soonest_first = f"The bills that are next due {days}:", due
    return [paragraph(heading), bullets(*map(state_of, soonest_first))]


def _problems(outlook: Forecast) -> list[Block]:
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
