"""Finds the matters that a mail is talking about."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from steward.core.matters import Matter
from steward.core.tokens import tokens_in
from steward.mail import Mail, base_subject, is_reply_subject
from steward.mail.subjects import is_forward_subject

_MOST_CLUES = 40


class Clue(Enum):
    TYPED_TOKEN = auto()
    OUR_MAIL = auto()
    QUOTED_TOKEN = auto()
    SUBJECT = auto()
    THEIR_MAIL = auto()


@dataclass(frozen=True, slots=True)
class Link:
    matter: Matter
    clue: Clue

    @property
    def saw_our_mail(self) -> bool:
        """Whether the sender replied to our mail. One who replies to their own may not have seen
        it.
        """
        return self.clue is not Clue.THEIR_MAIL


class Threads(Protocol):
    def matter_with(self, token: str) -> Matter | None: ...

    def behind_our_mail(self, message_id: str) -> Matter | None: ...

    def behind_their_mail(self, message_id: str) -> Matter | None: ...

    def written_about(self, correspondent: str, subject: str) -> Sequence[Matter]:
        """Matters that lately wrote to this person under this base subject, newest first."""


def find_links(
    mail: Mail, sender: str, threads: Threads, *, forwards: bool = False
) -> tuple[Link, ...]:
    """Returns the matters that a mail may be about, each with its best clue, likeliest first.

    With `forwards`, a "Fwd:" before our subject counts just as a "Re:" does.
    """
    links: dict[int, Link] = {}
    for matter, clue in _clues(mail, sender, threads, forwards):
        if matter is not None:
            links.setdefault(matter.id, Link(matter, clue))
    return tuple(links.values())


def candidates(links: Sequence[Link]) -> list[Link]:
    """Returns the one matter that is meant, or several if the only clue is a shared subject."""
    if not links or links[0].clue is not Clue.SUBJECT:
        return list(links[:1])
    by_subject = [link for link in links if link.clue is Clue.SUBJECT]
    return [link for link in by_subject if link.matter.state.is_open] or by_subject[:1]


def _clues(
    mail: Mail, sender: str, threads: Threads, forwards: bool
) -> Iterator[tuple[Matter | None, Clue]]:
    references = mail.references[:_MOST_CLUES]
    for token in tokens_in(mail.words)[:_MOST_CLUES]:
        yield threads.matter_with(token), Clue.TYPED_TOKEN
    # The mail that is answered outranks the quote, and the quote outranks older references:
    # where a provider rewrote our latest id, only the quote still tells which mail was read.
    for message_id in references[:1]:
        yield threads.behind_our_mail(message_id), Clue.OUR_MAIL
    for token in tokens_in(f"{mail.subject}\n{mail.history}")[:_MOST_CLUES]:
        yield threads.matter_with(token), Clue.QUOTED_TOKEN
    for message_id in references[1:]:
        yield threads.behind_our_mail(message_id), Clue.OUR_MAIL
    theirs = [threads.behind_their_mail(message_id) for message_id in references]
    answers_a_known_mail = bool(references) and (
        theirs[0] is not None or threads.behind_our_mail(references[0]) is not None
    )
    goes_on = is_reply_subject(mail.subject) or (forwards and is_forward_subject(mail.subject))
    if goes_on and not answers_a_known_mail:
        for matter in threads.written_about(sender, base_subject(mail.subject)):
            yield matter, Clue.SUBJECT
    for earlier in theirs:
        yield earlier, Clue.THEIR_MAIL
