"""Which parts of the desk a mail is for. One mail may hold work for several."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from steward.core.consent import Verdict, read_verdict
from steward.core.desk import Decision
from steward.core.matters import Matter
from steward.core.readbacks import ReadBacks, is_asking
from steward.core.replies import Grounds, reply
from steward.desks.budget import guidance
from steward.desks.budget.first_reading import without_names
from steward.desks.budget.fix import notices
from steward.desks.budget.fix.routing import FixRouter
from steward.desks.budget.fix.states import FIX, Offered
from steward.desks.budget.gate import vocabulary
from steward.desks.budget.gate.commands import MENTIONS_APPLY
from steward.desks.budget.gate.hedges import might_hedge
from steward.desks.budget.gate.ladder import LONGEST_TEXT, Intent, Understood, understand
from steward.desks.budget.gate.several import requests_in
from steward.desks.budget.ledger import Abilities
from steward.desks.budget.letter import Letter
from steward.desks.budget.receipts import routing as receipts
from steward.desks.budget.rules import routing as rules
from steward.desks.budget.rules.granting import RULE_READ_BACK
from steward.desks.budget.rules.rules import Rule
from steward.desks.budget.triage import routing as triage
from steward.desks.budget.triage import wording
from steward.desks.budget.triage.filing import filing_first
from steward.desks.budget.triage.states import SHEET
from steward.mail.document import bullets, paragraph

_MOST_NAMED = 8
_MAY_HOLD_SEVERAL = (Intent.SPECIFIC_FIX, Intent.DEPOSIT, Intent.BALANCE)
_CONSENTS = (Intent.APPLY, Intent.UNDO, Verdict.YES)
_ASKS_FOR_NOTHING = (Intent.HELP, Intent.GENERIC_FIX, Intent.THANKS, Verdict.UNCLEAR, "question")


@dataclass(frozen=True, slots=True)
class Router:
    abilities: Abilities
    read_backs: ReadBacks[Rule]

    def decide(self, letter: Letter) -> Decision:
        if letter.is_between_owners:
            return _overheard(letter, FixRouter(letter, self.abilities).meant)
        if self.abilities.title and not letter.names:
            fixer = FixRouter(letter, self.abilities)
            is_a_test = fixer.meant.intent is Intent.TEST
            return fixer.decide() if is_a_test else without_names(letter, self.abilities)
        if with_a_receipt := self._with_a_receipt(letter):
            return with_a_receipt
        about = rules.about_rules(letter, self.read_backs)
        on_rules = self._if_it_files(about.decisions, letter)
        if not on_rules:
            return self._on_all_else(letter)
        return _together([*self._beside_rules(letter, about), *on_rules])

    def _beside_rules(self, letter: Letter, about: rules.AboutRules) -> list[Decision]:
        # What was cut off a very long mail might have taken the rest of it back.
        if not about.rest.strip() or len(letter.words) > LONGEST_TEXT:
            return []
        decision = self._on_all_else(letter.saying(about.rest))
        if about.doubts and decision.intent in _CONSENTS:
            return [self._on_all_else(letter.saying("\n".join([about.rest, *about.doubts])))]
        # Whoever wrote APPLY has to hear that it was not carried out.
        is_owed = MENTIONS_APPLY.search(vocabulary.bare(about.rest))
        return [decision] if is_owed or decision.intent not in _ASKS_FOR_NOTHING else []

    def _with_a_receipt(self, letter: Letter) -> Decision | None:
        """The owner's own words above it may name its category, wish for a rule, or ask more."""
        mail = letter.incoming.mail
        if mail.forward is None and not mail.attachments:
            return None
        work, rest = _apart(letter)
        receipt = receipts.forwarded_receipt(letter, note=rest)
        if receipt is None:
            return None
        if MENTIONS_APPLY.search(vocabulary.bare(letter.text)):
            others = [FixRouter(letter, self.abilities).decide()]  # It is never judged in part.
        else:
            others = [self._for_the_fixer(letter.saying(work))] if work else []
        on_rules = rules.about_rules(letter, self.read_backs).decisions
        return _together([*self._if_it_files([receipt, *on_rules], letter), *others])

    def _if_it_files(self, decisions: list[Decision], letter: Letter) -> list[Decision]:
        if self.abilities.files_transactions or not decisions:
            return decisions
        answer = letter.origin.answer(guidance.nothing_to_file(self.abilities))
        return [Decision(decisions[0].intent, "The ledger files no transactions.", [answer])]

    def _on_all_else(self, letter: Letter) -> Decision:
        """The first part that recognises the mail decides."""
        fixer = FixRouter(letter, self.abilities)
        if fixer.meant.intent is Intent.APPLY and fixer.meant.token:
            return fixer.decide()
        return (
            triage.asks_for_more(letter)
            or self._to_a_read_back(letter, fixer.meant)
            or self._yes_or_no_without_a_thread(letter)
            or self._about_transactions(letter)
            or self._for_the_fixer(letter, fixer)
        )

    def _for_the_fixer(self, letter: Letter, fixer: FixRouter | None = None) -> Decision:
        fixer = fixer or FixRouter(letter, self.abilities)
        parts = [letter.words]
        if fixer.meant.intent in _MAY_HOLD_SEVERAL and len(letter.words) <= LONGEST_TEXT:
            parts = requests_in(letter.words, letter.names, letter.settings.currency)
        if len(parts) == 1:
            return fixer.decide()
        each = [FixRouter(letter.saying(part), self.abilities).decide() for part in parts]
        scope = dict.fromkeys(name for decision in each for name in decision.scope)
        return replace(_together(each), scope=tuple(scope))

    def _to_a_read_back(self, letter: Letter, meant: Understood) -> Decision | None:
        read_back = letter.answers(RULE_READ_BACK)
        if read_back is None:
            return None
        verdict = rules.verdict_in(letter, read_back, self.read_backs)
        is_other_work = triage.is_for_the_fixer(meant, letter.text) or meant.intent is Intent.THANKS
        if verdict is Verdict.UNCLEAR and is_other_work:
            return self._beside_other_work(letter, read_back)
        return rules.answer(letter, read_back, verdict)

    def _beside_other_work(self, letter: Letter, read_back: Matter) -> Decision | None:
        """As in "Yes. Also, Gas is short", where the answer must not get lost."""
        work, rest = _apart(letter)
        verdict = rules.verdict_in(letter.saying(rest), read_back, self.read_backs)
        if not work or verdict is Verdict.UNCLEAR:
            return None
        if verdict is Verdict.YES and (might_hedge(work) or len(letter.words) > LONGEST_TEXT):
            verdict = Verdict.UNCLEAR
        other = self._for_the_fixer(letter.saying(work))
        return _together([rules.answer(letter, read_back, verdict), other])

    def _about_transactions(self, letter: Letter) -> Decision | None:
        if any(matter.kind in (FIX, RULE_READ_BACK) for matter in letter.answered):
            return None
        for_the_fixer, text = _apart(letter)
        answer = receipts.in_its_thread(letter, text) or triage.in_its_thread(letter, text)
        if not for_the_fixer:
            return answer
        if answer is None or answer.intent in _ASKS_FOR_NOTHING:
            return None
        both = _together([answer, self._for_the_fixer(letter.saying(for_the_fixer))])
        return replace(both, actions=filing_first(both.actions))

    def _yes_or_no_without_a_thread(self, letter: Letter) -> Decision | None:
        """It answers the one question that is open. With several open, it is asked which."""
        verdict = read_verdict(letter.words)
        answers_another_mail = letter.incoming.mail.references and not letter.answered
        if verdict is Verdict.UNCLEAR or len(letter.answered) == 1 or answers_another_mail:
            return None
        questions = letter.answered or list(_open_questions(letter))
        if len(questions) == 1 and questions[0].kind == RULE_READ_BACK:
            return rules.answer(letter, questions[0], verdict)
        if len(questions) == 1 and questions[0].kind == SHEET:
            return triage.answer_to(triage.sheet_of(questions[0]), letter, letter.text)
        if len(questions) <= 1 or all(matter.kind == FIX for matter in questions):
            return None
        which = reply(
            Grounds.QUESTION,
            "Which one?",
            paragraph("Which of these do you mean? Nothing has changed. Reply to its own mail:"),
            bullets(*(self._described(matter, letter) for matter in questions[:_MOST_NAMED])),
        )
        reason = f"It says {verdict}, and {len(questions)} questions are open."
        return Decision(Verdict.UNCLEAR, reason, [letter.origin.answer(which)], 0.5)

    def _described(self, matter: Matter, letter: Letter) -> str:
        if matter.kind == RULE_READ_BACK:
            return f"The rule to file {self.read_backs.proposal_in(matter.state)}"
        if isinstance(matter.state, Offered):
            return f"The offer on {matter.state.offer.request.primary or 'a deposit or an undo'}"
        charges = triage.charges_on(matter, letter)
        if len(charges) == 1:
            return f"The category of {wording.dated(charges[0].transaction)}"
        return f"The list of {len(charges)} transactions" if charges else "A receipt"


