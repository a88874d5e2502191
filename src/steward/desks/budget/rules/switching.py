"""Lists, stops, pauses and resumes rules. Taking autonomy away needs no read-back."""

from steward.core.desk import Decision
from steward.core.grounds import Completed, LookedUp
from steward.core.matters import Action, Tell
from steward.core.readbacks import ReadBacks, Withdrawn
from steward.core.records import Keep, RecordChanges
from steward.core.replies import Send, reply
from steward.desks.budget.acts import Stop
from steward.desks.budget.owner_mail import OwnerMail
from steward.desks.budget.owners import called
from steward.desks.budget.rules.rules import (
    Autonomy,
    Rule,
    autonomy_in,
    granted_rules,
    names_payee,
    revoke,
)
from steward.language.names import Fit, find_mentions
from steward.mail.document import Block, bullets, note, paragraph


def list_rules(letter: OwnerMail) -> Decision:
    rules, is_paused = granted_rules(letter.view), autonomy_in(letter.view).is_paused
    if rules:
        switch = '"resume" starts them again' if is_paused else '"pause" holds them all'
        blocks = [
            paragraph("Your rules are paused:" if is_paused else "I file these without asking:"),
            bullets(
                *(
                    f"All {rule}, agreed by {called(rule.granted_by or '', letter.view)}."
                    for rule in rules
                ),
                rest="The console lists them all.",
            ),
            note(f'"Stop handling {rules[0].payee}" ends one, and {switch}.'),
        ]
    else:
        example = f'"Always file Corner Shop as {letter.categories[0]}" starts one.'
        blocks = [paragraph(f"You have no rules. {example}")]
    return Decision("list_rules", "It asks for the rules.", [_answer(letter, *blocks)])


def set_paused(letter: OwnerMail, is_paused: bool) -> Decision:
    intent = "pause" if is_paused else "resume"
    if autonomy_in(letter.view).is_paused == is_paused:
        text = f"Automatic filing is {'paused already' if is_paused else 'not paused'}."
        return Decision(intent, text, [_answer(letter, paragraph(text))])
    if is_paused:
        text = (
            'All automatic filing is paused. I will ask about everything until you write "resume".'
        )
    else:
        text = "Automatic filing is on again."
    # Resuming starts the day's count afresh, or the cap would stop it again at once.
    autonomy = Autonomy(is_paused)
    actions: list[Action] = [Keep([autonomy]), _tell_all(letter, Completed(autonomy), [text])]
    return Decision(intent, f"It says {intent}.", actions)


def stop_rules(letter: OwnerMail, stops: list[Stop], read_backs: ReadBacks[Rule]) -> Decision:
    def is_meant(rule: Rule) -> bool:
        return any(_names(stop, rule) for stop in stops)

    draft = RecordChanges(letter.view)
    lines = [revoke(rule.key, draft) or "" for rule in granted_rules(draft) if is_meant(rule)]
    withdrawals = []
    for matter in letter.view.matters(read_backs.name):
        if is_meant(asked := read_backs.proposal_in(matter.state)):
            withdrawals.append(Tell(matter.id, Withdrawn()))
            lines.append(f"I have dropped the question about {asked}.")
    if not lines:
        text = 'I found no such rule, so nothing has changed. "List my rules" shows them.'
        return Decision("stop_rule", "No rule fits.", [_answer(letter, paragraph(text))])
    revoked = draft.keep()
    done = Completed(*revoked.records, *(Withdrawn() for _ in withdrawals))
    actions: list[Action] = [revoked, *withdrawals, _tell_all(letter, done, lines)]
    return Decision("stop_rule", "It ends a rule.", actions)


def _names(stop: Stop, rule: Rule) -> bool:
    def is_its_payee(payee: str) -> bool:
        is_spelt_alike = any(m.fit is not Fit.PART for m in find_mentions(payee, [rule.payee]))
        return is_spelt_alike or names_payee(payee, rule.payee)

    has_them = set(stop.categories) <= {part.category for part in rule.parts}
    return has_them and (stop.items.is_all or any(map(is_its_payee, stop.payees)))


def _tell_all(letter: OwnerMail, done: Completed, lines: list[str]) -> Send:
    others = letter.settings.owners_besides(letter.origin.sender)
    by = note(f"{called(letter.origin.sender, letter.view)} asked for this.") if others else None
    told = reply(done, "Your rules", paragraph(*lines), by)
    return letter.origin.answer(told, also=others)


def _answer(letter: OwnerMail, *blocks: Block) -> Send:
    return letter.origin.answer(reply(LookedUp(Rule, Autonomy), "Your rules", *blocks))
