"""Looks up what became of a mail."""

from collections.abc import Mapping, Sequence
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
    grounds: Mapping[int, str]
    """The grounds of each mail that it caused, by the number of that effect."""
    is_erased: bool = False
    """The mail's text is no longer kept."""


def find_mails(home: Home, message_id: str) -> list[StoredMail]:
    """Finds mails by Message-ID, by number, or by the id of our answer. Raises if there is none."""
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
        effects = outbox.caused_by(connection, mail.id)
        sent = (one.id for one in effects if one.kind == outbox.EffectKind.MAIL)
        return Story(
            mail,
            mails.decisions_on(connection, mail.id),
            matters.turns_after(connection, mail.id),
            effects,
            {id_: sent_mail.get(connection, id_).grounds for id_ in sent},
            not mails.raw(connection, mail.id),
        )
