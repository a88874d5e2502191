"""Bounds the tours held by people who have not shown that they get our mail."""

from collections.abc import Sequence

from steward.core.grounds import LookedUp
from steward.core.joint_answers import PendingPart, Slot, grounded
from steward.core.matters import Action
from steward.desks.property.leasing.tours import Tour
from steward.desks.property.property_mail import PropertyMail
from steward.mail.document import note

MOST_UNVERIFIED = 5
MOST_OF_ONE_DOMAIN = 25
"""Whoever owns a domain can verify any number of its addresses."""


def must_answer_first(letter: PropertyMail, booked: Sequence[Tour]) -> bool:
    """Whether this sender gets a tour only by a reply to a mail of ours."""
    if letter.has_answered:
        return False
    held = [tour for tour in booked if tour.is_unanswered and tour.end > letter.now]
    if not letter.is_verified:
        return sum(not tour.is_verified for tour in held) >= MOST_UNVERIFIED
    domain = f"@{letter.sender.rpartition('@')[2]}"
    of_domain = (tour.is_verified and tour.email.endswith(domain) for tour in held)
    return sum(of_domain) >= MOST_OF_ONE_DOMAIN


def reference(letter: PropertyMail) -> PendingPart:
    """The answer's token, by which a reply is known even if a provider rewrote our mail's id."""

    def run(slot: Slot) -> list[Action]:
        if (answer := letter.view.matter(slot.matter_id)) is None:
            return [slot.fill([])]
        keep = letter.language.say("Keep this line in your reply.")
        return [slot.fill(grounded(LookedUp(answer), note(f"{keep} Reference: {answer.token}")))]

    return PendingPart(run)
