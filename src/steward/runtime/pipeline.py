"""Takes a stored mail through reading, screening and its desk, to one commit."""

import logging
from datetime import timedelta

from sqlalchemy.exc import OperationalError

from steward.core import alerts
from steward.core.desk import EMERGENCY, Decision
from steward.core.replies import Quiet
from steward.core.screen import screen
from steward.core.settings import Mode
from steward.mail import (
    Unreadable,
)
from steward.runtime.commit import Commit, describe
from steward.runtime.decisions import PAUSED, decision_on
from steward.runtime.drafting import Batch, batch_of, commit_or_hold
from steward.runtime.home import Home, HostedDesk
from steward.runtime.preparing import PreparedMail, prepare
from steward.runtime.upkeep import after_restore
from steward.store import mails, pauses
from steward.store.mails import MailStatus, StoredMail

log = logging.getLogger(__name__)

_DNS_PATIENCE = timedelta(hours=1)
_DNS_RETRY = timedelta(minutes=2)


def decide(home: Home, stored_mail: StoredMail, *, out_of_turn: bool = False) -> None:
    """Decides one stored mail. If that raises, the mail is set aside; only database errors escape.

    With `out_of_turn`, it waits neither for an LLM nor for the Sent folder, and a mail that proves
    not to be an emergency is left for its normal turn.
    """
    hosted = home.hosted_desks[stored_mail.desk]
    try:
        if after_restore.holds(home, hosted, stored_mail):
            return
        # A public desk reads its mail even while paused, since it may report a fire.
        if hosted.desk.settings.is_public or not _waits_out_a_pause(home, stored_mail):
            _decide(home, hosted, stored_mail, out_of_turn)
    except OperationalError:
        raise
    except Unreadable as error:
        set_aside(home, stored_mail, str(error))
    except Exception as error:
        log.exception("mail %d raised", stored_mail.id)
        set_aside(home, stored_mail, describe(error))


def set_aside(home: Home, stored_mail: StoredMail, error: str) -> None:
    hosted = home.hosted_desks[stored_mail.desk]
    with home.database.transaction() as connection:
        if mails.get(connection, stored_mail.id).status != MailStatus.STORED:
            return
        commit = Commit(connection, home, hosted, _mode_for(hosted, stored_mail), stored_mail.id)
        decision = Decision("set_aside", f"It was set aside: {error}", confidence=0)
        commit.withdraw_draft(decision.reason)
        mails.mark(connection, stored_mail.id, MailStatus.SET_ASIDE, error=error)
        mails.record_decision(connection, stored_mail.id, decision, {}, commit.now)
        is_known = bool(stored_mail.sender and hosted.desk.knows(stored_mail.sender, commit.view))
        commit.act([Quiet(needs_a_look=is_known or not stored_mail.in_junk)])
        # In the junk folder, or where only owners count, a stranger's broken mail alerts nobody.
        if is_known or (hosted.desk.settings.is_public and not stored_mail.in_junk):
            commit.act([alerts.set_aside(hosted.name, stored_mail.sender or "an unknown sender")])
    log.warning("mail %d was set aside", stored_mail.id)  # The error can quote it.


def _decide(home: Home, hosted: HostedDesk, stored_mail: StoredMail, out_of_turn: bool) -> None:
    mode = _mode_for(hosted, stored_mail)
    if mode is Mode.SHADOW and stored_mail.mode != Mode.SHADOW:
        with home.database.transaction() as connection:
            commit = Commit(connection, home, hosted, Mode.LIVE, stored_mail.id)
            commit.withdraw_draft("The desk was put in shadow before it was carried out.")
    if out_of_turn:
        batch = Batch([prepare(home, hosted, stored_mail, mode, out_of_turn=True)])
    else:
        batch = batch_of(home, hosted, stored_mail, mode)
    if batch.is_approved and hosted.desk.settings.is_public:
        _decide_newer_mail(home, stored_mail)
    proof = batch.mails[-1].arrival.proof

    with home.database.transaction() as connection:
        current = mails.get(connection, stored_mail.id)
        if (current.status, current.in_junk) != (MailStatus.STORED, stored_mail.in_junk):
            return
        commit = Commit(connection, home, hosted, mode, stored_mail.id)
        # Mail to a public desk may report a fire, so it does not wait for its proof.
        is_early = commit.now < stored_mail.received_at + _DNS_PATIENCE
        if proof.temporary and is_early and not hosted.desk.settings.is_public:
            later = commit.now + _DNS_RETRY
            mails.mark(
                connection, stored_mail.id, MailStatus.STORED, error=proof.reason, not_before=later
            )
            return
        if out_of_turn and not _is_emergency(commit, batch.mails[-1]):
            return
        if decision := commit_or_hold(home, commit, batch):
            log.info("mail %d on %s: %s", stored_mail.id, hosted.name, decision.intent)


def _decide_newer_mail(home: Home, approved: StoredMail) -> None:
    """Decides the sender's newer mail first, since that may take back the approved one."""
    with home.database.reading() as connection:
        undecided = mails.undecided(connection, [approved.desk], home.now())
    for newer in undecided:
        if newer.sender == approved.sender and newer.id > approved.id:
            decide(home, newer)


def _is_emergency(commit: Commit, prepared: PreparedMail) -> bool:
    """Whether the mail is an emergency. It must change nothing, so a bounce is not decided here."""
    is_stopped = any(finding.is_final for finding in screen(prepared.arrival))
    return not is_stopped and decision_on(commit, prepared).urgency == EMERGENCY


def _waits_out_a_pause(home: Home, stored_mail: StoredMail) -> bool:
    with home.database.reading() as connection:
        if pauses.current(connection, stored_mail.desk) is None:
            return False
    with home.database.transaction() as connection:
        is_undecided = mails.get(connection, stored_mail.id).status == MailStatus.STORED
        if is_undecided and pauses.current(connection, stored_mail.desk):
            mails.mark(connection, stored_mail.id, MailStatus.PAUSED, error=PAUSED)
            return True
    return False


def _mode_for(hosted: HostedDesk, stored_mail: StoredMail) -> Mode:
    """Returns the mode to decide in. Mail that arrived in shadow stays there after going live."""
    return Mode.SHADOW if stored_mail.mode == Mode.SHADOW else hosted.mode
