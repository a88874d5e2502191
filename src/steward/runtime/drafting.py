"""Carries a decision out, or holds it as a draft.

A draft is made by rehearsal: the decision is committed inside a savepoint, its effects are
pretended, and all of it is rolled back. Approval rehearses it again and, if the same mails would
leave, commits it in that very transaction.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from steward.core.desk import EMERGENCY, Decision
from steward.core.drafts import (
    DRAFT,
    Approving,
    CarriedOut,
    Outdated,
    Waiting,
)
from steward.core.drafts.edits import edits_of, is_the_same
from steward.core.drafts.lanes import lane_words, mode_of
from steward.core.files.states import RECORDS
from steward.core.matters import Matter, Start
from steward.core.records import Keep
from steward.core.replies import Alert, Quiet
from steward.core.screen import StopReason, screen
from steward.core.settings import Mode
from steward.mail import Proof
from steward.runtime import decisions
from steward.runtime.commit import Commit
from steward.runtime.home import Home, HostedDesk
from steward.runtime.instructions import replies
from steward.runtime.preparing import PreparedMail, prepare
from steward.runtime.rehearsal import Rehearsal, rehearse
from steward.store import mails, matters
from steward.store.database import Connection
from steward.store.mails import MailStatus

_MOST_JOINED = 10
_LONGEST_WORDS = 4_000
_NEWER_MAIL = "They wrote again, so it was made again for all that they wrote."
_CHANGED = "Things had changed by the time it was approved, so it was made again."
_NOTHING_LEFT = "By the time it was approved, there was nothing left to send."


@dataclass(frozen=True, slots=True)
class Batch:
    """A mail to decide, preceded by the earlier mails of the draft that it joins or is in."""

    mails: Sequence[PreparedMail]
    draft: Matter | None = None

    @property
    def is_approved(self) -> bool:
        return self.mails[-1].is_approved


def batch_of(home: Home, hosted: HostedDesk, stored_mail: mails.StoredMail, mode: Mode) -> Batch:
    """Prepares a mail, together with any others that must be decided with it."""
    with home.database.reading() as connection:
        draft = approved_draft(connection, hosted, mode, stored_mail.id)
    if draft is not None:
        return Batch([replace(one, is_approved=True) for one in _of(draft, home, hosted)], draft)
    prepared = prepare(home, hosted, stored_mail, mode)
    with home.database.reading() as connection:
        draft = _draft_to_join(Commit(connection, home, hosted, mode), prepared)
    return Batch([*(_of(draft, home, hosted) if draft else ()), prepared], draft)


def approved_draft(
    connection: Connection, hosted: HostedDesk, mode: Mode, mail_id: int
) -> Matter | None:
    view = hosted.view(connection, mode)
    drafts = map(view.matter, matters.opened_by(connection, mail_id, DRAFT))
    return next((one for one in drafts if one and isinstance(one.state, Approving)), None)


def commit_or_hold(home: Home, commit: Commit, batch: Batch) -> Decision | None:
    """Commits the decision on a batch, or holds it as a draft, and returns it.

    Returns None if the mail must wait, or must be prepared again because its draft has just
    changed.
    """
    prepared = batch.mails[-1]
    if batch.draft and commit.view.matter(batch.draft.id) != batch.draft:
        return None
    decision = decisions.decision_on(commit, prepared)
    if decisions.is_put_off(commit, prepared, decision):
        return None
    if batch.draft and not batch.is_approved and _stands_apart(batch, decision):
        batch = Batch([prepared])
    if not batch.draft and (heard := replies.heard(commit, prepared, decision)):
        decision = heard  # It is a person's own doing, so it needs nobody's approval.
        decisions.carry_out(commit, prepared, decision)
    elif decision.urgency == EMERGENCY and not batch.is_approved:
        decisions.carry_out(commit, prepared, decision)
    elif batch.draft:
        _revise(home, commit, batch, batch.draft)
    elif (why := _why_it_waits(commit, decision)) and (
        rehearsal := rehearse(home, commit, batch.mails)
    ).needs_approval:
        _hold(home, commit, batch, rehearsal, why)
    else:
        decisions.carry_out(commit, prepared, decision)
    return decision


def _of(draft: Matter, home: Home, hosted: HostedDesk) -> list[PreparedMail]:
    found = []
    for mail_id in _waiting(draft).mail_ids:
        with home.database.reading() as connection:
            stored_mail = mails.get(connection, mail_id)
            evidence = mails.decisions_on(connection, mail_id)[-1].evidence
        proof = Proof(evidence["verified"], evidence["proof"])
        found.append(prepare(home, hosted, stored_mail, Mode.LIVE, proof=proof))
    return found


def _waiting(draft: Matter) -> Waiting:
    state = draft.state.draft if isinstance(draft.state, Approving) else draft.state
    if not isinstance(state, Waiting):
        raise TypeError(f"Draft {draft.id} is closed.")
    return state


def _draft_to_join(commit: Commit, prepared: PreparedMail) -> Matter | None:
    """Returns the open draft that this mail should be added to, if there is one.

    An outsider's newer mail may take back their earlier one, so it joins that draft unless it
    replies to something else. Mail from the team never joins a draft.
    """
    desk, arrival = commit.hosted.desk, prepared.arrival
    if not commit.view.matters(DRAFT, most=1):
        return None
    if any(finding.is_final or finding.stop is StopReason.JUNK for finding in screen(arrival)):
        return None
    asker = desk.asker(decisions.incoming_in(commit, prepared), commit.view)
    if asker.address in desk.settings.trusted:
        return None
    thread = set(arrival.mail.references)
    for matter in commit.view.matters(DRAFT, asker.address):
        draft = _waiting(matter)
        is_another_thread = thread and thread.isdisjoint(draft.origin.references)
        # A mail that only claims their address must not stand in the way of their own.
        evidence = mails.decisions_on(commit.connection, draft.mail_ids[-1])[-1].evidence
        is_alike = evidence["verified"] == arrival.proof.verified
        if is_alike and not is_another_thread and len(draft.mail_ids) < _MOST_JOINED:
            return matter
    return None


def _stands_apart(batch: Batch, decision: Decision) -> bool:
    """Whether the mail starts a thread about another lane, and so need not wait for the draft."""
    is_a_new_thread = not batch.mails[-1].arrival.mail.references
    drafted = _waiting(batch.draft).lanes if batch.draft else ()
    return is_a_new_thread and bool(decision.lanes) and set(drafted).isdisjoint(decision.lanes)


def _why_it_waits(commit: Commit, decision: Decision) -> str | None:
    settings = commit.hosted.desk.settings
    if commit.mode is Mode.SHADOW or decision.intent == RECORDS or decision.is_approved:
        return None
    if all(isinstance(action, Quiet | Alert) for action in decision.actions):
        return None  # Most machine mail ends here, and needs no rehearsal.
    for lane in _lanes(commit, [decision]):
        if mode_of(lane, settings, commit.view) is Mode.REVIEW:
            return f"Nothing has been done yet, because {lane_words(lane)} is in review."
    if decision.is_doubtful and not decision.urgency:
        return "Nothing has been done yet, because I am not sure that I read it right."
    return None


def _lanes(commit: Commit, decided: Sequence[Decision]) -> tuple[str, ...]:
    lane_of = commit.hosted.desk.settings.lane_of
    lanes = (lane for one in decided for lane in one.lanes or (lane_of(one.intent),))
    return tuple(dict.fromkeys(lanes))


def _revise(home: Home, commit: Commit, batch: Batch, draft: Matter) -> None:
    """Rehearses a draft again, because it was approved or because a newer mail has joined it."""
    before, rehearsal = _waiting(draft), rehearse(home, commit, batch.mails)
    approval = draft.state.approval if isinstance(draft.state, Approving) else None
    if approval and batch.is_approved and is_the_same(before.mails, rehearsal.mails):
        name = commit.hosted.desk.settings.name_of(approval.by) if approval.by else ""
        signed = name if name[:1].isupper() else commit.hosted.desk.settings.name
        commit.act([Keep(edits_of(draft.id, before, approval.edits, signed, commit.now))])
        decisions.carry_out_all(home, commit, batch.mails)
        Commit(commit.connection, home, commit.hosted, commit.mode).tell(draft.id, CarriedOut())
    elif rehearsal.needs_approval:
        why = _CHANGED if batch.is_approved else _NEWER_MAIL
        commit.tell(draft.id, Outdated(why, is_replaced=True))
        told = (approval.by,) if approval and approval.by else ()
        why = f"This replaces draft {draft.id}, which was not sent. {why}"
        why += "" if batch.is_approved else " If they have taken it all back, reject it."
        _hold(home, commit, batch, rehearsal, why, told)
    else:
        why = (
            _NOTHING_LEFT if batch.is_approved else "They wrote again, and nothing is left to send."
        )
        commit.tell(draft.id, Outdated(why, is_replaced=False))
        decisions.carry_out_all(home, commit, batch.mails)


def _hold(
    home: Home,
    commit: Commit,
    batch: Batch,
    rehearsal: Rehearsal,
    why: str,
    also_tell: tuple[str, ...] = (),
) -> None:
    for prepared, decision in zip(batch.mails, rehearsal.decisions, strict=True):
        # The desk's own reason tells of what was done, which nothing has been yet.
        decisions.record(commit, prepared, replace(decision, reason=why))
        mails.mark(commit.connection, prepared.stored.id, MailStatus.DRAFTED)
    incoming = decisions.incoming_in(commit, batch.mails[-1])
    asker = commit.hosted.desk.asker(incoming, commit.view)
    said = (one.arrival.mail for one in batch.mails)
    draft = Waiting(
        replace(incoming.origin, sender=asker.address),
        asker.name,
        "\n[Later:] ".join(
            (mail.words or mail.text or mail.subject)[:_LONGEST_WORDS] for mail in said
        ),
        batch.mails[0].arrival.at,
        commit.now,
        tuple(one.stored.id for one in batch.mails),
        _lanes(commit, rehearsal.decisions),
        rehearsal.mails,
        rehearsal.changes_the_ledger,
        why,
        rehearsal.urgent,
        also_tell,
    )
    commit.act([Start(DRAFT, draft, asker.address)])
