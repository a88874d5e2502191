"""What a colleague is told."""

from collections.abc import Sequence

from steward.core.grounds import FixedText, Grounds
from steward.core.joint_answers import grounded
from steward.core.safe_quoting import without_shouting
from steward.core.wording import listed
from steward.desks.property import phrases
from steward.desks.property.answer_parts import AnswerPart
from steward.desks.property.settings import Lane
from steward.mail.document import Block, bullets, paragraph

TELLING = "Steward, tell 2A: the water is back on"
BOOKING = "Steward, book a tour for kim@example.org on Friday at 11"
_EXAMPLES = (
    "Steward, open a work order for 2A: the kitchen tap drips",
    "Steward, close WO-1001",
    "Steward, dispatch WO-1001 to (a vendor's name)",
    "Steward, status",
    TELLING,
    "Steward, tours",
    BOOKING,
    "Steward, move the tour of kim@example.org to Friday at 11",
    "Steward, 2B is let",
    "Steward, no tours on Thursday",
    "Steward, who is behind on rent?",
    "Steward, tell all residents: the water is off on Friday morning",
    "Steward, turn on tour reminders",
    "Steward, policy: Are grills allowed? Only electric ones.",
    "Steward, forget the policy on grills",
)
_MOST_QUOTED = 4


def said(reason: str, grounds: Grounds, *blocks: Block) -> AnswerPart:
    return AnswerPart(Lane.STAFF, reason, grounded(grounds, *blocks), "Your instruction")


def examples(reason: str, opening: str = "") -> AnswerPart:
    lead = paragraph(f"{opening} You can write:".strip())
    return said(reason, FixedText.HELP, lead, bullets(*_EXAMPLES))


def quoted(passages: Sequence[str]) -> str:
    named = [f'"{without_shouting(phrases.shortened(one, 160))}"' for one in passages]
    return listed([*named[:_MOST_QUOTED], *["the rest"] * (len(named) > _MOST_QUOTED)])
