"""Offers for review the mail that a guard stopped or that got no reply, and makes cases of it."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

import sqlalchemy as sa

from steward.core import stored
from steward.core.errors import BadInput
from steward.core.screen import StopReason
from steward.core.settings import Mode
from steward.core.team import answer_before
from steward.golden.cases import REVIEWED, Case, Earlier, Side, SyntheticMail
from steward.golden.desk_labels import labels_of
from steward.golden.labels import EMERGENCY, Action, Label, LabelSource
from steward.golden.records import snapshot
from steward.golden.roles import is_held_out
from steward.golden.scoring import action_of
from steward.golden.sets import GoldenSet
from steward.mail import identify, readable
from steward.mail.compose import Outgoing, compose
from steward.runtime.home import Home, HostedDesk
from steward.store import mails, outbox, schema, sent_mail
from steward.store.database import Connection, Row
from steward.store.mails import StoredMail

ID_LENGTH = 12
"""A case of real mail is named by the start of its digest, however it came into the set."""
LONGEST_THREAD = 10
IS_KEPT = sa.exists().where(
    schema.raw_mails.c.mail_id == schema.mails.c.id, sa.func.length(schema.raw_mails.c.raw) > 0
)
"""False for a mail whose text has been erased, by its age or by `steward forget`."""


class ReviewReason(StrEnum):
    GUARD = "guard"
    WITHHELD = "withheld"
    """A reply was written and not sent: in shadow, or because the team got there first."""
    SILENCE = "silence"
    MACHINE = "machine"


USUAL = (ReviewReason.GUARD, ReviewReason.WITHHELD, ReviewReason.SILENCE)


@dataclass(frozen=True, slots=True)
class Flagged:
    """`intent` and `action` are Steward's, in the terms of a label."""

    mail_id: int
    at: datetime
    sender: str
    subject: str
    kind: ReviewReason
    intent: str
    action: Action
    reason: str


def to_review(
    home: Home,
    desk: str,
    *,
    kinds: Collection[ReviewReason] = USUAL,
    before: int | None = None,
    most: int = 50,
) -> list[Flagged]:
    """Newest first, below the number `before`, without what a person has graded."""
    hosted = home.hosted(desk)
    found: list[Flagged] = []
    truths = GoldenSet.of(home.path, desk).truths()
    query = _decided().where(schema.mails.c.desk == desk, _kind().in_(kinds), IS_KEPT)
    query = query.where(schema.mails.c.status != mails.MailStatus.DRAFTED)
    if before is not None:
        query = query.where(schema.mails.c.id < before)
    with home.database.reading() as connection, connection.execute(query) as rows:
        for row in rows:
            if len(found) >= most:
                break
            if not ((truth := truths.get(row.digest[:ID_LENGTH])) and truth.is_final):
                intent, action = _reading(connection, hosted, row)
                about = (row.id, row.received_at, row.sender or "", row.subject)
                found.append(Flagged(*about, ReviewReason(row.kind), intent, action, row.reason))
    return found


def case_from_mail(home: Home, desk: str, mail_id: int) -> Case:
    """With its proof as it was, and the records as they are now. Asking again changes nothing."""
    hosted, golden = home.hosted(desk), GoldenSet.of(home.path, desk)
    with home.database.reading() as connection:
        wanted = _decided().where(schema.mails.c.desk == desk, schema.mails.c.id == mail_id)
        if (row := connection.execute(wanted).first()) is None:
            raise BadInput(f"{desk} has decided no mail numbered {mail_id}.")
        name, sender = row.digest[:ID_LENGTH], row.sender or ""
        if known := next((case for case in golden.cases() if case.id == name), None):
            return known
        raw, mail = mails.raw(connection, mail_id), mails.get(connection, mail_id)
        if not raw:
            raise BadInput(f"The text of mail {mail_id} has been erased, so it cannot be a case.")
        thread = _thread(connection, hosted, golden, mail, raw)
        intent, action = _reading(connection, hosted, row)
        verified = _was_verified(connection, mail)
    records, day = snapshot(home, hosted), row.received_at.astimezone(home.zone).date()
    case = Case(
        id=name,
        mail=golden.keep_mail(raw),
        at=row.received_at,
        role=labels_of(hosted).senders().of(sender, day),
        verified=verified,
        thread=thread,
        records=golden.keep_records(records) if records else None,
        stratum=REVIEWED,
        held_out=is_held_out(sender),
    )
    golden.add_cases([case])
    own = Label(
        case=name, source=LabelSource.CLASSIFIER, intent=intent, action=action, note=row.reason
    )
    golden.add_labels([own])
    return case


