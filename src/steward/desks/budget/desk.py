"""The budget desk, as the core sees it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from steward.core.desk import Decision, Desk, Incoming, News
from steward.core.drafts import Asker, review_kinds
from steward.core.files.importing import file_kinds
from steward.core.files.states import TakeFile
from steward.core.local_time import Present
from steward.core.matters import Call, Start, View
from steward.core.queue.listing import Queue
from steward.core.queue.reminders import REMINDER_KIND
from steward.core.reading import Act, Reading
from steward.core.records import Keep
from steward.core.screen import Finding, StopReason
from steward.core.unread_parts import could_not_read
from steward.desks.budget import ledger as ledgers
from steward.desks.budget.first_sync import FIRST_READING_KIND
from steward.desks.budget.fix.planning import Planner
from steward.desks.budget.fix.steps import fix_kind
from steward.desks.budget.household.steps import HouseholdChanges
from steward.desks.budget.overspend.check import check_kind
from steward.desks.budget.owners import Owner, called
from steward.desks.budget.pay.incoming_pay import pay_kind
from steward.desks.budget.questions.lookup import lookup_kind
from steward.desks.budget.queue import BudgetQueue
from steward.desks.budget.reading.mails import letter_of, read_mail, read_verdict
from steward.desks.budget.receipts.steps import receipt_kind
from steward.desks.budget.routine import routine_kind, start_routine
from steward.desks.budget.routing import BudgetRouter
from steward.desks.budget.rules.granting import Granting
from steward.desks.budget.settings import BudgetSettings
from steward.desks.budget.suggest.merchant_types import Trades
from steward.desks.budget.transactions import Transaction
from steward.desks.budget.triage.steps import sheet_kind
from steward.language.consent import Verdict
from steward.models.asking import Picker
from steward.models.labels import Model
from steward.models.second_reader import SecondReader

_A_LONG_MONTH = timedelta(days=40)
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


class BudgetDesk(Desk):
    settings: BudgetSettings
    calls = (*ledgers.CALLS, TakeFile)

    def __init__(
        self, settings: BudgetSettings, ledger: ledgers.Ledger, model: Model, llm: Picker | None
    ) -> None:
        self.settings = settings
        self.ledger = ledger
        self._model, self._llm = model, llm
        self.trades = trades = Trades(model)
        granting = Granting(settings, ledger.abilities)
        household = HouseholdChanges(settings, ledger.abilities)
        self._router = BudgetRouter(
            ledger.abilities, granting.read_backs, trades, household.read_backs
        )
        self.queue = Queue(
            settings, BudgetQueue(settings, granting.read_backs, household.read_backs)
        )
        planner = Planner(settings, ledger.abilities)
        self.kinds = (
            routine_kind(settings, ledger.abilities, trades, self.queue),
            fix_kind(planner),
            lookup_kind(settings),
            sheet_kind(settings, ledger.abilities, granting, trades),
            granting.read_backs.kind,
            receipt_kind(trades),
            FIRST_READING_KIND,
            REMINDER_KIND,
            *file_kinds(settings, {"transactions": _A_LONG_MONTH}, files_add_up=True),
            check_kind(planner),
            pay_kind(planner),
            *household.kinds,
            *review_kinds(settings),
        )

    def asker(self, incoming: Incoming, view: View) -> Asker:
        return Asker(incoming.origin.sender, called(incoming.origin.sender, view))

    def decide(self, incoming: Incoming, view: View) -> Decision:
        letter = letter_of(incoming, view, self.settings)
        if letter.is_between_owners:
            unread: tuple[str, ...] = ()
        elif (unread := incoming.mail.unread) and incoming.mail.is_sealed:
            # The text that cannot be read might take back what the subject says.
            return Decision("unclear", could_not_read(unread), unread_parts=unread)
        studied = incoming.reading
        reading = studied if isinstance(studied, Reading) else self.study(incoming, view)
        decision = self._router.decide(replace(letter, reading=reading))
        writer = letter.writer
        named = [Keep([writer])] if writer and writer != view.record(Owner, writer.key) else []
        reason = f"{decision.reason} {reading.source}" if self._llm else decision.reason
        actions = [*named, *decision.actions]
        return replace(decision, reason=reason, actions=actions, unread_parts=unread)

    def takes_files_of(self, incoming: Incoming, view: View) -> bool:
        is_an_owner = incoming.origin.sender in self.settings.trusted
        return not (is_an_owner and letter_of(incoming, view, self.settings).is_between_owners)

    def verdict_of(self, incoming: Incoming, view: View) -> Verdict:
        return read_verdict(incoming.mail, self._model)

    def study(self, incoming: Incoming, view: View) -> Reading[Act]:
        letter = letter_of(incoming, view, self.settings)
        is_worth_it = not (incoming.is_capped or incoming.mail.machine or letter.is_between_owners)
        model = SecondReader(self._model, self._llm) if self._llm and is_worth_it else self._model
        return read_mail(incoming.mail, letter, model)

    def overrule(self, finding: Finding, incoming: Incoming, view: View) -> Decision | None:
        """Nothing about money outranks the screen, but the reply cap stops no owner's order."""
        decision = self.decide(incoming, view) if finding.stop is StopReason.CAPPED else None
        return decision if decision and decision.intent in _ORDERS else None

    def routine(self, present: Present) -> Start:
        return start_routine(present, self.settings)

    def survey(self, cursor: str | None) -> News | None:
        """The cursor is the ledger's own and, after a bar, the outage that was last told."""
        position, _, told = (cursor or "").partition("|")
        changed, after = self.ledger.changes(position or None)
        if changed:
            if not all(transaction.is_history for transaction in changed):
                self.trades.warm_up()
            return News(f"{after}|{told}", ledgers.LedgerChanged(changed))
        outage = self.ledger.outage()
        if outage is not None and outage.since.isoformat() != told:
            return News(f"{position}|{outage.since.isoformat()}", outage)
        return None

    def changes_since(self, cursor: str | None) -> Sequence[Transaction]:
        """What the next `survey` from this cursor would bring."""
        return self.ledger.changes((cursor or "").partition("|")[0] or None)[0]

    def perform(self, call: Call, key: str, *, pretend: bool) -> object:
        return ledgers.perform(call, self.ledger, key, pretend=pretend)
