"""The budget desk, as the core sees it."""

from collections.abc import Sequence

from steward.core.desk import Decision, Incoming
from steward.core.matters import Call, Kind, View
from steward.desks.budget import ledger as ledgers
from steward.desks.budget.fix.steps import fix_kind
from steward.desks.budget.lookups import lookup_kind
from steward.desks.budget.routing import Router
from steward.desks.budget.settings import BudgetSettings


class BudgetDesk:
    calls: Sequence[type[Call]] = (ledgers.ReadBudget, ledgers.WriteChange)

    def __init__(self, settings: BudgetSettings, ledger: ledgers.Ledger) -> None:
        self.settings = settings
        self.ledger = ledger
        self.kinds: Sequence[Kind] = (fix_kind(settings, ledger.abilities), lookup_kind(settings))

    def decide(self, incoming: Incoming, view: View) -> Decision:
        return Router(incoming, view, self.settings, self.ledger.abilities).decide()

    def perform(self, call: Call, key: str, *, pretend: bool) -> object:
        return ledgers.perform(call, self.ledger, key, pretend=pretend)
