"""An escalation as an item of the queue, and the events that finish it there."""

from steward.core.escalations.states import Open, OwnerMessage, OwnerReplyKind, OwnerWrote
from steward.core.queue.items import (
    Drafted,
    ItemType,
    QueueInstruction,
    QueueItem,
    Verb,
    actions_of,
)


def item_of(matter_id: int, state: Open, sort: ItemType, order: str) -> QueueItem:
    asked = state.referral
    origin = asked.origin
    return QueueItem(
        f"question-{matter_id}",
        sort,
        asked.name,
        origin.sender,
        origin.subject,
        asked.question,
        asked.why,
        asked.at,
        actions_of(sort, *([Verb.APPROVE] if asked.draft else ()), Verb.ANSWER, Verb.CLOSE),
        order=order,
        facts=(asked.standing, *asked.facts),
        drafted=(Drafted((origin.sender,), origin.subject, asked.draft),) if asked.draft else (),
        matter_id=matter_id,
    )


def message_of(wanted: QueueInstruction) -> OwnerMessage:
    return OwnerMessage(wanted.by, wanted.value, written_at=wanted.written_at)


def event_for(wanted: QueueInstruction, state: Open) -> OwnerWrote:
    """Turns an action in the queue into the event that the same reply by mail would cause."""
    message = message_of(wanted)
    if wanted.verb is Verb.APPROVE:
        words = OwnerMessage(wanted.by, state.referral.draft, written_at=wanted.written_at)
        return OwnerWrote(words, OwnerReplyKind.ANSWER, may_teach=False)
    return OwnerWrote(
        message, OwnerReplyKind.ANSWER if wanted.verb is Verb.ANSWER else OwnerReplyKind.NOTE
    )
