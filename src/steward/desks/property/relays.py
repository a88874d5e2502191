"""Finds the person behind a listing site's mail, or behind a group that put itself in From."""

import re
from dataclasses import dataclass
from email.utils import parseaddr

from steward.core.desk import Incoming
from steward.core.screen import is_among
from steward.desks.property.letter import LONGEST_WORDS
from steward.desks.property.settings import PropertySettings
from steward.mail import Mail

_LABELLED_ADDRESS = re.compile(
    r"^\W{0,3}e-?mail(?: address)?\W{1,5}([\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5})",
    re.IGNORECASE | re.MULTILINE | re.ASCII,
)
_LABELLED_NAME = re.compile(r"^\W{0,3}(?:full )?name ?: *(.{1,60})$", re.IGNORECASE | re.MULTILINE)
_SAYS = re.compile(
    r"\A\s*(.{1,60}?) (?:says|writes|wrote|replied|(?:has )?sent (?:you )?a (?:new )?message):\s*"
)
_HOW_TO_ANSWER = re.compile(
    r"^.{0,20}\breply (?:directly )?to this e-?mail\b.*$", re.IGNORECASE | re.MULTILINE
)
_THE_RENTERS = re.compile(r"\b(?:i|my|me|saw|found|available|message:|comments?:)(?!\w)", re.I)
_SMALL_PRINT = re.compile(r"unsubscribe|all rights reserved|privacy policy|help cent|©", re.I)


@dataclass(frozen=True, slots=True)
class Behind:
    """It says where to write, and proves nothing about who is there."""

    address: str
    name: str
    words: str


def renter_behind(incoming: Incoming, settings: PropertySettings) -> Behind | None:
    mail, sender = incoming.mail, incoming.origin.sender
    if not incoming.proof.verified or not is_among(sender, settings.lead_relays):
        return None
    text = mail.text[
        :LONGEST_WORDS
    ]  # A form's fields look like a signature, so `words` would cut them.
    in_form = () if sender in settings.trusted else map(str.lower, _LABELLED_ADDRESS.findall(text))
    named = (who for who in mail.reply_to or in_form if who not in (sender, *settings.trusted))
    address = next(named, None)
    if address is None:
        return None
    signed = _LABELLED_NAME.search(text) or _SAYS.match(text)
    words = _without_footer(_HOW_TO_ANSWER.sub("", _SAYS.sub("", text)).strip(), sender)
    return Behind(address, signed[1].strip() if signed else _reply_name(mail), words)


def member_behind(mail: Mail, settings: PropertySettings) -> Behind | None:
    """A group rewrites From for strict domains, and then signs the mail as its own.

    Such mail must not pass for the desk's, even if it does not say whose it is.
    """
    original = mail.header("X-Original-From") or mail.header("X-Original-Sender")
    is_rewritten = bool(original) or mail.list_address == mail.sender
    if (
        not mail.sender
        or mail.sender not in (settings.address, *settings.groups)
        or not is_rewritten
    ):
        return None
    name, address = parseaddr(original or mail.header("Reply-To"))
    address = address.lower() if address.count("@") == 1 else mail.sender
    return Behind(address, name, mail.words or mail.text)


def _without_footer(text: str, site: str) -> str:
    """A site's closing lines ask things too, such as "Questions about Flatfinder?"."""
    name = site.rpartition("@")[2].split(".")[-2:][0]
    paragraphs = re.split(r"\n\s*\n", text)
    while paragraphs[1:] and not _THE_RENTERS.search(last := paragraphs[-1]):
        if name not in last.lower() and not _SMALL_PRINT.search(last):
            break
        paragraphs.pop()
    return "\n\n".join(paragraphs)


def _reply_name(mail: Mail) -> str:
    return parseaddr(mail.header("Reply-To"))[0]
