"""Which part of the desk a mail is for. The first that recognises it decides."""

from collections.abc import Iterator

from steward.core.consent import Verdict, read_verdict
from steward.core.desk import Decision
from steward.core.matters import Matter
from steward.core.readbacks import is_asking
from steward.core.replies import Grounds, reply
from steward.desks.budget.fix import notices
from steward.desks.budget.fix.routing import FixRouter
from steward.desks.budget.fix.states import FIX, Offered
from steward.desks.budget.gate.ladder import Intent, Understood
from steward.desks.budget.ledger import Abilities
from steward.desks.budget.letter import Letter
from steward.desks.budget.receipts import routing as receipts
from steward.desks.budget.rules.granting import RULE_READ_BACK, Granting
from steward.desks.budget.rules.routing import RuleRouter
from steward.desks.budget.triage import routing as triage
from steward.desks.budget.triage import wording
from steward.desks.budget.triage.states import SHEET
from steward.mail.document import bullets, paragraph

_MOST_NAMED = 8


def route(letter: Letter, abilities: Abilities, granting: Granting) -> Decision:
    fixer, rules = FixRouter(letter, abilities), RuleRouter(letter, granting)
    if letter.is_between_owners:
        return _overheard(letter, fixer.meant)
    if fixer.meant.intent is Intent.APPLY and fixer.meant.token:
        return fixer.decide()
    return (
        receipts.forwarded_receipt(letter)
        or receipts.picked_charge(letter)
        or _answer_to_a_read_back(letter, rules)
        or rules.switch()
        or rules.wishes()
        or triage.asks_for_more(letter)
        or _yes_or_no_without_a_thread(letter, rules)
        or _in_its_thread(letter, fixer.meant, rules)
        or fixer.decide()
    )


def _overheard(letter: Letter, meant: Understood) -> Decision:
    """Partners who chat with the desk on Cc give no orders."""
    reason = "It is addressed to another owner, with the desk only copied."
    if meant.intent not in (Intent.APPLY, Intent.UNDO):
        return Decision("chat", reason)
    why = f"I was only copied on that. To give an order, write to {letter.settings.address}."
    return Decision("chat", reason, [letter.origin.answer(notices.unchanged(why))])


def _answer_to_a_read_back(letter: Letter, rules: RuleRouter) -> Decision | None:
    read_back, verdict = letter.answers(RULE_READ_BACK), read_verdict(letter.words)
    if read_back is None or verdict is Verdict.UNCLEAR:
        return None
    return rules.verdict(read_back, verdict)


def _in_its_thread(letter: Letter, meant: Understood, rules: RuleRouter) -> Decision | None:
    if triage.is_for_the_fixer(meant, letter.text):
        return None
    if read_back := letter.answers(RULE_READ_BACK):
        return None if meant.intent is Intent.THANKS else rules.verdict(read_back, Verdict.UNCLEAR)
    if any(matter.kind == FIX for matter in letter.answered):
        return None
    sheet = letter.nearest(SHEET) if letter.answered else triage.sheet_named_by(letter)
    return triage.answer_to(sheet, letter, letter.text) if sheet else None


def _yes_or_no_without_a_thread(letter: Letter, rules: RuleRouter) -> Decision | None:
    """It answers the one question that is open. With several open, it is asked which."""
    verdict = read_verdict(letter.words)
    answers_another_mail = letter.incoming.mail.references and not letter.answered
    if verdict is Verdict.UNCLEAR or len(letter.answered) == 1 or answers_another_mail:
        return None
    questions = letter.answered or list(_open_questions(letter))
    if len(questions) == 1 and questions[0].kind == RULE_READ_BACK:
        return rules.verdict(questions[0], verdict)
    if len(questions) == 1 and questions[0].kind == SHEET:
        return triage.answer_to(questions[0], letter, letter.text)
    if len(questions) <= 1 or all(matter.kind == FIX for matter in questions):
        return None
    which = reply(
        Grounds.QUESTION,
        "Which one?",
        paragraph("Which of these do you mean? Nothing has changed. Reply to its own mail:"),
        bullets(*(_described(matter, letter, rules) for matter in questions[:_MOST_NAMED])),
    )
    reason = f"It says {verdict}, and {len(questions)} questions are open."
    return Decision(Verdict.UNCLEAR, reason, [letter.origin.answer(which)], 0.5)


def _open_questions(letter: Letter) -> Iterator[Matter]:
    yield from (m for m in letter.view.matters(RULE_READ_BACK) if is_asking(m.state, letter.now))
    yield from triage.open_sheets(letter)
    yield from (m for m in letter.view.matters(FIX) if isinstance(m.state, Offered))


def _described(matter: Matter, letter: Letter, rules: RuleRouter) -> str:
    if matter.kind == RULE_READ_BACK:
        return f"The rule to file {rules.rule_in(matter)}"
    if isinstance(matter.state, Offered):
        return f"The offer on {matter.state.offer.request.primary or 'a deposit or an undo'}"
    charges = triage.charges_on(matter, letter)
    if len(charges) == 1:
        return f"The category of {wording.dated(charges[0].transaction)}"
    return f"The list of {wording.counted(len(charges), 'transaction')}" if charges else "A receipt"
