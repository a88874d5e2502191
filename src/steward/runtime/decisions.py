"""Makes the decision on a prepared mail, and writes it into a commit."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from steward.core import alerts, stored
from steward.core.desk import EMERGENCY, Decision, Incoming
from steward.core.drafts.replies import answer_in_review
from steward.core.matters import Action, Tell, Undelivered
from steward.core.replies import Quiet
from steward.core.screen import Arrival, Finding, StopReason, screen
from steward.core.unread_parts import evidence_of
from steward.language.consent import Verdict
from steward.mail import MachineKind, Mail
from steward.mail.compose import Outgoing
from steward.runtime import reply_cap
from steward.runtime.commit import Commit
from steward.runtime.files.deciding import with_files
from steward.runtime.home import Home
from steward.runtime.incoming import incoming_of
from steward.runtime.preparing import PreparedMail
from steward.store import mails, outbox, pauses, sent_mail
from steward.store.mails import MailStatus

PAUSED = "The desk is paused; `steward console` resumes it."

_LONGEST_EVIDENCE = 10_000


def incoming_in(commit: Commit, prepared: PreparedMail) -> Incoming:
    arrival, reading = prepared.arrival, prepared.reading
    incoming = incoming_of(arrival, commit.view, commit.now, commit.zone, commit.mode, reading)
    return replace(incoming, is_approved=True) if prepared.is_approved else incoming


def decision_on(commit: Commit, prepared: PreparedMail) -> Decision:
    """Returns the decision on a mail. Its only side effect is to record a bounce."""
    desk, arrival = commit.hosted.desk, prepared.arrival
    if prepared.files is not None:
        usual = decision_on(commit, replace(prepared, files=None))
        incoming = incoming_in(commit, prepared)
        return with_files(usual, prepared.files, incoming, commit.view, desk.settings)
    findings = screen(arrival)
    if any(finding.is_final for finding in findings):
        return _stopped(commit, arrival, findings[0])
    if findings and findings[0].stop is StopReason.JUNK:
        as_usual = decision_on(commit, replace(prepared, arrival=replace(arrival, junk=None)))
        return as_usual if as_usual.urgency == EMERGENCY else _stopped(commit, arrival, findings[0])
    incoming = incoming_in(commit, prepared)
    is_heard = all(finding.stop is StopReason.CAPPED for finding in findings)
    is_the_team = is_heard and arrival.sender in desk.settings.trusted
    if is_the_team and (answer := answer_in_review(incoming, desk.settings)):
        # Danger is heard in any thread.
        usual = desk.decide(incoming, commit.view) if answer.intent == Verdict.UNCLEAR else answer
        return usual if usual.urgency == EMERGENCY else answer
    if not findings:
        return desk.decide(incoming, commit.view)
    # The cap only stops replies. Of the rest, a desk has least reason to overrule the last.
    hardest = max(reversed(findings), key=lambda finding: finding.stop is not StopReason.CAPPED)
    overruled = desk.overrule(hardest, incoming, commit.view)
    return overruled or _stopped(commit, arrival, findings[0])


def is_put_off(commit: Commit, prepared: PreparedMail, decision: Decision) -> bool:
    """Marks a mail that must wait for the end of a pause, or for the result of a call."""
    connection, mail_id = commit.connection, prepared.stored.id
    if pauses.holds_decision(connection, commit.hosted.name, decision):
        mails.mark(connection, mail_id, MailStatus.PAUSED, error=PAUSED)
        return True
    for action in decision.actions:
        if isinstance(action, Tell) and outbox.is_awaited(connection, action.matter_id):
            mails.mark(connection, mail_id, MailStatus.WAITING, matter_id=action.matter_id)
            return True
    return False


def record(commit: Commit, prepared: PreparedMail, decision: Decision) -> None:
    arrival = prepared.arrival
    evidence: dict[str, Any] = {
        "words": arrival.mail.words[:_LONGEST_EVIDENCE],
        "name": arrival.mail.sender_name[:200],
        "verified": arrival.proof.verified,
        "proof": arrival.proof.reason,
        "findings": [{"rule": one.rule, "reason": one.reason} for one in screen(arrival)],
    }
    if decision.reading is not None:
        evidence |= evidence_of(decision.reading)
    if decision.unread_parts:
        evidence["unread_parts"] = list(decision.unread_parts)
    if withheld := reply_cap.withheld_for(arrival, decision):
        evidence[reply_cap.KEY] = withheld
    mails.record_decision(commit.connection, prepared.stored.id, decision, evidence, commit.now)


def carry_out(commit: Commit, prepared: PreparedMail, decision: Decision) -> None:
    """Stores the decision and applies its actions. `commit` must have been made for this mail."""
    record(commit, prepared, decision)
    commit.act(decision.actions)
    commit.own_up()
    if decision.rehearse:
        shadow = commit.in_shadow()
        shadow.act(decision_on(shadow, prepared).actions)
    status = MailStatus.HELD if decision.intent == StopReason.UNVERIFIED else MailStatus.DECIDED
    mails.mark(commit.connection, prepared.stored.id, status, matter_id=commit.first_matter_id)


def carry_out_all(home: Home, commit: Commit, batch: Sequence[PreparedMail]) -> list[Decision]:
    """Decides each mail after the one before it, in the transaction of `commit`."""
    decided = []
    for prepared in batch:
        own = Commit(commit.connection, home, commit.hosted, commit.mode, prepared.stored.id)
        decided.append(decision_on(own, prepared))
        carry_out(own, prepared, decided[-1])
    return decided


def _stopped(commit: Commit, arrival: Arrival, finding: Finding) -> Decision:
    if finding.stop is StopReason.JUNK and arrival.junk:
        return Decision(finding.stop, finding.reason, [Quiet(arrival.junk.names_someone_known)])
    actions: list[Action] = [Quiet(needs_a_look=finding.stop is not StopReason.AUTOMATED)]
    match finding.stop:
        case StopReason.UNVERIFIED:
            actions.append(alerts.held(commit.hosted.name, arrival.sender, finding.reason))
        case StopReason.CAPPED:
            actions.append(alerts.capped(arrival.sender, arrival.settings.reply_cap))
        case StopReason.AUTOMATED:
            actions += _note_bounce(commit, arrival.mail)
    return Decision(finding.stop, finding.reason, actions)


def _note_bounce(commit: Commit, mail: Mail) -> list[Action]:
    """Marks our mail as undelivered. A bounce counts only if it names that mail's Message-ID."""
    if mail.machine is None or mail.machine.kind is not MachineKind.BOUNCE:
        return []
    for effect in sent_mail.with_ids(commit.connection, mail.machine.about or mail.references[:1]):
        if effect.desk != commit.hosted.name:
            continue
        ours = stored.load(effect.payload, [Outgoing])
        failed = [who for who in ours.to if who in mail.machine.failed] or list(ours.to)
        error = f"It bounced for {', '.join(failed)}. {mail.machine.reason}"
        outbox.update(
            commit.connection, effect.id, status=outbox.EffectStatus.UNDELIVERED, error=error
        )
        commit.tell_of_mail(effect, Undelivered)
        return [alerts.undelivered(commit.hosted.name, failed, ours.subject)]
    return []
