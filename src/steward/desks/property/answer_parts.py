"""What one lane adds to the single answer that a mail gets."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from steward.core.joint_answers import GroundedBlock, PendingPart
from steward.core.matters import Action
from steward.core.translations import translatable
from steward.desks.property.reading.acts import PropertyAct
from steward.desks.property.settings import Lane
from steward.mail.compose import File

A_QUESTION = translatable("your question")
"""The label of a question. Its words are never quoted back."""
ALL_OF_IT = "all of it"
"""The label of a mail that a person answers as a whole."""


@dataclass(frozen=True, slots=True)
class ForAPerson:
    """Something that the lane cannot answer. All of a mail's make one escalation."""

    why: str
    """A sentence for the owner."""
    label: str
    """What the sender is told that a person will answer, such as "your balance".

    It is `translatable`, and so is a part's `topic`.
    """
    facts: tuple[str, ...] = ()
    general: str | None = None
    """The question itself, if anyone might ask it and its answer could become a policy."""
    is_sensitive: bool = False
    """The sender is told who will answer, even where that is all there is to say."""
    until: datetime | None = None
    """When it stops mattering."""
    is_on_progress: bool = False
    """It is only about how a repair is going, so it ends when the order is closed."""


@dataclass(frozen=True, slots=True)
class AnswerPart:
    """With no pieces and nothing for a person, it is a designed silence."""

    lane: Lane
    reason: str
    pieces: Sequence[GroundedBlock | PendingPart] = ()
    """No greeting and no signature: the answer has one of each."""
    topic: str = translatable("Your mail")
    """The subject, if their mail had none."""
    actions: Sequence[Action] = ()
    files: Sequence[File] = ()
    for_a_person: Sequence[ForAPerson] = ()
    about: tuple[str, ...] = ()
    """The work orders that it speaks of, and the lane's own marks for the next mail."""
    urgency: str | None = None
    taken: Sequence[PropertyAct] | None = None
    """The acts that it deals with. None stands for all that are its lane's."""
