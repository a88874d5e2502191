"""What no lane answers: complaints, other people's business, notices, and words not understood."""

from collections.abc import Iterator, Sequence

from steward.core.grounds import FixedText
from steward.core.joint_answers import GroundedBlock
from steward.core.translations import translatable
from steward.desks.property import phrases
from steward.desks.property.answer_parts import ALL_OF_IT, AnswerPart, ForAPerson
from steward.desks.property.property_mail import PropertyMail
from steward.desks.property.reading import acts
from steward.desks.property.reading.acts import PropertyAct, PropertyReading
from steward.desks.property.settings import Lane
from steward.mail.document import paragraph

NOTICE = "It reads as a notice from an authority or a lawyer, and a deadline may be running."

_MATTERS: dict[type[PropertyAct], tuple[str, str]] = {
    acts.Legal: (NOTICE, ""),
    acts.Complaint: (
        "It is a complaint, which no contractor can mend.",
        translatable("your complaint"),
    ),
    acts.Outside: (
        "It is from an applicant, a former tenant or a third party.",
        ALL_OF_IT,
    ),
    acts.MoneyTrouble: (
        "It disputes a charge, or asks for other terms.",
        translatable("your request"),
    ),
    acts.Leave: ("The sender seems to be leaving.", translatable("your plans")),
    acts.Alert: (
        "It may report something that somebody should see to.",
        translatable("what you wrote"),
    ),
    acts.Other: (
        "It holds a request or news that I cannot deal with.",
        translatable("what you wrote"),
    ),
}
"""For each, why it takes a person, and what the sender is told that a person will answer."""
_MOST_PASSAGES = 6


def matters_in(letter: PropertyMail, left: Sequence[PropertyAct]) -> Iterator[AnswerPart]:
    """`left` are the acts that no lane has taken up."""
    for kind, (why, label) in _MATTERS.items():
        found = [act for act in left if isinstance(act, kind)]
        if not found:
            continue
        if kind in (acts.Legal, acts.Outside):  # The rest of such a mail is a part of its business.
            found = list(left)
        is_named = not letter.topics and (kind is not acts.Other or len(letter.reading.acts) == 1)
        is_consoled = kind is acts.Complaint and letter.tenancies
        sorry = paragraph(letter.language.say("I'm sorry that you have had to put up with this."))
        yield AnswerPart(
            Lane.RESIDENT_QUESTION,
            why,
            [GroundedBlock(FixedText.COURTESY, sorry)]
            if is_consoled and not letter.settings.team_monitored
            else [],
            for_a_person=[ForAPerson(why, label if is_named else "", _quoting(letter, found))],
            taken=found,
        )


def not_understood(reading: PropertyReading) -> AnswerPart:
    why = "I did not understand all of it."
    passages = reading.passages[:_MOST_PASSAGES]
    facts = tuple(f"I did nothing about: {phrases.shortened(str(one), 200)}" for one in passages)
    return AnswerPart(Lane.RESIDENT_QUESTION, why, for_a_person=[ForAPerson(why, "", facts)])


def _quoting(letter: PropertyMail, found: Sequence[PropertyAct]) -> tuple[str, ...]:
    """Where other parts of the mail were answered, the owner is shown which is theirs."""
    if len(found) == len(letter.reading.acts):
        return ()
    return (f"Left for you: {phrases.shortened(' '.join(act.words for act in found), 400)}",)
