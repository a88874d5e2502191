"""Takes a stored mail through reading, screening and its desk, to one commit."""

import logging
from dataclasses import replace
from datetime import timedelta
from typing import Any

from sqlalchemy.exc import OperationalError

from steward.core import alerts, stored
from steward.core.accounting import evidence_of
from steward.core.behind import REWRITTEN, member_behind
from steward.core.desk import EMERGENCY, Decision
from steward.core.matters import Action, Tell, Undelivered
from steward.core.replies import Quiet
from steward.core.screen import Arrival, Finding, Stop, is_among, screen
from steward.core.settings import Mode
from steward.mail import (
    MachineKind,
    Mail,
    Proof,
    Unreadable,
)
from steward.mail.compose import Outgoing
from steward.runtime import team, withholding
from steward.runtime.commit import Commit, describe
from steward.runtime.home import Home, Post
from steward.runtime.incoming import in_junk, incoming_of, read_mail
from steward.runtime.releases import proof_by_release
from steward.runtime.upkeep import aftermath
from steward.store import letters, mails, outbox, pauses
from steward.store.mails import Status, StoredMail
from steward.store.view import StoreView

log = logging.getLogger(__name__)

_DNS_PATIENCE = timedelta(hours=1)
_DNS_RETRY = timedelta(minutes=2)
_LONGEST_EVIDENCE = 10_000
_PAUSED = "The desk is paused; `steward console` resumes it."


def decide(home: Home, stored_mail: StoredMail, *, out_of_turn: bool = False) -> None:
    """A mail that raises is set aside. Only trouble with the database gets out of here.

    `out_of_turn`, it waits neither for an LLM nor for Sent, and a mail that proves to be no
    emergency is left for its turn.
    """
    post = home.posts[stored_mail.desk]
    try:
        if aftermath.holds(home, post, stored_mail):
            return
        # A public desk reads its mail even while paused, since it may report a fire.
        if post.desk.settings.is_public or not _waits_out_a_pause(home, stored_mail):
            _decide(home, post, stored_mail, out_of_turn)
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
        is_known = bool(stored_mail.sender and post.desk.knows(stored_mail.sender, commit.view))
        commit.act([Quiet(needs_a_look=is_known or not stored_mail.in_junk)])
        # In the junk folder, or where only owners count, a stranger's broken mail alerts nobody.
        if is_known or (post.desk.settings.is_public and not stored_mail.in_junk):
            commit.act([alerts.set_aside(post.name, stored_mail.sender or "an unknown sender")])
    log.warning("mail %d was set aside", stored_mail.id)  # The error can quote it.


def _decide(home: Home, post: Post, stored_mail: StoredMail, out_of_turn: bool) -> None:
    mode, settings = _mode_for(post, stored_mail), post.desk.settings
    with home.database.reading() as connection:
        raw = mails.raw(connection, stored_mail.id)
    mail = read_mail(home, post, mode, raw)
    if mail.sender is None and mail.machine is None:
        raise Unreadable("It does not have exactly one sender in its From header.")
    sender = mail.sender or ""
    if not settings.is_public and (member := member_behind(mail, settings)):
        sender, proof = member.address, REWRITTEN
    elif sender in settings.trusted or settings.is_public:
        proof = home.reader.prove(mail, post.mailbox_settings.receiver())
    else:
        proof = Proof(False, "Nothing depends on who this is, so it was not checked.")
    if not proof.verified:
        proof = proof_by_release(home, post, stored_mail.id) or proof

    if mail.machine is None and not out_of_turn:
        team.try_to_catch_up(home, post)
    with home.database.reading() as connection:
        yesterday = home.now() - timedelta(hours=24)
        arrival = Arrival(
            mail,
            sender,
            proof,
            settings,
            at=stored_mail.arrival,
            has_our_id=bool(letters.with_ids(connection, [stored_mail.message_id])),
            replies_today=letters.answered_since(
                connection,
                post.name,
                mode,
                sender,
                yesterday,
                any_tag=not is_among(sender, settings.relays),
            ),
        )
        view = StoreView(connection, post.name, mode, post.desk.kinds)
        incoming = incoming_of(arrival, view, home.now(), home.zone, mode)
        if stored_mail.in_junk:
            arrival = replace(arrival, junk=in_junk(connection, post, incoming, view))
        is_stopped = any(finding.stop is not Stop.CAPPED for finding in screen(arrival))
        reading = None if out_of_turn or is_stopped else post.desk.study(incoming, view)

    with home.database.transaction() as connection:
        current = mails.get(connection, stored_mail.id)
        if (current.status, current.in_junk) != (Status.STORED, stored_mail.in_junk):
            return
        commit = Commit(connection, home, post, mode, stored_mail.id)
        # Mail to a public desk may report a fire, so it does not wait for its proof.
        is_early = commit.now < stored_mail.received_at + _DNS_PATIENCE
        if proof.temporary and is_early and not settings.is_public:
            later = commit.now + _DNS_RETRY
            mails.mark(
                connection, stored_mail.id, Status.STORED, error=proof.reason, not_before=later
            )
            return
        if not out_of_turn or _is_emergency(commit, arrival):
            _commit_decision(commit, stored_mail.id, arrival, reading)


