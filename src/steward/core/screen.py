"""The rules that every mail passes before a desk may read it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from steward.core.settings import DeskSettings
from steward.mail import MachineKind, Mail, Proof
from steward.mail.compose import OUR_HEADER

BULK = (MachineKind.LIST, MachineKind.NOTIFICATION)

RECORD_SENDER = "record-sender"


class StopReason(StrEnum):
    """The reason that a mail is stopped. Its value becomes the intent of the decision."""

    AUTOMATED = "automated"
    STRANGER = "stranger"
    UNVERIFIED = "unverified"
    CAPPED = "capped"
    JUNK = "junk-folder"


@dataclass(frozen=True, slots=True)
class Finding:
    rule: str
    stop: StopReason
    reason: str
    is_final: bool = True
    """Whether the stop is final. If it is not, the desk is asked whether to overrule it."""


@dataclass(frozen=True, slots=True)
class InJunk:
    """The signs that a mail is genuine although the provider filed it as junk."""

    names_someone_known: bool
    answers_us: bool
    may_report_danger: bool


@dataclass(frozen=True, slots=True)
class Arrival:
    """An incoming mail, together with the facts that the screening rules need about it."""

    mail: Mail
    sender: str
    proof: Proof
    settings: DeskSettings
    at: datetime
    has_our_id: bool
    replies_today: int
    junk: InJunk | None = None

    @property
    def is_capped(self) -> bool:
        return self.replies_today >= self.settings.reply_cap


def filed_as_junk(arrival: Arrival) -> Finding | None:
    """Stops junk. A reply to spam confirms our address, or goes to a forged sender."""
    junk = arrival.junk
    if junk is None or junk.answers_us or (junk.names_someone_known and arrival.proof.verified):
        return None
    who = "is not verified" if junk.names_someone_known else "is not known"
    reason = f"It is in the junk folder, and its sender {who}. Move it out to have it handled."
    return Finding("junk-folder", StopReason.JUNK, reason, is_final=not junk.may_report_danger)


def own_mail(arrival: Arrival) -> Finding | None:
    """Stops our own mail. It is known by its id and header, since people may share our address."""
    if arrival.has_our_id or arrival.mail.header(OUR_HEADER):
        return Finding("own-mail", StopReason.AUTOMATED, "It is Steward's own mail.")
    return None


def record_sender(arrival: Arrival) -> Finding | None:
    """Stops mail from a configured sender of reports, which may have no headers of a robot."""
    mail, sender, settings = arrival.mail, arrival.sender, arrival.settings
    if sender in settings.trusted or not is_among(sender, settings.record_senders):
        return None
    if mail.machine and not is_a_notice(arrival):
        return None
    if mail.files and not arrival.proof.verified:
        return Finding(RECORD_SENDER, StopReason.UNVERIFIED, arrival.proof.reason, is_final=False)
    if arrival.proof.verified and is_among(sender, settings.relays):
        return None
    reason = "It comes from one of `record_senders`, who get no reply."
    return Finding(RECORD_SENDER, StopReason.AUTOMATED, reason, is_final=False)


def machine_mail(arrival: Arrival) -> Finding | None:
    """Never answer a robot: it may answer back, for ever (RFC 3834, section 2)."""
    machine = arrival.mail.machine
    if machine is None or _is_exempt(arrival, machine.kind):
        return None
    return Finding("machine-mail", StopReason.AUTOMATED, machine.reason, not is_a_notice(arrival))


def unknown_sender(arrival: Arrival) -> Finding | None:
    if arrival.sender in arrival.settings.trusted or arrival.settings.is_public:
        return None
    if arrival.sender == arrival.settings.address:
        return Finding(
            "unknown-sender", StopReason.AUTOMATED, "It comes from the desk's own address."
        )
    return Finding("unknown-sender", StopReason.STRANGER, "The sender is not known to this desk.")


def unproven_sender(arrival: Arrival) -> Finding | None:
    if arrival.sender not in arrival.settings.trusted or arrival.proof.verified:
        return None
    return Finding("unproven-sender", StopReason.UNVERIFIED, arrival.proof.reason, is_final=False)


def too_many_replies(arrival: Arrival) -> Finding | None:
    """Stops mail past the reply cap. This ends loops with robots that no header reveals."""
    if not arrival.is_capped:
        return None
    cap = arrival.settings.reply_cap
    reason = f"This sender has had {cap} replies in 24 hours, which looks like a loop."
    return Finding("reply-cap", StopReason.CAPPED, reason, is_final=False)


RULES = (
    filed_as_junk,
    own_mail,
    record_sender,
    machine_mail,
    unknown_sender,
    unproven_sender,
    too_many_replies,
)


def screen(arrival: Arrival) -> list[Finding]:
    """Return every finding, to be stored with the mail. The first one decides."""
    return [finding for rule in RULES if (finding := rule(arrival))]


def is_a_notice(arrival: Arrival) -> bool:
    """Whether a program sent the mail of its own accord, and not as an automatic reply.

    An address that we never write to cannot be sending us an automatic reply.
    """
    mail = arrival.mail
    kind = mail.machine and mail.machine.kind
    is_unasked = not mail.references and arrival.settings.is_never_answered(arrival.sender)
    return kind in BULK or (kind is MachineKind.AUTO_REPLY and is_unasked)


def _is_exempt(arrival: Arrival, kind: MachineKind) -> bool:
    """Whether the mail only looks like bulk mail because it came through a group or a relay.

    An automatic reply that comes the same way is not exempt.
    """
    if not is_a_notice(arrival):
        return False
    mail, groups = arrival.mail, arrival.settings.groups
    came_through = [mail.list_address] if mail.list_address else set(mail.to) & set(groups)
    if kind is MachineKind.LIST and set(came_through) & {arrival.settings.address, *groups}:
        return True
    return arrival.proof.verified and is_among(arrival.sender, arrival.settings.relays)


def is_among(address: str, senders: Iterable[str]) -> bool:
    """Whether the address matches one of `senders`, which are addresses or whole domains.

    A domain also matches its subdomains.
    """
    domain = address.rpartition("@")[2]
    return any(one in (address, domain) or domain.endswith(f".{one}") for one in senders)
