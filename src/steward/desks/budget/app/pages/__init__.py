"""The console's pages for a budget desk."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from steward.console.desk_pages import DeskPages, NavLink
from steward.core import stored
from steward.core.matters import View
from steward.desks.budget.app.pages import envelopes, rules, transactions
from steward.desks.budget.app.records import books_of
from steward.desks.budget.owners import Owner
from steward.desks.budget.rules.rules import Rule
from steward.desks.budget.triage.charges import UNFILED, Charge
from steward.store import browsing
from steward.store.database import Connection, Row


class BudgetPages(DeskPages):
    routers = (envelopes.router, transactions.router, rules.router)
    links = (
        NavLink("/envelopes", "Envelopes", "wallet", "e"),
        NavLink("/transactions", "Transactions", "list", "t", (Charge, UNFILED)),
        NavLink("/rules", "Rules", "bolt", "r"),
    )
    team = "Household"
    member = "Owner"
    in_review = "What a mail would change in the budget waits for approval."
    matter_titles: ClassVar[Mapping[str, str]] = {"sheet": "Transactions"}
    intent_titles: ClassVar[Mapping[str, str]] = {
        "specific_fix": "Fix a named envelope",
        "generic_fix": "Fix anything",
    }

    def names_of(self, address: str, view: View) -> Iterator[str]:
        if owner := view.record(Owner, address):
            yield owner.name

    def today(self, connection: Connection) -> dict[str, Any]:
        desk = (connection, self.hosted.name, self.hosted.mode)
        return {"unfiled": browsing.count_records(*desk, Charge, UNFILED)}

    def troubles(self) -> Iterator[str]:
        if outage := books_of(self.hosted.name, self.hosted.records).kept_in.outage():
            yield f"The ledger cannot be reached. {outage.reason}"

    def subject_of(self, matter: Row) -> str:
        proposal = matter.state["data"].get("proposal")
        if proposal and proposal["type"] == Rule.__name__:
            return f"File all {stored.load(proposal, [Rule])}"
        subject = super().subject_of(matter)
        return "" if subject.startswith("undo:") else subject.removeprefix("envelope:")
