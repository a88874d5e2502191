"""The matter of one daily check. Each envelope that it writes about becomes a fix on offer."""

from dataclasses import dataclass
from typing import ClassVar

from steward.core.matters import Failed, MatterKind, Moment, Opened, Start, State, Turn
from steward.desks.budget.engine.forecast import Forecast
from steward.desks.budget.fix.planning import Planner
from steward.desks.budget.fix.settling import in_the_way
from steward.desks.budget.fix.states import FIX, Offered
from steward.desks.budget.ledger import BudgetRead, ReadBudget
from steward.desks.budget.overspend.covers import covers, expected_of_donors, together
from steward.desks.budget.overspend.pace import excesses
from steward.desks.budget.overspend.warnings import is_news, warn
from steward.desks.budget.spending import outlook_on, paid_toward, purchases_this_month, with_habits

OVERSPEND = "overspend"
_MOST_A_DAY = 5


@dataclass(frozen=True, slots=True)
class Watching(State):
    pass


@dataclass(frozen=True, slots=True)
class Watched(State):
    is_open: ClassVar[bool] = False


def start_check() -> Start:
    return Start(OVERSPEND, Watching())


def check_kind(planner: Planner) -> MatterKind:
    def step(state: State, event: object, moment: Moment) -> Turn:
        match event:
            case Opened():
                return Turn(state, "The ledger is read.", [ReadBudget()])
            case BudgetRead(budget):
                outlook = outlook_on(budget, planner.settings, moment)
                warnings = _check(outlook, planner, moment)
                return Turn(Watched(), f"Envelopes to write about: {len(warnings)}.", warnings)
            case Failed(reason):
                return Turn(Watched(), f"The ledger could not be read. {reason}")
        raise TypeError(f"The check does not expect {type(event).__name__}.")

    return MatterKind(OVERSPEND, step, (Watching, Watched))


def _check(outlook: Forecast, planner: Planner, moment: Moment) -> list[Start]:
    purchases = purchases_this_month(outlook, moment.view)
    bills = (envelope.name for envelope in outlook.budget.envelopes if envelope.due_day)
    partly_paid = [name for name, paid in paid_toward(bills, outlook, moment.view).items() if paid]
    standing = [m.state.offer for m in moment.view.matters(FIX) if isinstance(m.state, Offered)]
    asked_for = [offer for offer in standing if not offer.is_numbered]
    being_fixed = {offer.request.primary for offer in asked_for}
    being_fixed |= {name for offer in asked_for for name, _ in offer.overspent}
    found = excesses(purchases, outlook, partly_paid)
    unattended = (e for e in found if e.envelope not in being_fixed)
    unattended = (e for e in unattended if not in_the_way([e.envelope], moment.view))
    news = [excess for excess in unattended if is_news(excess, moment)][:_MOST_A_DAY]
    if not news:
        return []
    outlook = with_habits(outlook, moment.view)
    replaced = {excess.envelope for excess in news}
    promised = [p.change for o in standing if o.request.primary not in replaced for p in o.plans]
    expected = expected_of_donors(purchases, outlook)
    plans = covers(news, outlook, expected, promised, moment.token, planner.abilities)
    mails = together(news, plans, planner.abilities)
    return [warn(group, choices, outlook, planner, moment) for group, choices in mails]
