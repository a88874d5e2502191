"""Decides what follows from a mail's wishes for standing rules, and its answers about them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta

from steward.core.desk import Decision
from steward.core.grounds import FixedText
from steward.core.matters import Action, Matter, Tell
from steward.core.readbacks import Answered, ReadBacks, Withdrawn, is_asking
from steward.core.reading import Act
from steward.core.replies import reply
from steward.core.wording import listed
from steward.desks.budget.acts import Agree, File, Stop, Wish
from steward.desks.budget.owner_mail import OwnerMail
from steward.desks.budget.rules import switching
from steward.desks.budget.rules.granting import RULE_READ_BACK
from steward.desks.budget.rules.rules import Rule, names_payee
from steward.desks.budget.sheet_lookup import charges_on, sheet_in_its_thread
from steward.desks.budget.splits import SplitPart
from steward.desks.budget.suggest import payee_key, payee_name
from steward.desks.budget.transactions import INCOME
from steward.desks.budget.triage.charges import Charge
from steward.desks.budget.verdicts import ANSWERS, verdict_among
from steward.language.consent import Verdict
from steward.mail.document import paragraph


def wished_for(letter: OwnerMail, wishes: Sequence[Wish], read_backs: ReadBacks[Rule]) -> Decision:
    """A wish grants nothing by itself."""
    here, rules, taken = _rule_of_the_thread(letter, read_backs), dict[str, Rule](), []
    for wish in wishes:
        own = list(_rules_for(wish, here, letter))
        rules |= {rule.payee.casefold(): rule for rule in own}
        taken += [wish] * bool(own)
        here = own[-1] if own else here  # For "same with Aldi".
    if not rules:
        return replace(_not_understood(wishes[0], letter), taken=wishes)
    actions: list[Action] = []
    for rule in rules.values():
        open_ones = letter.view.matters(RULE_READ_BACK, rule.key)
        outdated = [m for m in open_ones if read_backs.proposal_in(m.state).parts != rule.parts]
        actions += [Tell(matter.id, Withdrawn()) for matter in outdated]
        if outdated or not read_backs.is_open(rule, letter.view, letter.now):
            actions.append(read_backs.ask(replace(rule, asked_by=letter.origin.sender), letter.now))
    reason = "It asks for a standing rule, which is read back."
    if not actions:
        reason = "It asks again for a rule whose read-back is still open."
    scope = tuple(dict.fromkeys(part.category for rule in rules.values() for part in rule.parts))
    confidence = min(wish.confidence for wish in taken)
    return Decision("rule", reason, actions, confidence, scope, scope[0], taken=taken)


def stopped(letter: OwnerMail, stops: Sequence[Stop], read_backs: ReadBacks[Rule]) -> Decision:
    here = _rule_of_the_thread(letter, read_backs)

    def named(stop: Stop) -> Stop:
        payees = (*stop.payees, *(rule.payee for rule in _of_the_items(stop, letter)))
        return replace(
            stop, payees=payees or ((here.payee,) if here and not stop.items.is_all else ())
        )

    return replace(switching.stop_rules(letter, list(map(named, stops)), read_backs), taken=stops)


def answered(
    letter: OwnerMail, read_back: Matter, acts: Sequence[Act], read_backs: ReadBacks[Rule]
) -> Decision | None:
    """None if the mail is about something else, or asks for another rule in this one's place."""
    rule = read_backs.proposal_in(read_back.state)
    repeating = [
        act for act in acts if isinstance(act, Wish | File) and _repeats(act, rule, letter)
    ]
    answers = [act for act in (*acts, *letter.reading.held) if isinstance(act, ANSWERS)]
    others = [act for act in acts if act not in (*answers, *repeating)]
    if not answers and (others or not (letter.reading.unread or repeating)):
        return None
    changes = [
        act
        for act in others
        if isinstance(act, File) or (isinstance(act, Wish) and _is_about(act, rule))
    ]
    verdict = _verdict(answers, acts, rule)
    if verdict is Verdict.YES and any(
        isinstance(act, Wish) and not act.has_a_condition for act in changes
    ):
        return Decision("rule", "Its yes is to another rule than the one read back.", taken=answers)
    verdict = Verdict.UNCLEAR if verdict is Verdict.YES and changes else verdict
    taken = [
        *answers,
        *repeating,
        *(act for act in changes if isinstance(act, Wish) and act.has_a_condition),
    ]
    if verdict is Verdict.UNCLEAR and not is_asking(read_back.state, letter.now):
        return Decision(
            verdict, "It is neither yes nor no, and the question has closed.", taken=taken
        )
    told = Tell(read_back.id, Answered(letter.origin, verdict))
    return Decision(
        verdict, f"It answers a read-back, and its answer is: {verdict}.", [told], taken=taken
    )


def _verdict(answers: Sequence[Act], firm: Sequence[Act], rule: Rule) -> Verdict:
    verdict, categories = verdict_among(answers, firm), {part.category for part in rule.parts}
    repeated = (act.repeats for act in answers if isinstance(act, Agree) and act.repeats)
    fits = all(
        not one.total and {e.name.label for e in one.takers} <= categories for one in repeated
    )
    return Verdict.UNCLEAR if verdict is Verdict.YES and not fits else verdict


