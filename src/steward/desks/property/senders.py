"""Works out who wrote a mail, and which of Steward's conversations it belongs to."""

from collections.abc import Sequence
from dataclasses import replace

from steward.core.addresses import person_of
from steward.core.desk import Incoming
from steward.core.escalations import ESCALATION, Closed, Open, Relaying
from steward.core.group_senders import member_behind
from steward.core.joint_answers import Gathering, Given
from steward.core.matters import Matter, View
from steward.core.team import answer_before
from steward.core.threads import Clue
from steward.desks.property.directory import Vendor
from steward.desks.property.intents import SenderRole
from steward.desks.property.leasing.lane import REMEMBERED
from steward.desks.property.leasing.tours import Prospect
from steward.desks.property.listing_sites import renter_behind, visitor_behind
from steward.desks.property.property_mail import LONGEST_WORDS, PropertyMail, tenancies_of
from steward.desks.property.reading.contact import phone_in
from steward.desks.property.reading.reader import PropertyReader
from steward.desks.property.renewals import TERM_READ_BACK
from steward.desks.property.repairs.paging import PAGE, Paged, Paging
from steward.desks.property.repairs.steps import Finished, Working
from steward.desks.property.settings import Lane, PropertySettings
from steward.mail.subjects import base_subject, is_forward_subject, is_reply_subject


def letter_of(
    incoming: Incoming, view: View, settings: PropertySettings, reader: PropertyReader
) -> PropertyMail:
    mail, now = incoming.mail, incoming.now
    # The team has the mail already, and nobody on Cc is told what only the sender may know.
    origin = replace(incoming.origin, copied=())
    renter = renter_behind(incoming, settings)
    behind = renter or member_behind(mail, settings) or visitor_behind(mail, settings)
    origin = replace(origin, sender=behind.address) if behind else origin
    role = role_of(origin.sender, incoming, view, settings)
    role = SenderRole.STRANGER if renter or (behind and role is SenderRole.TEAM) else role
    about = [_about(link.matter) for link in incoming.links]
    # A site sends each of a renter's messages as a new mail.
    known = view.record(Prospect, renter.address) if renter else None
    about += [(Lane.LEAD,)] if known and now - known.heard_at < REMEMBERED else []
    is_old_subject = mail.subject != origin.subject and (
        view.written_about(origin.sender, base_subject(mail.subject))
        or answer_before(mail, origin.sender, view, now)
    )
    # A short report may look like nothing but a signature.
    words = (
        behind.words
        if behind
        else mail.words
        if role is SenderRole.TEAM
        else mail.words or mail.text
    )
    if role is SenderRole.VENDOR and not behind and not mail.text.startswith(words):
        words = mail.text  # A slogan that is left of a signature would read as news.
    return PropertyMail(
        origin,
        behind.name if behind else mail.sender_name,
        role,
        incoming.proof.verified and not behind,
        "" if is_old_subject or (renter and about) else origin.subject[:300],
        words[:LONGEST_WORDS],
        mail.attachments,
        tuple(dict.fromkeys(mark for marks in about for mark in marks)),
        tuple(next((mark for mark in about if mark), ())),
        _answers_us(incoming, settings) if role is SenderRole.TEAM else bool(about),
        now,
        incoming.zone,
        incoming.arrived_at,
        incoming.written_at,
        settings,
        view,
        reader,
        phone_in(mail.text[:LONGEST_WORDS], is_all_theirs=renter is None),
        is_reply_subject(mail.subject)
        or (role is SenderRole.TEAM and is_forward_subject(mail.subject)),
        is_capped=incoming.is_capped,
        # A listing site passes on a renter's answer, and keeps nothing of our mail.
        has_answered=(known is not None and mail.sender != settings.address)
        or _got_our_mail(origin.sender, incoming),
        is_relayed=renter is not None,
        answers=_asked_of_the_team(incoming) if role is SenderRole.TEAM else "",
    )


def without_stray_links(incoming: Incoming, settings: PropertySettings) -> Incoming:
    """A colleague's forward of somebody's mail is about that mail, whatever its subject."""
    forward = incoming.mail.forward
    is_theirs = forward is not None and forward.sender not in (None, settings.address)
    if not is_theirs or incoming.origin.sender not in settings.trusted:
        return incoming
    return replace(
        incoming, links=tuple(link for link in incoming.links if link.clue is not Clue.SUBJECT)
    )


def role_of(address: str, incoming: Incoming, view: View, settings: PropertySettings) -> SenderRole:
    if address in settings.trusted:
        return SenderRole.TEAM
    if tenancies_of(address, view, incoming.today):
        return SenderRole.TENANT
    return (
        SenderRole.VENDOR
        if address and view.records(Vendor, group=address)
        else SenderRole.STRANGER
    )


def _got_our_mail(sender: str, incoming: Incoming) -> bool:
    """Anybody can guess a subject, but not the id or token of a mail that went to this sender."""
    return any(
        link.saw_our_mail
        and link.clue is not Clue.SUBJECT
        and person_of(link.matter.topic or "") == person_of(sender)
        for link in incoming.links
    )


def _asked_of_the_team(incoming: Incoming) -> str:
    kinds = {PAGE: "page", ESCALATION: "asked"}
    return next((kinds[one.matter.kind] for one in incoming.links if one.matter.kind in kinds), "")


def _answers_us(incoming: Incoming, settings: PropertySettings) -> bool:
    """Colleagues who talk to each other in one of our threads are not answering us."""
    is_to_us = bool({settings.address, *settings.groups} & set(incoming.mail.to))
    return is_to_us and any(link.saw_our_mail for link in incoming.links)


def _about(matter: Matter) -> Sequence[str]:
    match matter.state:
        case Gathering(frame) | Given(frame):
            return frame.about
        case Open(referral) | Relaying(referral) | Closed(referral):
            return referral.about
        case Paging(report, is_shared=False) | Paged(report, is_shared=False):
            return report.about
        case Working(order_id) | Finished(order_id):
            return (order_id,)
    return (Lane.RENEWAL,) if matter.kind == TERM_READ_BACK else ()
