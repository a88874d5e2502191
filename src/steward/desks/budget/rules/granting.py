"""What a read-back of a rule says, and what a yes or a no to it does."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta

from steward.core.matters import Moment, Start, View
from steward.core.readbacks import Consequence, ReadBacks
from steward.core.records import Keep, RecordChanges
from steward.core.wording import listed
from steward.desks.budget.ledger import Abilities
from steward.desks.budget.owners import called
from steward.desks.budget.rules.rules import Rule, autonomy_in, granted_rules, names_payee, revoke
from steward.desks.budget.settings import BudgetSettings
from steward.desks.budget.splits import SplitPart, parts_in_words
from steward.desks.budget.suggest import payee_name
from steward.desks.budget.suggest.autonomy import earns_offer
from steward.desks.budget.transaction_types import merchant
from steward.desks.budget.triage.charges import Charge
from steward.mail.document import Block, bullets, paragraph

RULE_READ_BACK = "rule"
_MOST_NAMED = 8


class Granting:
    """Implements `Terms`. A rule that an owner words and one that is earned go the same way."""

    def __init__(self, settings: BudgetSettings, abilities: Abilities) -> None:
        self._settings = settings
        self._abilities = abilities
        self.read_backs = ReadBacks(RULE_READ_BACK, Rule, self, lambda _: settings.operators)

    def offer(self, confirmed: Charge, draft: RecordChanges, moment: Moment) -> Start | None:
        """An offer to handle this charge's payee, if that is earned and was never made."""
        transaction = confirmed.transaction
        is_inflow = transaction.amount.minor > 0
        past = draft.records(Charge, group=confirmed.group)
        alike = [charge for charge in past if (charge.transaction.amount.minor > 0) == is_inflow]
        categories = {line.category.casefold() for c in past for line in c.transaction.lines}
        count = sum(charge.is_confirmed for charge in alike)
        if not confirmed.group or not earns_offer(transaction.payee, count, categories):
            return None
        parts = (SplitPart(transaction.lines[0].category),)
        rule = Rule(payee_name(transaction.payee), parts, is_inflow, earned_by=count)
        was_asked = moment.view.matters(RULE_READ_BACK, rule.key, only_open=False)
        if was_asked or any(other.covers(transaction) for other in draft.records(Rule)):
            return None
        return self.read_backs.ask(rule, moment.now)

    def topic(self, rule: Rule) -> str:
        return rule.key

    def describe(self, rule: Rule, moment: Moment) -> tuple[str, Sequence[Block]]:
        where, ceiling = (
            parts_in_words(rule.parts),
            self._settings.money(self._settings.auto_ceiling),
        )
        if rule.earned_by:
            lead = f"You have confirmed {rule.payee} as {where} {rule.earned_by} times. I could"
        else:
            who = f" from {called(rule.asked_by, moment.view)}" if rule.asked_by else ""
            lead = f"I understood{who} that I should"
        return f"A rule for {rule.payee}: {where}?", [
            paragraph(f"{lead} file all {rule} from now on, without asking:"),
            bullets(
                self._about_each_filing(rule),
                "An undo or a correction ends the rule.",
                f"I will still ask about anything over {ceiling} or far outside the usual amounts.",
                *self._cautions(rule, moment),
            ),
        ]

    def is_in_force(self, rule: Rule, view: View) -> bool:
        kept = view.record(Rule, rule.key)
        return kept is not None and kept.is_granted and kept.parts == rule.parts

    def grant(self, rule: Rule, by: str, moment: Moment) -> Consequence:
        line = f"{called(by, moment.view)} agreed, so I will file all {rule} from now on."
        if autonomy_in(moment.view).is_paused:
            line += ' Automatic filing is paused, though, until you write "resume".'
        return Consequence(line, [Keep([replace(rule, is_granted=True, granted_by=by)])])

    def refuse(self, rule: Rule, by: str, moment: Moment) -> Consequence:
        draft = RecordChanges(moment.view)
        ended = revoke(rule.key, draft)
        line = ended or f"I will keep asking about {rule.payee}."
        return Consequence(f"{called(by, moment.view)} declined. {line}", [draft.keep()])

    def _about_each_filing(self, rule: Rule) -> str:
        told = f"Each filing will be {'flagged and ' if self._abilities.flags else ''}reported"
        if len(rule.parts) > 1 and not self._abilities.changes_splits:
            return f"{told}. A split can then be changed only in {self._abilities.title} itself."
        return f'{told}, and can be undone by replying "undo".'

    def _cautions(self, rule: Rule, moment: Moment) -> Iterator[str]:
        for other in granted_rules(moment.view):
            overlaps = rule.reaches(other.payee) or other.reaches(rule.payee)
            if other.key == rule.key and other.parts == rule.parts:
                yield "This rule is in force already. Declining ends it."
            elif other.key == rule.key:
                yield f"It replaces the rule to file {other}. Declining ends that one."
            elif overlaps and other.for_inflows == rule.for_inflows:
                yield (
                    f"You also have a rule to file {other}. Where both apply I will ask; to end "
                    f'that one, write "stop filing {other.payee} as {other.parts[0].category}".'
                )
        recent = moment.view.records(Charge, since=moment.today - timedelta(days=365))
        seen = {payee_name(c.transaction.payee) for c in recent if rule.covers(c.transaction)}
        alike = {
            c.transaction.payee for c in recent if names_payee(rule.payee, c.transaction.payee)
        }
        if apart := sorted({payee_name(payee) for payee in alike if not rule.reaches(payee)}):
            yield f"It leaves out {listed(apart[:_MOST_NAMED])}."
        if others := sorted(name for name in seen if merchant(name) != merchant(rule.payee)):
            yield f"It covers {listed(others[:_MOST_NAMED])}."
        elif not (seen or apart):
            yield f"I have seen none in the last year, so check how {rule.payee} is spelt."
