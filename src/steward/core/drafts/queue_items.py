"""A draft as an item of the queue, and the events that settle it there."""

from collections.abc import Iterator, Mapping

from steward.core.drafts.edits import real_edits
from steward.core.drafts.states import DRAFT, Approve, Reject, Waiting
from steward.core.matters import Tell, View
from steward.core.queue.items import (
    Drafted,
    Handling,
    ItemType,
    QueueInstruction,
    QueueItem,
    Verb,
    actions_of,
)


def items(view: View, names: Mapping[str, tuple[str, str]]) -> Iterator[QueueItem]:
    for matter in view.matters(DRAFT):
        if not isinstance(draft := matter.state, Waiting):
            continue
        answering = [Verb.ANSWER] if _is_only_a_reply(draft) else []
        actions = actions_of(ItemType.DRAFT, Verb.APPROVE, *answering, Verb.REJECT)
        yield QueueItem(
            f"draft-{matter.id}",
            ItemType.DRAFT,
            draft.name or draft.sender,
            draft.sender,
            draft.subject,
            draft.words,
            draft.why + " Approving it changes the ledger." * draft.changes_the_ledger,
            draft.since,
            tuple(verb for verb in actions if not (draft.urgent and verb is Verb.SNOOZE)),
            names.get(draft.sender, ("", ""))[1],
            urgency="urgent" if draft.urgent else "",
            drafted=tuple(Drafted(m.to, m.subject, m.text, m.is_outward) for m in draft.mails),
            mail_id=draft.mail_ids[-1],
            matter_id=matter.id,
        )


def handle(item: QueueItem, wanted: QueueInstruction, view: View) -> Handling:
    matter, by = view.matter(item.matter_id), wanted.by.sender
    if matter is None or not isinstance(draft := matter.state, Waiting):
        raise LookupError(f"{item.id} does not wait.")
    origin = wanted.by if wanted.by.references else None
    if wanted.verb is Verb.REJECT:
        sentence = f"The draft for {item.name} is rejected, and nothing of it is sent."
        return Handling(sentence, [Tell(matter.id, Reject(by, origin=origin))])
    is_edited = wanted.verb is Verb.ANSWER and draft.reply is not None
    edits = real_edits(draft, {draft.reply or 0: wanted.value}) if is_edited else {}
    sentence = (
        f"The draft for {item.name} is approved{', in your words' * is_edited}. "
        "If it has gone out of date, I tell you and do not send it."
    )
    return Handling(sentence, [Tell(matter.id, Approve(by, edits, origin))])


def _is_only_a_reply(draft: Waiting) -> bool:
    """Whether the draft only replies, so that a person's own answer can take its place."""
    others = (mail for at, mail in enumerate(draft.mails) if at != draft.reply)
    is_alone = not any(mail.is_outward or mail.files for mail in others)
    return draft.reply is not None and is_alone and not draft.changes_the_ledger
