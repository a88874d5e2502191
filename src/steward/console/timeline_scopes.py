"""Which mails, letters and matters belong to a conversation, an item of the queue or a person."""

from dataclasses import dataclass, field
from typing import Self

from steward.core.drafts.states import DRAFT
from steward.core.escalations import ESCALATION
from steward.core.queue.items import QueueItem
from steward.mail import base_subject, is_reply_subject
from steward.mail.identity import headers_of
from steward.store import browsing, mails
from steward.store.mails import StoredMail
from steward.store.timelines import Trail


@dataclass
class Scope:
    mails: set[int] = field(default_factory=set)
    """Shown with all that they caused."""
    matters: set[int] = field(default_factory=set)
    """Shown with their letters, their steps, and the mails that had a part in them."""
    letters: set[int] = field(default_factory=set)

    def __ior__(self, other: "Scope") -> Self:
        self.mails |= other.mails
        self.matters |= other.matters
        self.letters |= other.letters
        return self


def of_conversation(trail: Trail, mail: StoredMail) -> Scope:
    """The sender's mails in one thread, and whatever the team or a vendor did about them."""
    thread = _thread_of(trail, mail)
    return Scope(thread, {matter.id for matter in trail.matters_of(thread)})


def of_item(trail: Trail, item: QueueItem) -> Scope:
    scope = Scope(matters={item.matter_id} if item.matter_id else set())
    if item.mail_id and not item.order:
        scope |= of_conversation(trail, mails.get(trail.connection, item.mail_id))
    return scope


def of_person(trail: Trail, address: str) -> Scope:
    asked = {one.id for kind in (ESCALATION, DRAFT) for one in trail.matters_about(kind, address)}
    return Scope(set(trail.mails_from(address)), asked, set(trail.letters_to(address)))


def _thread_of(trail: Trail, mail: StoredMail) -> set[int]:
    """Mails are joined by the ids that they refer to or, with none, by a subject after "Re:"."""
    rows = trail.mails_around(mail.id, mail.sender) if mail.sender else []
    starts = browsing.starts_of(trail.connection, [row.id for row in rows])
    threads: list[tuple[set[int], set[str]]] = []
    for row in rows:
        references = set(headers_of(starts.get(row.id, b"")).references())
        subject = {f"subject {base}"} if (base := base_subject(row.subject).casefold()) else set()
        clues = references or (subject if is_reply_subject(row.subject) else set())
        earlier = next((one for one in reversed(threads) if one[1] & clues), None)
        if earlier is None:
            threads.append(earlier := (set(), set()))
        earlier[0].add(row.id)
        earlier[1].update(references, subject, filter(None, [row.message_id]))
    return next((ids for ids, _ in threads if mail.id in ids), {mail.id})
