"""Finds the person behind a listing site's mail, or behind the property's own web form."""

import re
from email.utils import parseaddr

from steward.core.behind import Behind
from steward.core.desk import Incoming
from steward.core.escalations.reading import after_our_name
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
_SCRIPT_HEADERS = ("X-PHP-Originating-Script", "X-PHP-Script")
_MAILERS = re.compile(r"php|wpmail|wordpress|drupal|joomla|nodemailer|swiftmailer", re.IGNORECASE)
_SMALL_PRINT = re.compile(r"unsubscribe|all rights reserved|privacy policy|help cent|©", re.I)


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


def visitor_behind(mail: Mail, settings: PropertySettings) -> Behind | None:
    """A web form that sends from the desk's own address passes on anybody's words.

    The address is the desk's own if the form gives no other.
    """
    if mail.sender not in (settings.address, *settings.groups):
        return None
    text = mail.text[:LONGEST_WORDS]
    elsewhere = [who for who in mail.reply_to if who != mail.sender]
    signed, in_form = _LABELLED_NAME.search(text), _LABELLED_ADDRESS.search(text)
    is_scripted = any(map(mail.header, _SCRIPT_HEADERS)) or _MAILERS.search(mail.header("X-Mailer"))
    has_fields = signed and in_form and not mail.references and after_our_name(text) is None
    if not (elsewhere or is_scripted or has_fields):
        return None
    address = elsewhere[0] if elsewhere else in_form[1].lower() if in_form else settings.address
    return Behind(address, signed[1].strip() if signed else _reply_name(mail), text)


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
