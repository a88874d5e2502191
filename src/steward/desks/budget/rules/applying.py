"""Whether a rule may file a charge. The limits here hold whatever was granted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from steward.core.grounds import Completed
from steward.core.money import Money
from steward.core.records import RecordChanges
from steward.core.replies import Send, reply
from steward.desks.budget.rules.rules import Autonomy, Rule, autonomy_in, granted_rules
from steward.desks.budget.settings import BudgetSettings
from steward.desks.budget.splits import lines_for
from steward.desks.budget.suggest.autonomy import is_far_outside
from steward.desks.budget.transaction_types import merchant
from steward.desks.budget.transactions import Lines
from steward.desks.budget.triage.charges import Charge
from steward.mail.document import paragraph


@dataclass(frozen=True, slots=True)
class Ruling:
    rule: str | None = None
    lines: Lines = ()
    why_not: str | None = None
    """Set where a rule covers the charge and still may not file it."""


class RuleKeeper:
    def __init__(
        self, draft: RecordChanges, today: date, settings: BudgetSettings, categories: Sequence[str]
    ) -> None:
        self.alerts: list[Send] = []
        self._draft = draft
        self._today = today
        self._settings = settings
        self._categories = categories
        self._rules = granted_rules(draft)

    def ruling_on(self, charge: Charge) -> Ruling:
        """A ruling that files counts toward the day's cap."""
        transaction = charge.transaction
        rules = [rule for rule in self._rules if rule.covers(transaction)]
        if not rules:
            return Ruling()
        lines = lines_for(rules[0].parts, transaction.amount)
        ceiling = self._settings.money(self._settings.auto_ceiling)
        if len(rules) > 1:
            why = "more than one applies"
        elif self._is_kept_apart(charge, rules[0]):
            why = f"you file this payee apart from {rules[0].payee}"
        elif autonomy_in(self._draft).is_paused:
            why = "automatic filing is paused"
        elif abs(transaction.amount) > ceiling:
            why = f"this is over the ceiling of {ceiling}"
        elif is_far_outside(transaction.amount, self._earlier_amounts(charge)):
            why = "this is far outside the payee's usual amounts"
        elif transaction.reconciled:
            why = "this is reconciled"
        elif lines is None or any(line.category not in self._categories for line in lines):
            why = "its split or category does not fit this"
        elif not self._count_one():
            why = "the day's cap was reached"
        else:
            return Ruling(rules[0].key, lines)
        return Ruling(why_not=f"No rule was used: {why}.")

    def _is_kept_apart(self, charge: Charge, rule: Rule) -> bool:
        """The household knows both the rule's payee and this longer name, and files them apart."""

        def categories_of(group: str) -> set[str]:
            past = self._draft.records(Charge, group=group)
            return {line.category for other in past for line in other.transaction.lines}

        if charge.group == merchant(rule.payee):
            return False
        own, wanted = categories_of(charge.group), {part.category for part in rule.parts}
        return bool(own and not own & wanted and categories_of(merchant(rule.payee)))

    def _earlier_amounts(self, charge: Charge) -> list[Money]:
        """Of this sign, which a rule is bound to, and only those that a person vouched for.

        Counting a rule's own filings would let the range creep upward unseen.
        """
        past = (
            other for other in self._draft.records(Charge, group=charge.group) if not other.rule
        )
        amounts = (other.transaction.amount for other in past if other.transaction.lines)
        return [a for a in amounts if (a.minor > 0) == (charge.transaction.amount.minor > 0)]

    def _count_one(self) -> bool:
        autonomy, cap = autonomy_in(self._draft), self._settings.auto_daily_cap
        filed = autonomy.filed_that_day if autonomy.day == self._today else 0
        if filed < cap:
            self._draft.put(Autonomy(day=self._today, filed_that_day=filed + 1))
            return True
        paused = self._draft.put(replace(autonomy, is_paused=True))
        text = (
            f"My rules matched more than {cap} transactions today, which is the cap, so I have "
            'paused all automatic filing. I will ask about each one until you reply "resume".'
        )
        told = reply(Completed(paused), "Automatic filing is paused", paragraph(text))
        self.alerts.append(Send(self._settings.operators, told))
        return False