def _repeats(act: Wish | File, rule: Rule, letter: OwnerMail) -> bool:
    """As in "Yes, groceries"."""
    is_the_same = act.split.parts in ((), rule.parts) and not act.split.doubt
    if isinstance(act, File):
        return is_the_same and bool(act.split.parts)
    return is_the_same and not act.has_a_condition and len(act.payees) <= 1 and _is_about(act, rule)


def _is_about(wish: Wish, rule: Rule) -> bool:
    return not wish.payees or any(names_payee(payee, rule.payee) for payee in wish.payees)


def _rules_for(wish: Wish, here: Rule | None, letter: OwnerMail) -> Iterator[Rule]:
    split = wish.split
    is_doubtful = split.is_undivided or split.ratio or (split.doubt and not split.doubt.envelope)
    if (
        wish.has_a_condition
        or is_doubtful
        or (wish.items.one_of and not _of_the_items(wish, letter))
    ):
        return
    of_items = _of_the_items(wish, letter)
    parts = split.parts or (here.parts if here and not of_items else ())
    takes_the_rest = any(part.amount is None for part in parts) and all(p.category for p in parts)
    if split.parts and not takes_the_rest:
        return
    yield from (
        replace(rule, parts=parts or rule.parts) for rule in of_items if parts or rule.parts
    )
    if not parts:
        return
    is_income = [part.category for part in parts] == [INCOME]
    named = [
        *wish.payees,
        *(
            [wish.items.unknown]
            if wish.items.unknown and not wish.payees and not wish.items.unknown.isdigit()
            else []
        ),
    ]
    for payee in filter(payee_key, (one for words in named for one in _payees_in(words, letter))):
        name = (
            payee_name(payee.upper())
            if payee.isupper() or payee.islower()
            else " ".join(payee.split())
        )
        yield Rule(name, parts, wish.for_inflows or is_income)
    if not (named or of_items) and here:
        yield replace(here, parts=parts)


def _payees_in(words: str, letter: OwnerMail) -> list[str]:
    """Only the history can tell that Costco and Aldi are two, and Barnes and Noble is one."""
    joint = next((one for one in (" & ", " And ") if one in words), " and ")
    halves = words.split(joint)
    if len(halves) == 1:
        return halves
    recent = letter.view.records(Charge, since=letter.today - timedelta(days=365))
    seen = {charge.group for charge in recent}
    has_two = payee_key(halves[0]) in seen or any(names_payee(halves[-1], key) for key in seen)
    return halves if has_two else [words]


def _of_the_items(act: Wish | Stop, letter: OwnerMail) -> list[Rule]:
    """Look-alikes have one payee, so it does not matter which of them was meant."""
    charges = [letter.view.record(Charge, id_) for id_ in (*act.items.ids, *act.items.one_of)]
    rules = {rule.payee: rule for rule in (_rule_like(charge) for charge in charges if charge)}
    return [] if act.items.one_of and len(rules) > 1 else list(rules.values())


def _rule_of_the_thread(letter: OwnerMail, read_backs: ReadBacks[Rule]) -> Rule | None:
    """What "always do this" or "stop it" would be about."""
    if read_back := letter.answers(RULE_READ_BACK):
        return replace(read_backs.proposal_in(read_back.state), earned_by=0)
    filings = letter.reading.only(File)
    charges = charges_on(sheet_in_its_thread(letter), letter)
    if filings and len(ids := filings[-1].items.ids) == 1:
        charges = list(filter(None, [letter.view.record(Charge, ids[0])]))
    if len(charges) != 1:
        return None
    rule = _rule_like(charges[0])
    return replace(rule, parts=filings[-1].split.parts) if filings else rule


def _rule_like(charge: Charge) -> Rule:
    transaction, proposal = charge.transaction, charge.proposal
    lines = transaction.lines or (proposal.lines if proposal else ())
    parts = tuple(
        SplitPart(line.category, weight=abs(line.amount.minor) if len(lines) > 1 else None)
        for line in lines
    )
    return Rule(payee_name(transaction.payee), parts, transaction.amount.minor > 0)


def _not_understood(wish: Wish, letter: OwnerMail) -> Decision:
    doubt = wish.split.doubt
    why = "A rule needs a payee, and a category for all of the amount."
    if wish.has_a_condition:
        why = "A rule cannot have conditions, beyond the limits that every rule has."
    elif doubt and doubt.candidates:
        why = f"Do you mean {listed(doubt.candidates, 'or')}?"
    elif doubt:
        known = listed(letter.categories)
        why = f"I found no payee and category in that. The categories are {known}."
    named = (part.category for part in wish.split.parts if part.category)
    payee, category = next(iter(wish.payees), "Corner Shop"), next(named, letter.categories[0])
    example = f'"Always file {payee} as {category}"'
    text = f"No rule was made. {why} Could you write it like {example}?"
    told = letter.origin.answer(
        reply(FixedText.NOT_UNDERSTOOD, "No rule was made", paragraph(text))
    )
    return Decision("rule", "It asks for a rule that cannot be made as it is.", [told], 0.6)
