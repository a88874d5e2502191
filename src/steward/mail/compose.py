"""Turns a finished reply into bytes."""

import base64
import re
from dataclasses import dataclass, field, replace
from datetime import datetime
from email import policy
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import format_datetime

OUR_HEADER = "X-Steward-Mail"
"""Marks our own mail, even where a provider has rewritten its Message-ID."""

_LONGEST_SUBJECT = 200
_MOST_REFERENCES = 20
_USABLE_ID = re.compile(r"(?!.*=\?)[!-;=?-~]{1,900}")
_FILE_TYPE = re.compile(r"(?:image|video|text|application)/[\w.+-]{1,80}", re.ASCII)
_UNKNOWN_TYPE = "application/octet-stream"
_CALENDAR_METHOD = re.compile(rb"^METHOD:([A-Z]+)", re.MULTILINE)
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class File:
    """An attachment, in a form that can be stored as JSON."""

    name: str
    content_type: str
    base64: str = field(repr=False)

    @classmethod
    def of(cls, name: str, content_type: str, content: bytes) -> "File":
        return cls(name, content_type, base64.b64encode(content).decode())

    @property
    def content(self) -> bytes:
        return base64.b64decode(self.base64)


@dataclass(frozen=True, slots=True)
class Outgoing:
    """Ids are without angle brackets. `references` runs oldest first and ends with the parent."""

    message_id: str
    sender: str
    sender_name: str
    to: tuple[str, ...]
    subject: str
    text: str
    html: str
    references: tuple[str, ...] = ()
    is_reply: bool = False
    files: tuple[File, ...] = ()


def header_text(text: str) -> str:
    """Make a person's text safe as the value of a header."""
    # The email package would decode an encoded word here, line breaks and all.
    plain = _CONTROLS.sub(" ", text).replace("=?", "= ?")
    return " ".join(plain.split())[:_LONGEST_SUBJECT]


def compose(mail: Outgoing, date: datetime) -> bytes:
    addresses_are_ascii = all(address.isascii() for address in (mail.sender, *mail.to))
    base = policy.SMTP if addresses_are_ascii else policy.SMTPUTF8
    message = EmailMessage(base.clone(cte_type="7bit", refold_source="none"))
    message["From"] = _address(mail.sender, header_text(mail.sender_name))
    message["To"] = [_address(address) for address in mail.to]
    if (subject := header_text(mail.subject)).isascii():
        # Folding may move all of it to a second line, which readers show with a leading space.
        message.set_raw("Subject", subject)
    else:
        message["Subject"] = subject
    message["Date"] = format_datetime(date)
    # Set raw, since folding would turn a long id into encoded words that no client matches.
    message.set_raw("Message-ID", f"<{mail.message_id}>")
    if ids := [f"<{id_}>" for id_ in mail.references if _USABLE_ID.fullmatch(id_)]:
        message.set_raw("In-Reply-To", ids[-1])
        # RFC 5537, section 3.4.4: a trimmed list keeps the first id and the latest ones.
        message.set_raw("References", "\n ".join(ids[:1] + ids[1:][1 - _MOST_REFERENCES :]))
    # RFC 3834, section 5; Exchange heeds only its own header.
    message["Auto-Submitted"] = "auto-replied" if mail.is_reply else "auto-generated"
    message["X-Auto-Response-Suppress"] = "OOF, AutoReply, RN, NRN"
    message.set_raw(OUR_HEADER, mail.message_id)
    message.set_content(mail.text, cte="quoted-printable")
    message.add_alternative(mail.html, subtype="html", cte="quoted-printable")
    invitation = next(filter(_calendar_method, mail.files), None)
    if invitation:
        # Outlook shows an invitation only if it is an alternative that names its method
        # (RFC 6047, section 2.4).
        parameters = {"method": _calendar_method(invitation), "charset": "utf-8"}
        message.add_alternative(invitation.content, "text", "calendar", params=parameters)
    for file in mail.files:
        # Under a second type, as Google sends it, so that no client shows two invitations.
        _attach(
            message, replace(file, content_type="application/ics") if file is invitation else file
        )
    return message.as_bytes()


def _calendar_method(file: File) -> str:
    method = _CALENDAR_METHOD.search(file.content) if file.content_type == "text/calendar" else None
    return method[1].decode() if method else ""


def _attach(message: EmailMessage, file: File) -> None:
    kind = file.content_type if _FILE_TYPE.fullmatch(file.content_type) else _UNKNOWN_TYPE
    maintype, _, subtype = kind.partition("/")
    name = header_text(file.name) or "attachment"
    message.add_attachment(file.content, maintype, subtype, filename=name)


def _address(address: str, name: str = "") -> Address:
    local, _, domain = address.rpartition("@")
    return Address(name, local, domain)
