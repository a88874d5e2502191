"""The best category for a charge, two alternatives, and the reason."""

from collections.abc import Sequence
from functools import cached_property

from steward.core.records import RecordReader
from steward.desks.budget import phrases
from steward.desks.budget.receipts.itemising import suggest_split
from steward.desks.budget.rules.rules import granted_rules
from steward.desks.budget.splits import SplitPart, lines_for
from steward.desks.budget.suggest import Certainty, Suggester
from steward.desks.budget.suggest.merchant_types import Trades
from steward.desks.budget.transaction_types import refunded_purchase
from steward.desks.budget.transactions import INCOME, CategoryLine, Lines, categories_among
from steward.desks.budget.triage.charges import CategoryProposal, Charge, ChargeStage

_MONEY_CAME_IN = "A best guess: money came in."
_THE_LEDGERS = "The ledger has it there, waiting for approval."


class Proposer:
    """Learns the whole history on first use, so one should serve all of a step's charges."""

    def __init__(self, store: RecordReader, envelope_names: Sequence[str], trades: Trades) -> None:
        self._store, self._trades = store, trades
        self._known = {name.casefold(): name for name in categories_among(envelope_names)}
        self._envelopes = [name for name in envelope_names if name.casefold() in self._known]
        self._income = self._known[INCOME.casefold()]

    def propose(self, charge: Charge) -> CategoryProposal:
        if charge.proposal and charge.proposal.is_an_owners:
            return charge.proposal
        transaction = charge.transaction
        is_inflow = transaction.amount.minor > 0
        among = list(self._known.values()) if is_inflow else self._envelopes
        suggestion = self._suggester.suggest(
            transaction.date, transaction.payee, transaction.amount, charge.memo, among=among
        )
        if not suggestion.categories:
            return CategoryProposal((), (), "No envelopes are loaded yet.")
        best = (CategoryLine(suggestion.categories[0], transaction.amount),)
        better = self._as_inflow(charge) if is_inflow else self._from_receipt(charge, best)
        better = better or self._by_rule(charge) or self._as_guessed(charge)
        lines, reason = better or (best, suggestion.reason)
        guessed = [transaction.guess] if transaction.guess in among and transaction.guess else []
        likely = dict.fromkeys([*guessed, *suggestion.plausible])
        others = [name for name in likely if (CategoryLine(name, transaction.amount),) != lines]
        if guessed and guessed[0] in others:
            reason += f" The ledger has it under {guessed[0]} for now."
        certainty = suggestion.certainty
        if better:
            certainty = (
                Certainty.GUESS if reason in (_MONEY_CAME_IN, _THE_LEDGERS) else Certainty.SURE
            )
        return CategoryProposal(lines, tuple(others[:2]), reason, certainty=certainty)

    def _by_rule(self, charge: Charge) -> tuple[Lines, str] | None:
        """A rule that may not file this one still says what the household wants."""
        for rule in granted_rules(self._store):
            lines = lines_for(rule.parts, charge.transaction.amount)
            if lines and rule.covers(charge.transaction):
                return lines, f"That is your rule for {rule.payee}."
        return None

    def _as_guessed(self, charge: Charge) -> tuple[Lines, str] | None:
        """The ledger's own guess counts where we have no history of the payee to go by."""
        transaction, past = charge.transaction, self._store.records(Charge, group=charge.group)
        is_known = (transaction.guess or "").casefold() in self._known
        if not is_known or any(earlier.transaction.lines for earlier in past):
            return None
        return transaction.in_the_balances, _THE_LEDGERS

    def _as_inflow(self, charge: Charge) -> tuple[Lines, str] | None:
        inflow = charge.transaction
        earlier = [c.transaction for c in self._store.records(Charge, group=charge.group)]
        earlier = [
            transaction for transaction in earlier if transaction.lines and not transaction.deleted
        ]
        purchase = refunded_purchase(inflow, earlier)
        # A payee that is paid and also pays wages has inflows of its own to go by.
        pays_us = any(
            t.amount.minor > 0 and self._category(t.lines[0]) == self._income for t in earlier
        )
        if purchase and (not pays_us or purchase.amount == -inflow.amount):
            parts = [
                SplitPart(self._category(line) or "", weight=abs(line.amount.minor))
                for line in purchase.lines
            ]
            if all(part.category for part in parts) and (lines := lines_for(parts, inflow.amount)):
                bought = f"the {abs(purchase.amount)} of {phrases.day(purchase.date)}"
                return lines, f"It looks like a refund, so it goes back where {bought} went."
        if not any(transaction.amount.minor > 0 for transaction in earlier):
            return (CategoryLine(self._income, inflow.amount),), _MONEY_CAME_IN
        return None

    def _from_receipt(self, charge: Charge, best: Lines) -> tuple[Lines, str] | None:
        if charge.noted_as in self._envelopes:
            noted = (CategoryLine(charge.noted_as, charge.transaction.amount),)
            return noted, "That is what the note with its receipt said."
        if charge.receipt is None or charge.receipt.total != charge.transaction.amount:
            return None
        if charge.receipt.lines:
            return charge.receipt.lines, "That is what the note with its receipt said."
        split = suggest_split(charge.receipt, self._envelopes, best[0].category)
        lines = tuple(CategoryLine(category, amount) for category, amount in split)
        return (lines, "That is by the items on its receipt.") if lines else None

    def _category(self, line: CategoryLine) -> str | None:
        """A history may use names that no envelope has; for money that came in, that is income."""
        return self._known.get(
            line.category.casefold(), self._income if line.amount.minor > 0 else None
        )

    @cached_property
    def _suggester(self) -> Suggester:
        suggester = Suggester(self._trades)
        for stage in (ChargeStage.SETTLED, ChargeStage.TO_REPORT):
            for charge in self._store.each(Charge, stage):
                past = charge.transaction
                largest = max(past.lines, key=lambda line: abs(line.amount), default=None)
                if largest and (category := self._category(largest)):
                    suggester.learn(past.date, past.payee, past.amount, category, past.memo)
        return suggester