def _decided() -> sa.Select[tuple[object, ...]]:
    mail, decision, other = schema.mails.c, schema.decisions.c, schema.decisions.alias().c
    last = sa.select(sa.func.max(other.id)).where(other.mail_id == mail.id).correlate(schema.mails)
    return (
        sa.select(schema.mails, decision.intent, decision.urgency, decision.reason, _kind())
        .join_from(schema.mails, schema.decisions, decision.id == last.scalar_subquery())
        .order_by(mail.id.desc())
    )


def _kind() -> sa.Label[str]:
    """Null for a mail that passed every guard and got its reply."""
    mail, decision, effect = schema.mails.c, schema.decisions.c, schema.outbox.c
    letter = schema.letters.c
    # A read-back goes to all owners, and so answers nobody in particular.
    is_to_sender = sa.cast(letter.recipients, sa.Text).contains('"' + mail.sender + '"')
    reply = sa.exists().where(
        effect.mail_id == mail.id,
        letter.effect_id == effect.id,
        sa.or_(letter.answers.is_not(None), is_to_sender),
    )
    is_kept_back = sa.or_(
        effect.mode == Mode.SHADOW, effect.status == outbox.EffectStatus.CANCELLED
    )
    # In a mail's own words, these quotation marks would be escaped.
    has_finding = sa.cast(decision.evidence, sa.Text).contains('"rule":')
    is_plain_machine = sa.and_(
        decision.intent == StopReason.AUTOMATED,
        sa.func.coalesce(decision.silence, "") != "needs a look",
    )
    return sa.case(
        (is_plain_machine, ReviewReason.MACHINE.value),
        (sa.or_(has_finding, mail.status == mails.MailStatus.SET_ASIDE), ReviewReason.GUARD.value),
        (reply.where(is_kept_back), ReviewReason.WITHHELD.value),
        (sa.or_(~reply, decision.silence.is_not(None)), ReviewReason.SILENCE.value),
    ).label("kind")


def _reading(connection: Connection, hosted: HostedDesk, row: Row) -> tuple[str, Action]:
    recipients = [ours.to for ours in _written(connection, row.id)]
    action = action_of(row.sender or "", recipients, hosted.desk.settings.trusted)
    return EMERGENCY if row.urgency == EMERGENCY else row.intent, action


def _written(connection: Connection, mail_id: int) -> list[Outgoing]:
    effects = outbox.caused_by(connection, mail_id)
    return [
        stored.load(one.payload, [Outgoing])
        for one in effects
        if one.kind == outbox.EffectKind.MAIL
    ]


def _was_verified(connection: Connection, mail: StoredMail) -> bool:
    decisions = mails.decisions_on(connection, mail.id)
    return bool(decisions and decisions[-1].evidence.get("verified"))


def _thread(
    connection: Connection, hosted: HostedDesk, golden: GoldenSet, mail: StoredMail, raw: bytes
) -> tuple[Earlier, ...]:
    ids, thread = identify(raw).references[:LONGEST_THREAD], []
    ours = [one for one in sent_mail.with_ids(connection, ids) if one.desk == hosted.name]
    theirs = {one.id: one for id_ in ids for one in mails.with_message_id(connection, id_)}
    theirs |= {one.mail_id: mails.get(connection, one.mail_id) for one in ours if one.mail_id}
    for one in sorted(theirs.values(), key=lambda one: one.id):
        if one.desk == hosted.name and one.id < mail.id and (text := mails.raw(connection, one.id)):
            name = golden.keep_mail(text)
            verified = _was_verified(connection, one)
            thread.append(Earlier(mail=name, at=one.received_at, verified=verified))
    for effect in ours:
        name = golden.keep_mail(compose(stored.load(effect.payload, [Outgoing]), effect.queued_at))
        thread.append(Earlier(mail=name, at=effect.queued_at, side=Side.STEWARD))
    thread += _team_answer(connection, hosted, mail, raw)
    return tuple(sorted(thread, key=lambda one: one.at))


def _team_answer(
    connection: Connection, hosted: HostedDesk, mail: StoredMail, raw: bytes
) -> list[Earlier]:
    """Steward keeps that the team answered, but not their words."""
    view = hosted.view(connection)
    if (arrived := readable(raw)) is None:
        return []
    answer = answer_before(arrived, mail.sender or "", view, mail.received_at)
    if answer is None or answer.at > mail.received_at:
        return []
    headers = {"To": answer.correspondent}
    if answer.sign.startswith("<"):
        headers["References"] = answer.sign
    written = SyntheticMail(
        sender=answer.by or hosted.desk.settings.address,
        subject=mail.subject,
        text="(The team answered. Their words are not kept.)",
        headers=headers,
    )
    return [Earlier(mail=written, at=answer.at, side=Side.TEAM)]
