"""Name a mail before it is read, so that it can be stored once and found again."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime

from steward.mail.headers import Headers, parse_addresses, parse_date, parse_ids
from steward.mail.mime import Unreadable, as_sent, parse, split_headers


@dataclass(frozen=True, slots=True)
class Identity:
    """`digest` is equal for two deliveries of one letter, however each was packed on its way."""

    message_id: str | None
    digest: str
    sender: str | None
    subject: str
    references: tuple[str, ...]
    received_at: datetime | None = field(default=None, compare=False)
    """By the topmost Received line, which the last server to handle the mail wrote."""


def identify(raw: bytes) -> Identity:
    """Return what names this mail. Never raises, even for a mail that `read` refuses."""
    raw = as_sent(raw)
    headers, body_start = split_headers(raw, 0, len(raw))
    digest = hashlib.sha256()
    for piece in (*map(str.encode, _written_headers(headers)), *_contents(raw, body_start)):
        digest.update(len(piece).to_bytes(8))
        digest.update(piece)
    return Identity(
        message_id=headers.message_id(),
        digest=digest.hexdigest(),
        sender=headers.author().address,
        subject=headers.text("subject"),
        references=headers.references(),
        received_at=parse_date(headers.get("received").rpartition(";")[2]),
    )


def headers_of(raw: bytes) -> Headers:
    """Return the headers, for which the start of a mail is enough."""
    raw = as_sent(raw)
    return split_headers(raw, 0, len(raw))[0]


def _written_headers(headers: Headers) -> Iterator[str]:
    authors = parse_addresses(",".join(headers.get_all("from")))
    yield " ".join(author.address or "" for author in authors).strip() or headers.text("from")
    yield headers.text("subject")
    yield " ".join(parse_ids(headers.get("in-reply-to")))
    if headers.message_id() is None:  # Only the date tells today's "yes" from last week's.
        date = parse_date(headers.get("date"))
        yield str(date.timestamp()) if date else headers.text("date")


def _contents(raw: bytes, body_start: int) -> Iterator[bytes]:
    try:
        root = parse(raw, unwraps=False)  # Stored digests are of the mail as it came.
    except Unreadable:
        yield raw[body_start:].replace(b"\r", b"").rstrip()
        return
    for part in root.walk():
        if part.children:
            continue
        yield f"{part.content_type} {part.filename()}".encode()
        if part.content_type.startswith(("text/", "message/")):
            lines = part.text().rstrip().replace("\n>From ", "\nFrom ").split("\n")
            yield "\n".join(line.rstrip() for line in lines).encode()
        else:
            yield part.content()
