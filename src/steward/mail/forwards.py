"""A mail that its sender passes on."""

from dataclasses import dataclass

from steward.mail.mime import Attachment


@dataclass(frozen=True, slots=True)
class Forward:
    sender: str | None
    subject: str
    text: str
    html: str | None
    attachments: tuple[Attachment, ...]
