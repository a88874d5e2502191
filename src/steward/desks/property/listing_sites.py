"""Finds the person behind a listing site's mail, or behind the property's own web form."""

from email.utils import parseaddr

from steward.core.desk import Incoming
from steward.core.group_senders import GroupSender
from steward.core.screen import is_among
from steward.desks.property.property_mail import LONGEST_WORDS
from steward.desks.property.reading import lead_forms
from steward.desks.property.reading.staff import opens_to_us
from steward.desks.property.settings import LISTING_SITES, PropertySettings
from steward.mail import Mail

_SCRIPT_HEADERS = ("X-PHP-Originating-Script", "X-PHP-Script")
_ONE_FOR_EACH_RENTER = ("convo.zillow.com",)
"""Mail from here has the renter's own forwarding address in From."""


def renter_behind(incoming: Incoming, settings: PropertySettings) -> GroupSender | None:
    mail, sender = incoming.mail, incoming.origin.sender
    if not incoming.proof.verified or not is_among(sender, settings.listing_sites):
        return None
    # A form's fields look like a signature, so `words` would cut them.
    text = mail.text[:LONGEST_WORDS]
    in_form = () if sender in settings.trusted else lead_forms.labelled_addresses(text)
    own = [sender] if is_among(sender, _ONE_FOR_EACH_RENTER) else []
    named = [who for who in (*mail.reply_to, *in_form) if who != sender] + own
    signed = lead_forms.labelled_name(text) or lead_forms.who_says(text)
    if not is_among(sender, settings.lead_relays):
        # A known site also sends bills and adverts, which name its own staff to reply to.
        named = [who for who in named if _is_a_renters(who, is_signed=bool(signed))]
    address = next(filter(settings.may_be_a_resident, named), None)
    if address is None:
        return None
    return GroupSender(
        address, signed or _reply_name(mail), lead_forms.without_template(text, sender)
    )


def _is_a_renters(address: str, *, is_signed: bool) -> bool:
    """A site that hides a renter's address gives them one under a subdomain of its own."""
    if not is_among(address, LISTING_SITES) or is_among(address, _ONE_FOR_EACH_RENTER):
        return True
    return is_signed and address.rpartition("@")[2] not in LISTING_SITES


def visitor_behind(mail: Mail, settings: PropertySettings) -> GroupSender | None:
    """A web form that sends from the desk's own address passes on anybody's words.

    The address is the desk's own if the form gives no other.
    """
    if mail.sender not in (settings.address, *settings.groups):
        return None
    text = mail.text[:LONGEST_WORDS]
    elsewhere = [who for who in mail.reply_to if who != mail.sender]
    signed, in_form = lead_forms.labelled_name(text), lead_forms.labelled_addresses(text)
    is_scripted = any(map(mail.header, _SCRIPT_HEADERS)) or lead_forms.is_a_script(
        mail.header("X-Mailer")
    )
    has_fields = signed and in_form and not mail.references and not opens_to_us(text)
    if not (elsewhere or is_scripted or has_fields):
        return None
    address = (*elsewhere, *in_form, settings.address)[0]
    return GroupSender(address, signed or _reply_name(mail), text)


def _reply_name(mail: Mail) -> str:
    return parseaddr(mail.header("Reply-To"))[0]
