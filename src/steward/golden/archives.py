"""Reads an mbox, a Maildir or a folder of .eml files as a stream, one mail at a time."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from steward.core.errors import BadInput
from steward.mail.headers import parse_date
from steward.mail.mime import split_headers

_BLOCK = 1 << 20
_OVERLAP = 2_000
"""Longer than a separator with the header line after it."""

# Not every program escapes "From " in a body, so a separator needs its time and a header next.
_SEPARATOR = re.compile(
    rb"From [^\r\n]{0,400}?\d:\d\d[^\r\n]{0,60}\r?\n(?=>?[!-9;-~][ -9;-~]{0,80}:)"
    rb"|From (?:- ?)?\r?\n"
)
_LATER_SEPARATOR = re.compile(rb"\n(?:" + _SEPARATOR.pattern + rb")")
_ESCAPED = re.compile(rb"\n>(>*+From )")
_HEADER = re.compile(rb"[!-9;-~]{1,80}:")
_LAST_BLANK_LINE = re.compile(rb"(?<=\n)\r?\n\Z")
_BOM = b"\xef\xbb\xbf"
_HEAD = 64_000
_PACKED = (b"\x1f\x8b", b"PK\x03\x04")
_NEVER_DELIVERED = frozenset(
    ["drafts", "draft", "spam", "junk", "junk email", "junk e-mail", "chat", "chats", "outbox"]
)


@dataclass(frozen=True, slots=True)
class ArchiveLocation:
    """Where a mail lies. It is small, so a whole mailbox's can be kept and sorted."""

    file: str
    start: int = 0
    end: int | None = None
    """None unless the file is an mbox."""

    @property
    def size(self) -> int:
        if self.end is not None:
            return self.end - self.start
        with suppress(OSError):  # Reading it will tell what is wrong.
            return Path(self.file).stat().st_size
        return 0

    def read(self, most: int | None = None) -> bytes:
        size = -1 if self.end is None else self.end - self.start
        if most is not None and not 0 <= size <= most:
            size = most
        try:
            with open(self.file, "rb") as file:  # noqa: PTH123 (a Path each costs more than this)
                file.seek(self.start)
                raw = file.read(size)
        except OSError as error:
            raise BadInput(f"{self.file}: {error.strerror}.") from None
        if self.end is None:
            return raw.removeprefix(_BOM)
        raw = raw[:-3] + _LAST_BLANK_LINE.sub(b"", raw[-3:])
        return _ESCAPED.sub(rb"\n\1", raw) if b">From " in raw else raw

    def date(self) -> datetime | None:
        """The mail's own, from its headers alone."""
        return date_of(self.read(_HEAD))

    def __str__(self) -> str:
        return self.file if self.end is None else f"{self.file} at byte {self.start}"


def date_of(raw: bytes) -> datetime | None:
    """In UTC. Without a Date header that could be true, it is when the last server took it."""
    headers, _ = split_headers(raw, 0, len(raw))
    for text in (headers.get("date"), headers.get("received").rpartition(";")[2]):
        date = parse_date(text) if text else None
        if date is not None and 1980 <= date.year <= 2100:
            return date.astimezone(UTC)
    return None


def never_reaches_a_desk(names: Iterable[str]) -> bool:
    """`names` are of folders, or are Gmail's labels."""
    return any(name.strip().casefold() in _NEVER_DELIVERED for name in names)


def places_in(path: Path) -> Iterator[ArchiveLocation]:
    """In the order of the files. Folders within folders are read too, and so are their mboxes."""
    try:
        if path.is_dir():
            yield from _in_folder(path)
        elif not path.exists():
            raise BadInput(f"{path} does not exist. Name an mbox, a Maildir or a folder.")
        else:
            yield from _in_file(path, is_named=True)
    except OSError as error:
        raise BadInput(f"{error.filename or path}: {error.strerror}.") from None


def _in_folder(path: Path) -> Iterator[ArchiveLocation]:
    def refuse(error: OSError) -> None:
        raise error

    for folder, folders, files in os.walk(path, onerror=refuse):
        is_maildir = "cur" in folders or "new" in folders
        folders[:] = sorted(name for name in folders if not (is_maildir and name == "tmp"))
        holds_mail = Path(folder).name in ("cur", "new")
        for name in sorted(name for name in files if not name.startswith(".")):
            suffix = os.path.splitext(name)[1].lower()  # noqa: PTH122
            if holds_mail or suffix == ".eml":
                yield ArchiveLocation(f"{folder}{os.sep}{name}")
            elif suffix in ("", ".mbox", ".mbx"):
                yield from _in_file(Path(folder, name), is_named=False)


def _in_file(path: Path, *, is_named: bool) -> Iterator[ArchiveLocation]:
    """Only a file that the user named is refused for holding no mail."""
    if not path.is_file():
        if is_named:
            raise BadInput(f"{path} is not a plain file. Save the mail to one first.")
        return
    with path.open("rb") as file:
        head = file.read(_OVERLAP)
    text = head.removeprefix(_BOM).lstrip(b"\r\n")
    if text.startswith(b"From ") and b"\n" in text:
        yield from _in_mbox(path, len(head) - len(text) + text.index(b"\n") + 1)
    elif not is_named or not text:
        return
    elif head.startswith(_PACKED):
        raise BadInput(f"{path} is compressed. Unpack it, and name the mbox inside.")
    elif _HEADER.match(text):
        yield ArchiveLocation(str(path))
    else:
        raise BadInput(f"{path} is neither an mbox nor a mail: it begins with no From line.")


def _in_mbox(path: Path, start: int) -> Iterator[ArchiveLocation]:
    name, offset, size = str(path), start, path.stat().st_size
    with path.open("rb") as file:
        while offset < size:
            file.seek(offset)
            for found in _LATER_SEPARATOR.finditer(file.read(_BLOCK + _OVERLAP)):
                if found.start() < _BLOCK:
                    yield ArchiveLocation(name, start, offset + found.start() + 1)
                    start = offset + found.end()
            offset += _BLOCK
    if start < size:
        yield ArchiveLocation(name, start, size)
