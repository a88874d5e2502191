"""All that is shown of one mail, whether it was received or only tried."""

from collections.abc import Sequence
from dataclasses import dataclass

from steward.core.unread_parts import clauses_in
from steward.mail import Mail, readable
from steward.runtime.history import Story, story_of
from steward.runtime.home import Home
from steward.runtime.outcomes import CausedMail, letter
from steward.store import browsing, mails, outbox
from steward.store.browsing import MailResult

LONGEST_TEXT = 20_000


@dataclass(frozen=True, slots=True)
class Texts:
    kept: str = ""
    cut: str = ""
    """The sender's signature and the like."""
    history: str = ""
    attachments: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class MailDetails:
    story: Story
    result: MailResult
    texts: Texts
    letters: Sequence[tuple[CausedMail, str | None]]
    """Each with its error."""
    calls: Sequence[outbox.Effect]
    clauses: Sequence[tuple[str, str]]
    """Each clause's words, and how they were read."""


def told(home: Home, mail_id: int, *, pretend: bool = False) -> MailDetails:
    with home.database.reading() as connection:
        mail, raw = mails.get(connection, mail_id), mails.raw(connection, mail_id)
        result = browsing.result_of(connection, mail_id)
    story = story_of(home, mail)
    evidence = story.decisions[-1].evidence if story.decisions else {}
    return MailDetails(
        story,
        result,
        texts_of(readable(raw), evidence.get("words")),
        [(letter(one, pretend), one.error) for one in story.effects if one.kind == "mail"],
        [one for one in story.effects if one.kind == outbox.EffectKind.CALL],
        clauses_in(evidence),
    )


def texts_of(mail: Mail | None, words: str | None = None) -> Texts:
    """`words` are those that were kept at the time, which a later version might read otherwise."""
    if mail is None:
        return Texts(words or "")
    kept = mail.words if words is None else words
    history = _bounded(mail.history.strip())
    elsewhere = {line.strip() for line in f"{kept}\n{history}".splitlines()} - {""}
    lines = _bounded(mail.unquoted).splitlines()
    cut = "\n".join(line for line in lines if line.strip() not in elsewhere).strip()
    names = tuple(attachment.filename or "(unnamed)" for attachment in mail.attachments[:50])
    return Texts(_bounded(kept), cut, history, names)


def _bounded(text: str) -> str:
    more = len(text) - LONGEST_TEXT
    return f"{text[:LONGEST_TEXT]}\n[and {more:,} more characters]" if more > 0 else text
