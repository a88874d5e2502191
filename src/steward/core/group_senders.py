"""Finds the real author of a mail that a group address has forwarded under its own name."""

from dataclasses import dataclass
from email.utils import getaddresses

from steward.core.settings import DeskSettings
from steward.mail import Mail, Proof

REWRITTEN = Proof(
    False,
    "A group put its own address in From, so nothing proves who wrote it; if it is genuine, "
    "send it again straight to the desk's mailbox, and not through the group.",
)


@dataclass(frozen=True, slots=True)
class GroupSender:
    """The author that a group names. We can reply to this address, but it is not verified."""

    address: str
    name: str
    words: str


def member_behind(mail: Mail, settings: DeskSettings) -> GroupSender | None:
    """Returns the author behind a group's rewritten From header, if the mail has one.

    A group rewrites From for domains with a strict DMARC policy, and signs the mail as its own.
    Such a mail must not be mistaken for one that the desk sent, even if it names no author.
    """
    ours = (settings.address, *settings.groups)
    original = mail.header("X-Original-From") or mail.header("X-Original-Sender")
    is_rewritten = bool(original) or mail.list_address == mail.sender
    if not mail.sender or mail.sender not in ours or not is_rewritten:
        return None
    # Mailman puts the author in Cc where the list itself is in Reply-To.
    named = getaddresses([original] if original else [mail.header("Reply-To"), mail.header("Cc")])
    people = (one for one in named if one[1].count("@") == 1 and one[1].lower() not in ours)
    name, address = next(people, ("", mail.sender))
    return GroupSender(address.lower(), name, mail.words or mail.text)
