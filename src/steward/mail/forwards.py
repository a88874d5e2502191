"""A mail that its sender passes on, in the body or as an attachment."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from steward.mail.bodies import attached_parts, body_parts, html_of, text_of
from steward.mail.headers import Headers
from steward.mail.html_text import HISTORY_FOLLOWS
from steward.mail.mime import Attachment, MimePart, Unreadable, parse
from steward.mail.newest import Older
from steward.mail.phrases.replies import FORWARD_ENDS
from steward.mail.quote_headers import Opening, OpeningKind
from steward.mail.quote_marks import as_written
from steward.mail.subjects import base_subject, is_forward_subject, is_reply_subject

_CLOSING_BANNER = re.compile(rf"[-=]{{3,}}+ ?(?:{'|'.join(sorted(FORWARD_ENDS))}) ", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Forward:
    """All of it is only what the forwarder's mail claims, and cannot be proved.

    `date` stays text, since only the reader knows whether a client's "3/4/26" is in March.
    """

    sender: str | None
    subject: str
    text: str
    html: str | None = field(repr=False)
    attachments: tuple[Attachment, ...]
    sender_name: str = ""
    date: str = ""


def find_forward(root: MimePart, older: Older | None) -> Forward | None:
    inline = older if older and _is_forwarded(older.opening, root.headers) else None
    if inline is None or not inline.opening.sender:
        enclosed = next(attached_mails(root), None)
        if enclosed and (forward := _attached(enclosed)):
            return forward
    if inline is None:
        return None
    return Forward(
        sender=inline.opening.sender,
        subject=inline.opening.subject or base_subject(root.headers.text("subject")),
        text=_without_closing_banner(as_written(inline.lines)),
        html=html_of(root),
        attachments=_attachments(root),
        sender_name=inline.opening.sender_name,
        date=inline.opening.date,
    )


def _without_closing_banner(text: str) -> str:
    above, _, last = text.rpartition("\n")
    return above.rstrip() if _CLOSING_BANNER.match(last) else text


def _is_forwarded(opening: Opening, headers: Headers) -> bool:
    """Outlook introduces a forward just as it does a quote, so only the mail's headers tell."""
    subject = headers.text("subject")
    if opening.kind is OpeningKind.FORWARD:
        return True
    if is_forward_subject(subject):
        return not (is_reply_subject(subject) and "in-reply-to" in headers)
    is_reply = is_reply_subject(subject) or bool(headers.references())
    return (
        opening.kind is OpeningKind.FIELDS
        and bool(opening.sender or opening.subject)
        and not is_reply
    )


def is_mail(content_type: str, filename: str) -> bool:
    return content_type in ("message/rfc822", "message/global") or filename.lower().endswith(".eml")


def attached_mails(root: MimePart) -> Iterator[MimePart]:
    return (part for part in attached_parts(root) if is_mail(part.content_type, part.filename()))


def _attached(part: MimePart) -> Forward | None:
    try:
        root = parse(part.content())
    except Unreadable:
        return None  # It is still there among the attachments.
    text = text_of(body_parts(root, "text/plain")).strip() or text_of(body_parts(root, "text/html"))
    return Forward(
        sender=root.headers.author().address,
        subject=root.headers.text("subject"),
        text=text.replace(HISTORY_FOLLOWS, "").strip(),
        html=html_of(root),
        attachments=_attachments(root),
        sender_name=root.headers.author().name,
        date=root.headers.text("date"),
    )


def _attachments(root: MimePart) -> tuple[Attachment, ...]:
    return tuple(part.attachment() for part in attached_parts(root))
