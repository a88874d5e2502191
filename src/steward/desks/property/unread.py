"""Owns up to the parts of a mail that cannot be read."""

from collections.abc import Sequence
from dataclasses import replace

from steward.core.desk import Decision
from steward.core.grounds import FixedText
from steward.core.joint_answers import grounded
from steward.core.replies import Quiet
from steward.core.translations import IN_ENGLISH
from steward.core.unread_parts import WRITE_IT_PLAINLY, could_not_read
from steward.desks.property.answer_parts import AnswerPart, ForAPerson
from steward.desks.property.property_mail import PropertyMail
from steward.desks.property.settings import Lane
from steward.mail.document import paragraph


def unread_part(letter: PropertyMail, unread: Sequence[str], *, is_sealed: bool) -> AnswerPart:
    """Where people read the inbox, they have the attachment already and are not asked about it."""
    why, settings = could_not_read(unread), letter.settings
    say = letter.language.say
    advice = say(WRITE_IT_PLAINLY)
    if is_sealed:
        number, phone = settings.emergency_number, settings.emergency_phone
        calling = (
            say(
                "If anyone is in danger, call {number} now, and then {phone}.",
                number=number,
                phone=phone,
            )
            if phone
            else say("If anyone is in danger, call {number} now.", number=number)
        )
        advice = " ".join((say("Please send it again as an ordinary mail."), calling))
    # The parts are named in English.
    told = why if letter.language == IN_ENGLISH else say("I could not read a part of your mail.")
    takes_a_person = is_sealed or not settings.team_monitored
    return AnswerPart(
        Lane.RESIDENT_QUESTION,
        why,
        grounded(FixedText.NOT_UNDERSTOOD, paragraph(f"{told} {advice}")),
        for_a_person=[ForAPerson(why, "")] if takes_a_person else (),
    )


def for_the_digest(decision: Decision, unread: Sequence[str]) -> Decision:
    """Keeps the parts with the decision. If it says nothing of them, a person must look."""
    decision = replace(decision, unread_parts=tuple(unread))
    if not unread or (why := could_not_read(unread)) in decision.reason:
        return decision
    actions = [*decision.actions, Quiet(needs_a_look=True)]
    return replace(decision, reason=f"{decision.reason} {why}", actions=actions)
