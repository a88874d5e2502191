"""The lead lane."""

from steward.desks.property.letter import Letter
from steward.desks.property.parts import ForAPerson, Part
from steward.desks.property.settings import Lane


def answer_lead(letter: Letter, text: str) -> Part | None:
    why = "It is a lead."
    return Part(Lane.LEAD, why, for_a_person=[ForAPerson(why, "your enquiry")])