def _together(decisions: Sequence[Decision]) -> Decision:
    """The first one names the intent."""
    return replace(
        decisions[0],
        reason=" ".join(decision.reason for decision in decisions),
        actions=[action for decision in decisions for action in decision.actions],
    )


def _apart(letter: Letter) -> tuple[str, str]:
    """The sentences that are for the fixer, and all else."""
    sentences = vocabulary.sentences_in(letter.text)
    work = [one for one in sentences if _is_for_the_fixer(one, letter)]
    rest = "\n".join(one for one in sentences if one not in work) if work else letter.text
    return "\n".join(work), rest


def _is_for_the_fixer(sentence: str, letter: Letter) -> bool:
    meant = understand(sentence, letter.names, letter.settings.currency, in_offer=False)
    return triage.is_for_the_fixer(meant, sentence)


def _overheard(letter: Letter, meant: Understood) -> Decision:
    """Partners who chat with the desk on Cc give no orders."""
    reason = "It is addressed to another owner, with the desk only copied."
    if meant.intent not in (Intent.APPLY, Intent.UNDO):
        return Decision("chat", reason)
    why = f"I was only copied on that. To give an order, write to {letter.settings.address}."
    return Decision("chat", reason, [letter.origin.answer(notices.unchanged(why))])


def _open_questions(letter: Letter) -> Iterator[Matter]:
    yield from (m for m in letter.view.matters(RULE_READ_BACK) if is_asking(m.state, letter.now))
    yield from triage.open_sheets(letter)
    yield from (m for m in letter.view.matters(FIX) if isinstance(m.state, Offered))
