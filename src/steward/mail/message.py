"""A mail as it was read."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from steward.mail.forwards import Forward
from steward.mail.headers import parse_date
from steward.mail.machine import Machine, recognise
from steward.mail.mime import Attachment, Part, parse
from steward.mail.newest import Answer, split


@dataclass(frozen=True)
class Mail:
    _root: Part
    message_id: str | None
    sender: str | None
    sender_name: str
    to: tuple[str, ...]
    cc: tuple[str, ...]
    reply_to: tuple[str, ...]
    subject: str
    date: datetime | None
    references: tuple[str, ...]
    text: str
    words: str
    unquoted: str
    history: str
    machine: Machine | None
    attachments: tuple[Attachment, ...]
    answers: tuple[Answer, ...] = ()
    forward: Forward | None = None
    list_address: str | None = None

    def header(self, name: str, default: str = "") -> str:
        return self._root.headers.text(name.lower()) or default


def read(raw: bytes, *, sent: Sequence[str] = ()) -> Mail:
    root = parse(raw)
    headers, author = root.headers, root.headers.author()
    body = next((part.text() for part in root.walk() if part.content_type == "text/plain"), "")
    text, history = split(body)
    return Mail(
        root,
        headers.message_id(),
        author.address,
        author.name,
        headers.addresses("to"),
        headers.addresses("cc"),
        headers.addresses("reply-to"),
        headers.text("subject"),
        parse_date(headers.get("date")),
        headers.references(),
        text,
        text.partition("\n-- \n")[0].strip(),
        text,
        history,
        recognise(root),
        tuple(part.attachment() for part in root.walk() if part.filename()),
    )