def _is_emergency(commit: Commit, arrival: Arrival) -> bool:
    """It changes nothing, which is why a bounce does not get as far as its decision."""
    is_stopped = any(finding.is_final for finding in screen(arrival))
    return not is_stopped and _decision(commit, arrival, None).urgency == EMERGENCY


def _waits_out_a_pause(home: Home, stored_mail: StoredMail) -> bool:
    with home.database.reading() as connection:
        if pauses.current(connection, stored_mail.desk) is None:
            return False
    with home.database.transaction() as connection:
        is_undecided = mails.get(connection, stored_mail.id).status == Status.STORED
        if is_undecided and pauses.current(connection, stored_mail.desk):
            mails.mark(connection, stored_mail.id, Status.PAUSED, error=_PAUSED)
            return True
    return False


def _decision(commit: Commit, arrival: Arrival, reading: object) -> Decision:
    desk, findings = commit.post.desk, screen(arrival)
    if any(finding.is_final for finding in findings):
        return _stopped(commit, arrival, findings[0])
    if findings and findings[0].stop is Stop.JUNK:
        as_usual = _decision(commit, replace(arrival, junk=None), reading)
        return as_usual if as_usual.urgency == EMERGENCY else _stopped(commit, arrival, findings[0])
    incoming = incoming_of(arrival, commit.view, commit.now, commit.zone, commit.mode, reading)
    if not findings:
        return desk.decide(incoming, commit.view)
    # The cap only stops replies. Of the rest, a desk has least reason to overrule the last.
    hardest = max(reversed(findings), key=lambda finding: finding.stop is not Stop.CAPPED)
    overruled = desk.despite(hardest, incoming, commit.view)
    return overruled or _stopped(commit, arrival, findings[0])


def _commit_decision(commit: Commit, mail_id: int, arrival: Arrival, reading: object) -> None:
    connection, mail = commit.connection, arrival.mail
    decision = _decision(commit, arrival, reading)
    if pauses.holds_decision(connection, commit.post.name, decision):
        mails.mark(connection, mail_id, Status.PAUSED, error=_PAUSED)
        return
    for action in decision.actions:
        if isinstance(action, Tell) and outbox.is_awaited(connection, action.matter_id):
            mails.mark(connection, mail_id, Status.WAITING, matter_id=action.matter_id)
            return
    evidence = _evidence(mail, arrival.proof, screen(arrival))
    if decision.reading is not None:
        evidence |= evidence_of(decision.reading)
    if decision.unread_parts:
        evidence["unread_parts"] = list(decision.unread_parts)
    if withheld := withholding.withheld_for(arrival, decision):
        evidence[withholding.KEY] = withheld
    mails.record_decision(connection, mail_id, decision, evidence, commit.now)
    commit.act(decision.actions)
    commit.own_up()
    if decision.rehearse:
        shadow = commit.in_shadow()
        shadow.act(_decision(shadow, arrival, reading).actions)
    status = Status.HELD if decision.intent == Stop.UNVERIFIED else Status.DECIDED
    mails.mark(connection, mail_id, status, matter_id=commit.first_matter_id)
    log.info("mail %d on %s: %s", mail_id, commit.post.name, decision.intent)


def _stopped(commit: Commit, arrival: Arrival, finding: Finding) -> Decision:
    if finding.stop is Stop.JUNK and arrival.junk:
        return Decision(finding.stop, finding.reason, [Quiet(arrival.junk.names_someone_known)])
    actions: list[Action] = [Quiet(needs_a_look=finding.stop is not Stop.AUTOMATED)]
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
        commit.tell_of_mail(effect, Undelivered)
        return [alerts.undelivered(commit.post.name, failed, ours.subject)]
    return []


def _mode_for(post: Post, stored_mail: StoredMail) -> Mode:
    """What arrived in shadow is never acted on, even if the desk has gone live since."""
    return Mode.SHADOW if stored_mail.mode == Mode.SHADOW else post.mode


def _evidence(mail: Mail, proof: Proof, findings: list[Finding]) -> dict[str, Any]:
    return {
        "words": mail.words[:_LONGEST_EVIDENCE],
        "verified": proof.verified,
        "proof": proof.reason,
        "findings": [{"rule": finding.rule, "reason": finding.reason} for finding in findings],
    }
