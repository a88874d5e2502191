"""Takes a stored mail through reading, screening and its desk, to one commit."""

import logging
from datetime import timedelta
from typing import Any

from sqlalchemy.exc import OperationalError

from steward.core import alerts, stored
from steward.core.desk import Decision, Incoming
from steward.core.matters import Action, Tell
from steward.core.replies import Origin
from steward.core.screen import Arrival, Finding, Stop, screen
from steward.core.settings import Mode
from steward.core.threads import find_links
from steward.mail import (
    MachineKind,
    Mail,
    Proof,
    Unreadable,
    identify,
    is_reply_subject,
    prove,
    read,
)
from steward.mail.compose import Outgoing
from steward.runtime.commit import Commit, describe
from steward.runtime.home import Home, Post
from steward.store import letters, mails, outbox
from steward.store.database import Connection
from steward.store.mails import Status, StoredMail

log = logging.getLogger(__name__)

_DNS_PATIENCE = timedelta(hours=1)
_DNS_RETRY = timedelta(minutes=2)
_KNOWN_TEXTS = 3
_LONGEST_EVIDENCE = 10_000


def decide(home: Home, stored_mail: StoredMail) -> None:
    """A mail that raises is set aside. Only trouble with the database gets out of here."""
    post = home.posts[stored_mail.desk]
    try:
        _decide(home, post, stored_mail)
    except OperationalError:
        raise
    except Unreadable as error:
        set_aside(home, stored_mail, str(error))
    except Exception as error:
        log.exception("mail %d raised", stored_mail.id)
        set_aside(home, stored_mail, describe(error))


def set_aside(home: Home, stored_mail: StoredMail, error: str) -> None:
    post = home.posts[stored_mail.desk]
    with home.database.transaction() as connection:
        if mails.get(connection, stored_mail.id).status != Status.STORED:
            return
        commit = Commit(connection, home, post, _mode_for(post, stored_mail), stored_mail.id)
        decision = Decision("set_aside", f"It was set aside: {error}", confidence=0)
        mails.mark(connection, stored_mail.id, Status.SET_ASIDE, error=error)
        mails.record_decision(connection, stored_mail.id, decision, {}, commit.now)
        # Broken junk is common, and is not worth a mail to anybody.
        if stored_mail.sender in post.desk.settings.trusted:
            commit.act([alerts.set_aside(post.name, stored_mail.sender)])
    log.warning("mail %d was set aside: %s", stored_mail.id, error)


def _decide(home: Home, post: Post, stored_mail: StoredMail) -> None:
    mode, settings = _mode_for(post, stored_mail), post.desk.settings
    with home.database.reading() as connection:
        raw = mails.raw(connection, stored_mail.id)
        sent = _texts_it_may_quote(connection, post, mode, raw)
    mail = read(raw, sent=sent)
    if mail.sender is None and mail.machine is None:
        raise Unreadable("It does not have exactly one sender in its From header.")
    sender = mail.sender or ""
    if sender in settings.trusted or settings.relays:
        proof = prove(mail, post.mailbox_settings.receiver())
    else:
        proof = Proof(False, "Nothing depends on who this is, so it was not checked.")

    with home.database.transaction() as connection:
        if mails.get(connection, stored_mail.id).status != Status.STORED:
            return
        commit = Commit(connection, home, post, mode, stored_mail.id)
        if proof.temporary and commit.now < stored_mail.received_at + _DNS_PATIENCE:
            later = commit.now + _DNS_RETRY
            mails.mark(
                connection, stored_mail.id, Status.STORED, error=proof.reason, not_before=later
            )
            return
        yesterday = commit.now - timedelta(hours=24)
        arrival = Arrival(
            mail,
            sender,
            proof,
            settings,
            has_our_id=bool(letters.with_ids(connection, [stored_mail.message_id])),
            replies_today=letters.answered_since(connection, post.name, mode, sender, yesterday),
        )
        _commit_decision(commit, stored_mail.id, arrival)


def _commit_decision(commit: Commit, mail_id: int, arrival: Arrival) -> None:
    connection, mail = commit.connection, arrival.mail
    findings = screen(arrival)
    if findings:
        decision = _stopped(commit, arrival, findings[0])
    else:
        origin = Origin.of(mail, arrival.sender, arrival.settings.trusted)
        links = find_links(mail, arrival.sender, commit.view)
        decision = commit.post.desk.decide(Incoming(mail, origin, links, commit.now), commit.view)
    for action in decision.actions:
        if isinstance(action, Tell) and outbox.is_awaited(connection, action.matter_id):
            mails.mark(connection, mail_id, Status.WAITING, matter_id=action.matter_id)
            return
    evidence = _evidence(mail, arrival.proof, findings)
    mails.record_decision(connection, mail_id, decision, evidence, commit.now)
    commit.act(decision.actions)
    status = Status.HELD if decision.intent == Stop.UNVERIFIED else Status.DECIDED
    mails.mark(connection, mail_id, status, matter_id=commit.first_matter_id)
    log.info("mail %d on %s: %s", mail_id, commit.post.name, decision.intent)


def _stopped(commit: Commit, arrival: Arrival, finding: Finding) -> Decision:
    actions: list[Action] = []
    match finding.stop:
        case Stop.UNVERIFIED:
            actions.append(alerts.held(commit.post.name, arrival.sender, finding.reason))
        case Stop.CAPPED:
            actions.append(alerts.capped(arrival.sender, arrival.settings.reply_cap))
        case Stop.AUTOMATED:
            actions += _note_bounce(commit, arrival.mail)
    return Decision(finding.stop, finding.reason, actions)


def _note_bounce(commit: Commit, mail: Mail) -> list[Action]:
    """Anyone can send a bounce, but only a real one knows the id of our mail."""
    if mail.machine is None or mail.machine.kind is not MachineKind.BOUNCE:
        return []
    for effect in letters.with_ids(commit.connection, mail.machine.about or mail.references[:1]):
        if effect.desk != commit.post.name:
            continue
        ours = stored.load(effect.payload, [Outgoing])
        failed = [who for who in ours.to if who in mail.machine.failed] or list(ours.to)
        error = f"It bounced for {', '.join(failed)}. {mail.machine.reason}"
        outbox.update(commit.connection, effect.id, status=outbox.Status.UNDELIVERED, error=error)
        return [alerts.undelivered(commit.post.name, failed, ours.subject)]
    return []


def _mode_for(post: Post, stored_mail: StoredMail) -> Mode:
    """What arrived in shadow is never acted on, even if the desk has gone live since."""
    return Mode.SHADOW if stored_mail.mode == Mode.SHADOW else post.mode


def _texts_it_may_quote(connection: Connection, post: Post, mode: Mode, raw: bytes) -> list[str]:
    identity = identify(raw)
    sent = letters.with_ids(connection, identity.references)
    if not sent and identity.sender and is_reply_subject(identity.subject):
        sent = letters.under_subject(connection, post.name, mode, identity.sender, identity.subject)
    return [stored.load(effect.payload, [Outgoing]).text for effect in sent[:_KNOWN_TEXTS]]


def _evidence(mail: Mail, proof: Proof, findings: list[Finding]) -> dict[str, Any]:
    return {
        "words": mail.words[:_LONGEST_EVIDENCE],
        "verified": proof.verified,
        "proof": proof.reason,
        "findings": [{"rule": finding.rule, "reason": finding.reason} for finding in findings],
    }
