"""The budget desk, as the core sees it."""

from collections.abc import Sequence
from dataclasses import replace

from steward.core.accounting import could_not_read
from steward.core.desk import Decision, Incoming, News
from steward.core.matters import Call, Kind, Start, View
from steward.core.present import Present
from steward.core.screen import Finding, Stop
from steward.desks.budget import ledger as ledgers
from steward.desks.budget.consulting import Opinion, consult, heeding
from steward.desks.budget.first_reading import FIRST_READING_KIND
from steward.desks.budget.fix.planning import Planner
from steward.desks.budget.fix.steps import fix_kind
from steward.desks.budget.letter import Letter
from steward.desks.budget.lookups import lookup_kind
from steward.desks.budget.overspend.check import check_kind
from steward.desks.budget.receipts.joining import RECEIPT_KIND
from steward.desks.budget.routine import routine_kind, start_routine
from steward.desks.budget.routing import Router
from steward.desks.budget.rules.granting import Granting
from steward.desks.budget.settings import BudgetSettings
from steward.desks.budget.triage.filing import sheet_kind
from steward.judge.llm import Picker

_ORDERS = (
    "apply",
    "undo",
    "cancel",
    "yes",
    "no",
    "filing",
    "receipt",
    "stop_rule",
    "pause",
    "resume",
)
"""The intents that change something. Any other mail asks for nothing but a reply."""


class BudgetDesk:
    calls: Sequence[type[Call]] = ledgers.CALLS

    def __init__(
        self, settings: BudgetSettings, ledger: ledgers.Ledger, llm: Picker | None
    ) -> None:
        self.settings = settings
        self.ledger = ledger
        self._llm = llm
        granting = Granting(settings, ledger.abilities)
        self._router = Router(ledger.abilities, granting.read_backs)
        planner = Planner(settings, ledger.abilities)
        self.kinds: Sequence[Kind] = (
            routine_kind(settings, ledger.abilities),
            fix_kind(planner),
            lookup_kind(settings),
            sheet_kind(settings, ledger.abilities, granting),
            granting.read_backs.kind,
            RECEIPT_KIND,
            FIRST_READING_KIND,
            check_kind(planner),
        )

    def may_report_danger(self, incoming: Incoming, view: View, *, at_a_glance: bool) -> bool:
        return False

    def knows(self, address: str, view: View) -> bool:
        return address in self.settings.trusted

    def decide(self, incoming: Incoming, view: View) -> Decision:
        letter, opinion = Letter.of(incoming, view, self.settings), incoming.reading
        if letter.is_between_owners:
            unread: tuple[str, ...] = ()
        elif (unread := incoming.mail.unread) and incoming.mail.is_sealed:
            # The text that cannot be read might take back what the subject says.
            return Decision("unclear", could_not_read(unread), unread_parts=unread)
        decision = self._router.decide(letter)
        if isinstance(opinion, Opinion):
            decision = heeding(opinion, letter, decision)
        return replace(decision, unread_parts=unread)

    def study(self, incoming: Incoming, view: View) -> Opinion | None:
        if self._llm is None or incoming.is_capped:
            return None
        letter = Letter.of(incoming, view, self.settings)
        return consult(self._llm, letter, self._router.decide(letter))

    def despite(self, finding: Finding, incoming: Incoming, view: View) -> Decision | None:
        """Nothing about money outranks the screen, but the reply cap stops no owner's order."""
        decision = self.decide(incoming, view) if finding.stop is Stop.CAPPED else None
        return decision if decision and decision.intent in _ORDERS else None

    def routine(self, present: Present) -> Start:
        return start_routine(present, self.settings)

    def survey(self, cursor: str | None) -> News | None:
        """The cursor is the ledger's own and, after a bar, the outage that was last told."""
        position, _, told = (cursor or "").partition("|")
        changed, after = self.ledger.changes(position or None)
        if changed:
            return News(f"{after}|{told}", ledgers.LedgerChanged(changed))
        outage = self.ledger.outage()
        if outage is not None and outage.since.isoformat() != told:
            return News(f"{position}|{outage.since.isoformat()}", outage)
        return None

    def perform(self, call: Call, key: str, *, pretend: bool) -> object:
        return ledgers.perform(call, self.ledger, key, pretend=pretend)
