"""Looks up what became of a mail."""

from collections.abc import Sequence
from dataclasses import dataclass

from steward.core.errors import BadInput
from steward.runtime.home import Home
from steward.store import mails, matters, outbox, sent_mail
from steward.store.database import Row
from steward.store.mails import StoredMail


@dataclass(frozen=True, slots=True)
class Story:
    mail: StoredMail
    decisions: Sequence[Row]
    turns: Sequence[Row]
    effects: Sequence[outbox.Effect]
    is_erased: bool = False
    """The mail's text is no longer kept."""


def find_mails(home: Home, message_id: str) -> list[StoredMail]:
    """By a mail's id or number, or by the id of our answer to it. Never empty."""
    wanted = message_id.strip().strip("<>")
    with home.database.reading() as connection:
        found = mails.with_message_id(connection, wanted) if wanted else []
        if not found and wanted.isdecimal() and len(wanted) < 18:
            found = mails.numbered(connection, int(wanted))
        if not found:
            causes = [effect.mail_id for effect in sent_mail.with_ids(connection, [wanted])]
            found = [mails.get(connection, cause) for cause in causes if cause is not None]
    if not found:
        raise BadInput(f"No mail has the id {message_id}. `steward list DESK mail` shows them all.")
    return found


def story_of(home: Home, mail: StoredMail) -> Story:
    with home.database.reading() as connection:
        return Story(
            mail,
            mails.decisions_on(connection, mail.id),
            matters.turns_after(connection, mail.id),
            outbox.caused_by(connection, mail.id),
            not mails.raw(connection, mail.id),
        )
