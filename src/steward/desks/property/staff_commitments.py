"""What staff have told somebody is never contradicted: whatever bears on it goes back to them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta

from steward.core.drafts.edits import Edit
from steward.core.escalations import ESCALATION, Closed, Open, Relaying
from steward.core.translations import translatable
from steward.desks.property import phrases
from steward.desks.property.answer_parts import AnswerPart, ForAPerson
from steward.desks.property.property_mail import PropertyMail
from steward.desks.property.reading import acts
from steward.desks.property.reading.acts import PropertyAct
from steward.desks.property.settings import Lane
from steward.desks.property.staff.messages import MESSAGE, Passed
from steward.language.amounts import find_amounts

_STANDS = timedelta(days=90)
"""How long a sum that staff have named counts outside its own thread."""
_LEAST_RENT = 100
"""A smaller number with no currency sign is more likely a day or an hour."""
_ALIKE = 0.55
_MOST = 20
_ANSWERS = (acts.Yes, acts.No, acts.Hedge)
_COULD_BEAR = (acts.Renew, acts.AsksBalance, acts.MoneyTrouble, acts.Seek, acts.Question, *_ANSWERS)


@dataclass(frozen=True, slots=True)
class _Said:
    words: str
    names_a_sum: bool
    is_in_the_thread: bool
    question: str = ""
    about: tuple[str, ...] = ()


def back_to_staff(letter: PropertyMail) -> AnswerPart | None:
    """It takes the acts that a lane would answer from records which staff may have overruled."""
    asked = letter.reading.acts
    if not letter.reading.has(*_COULD_BEAR):
        return None
    bearing = {one: [a for a in asked if _bears_on(a, one, letter)] for one in _said_to(letter)}
    taken = [act for act in asked if any(act in found for found in bearing.values())]
    if not taken:
        return None
    facts = tuple(
        f'They were told: "{phrases.shortened(one.words, 400)}"' for one in bearing if bearing[one]
    )
    why = "The team has told them something that my records do not hold, so I have not answered."
    is_a_renewal = Lane.RENEWAL in letter.about or any(isinstance(a, acts.Renew) for a in taken)
    lane = Lane.RENEWAL if is_a_renewal else Lane.RESIDENT_QUESTION
    asking = ForAPerson(
        why, translatable("your renewal") if is_a_renewal else translatable("what you wrote"), facts
    )
    return AnswerPart(lane, why, for_a_person=[asking], about=letter.about, taken=taken)


def _bears_on(act: PropertyAct, said: _Said, letter: PropertyMail) -> bool:
    def is_of(lane: Lane) -> bool:
        return said.is_in_the_thread and (said.names_a_sum or lane in said.about)

    match act:
        case acts.Renew():
            is_an_offer = said.names_a_sum and (Lane.RENEWAL in said.about or not said.about)
            return is_of(Lane.RENEWAL) or is_an_offer
        case acts.Yes() | acts.No() | acts.Hedge():
            return is_of(Lane.RENEWAL) and Lane.RENEWAL in letter.about
        case acts.AsksBalance():
            return is_of(Lane.BALANCE) or (act.of == "rent" and is_of(Lane.RENEWAL))
        case acts.MoneyTrouble():
            return said.is_in_the_thread
        case acts.Seek():
            return said.is_in_the_thread and said.names_a_sum
        case acts.Question() if said.is_in_the_thread:
            earlier = [words for words in (said.question, said.words) if words]
            return max(letter.reader.model.likeness(act.words, earlier) or [1.0]) >= _ALIKE
    return False


def _said_to(letter: PropertyMail) -> Iterator[_Said]:
    view, references = letter.view, set(letter.origin.references)
    in_thread = {one.id for one in view.written_about(letter.sender, letter.origin.subject)}
    for matter in view.matters(ESCALATION, letter.sender, only_open=False, most=_MOST):
        if not isinstance(state := matter.state, Open | Relaying | Closed):
            continue
        asked = state.referral
        is_here = matter.id in in_thread or not references.isdisjoint(asked.origin.references)
        if is_here or letter.now - asked.at < _STANDS:
            for words in _answers_of(state):
                yield _Said(
                    words, _names_a_sum(words, letter), is_here, asked.question, asked.about
                )
    for matter in view.matters(MESSAGE, letter.sender, only_open=False, most=_MOST):
        if isinstance(sent := matter.state, Passed) and sent.at and letter.now - sent.at < _STANDS:
            yield _Said(sent.text, _names_a_sum(sent.text, letter), matter.id in in_thread)
    for edit in view.records(Edit, group=letter.sender):
        if (words := edit.own_words) and letter.now - edit.at < _STANDS:
            yield _Said(words, _names_a_sum(words, letter), edit.answers in references)


def _answers_of(state: Open | Relaying | Closed) -> Sequence[str]:
    sent = [state.message] if isinstance(state, Relaying) else []
    answers = [message.text for message in (*state.referral.answers, *sent)]
    # An earlier release kept only that there was an answer.
    was_answered = isinstance(state, Closed) and state.how.endswith(" answered it.")
    return answers or ["(an answer that I no longer have)"] * was_answered


def _names_a_sum(words: str, letter: PropertyMail) -> bool:
    amounts = find_amounts(words, letter.settings.currency)
    return "%" in words or any(
        not one.is_bare or (one.value or 0) >= _LEAST_RENT for one in amounts
    )
