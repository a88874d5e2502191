"""Recognises what an owner says about rules, and leaves the rest of the mail to others."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import timedelta

from steward.core.consent import Verdict, read_verdict
from steward.core.desk import Decision
from steward.core.matters import Action, Matter, Tell
from steward.core.prose import listed
from steward.core.readbacks import Answered, ReadBacks, Withdrawn, is_asking
from steward.core.replies import Grounds, reply
from steward.desks.budget.gate import vocabulary
from steward.desks.budget.gate.commands import find_undo
from steward.desks.budget.gate.hedges import might_hedge
from steward.desks.budget.gate.names import find_mentions
from steward.desks.budget.letter import Letter
from steward.desks.budget.rules import switching
from steward.desks.budget.rules.granting import RULE_READ_BACK
from steward.desks.budget.rules.numbers import by_payee
from steward.desks.budget.rules.rules import Rule, names_payee
from steward.desks.budget.rules.switches import Stop, Switch, switch_in
from steward.desks.budget.rules.wishes import Flaw, Wish, wishes_in
from steward.desks.budget.splits import Part
from steward.desks.budget.suggest import payee_key, payee_name
from steward.desks.budget.transactions import INCOME
from steward.desks.budget.triage import routing as triage
from steward.desks.budget.triage.charges import Charge
from steward.desks.budget.triage.states import SHEET
from steward.mail.document import paragraph


@dataclass(frozen=True, slots=True)
class AboutRules:
    decisions: list[Decision]
    rest: str
    """The text without its sentences about rules."""
    doubts: list[str]
    """Those of them that could as well hold back a yes in the rest, such as "Pause"."""


def about_rules(letter: Letter, read_backs: ReadBacks[Rule]) -> AboutRules:
    here = _rule_of_the_thread(letter, read_backs)
    switches: list[Switch] = []
    stops: list[Stop] = []
    wishes: list[Wish] = []
    rest, doubts = [], []
    for sentence in by_payee(vocabulary.sentences_in(letter.text), letter):
        found, lead = wishes_in(sentence, letter.categories, letter.settings.currency)
        switch = None if found else switch_in(sentence)
        if _could_hold_back(switch or found, sentence, letter, read_backs):
            doubts.append(sentence)
        if isinstance(switch, Switch):
            switches.append(switch)
        elif switch and (switch.payee or switch.is_for_all):
            stops.append(switch)
        elif switch and here and _has_rules_for(here.payee, letter, read_backs):
            stops.append(replace(switch, payee=here.payee))
        else:
            wishes += found
            rest.append(lead or _answer_within(found, sentence, letter))
    decisions = [switching.stop_rules(letter, stops, read_backs)] if stops else []
    decisions += [_switched(switch, letter) for switch in dict.fromkeys(switches)]
    rules = {rule.key: rule for wish in wishes for rule in _rules_for(wish, here, letter)}
    if rules:
        decisions.append(_read_back(list(rules.values()), letter, read_backs))
    elif wishes:
        decisions.append(_not_understood(wishes[0], letter))
    text = "\n".join(filter(None, rest))
    # In "Yes, always put it in Gifts", the yes is not to the Groceries that was asked about.
    is_another_rule = here and any(
        r.payee == here.payee and r.parts != here.parts for r in rules.values()
    )
    is_answered = is_another_rule and read_verdict(text) is Verdict.YES
    return AboutRules(decisions, "" if is_answered else text, doubts)


def verdict_in(letter: Letter, read_back: Matter, read_backs: ReadBacks[Rule]) -> Verdict:
    """It may repeat what was asked, as in "Yes, groceries"."""
    rule = read_backs.proposal_in(read_back.state)
    asked = [rule.payee, *(part.category for part in rule.parts)]
    if find_undo(letter.text):
        return Verdict.NO
    return read_verdict(vocabulary.blanked(letter.words, find_mentions(letter.text, asked), " "))


def answer(letter: Letter, read_back: Matter, verdict: Verdict) -> Decision:
    if verdict is Verdict.UNCLEAR and not is_asking(read_back.state, letter.now):
        return Decision(verdict, "It is neither yes nor no, and the question has closed.")
    told = Tell(read_back.id, Answered(letter.origin, verdict))
    return Decision(verdict, f"It answers a read-back, and its answer is: {verdict}.", [told])


def _could_hold_back(
    said: Switch | Stop | list[Wish], sentence: str, letter: Letter, read_backs: ReadBacks[Rule]
) -> bool:
    if isinstance(said, Stop):
        return not (said.payee and _has_rules_for(said.payee, letter, read_backs))
    if isinstance(said, Switch):
        return said is Switch.PAUSE or might_hedge(sentence)
    return bool(said) and (any(wish.flaw for wish in said) or might_hedge(sentence))


def _switched(switch: Switch, letter: Letter) -> Decision:
    if switch is Switch.LIST:
        return switching.list_rules(letter)
    return switching.set_paused(letter, switch is Switch.PAUSE)


def _read_back(rules: list[Rule], letter: Letter, read_backs: ReadBacks[Rule]) -> Decision:
    """A wish grants nothing by itself."""
    actions: list[Action] = []
    for rule in rules:
        open_ones = letter.view.matters(RULE_READ_BACK, rule.key)
        outdated = [m for m in open_ones if read_backs.proposal_in(m.state).parts != rule.parts]
        actions += [Tell(matter.id, Withdrawn()) for matter in outdated]
        if outdated or not read_backs.is_open(rule, letter.view, letter.now):
            actions.append(read_backs.ask(replace(rule, asked_by=letter.origin.sender), letter.now))
    reason = "It asks for a standing rule, which is read back."
    if not actions:
        reason = "It asks again for a rule whose read-back is still open."
    scope = tuple(dict.fromkeys(part.category for rule in rules for part in rule.parts))
    return Decision("rule", reason, actions, 0.9, scope, scope[0])


def _rules_for(wish: Wish, here: Rule | None, letter: Letter) -> Iterator[Rule]:
    parts = wish.parts or (here.parts if here else ())
    covers_any_amount = any(part.amount is None for part in parts) and (
        len(parts) > 1 or parts[0].weight is None
    )
    if wish.flaw or not covers_any_amount:
        return
    if wish.payee is None:
        yield from [replace(here, parts=parts)] if here else []
        return
    is_income = [part.category for part in parts] == [INCOME]
    for payee in filter(payee_key, _payees_in(wish.payee, letter)):
        name = payee_name(payee) if payee.isupper() else payee
        yield Rule(name, parts, wish.for_inflows or is_income)


def _payees_in(words: str, letter: Letter) -> list[str]:
    """Only the history can tell that Costco and Aldi are two, and Barnes and Noble is one."""
    halves = words.split(" and ") if " and " in words else words.split(" And ")
    if len(halves) == 1:
        return halves
    recent = letter.view.records(Charge, since=letter.today - timedelta(days=365))
    seen = {charge.group for charge in recent}
    has_two = payee_key(halves[0]) in seen or any(names_payee(halves[-1], key) for key in seen)
    return halves if has_two else [words]


def _answer_within(wishes: list[Wish], sentence: str, letter: Letter) -> str:
    """In the thread of a proposal, "gifts, always" answers the proposal too."""
    if not (len(wishes) == 1 and wishes[0].payee is None and letter.answers(SHEET)):
        return ""
    if len(wishes[0].parts) == 1:
        return wishes[0].parts[0].category
    says_yes = vocabulary.bare(sentence).startswith(("yes ", "yep ", "ok ", "okay "))
    is_one = len(triage.charges_on(letter.answers(SHEET), letter)) == 1
    return "ok" if says_yes and is_one and wishes[0] == Wish() else ""


def _has_rules_for(payee: str, letter: Letter, read_backs: ReadBacks[Rule]) -> bool:
    """Without one, "don't file this" is about the transaction."""
    rules = [rule for rule in letter.view.records(Rule) if rule.is_granted]
    rules += [read_backs.proposal_in(m.state) for m in letter.view.matters(RULE_READ_BACK)]
    return any(names_payee(rule.payee, payee) for rule in rules)


def _rule_of_the_thread(letter: Letter, read_backs: ReadBacks[Rule]) -> Rule | None:
    """What "always do this" or "stop it" would be about."""
    if read_back := letter.answers(RULE_READ_BACK):
        return replace(read_backs.proposal_in(read_back.state), earned_by=0)
    charges = triage.charges_on(letter.answers(SHEET), letter)
    if len(charges) != 1:
        return None
    transaction, proposal = charges[0].transaction, charges[0].proposal
    lines = transaction.lines or (proposal.lines if proposal else ())
    parts = tuple(
        Part(line.category, weight=abs(line.amount.minor) if len(lines) > 1 else None)
        for line in lines
    )
    return Rule(payee_name(transaction.payee), parts, transaction.amount.minor > 0)


def _not_understood(wish: Wish, letter: Letter) -> Decision:
    known = listed(letter.categories)
    why = {
        Flaw.CONDITION: "A rule cannot have conditions, beyond the limits that every rule has.",
        Flaw.CATEGORY: f"I found no payee and category in that. The categories are {known}.",
        None: "A rule needs a payee, and a category for all of the amount.",
    }[wish.flaw]
    example = f'"Always file {wish.payee or "Corner Shop"} as {letter.categories[0]}"'
    text = f"No rule was made. {why} Write it like {example}."
    told = letter.origin.answer(reply(Grounds.GUIDANCE, "No rule was made", paragraph(text)))
    return Decision("rule", "It asks for a rule that cannot be made as it is.", [told], 0.6)
