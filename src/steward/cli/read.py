"""`steward read`: show what Steward reads in a mail."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from steward.cli.output import harmless
from steward.core.errors import BadInput
from steward.mail import MAX_BYTES, Attachment, Mail, Unreadable, read


def show_readings(files: list[Path], as_json: bool) -> None:
    """Print one reading for each file, in order. The file `-` is standard input."""
    for file in files:
        if str(file) != "-" and not file.exists():
            raise BadInput(f"{harmless(str(file))}: there is no such file.")
    for number, file in enumerate(files):
        reading: dict[str, Any] = {"file": str(file), "text": "", "machine": False, "forward": None}
        try:
            reading |= _reading(read(_load(file)))
        except Unreadable as error:
            reading["error"] = error.reason
        if as_json:
            print(json.dumps(reading))
        else:
            print("\n" * (number > 0) + harmless("\n".join(_for_people(reading))))


def _load(file: Path) -> bytes:
    """Read no more than it takes to know that a mail is too large."""
    if str(file) == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    try:
        with file.open("rb") as stream:
            return stream.read(MAX_BYTES + 1)
    except IsADirectoryError:
        raise BadInput(f"{harmless(str(file))} is a folder; name the files in it.") from None
    except OSError as error:
        raise BadInput(f"{harmless(str(file))} cannot be read: {error.strerror}.") from None


def _reading(mail: Mail) -> dict[str, Any]:
    machine, forward = mail.machine, mail.forward
    return {
        "message_id": mail.message_id,
        "from": mail.sender,
        "subject": mail.subject,
        "text": mail.text,
        "words": mail.words,
        "answers": [{"quoted": answer.quoted, "text": answer.text} for answer in mail.answers],
        "machine": machine is not None,
        "machine_kind": machine and machine.kind.value,
        "machine_reason": machine and machine.reason,
        "forward": forward
        and {"from": forward.sender, "subject": forward.subject, "text": forward.text},
        "attachments": [_describe(attachment) for attachment in mail.attachments],
        "unread": list(mail.unread),
    }


def _describe(attachment: Attachment) -> dict[str, Any]:
    return {
        "filename": attachment.filename,
        "content_type": attachment.content_type,
        "bytes": len(attachment.content),
    }


def _for_people(reading: dict[str, Any]) -> Iterator[str]:
    yield f"File: {reading['file']}"
    if "error" in reading:
        yield f"Set aside: {reading['error']}"
        return
    yield f"From: {reading['from'] or '(no single address)'}"
    yield f"Subject: {reading['subject']}"
    if reading["machine"]:
        yield f"Machine mail ({reading['machine_kind']}): {reading['machine_reason']}"
    for file in reading["attachments"]:
        yield f"Attached: {file['filename'] or file['content_type']} ({file['bytes']:,} bytes)"
    yield from (f"Not read: {part}" for part in reading["unread"])
    yield from _section("Newest text", reading["text"])
    if reading["words"] != reading["text"]:
        yield from _section("Read for commands", reading["words"])
    for answer in reading["answers"]:
        yield from _section(f"In answer to “{' '.join(answer['quoted'].split())}”", answer["text"])
    if forward := reading["forward"]:
        yield from _section(f"Forwarded from {forward['from'] or 'someone'}", forward["text"])


def _section(title: str, text: str) -> Iterator[str]:
    yield f"{title}:"
    yield from (f"    {line}".rstrip() for line in (text or "(nothing)").split("\n"))
