"""Finds the transactions that a question is about."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from steward.core.money import Money
from steward.core.records import RecordReader
from steward.core.wording import listed
from steward.desks.budget.questions.question import QuestionSubject
from steward.desks.budget.rules.rules import names_payee
from steward.desks.budget.suggest import payee_name
from steward.desks.budget.transactions import Transaction
from steward.desks.budget.triage.charges import Charge, in_order
from steward.language.names import EVERYDAY_WORDS, Fit, find_mentions, keys_of
from steward.language.periods import Period

_NO_NAME = EVERYDAY_WORDS | {"ride", "trip", "visit", "purchase"}
"""Words that stand beside a payee's name, and pick out no other payee."""


@dataclass(frozen=True, slots=True)
class HistoryEntry:
    transaction: Transaction
    amount: Money
    """Its part that counts. Spending is positive, and a refund negative."""

    @property
    def day(self) -> date:
        return self.transaction.date


@dataclass(frozen=True, slots=True)
class HistorySelection:
    where: str
    """Such as " from Groceries" or " at Corner Market". It is empty for all spending."""
    entries: Sequence[HistoryEntry]
    """Oldest first."""
    envelope: str | None = None

    def within(self, period: Period) -> list[HistoryEntry]:
        return [entry for entry in self.entries if period.holds(entry.day)]


@dataclass(frozen=True)
class History:
    store: RecordReader
    envelopes: Sequence[str]
    since: date | None
    """Nothing older is loaded, unless a payee has to be looked for."""

    def spending(self) -> HistorySelection:
        """What is not filed yet is left out, as it is from the balances."""
        entries = (self._under(one, self.envelopes) for one in self._transactions)
        return HistorySelection("", [entry for entry in entries if entry.amount])

    def income(self) -> HistorySelection:
        """Money that came in, and is no refund to an envelope."""
        came = (one for one in self._transactions if one.amount.minor > 0)
        return HistorySelection(
            "",
            [HistoryEntry(t, t.amount) for t in came if not self._under(t, self.envelopes).amount],
        )

    def about(self, subject: QuestionSubject) -> list[HistorySelection]:
        """None at all if the words name neither an envelope nor a payee."""
        if (subject.is_loose or not subject.envelopes) and (payees := self._payees(subject.typed)):
            own = [one for one in self._transactions if payee_name(one.payee) in payees]
            return [
                HistorySelection(
                    f" at {listed(payees)}", [HistoryEntry(one, -one.amount) for one in own]
                )
            ]
        names = [name for name in subject.envelopes if name in self.envelopes]
        entries = {name: [self._under(one, [name]) for one in self._transactions] for name in names}
        return [
            HistorySelection(
                f" from {name}", [entry for entry in entries[name] if entry.amount], name
            )
            for name in names
        ]

    @cached_property
    def _transactions(self) -> list[Transaction]:
        charges = in_order(self.store.records(Charge, since=self.since))
        return [
            c.transaction
            for c in charges
            if not (c.transaction.deleted or c.transaction.is_transfer)
        ]

    def _payees(self, typed: str) -> list[str]:
        def among(raw: set[str]) -> list[str]:
            names = sorted({payee_name(payee) for payee in raw})
            if starting := [name for name in names if names_payee(typed, name)]:
                return starting
            said = len([word for word in keys_of(typed) if _NO_NAME.isdisjoint({word, word[:-1]})])
            mentions = find_mentions(typed, names)
            whole = (m for m in mentions if m.fit is not Fit.PART or len(keys_of(m.typed)) >= said)
            return [name for mention in whole for name in mention.candidates]

        found = among({one.payee for one in self._transactions})
        if found or self.since is None:
            return found
        return among({charge.transaction.payee for charge in self.store.records(Charge)})

    def _under(self, transaction: Transaction, names: Sequence[str]) -> HistoryEntry:
        parts = (-line.amount for line in transaction.in_the_balances if line.category in names)
        return HistoryEntry(transaction, Money.total(parts, transaction.amount.currency))
