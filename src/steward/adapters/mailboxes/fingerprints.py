"""Knowing a mail again after a rebuild, which may change its UID, date of arrival and size."""

import hashlib
import re

HEADERS = "[HEADER.FIELDS (MESSAGE-ID DATE FROM SUBJECT)]"
"""The IMAP section from which most mail gets its mark."""

_FIELD = re.compile(
    rb"^(message-id|date|from|subject)[ \t]*:(.*(?:\n[ \t].*)*)", re.IGNORECASE | re.MULTILINE
)
_END_OF_HEADERS = re.compile(rb"^\r?\n", re.MULTILINE)
_BODY_BYTES = 16 * 1024


def split(raw: bytes) -> tuple[bytes, bytes]:
    """A mail's headers with their closing blank line, and its body."""
    end = blank.end() if (blank := _END_OF_HEADERS.search(raw)) else len(raw)
    return raw[:end], raw[end:]


def headers_suffice(raw: bytes) -> bool:
    """Whether the mark of this mail owes nothing to its body."""
    return _is_distinct(_fields(split(raw)[0]))


def mark_of(raw: bytes) -> str:
    """Stored, so it may never change. It is the same however lines are ended or folded."""
    headers, body = split(raw)
    fields = _fields(headers)
    parts = [name + b":" + value for name, value in fields]
    if not _is_distinct(fields):
        parts.append(b"".join(body.split())[:_BODY_BYTES])
    return hashlib.sha256(b"\n".join(parts)).hexdigest()[:32]


def _fields(headers: bytes) -> list[tuple[bytes, bytes]]:
    return sorted((name.lower(), b"".join(text.split())) for name, text in _FIELD.findall(headers))


def _is_distinct(fields: list[tuple[bytes, bytes]]) -> bool:
    # Some devices give all their mail one Message-ID, so that alone is not enough.
    return {b"message-id", b"date"} <= {name for name, value in fields if value}
