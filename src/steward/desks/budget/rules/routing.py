"""Recognises what an owner says about rules."""

from collections.abc import Sequence
from dataclasses import replace

from steward.core.consent import Verdict, read_verdict
from steward.core.desk import Decision
from steward.core.matters import Action, Matter, Tell
from steward.core.readbacks import Answered, Withdrawn, is_asking
from steward.core.records import Draft, Keep
from steward.core.replies import Grounds, Send, reply
from steward.desks.budget import phrases
from steward.desks.budget.gate.names import find_mentions
from steward.desks.budget.letter import Letter
from steward.desks.budget.rules.granting import RULE_READ_BACK, Granting
from steward.desks.budget.rules.rules import (
    Autonomy,
    Rule,
    autonomy_in,
    granted_rules,
    names_payee,
    revoke,
)
from steward.desks.budget.rules.switches import Stop, Switch, find_switch
from steward.desks.budget.rules.wishes import Flaw, Wish, find_wishes
from steward.desks.budget.splits import Part
from steward.desks.budget.suggest import payee_key, payee_name
from steward.desks.budget.transactions import INCOME
from steward.desks.budget.triage import routing as triage
from steward.desks.budget.triage.states import SHEET
from steward.mail.document import Block, bullets, note, paragraph


class RuleRouter:
    """One for each mail."""

    def __init__(self, letter: Letter, granting: Granting) -> None:
        self._letter = letter
        self._read_backs = granting.read_backs

    def switch(self) -> Decision | None:
        match find_switch(self._letter.text):
            case Switch.LIST:
                return Decision("list_rules", "It asks for the rules.", [self._list()])
            case Switch.PAUSE:
                return self._set_paused(True)
            case Switch.RESUME:
                return self._set_paused(False)
            case Stop() as stop:
                return self._stop(stop)
        return None

    def wishes(self) -> Decision | None:
        """A wish grants nothing by itself: it is only ever read back."""
        letter = self._letter
        wishes = find_wishes(letter.text, letter.categories, letter.settings.currency)
        rules = {rule.key: rule for wish in wishes if (rule := self._rule_for(wish))}
        if not rules:
            return self._not_understood(wishes[0]) if wishes else None
        asked = (self._read_backs.ask(rule, letter.view, letter.now) for rule in rules.values())
        actions: list[Action] = [start for start in asked if start is not None]
        reason = "It asks for a standing rule, which is read back."
        if not actions:
            reason = "It asks again for a rule whose read-back is still open."
        scope = tuple(dict.fromkeys(p.category for rule in rules.values() for p in rule.parts))
        return Decision(
            "rule", reason, [*actions, *self._answer_beside(wishes)], 0.9, scope, scope[0]
        )

    def verdict(self, read_back: Matter, verdict: Verdict) -> Decision:
        reason = f"It answers a read-back, and its answer is: {verdict}."
        if verdict is Verdict.UNCLEAR and not is_asking(read_back.state, self._letter.now):
            return Decision(verdict, "It is neither yes nor no, and the question has closed.")
        return Decision(
            verdict, reason, [Tell(read_back.id, Answered(self._letter.origin, verdict))]
        )

    def rule_in(self, read_back: Matter) -> Rule:
        return self._read_backs.proposal_in(read_back.state)

    def _rule_for(self, wish: Wish) -> Rule | None:
        here = self._rule_of_the_thread()
        if wish.flaw or not (wish.payee or here) or not (wish.parts or (here and here.parts)):
            return None
        if wish.payee is None and here is not None:
            return replace(here, parts=wish.parts or here.parts)
        payee = wish.payee or ""
        is_whole = any(part.amount is None for part in wish.parts) and (
            len(wish.parts) > 1 or wish.parts[0].weight is None
        )
        if not payee_key(payee) or not is_whole:
            return None
        is_income = [part.category for part in wish.parts] == [INCOME]
        return Rule(
            payee_name(payee) if payee.isupper() else payee,
            wish.parts,
            wish.for_inflows or is_income,
        )

    def _rule_of_the_thread(self) -> Rule | None:
        """What "always do this" or "stop it" would be about."""
        if read_back := self._letter.answers(RULE_READ_BACK):
            asked = self.rule_in(read_back)
            return Rule(asked.payee, asked.parts, asked.for_inflows)
        charges = triage.charges_on(self._letter.answers(SHEET), self._letter)
        if len(charges) != 1:
            return None
        transaction, proposal = charges[0].transaction, charges[0].proposal
        lines = transaction.lines or (proposal.lines if proposal else ())
        parts = tuple(
            Part(line.category, weight=abs(line.amount.minor) if len(lines) > 1 else None)
            for line in lines
        )
        return Rule(payee_name(transaction.payee), parts, transaction.amount.minor > 0)

    def _answer_beside(self, wishes: Sequence[Wish]) -> Sequence[Action]:
        """In "ok. Always do that", the first sentence answers the proposal."""
        sheet, rest = self._letter.answers(SHEET), " ".join(self._letter.text.split(" "))
        for wish in wishes:
            lead = wish.sentence.partition(",")[0]
            is_a_yes = read_verdict(lead) is Verdict.YES and "always" not in lead.lower()
            rest = rest.replace(wish.sentence, lead if is_a_yes and not wish.parts else "")
        is_changed = rest.strip() and rest != self._letter.text
        answer = triage.answer_to(sheet, self._letter, rest) if sheet and is_changed else None
        return answer.actions if answer and answer.intent == "filing" else ()

    def _not_understood(self, wish: Wish) -> Decision | None:
        categories = self._letter.categories
        if wish.flaw is Flaw.CONDITION:
            text = "A rule cannot have conditions, beyond the limits that every rule has."
        elif wish.flaw:
            text = (
                "I found no category in that, and I make none up. There are "
                f"{phrases.listed(categories)}."
            )
        elif wish.parts:
            text = "A rule needs a payee, and a category for all of the amount."
        else:
            return None
        example = f'Write it like "Always file {wish.payee or "Corner Shop"} as {categories[0]}".'
        answer = self._answer(
            Grounds.GUIDANCE, "No rule was made", paragraph(f"No rule was made. {text} {example}")
        )
        return Decision("rule", "It asks for a rule that cannot be made as it is.", [answer], 0.6)

    def _list(self) -> Send:
        rules, view = granted_rules(self._letter.view), self._letter.view
        if not rules:
            example = f'"Always file Corner Shop as {self._letter.categories[0]}" starts one.'
            return self._answer(
                Grounds.FACT, "Your rules", paragraph(f"You have no rules. {example}")
            )
        is_paused = autonomy_in(view).is_paused
        switch = '"resume" starts them again' if is_paused else '"pause" holds them all'
        return self._answer(
            Grounds.FACT,
            "Your rules",
            paragraph("Your rules are paused:" if is_paused else "I file these without asking:"),
            bullets(*(f"All {rule}, agreed by {rule.granted_by}." for rule in rules)),
            note(f'"Stop handling {rules[0].payee}" ends one, and {switch}.'),
        )

    def _set_paused(self, is_paused: bool) -> Decision:
        intent, autonomy = "pause" if is_paused else "resume", autonomy_in(self._letter.view)
        if autonomy.is_paused == is_paused:
            text = f"Automatic filing is {'paused already' if is_paused else 'not paused'}."
            answer = self._answer(Grounds.FACT, "Automatic filing", paragraph(text))
            return Decision(intent, text, [answer])
        text = (
            'paused. I will ask about everything until one of you writes "resume".'
            if is_paused
            else "on again."
        )
        told = self._tell_all(f"Automatic filing is {text}")
        # Resuming starts the day's count afresh, or the cap would stop it again at once.
        return Decision(intent, f"It says {intent}.", [Keep([Autonomy(is_paused)]), told])

    def _stop(self, stop: Stop) -> Decision | None:
        """Taking autonomy away needs no read-back."""
        letter, here = self._letter, self._rule_of_the_thread()
        payee = stop.payee or (here.payee if here else None)
        if payee is None:
            return None
        named = {
            name
            for m in find_mentions(stop.category or "", letter.categories)
            for name in m.candidates
        }

        def is_meant(rule: Rule) -> bool:
            is_the_payee = (
                names_payee(payee, rule.payee)
                or names_payee(rule.payee, payee)
                or find_mentions(payee, [rule.payee])
            )
            return bool(is_the_payee) and named <= {part.category for part in rule.parts}

        draft = Draft(letter.view)
        lines = [revoke(rule.key, draft) or "" for rule in granted_rules(draft) if is_meant(rule)]
        pending = [m for m in letter.view.matters(RULE_READ_BACK) if is_meant(self.rule_in(m))]
        lines += [f"I have dropped the question about {self.rule_in(m)}." for m in pending]
        if not lines:
            if stop.payee is None:
                return None  # "Don't file this" is about the transaction.
            text = (
                'I have no rule for that payee, so I ask about it anyway. "List my rules" shows '
                "them."
            )
            return Decision(
                "stop_rule",
                "No rule fits.",
                [self._answer(Grounds.FACT, "Your rules", paragraph(text))],
            )
        actions: list[Action] = [draft.keep(), *(Tell(m.id, Withdrawn()) for m in pending)]
        return Decision("stop_rule", "It ends a rule.", [*actions, self._tell_all(*lines)])

    def _tell_all(self, *lines: str) -> Send:
        origin, settings = self._letter.origin, self._letter.settings
        others = settings.owners_besides(origin.sender)
        by = note(f"{origin.sender} asked for this.") if others else None
        return origin.answer(reply(Grounds.DONE, "Your rules", paragraph(*lines), by), also=others)

    def _answer(self, grounds: Grounds, topic: str, *blocks: Block) -> Send:
        return self._letter.origin.answer(reply(grounds, topic, *blocks))
