"""How places, dates and problems are put into words, the same in every mail."""

from collections.abc import Iterable
from datetime import date

from steward.core.grounds import LookedUp
from steward.core.matters import Failed
from steward.core.replies import Reply, reply
from steward.desks.budget.engine.forecast import Forecast, Problem, ProblemKind
from steward.desks.budget.envelopes import UNASSIGNED, Budget, Place
from steward.mail.document import paragraph


def place(name: Place, pool_name: str = UNASSIGNED) -> str:
    return pool_name if name is None else name


def day(when: date) -> str:
    return f"{when:%b} {when.day}"


def weekday(when: date) -> str:
    return f"{when:%A}, {day(when)}"


def balances(places: Iterable[Place], budget: Budget) -> str:
    return ", ".join(f"{budget.label(name)} {budget.balance(name)}" for name in places)


def problem(found: Problem, outlook: Forecast) -> str:
    envelope = outlook.budget[found.envelope]
    if found.trouble is ProblemKind.OVERSPENT:
        return f"{envelope.name} is overspent by {found.gap}."
    holding = f"it has {envelope.balance} and needs {envelope.needs}"
    if coming := envelope.needs - found.gap - envelope.balance:
        holding += f", and deposits will add {coming}"
    if envelope.name == outlook.overdue:
        return f"{envelope.name} is {found.gap} short if it is due now, as you say: {holding}."
    if found.trouble is ProblemKind.BILL_DUE:
        return f"{envelope.name} is {found.gap} short for {weekday(found.by)}: {holding}."
    return f"{envelope.name} is on course to be {found.gap} short by {day(found.by)}: {holding}."


def standing(name: str, outlook: Forecast) -> str:
    """An envelope's balance, beside its need if it has one."""
    envelope = outlook.budget[name]
    if envelope.balance.minor < 0:
        sentence = f"{name} is at {envelope.balance} (overspent)"
    else:
        sentence = f"{name} has {envelope.balance}"
    if envelope.needs:
        by = f" by {day(outlook.deadline(name))}" if envelope.due_day else ""
        sentence += f" and needs {envelope.needs}{by}"
    if name in outlook.paid and name != outlook.overdue:
        sentence += f". Its bill for {day(outlook.paid[name])} is paid"
    return f"{sentence}."


def unreadable_ledger(failed: Failed) -> Reply:
    text = f"I could not read the ledger, so nothing has changed. {failed.reason}"
    return reply(LookedUp(failed), "The ledger could not be read", paragraph(text))
