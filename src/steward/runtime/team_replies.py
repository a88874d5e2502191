"""Watches Sent on a public desk, for what people on the team have answered themselves."""

import logging

from steward.core import stored
from steward.core.desk import ROUTINE, TeamWrote
from steward.core.drafts import DRAFT, Approving, Outdated, Waiting
from steward.core.errors import TryLater
from steward.core.records import Keep
from steward.core.replies import Origin
from steward.core.team import TeamAnswer, answer_since, answers_in
from steward.mail import Unreadable
from steward.mail.compose import OUR_HEADER, Outgoing
from steward.runtime.commit import Commit
from steward.runtime.home import Home, HostedDesk
from steward.store import key_values, mails, sent_mail
from steward.store.database import Connection
from steward.store.outbox import Effect

log = logging.getLogger(__name__)

_BOOKMARK = "sent"


def try_to_catch_up(home: Home, hosted: HostedDesk) -> None:
    """Reads new mail in Sent, and ignores a failure. Sent is read again before an answer leaves."""
    try:
        _catch_up(home, hosted)
    except TryLater as error:
        log.warning("%s: Sent could not be read: %s", hosted.name, error)


def has_overtaken(home: Home, hosted: HostedDesk, effect: Effect) -> bool:
    """Whether a person has answered first, so this mail is dropped. May raise `TryLater`."""
    with home.database.reading() as connection:
        letter = sent_mail.get(connection, effect.id)
    if not letter.yields:
        return False
    _catch_up(home, hosted)
    ours = stored.load(effect.payload, [Outgoing])
    with home.database.reading() as connection:
        cause = mails.get(connection, effect.mail_id) if effect.mail_id else None
        since = cause.received_at if cause else effect.queued_at
        view = hosted.view(connection)
        origin = Origin(letter.answers, ours.subject, ours.references)
        return answer_since(origin, since, view) is not None


def _catch_up(home: Home, hosted: HostedDesk) -> None:
    if not hosted.desk.settings.is_public:
        return
    with home.database.reading() as connection:
        bookmark = key_values.recall(connection, hosted.name, _BOOKMARK)
    sent, after = hosted.mailbox.newly_sent(bookmark)
    if not sent and after == bookmark:
        return
    with home.database.transaction() as connection:
        key_values.remember(connection, hosted.name, _BOOKMARK, after)
        if answers := [one for raw in sent for one in _answers(connection, home, hosted, raw)]:
            commit = Commit(connection, home, hosted, hosted.mode)
            commit.act([Keep(list({answer.key: answer for answer in answers}.values()))])
            wrote = TeamWrote(tuple(answer.correspondent for answer in answers))
            for routine in commit.view.matters(ROUTINE):
                commit.tell_or_mark_stuck(routine.id, wrote)
            _withdraw_drafts(commit, set(wrote.to))


def _withdraw_drafts(commit: Commit, askers: set[str]) -> None:
    for matter in (one for asker in askers for one in commit.view.matters(DRAFT, asker)):
        draft = matter.state.draft if isinstance(matter.state, Approving) else matter.state
        if isinstance(draft, Waiting) and answer_since(draft.origin, draft.since, commit.view):
            why = "A person on the team answered first."
            commit.tell(matter.id, Outdated(why, is_replaced=False, is_decided_again=True))


def _answers(
    connection: Connection, home: Home, hosted: HostedDesk, raw: bytes
) -> list[TeamAnswer]:
    try:
        mail = home.reader.read(raw)
    except Unreadable:
        return []
    is_ours = mail.header(OUR_HEADER) or sent_mail.with_ids(connection, [mail.message_id or ""])
    # The mailbox's own out-of-office reply answers nobody.
    if is_ours or mail.header("Auto-Submitted", "no").lower() != "no":
        return []
    return answers_in(mail, hosted.desk.settings.trusted, home.now())
