"""Split a mail into its parts, within fixed limits and without copying or decoding them."""

import binascii
import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache

from steward.mail.charsets import decode_base64, decode_text
from steward.mail.headers import Headers, decode_words, parse_parameters
from steward.mail.smime import Encrypted, signed_content

MAX_BYTES = 64 * 1024 * 1024
MAX_PARTS = 1000
MAX_NESTING = 30
_MOST_SIGNATURES = 3
_SMIME_TYPES = ("application/pkcs7-mime", "application/x-pkcs7-mime")

# Here and in the rest of the package no group is possessive: Python 3.11.2 mismatches those.
_LEAD_IN = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s*+(?=[\w-]++:|From ))?(?:>?From (?!\s*:).*+\n)?")
_FIELDS = re.compile(rb"(?:[!-9;-~]++[ \t]*+:.*+\n?(?:[ \t].*+\n?)*)*")
_STRAY_LINES = re.compile(rb"(?:(?![\w-]++:|--)[^\r\n].*+\n){1,3}(?=[A-Za-z][\w-]*+:[ \t])")
_BLANK = re.compile(rb"\r*+\n")
_LIKELY_BOUNDARY = re.compile(rb"^--(\S{1,200})[ \t\r]*+\ncontent-", re.MULTILINE | re.IGNORECASE)
_BOUNDARY_END = re.compile(rb"(--)?[ \t\r]*+(?:\n|\Z)")
_BASE64_LINES = re.compile(rb"(?:\s*+[A-Za-z0-9+/=!*]++[ \t\r]*+(?:\n|\Z))*")
_PADDED_SOFT_BREAK = re.compile(rb"=[ \t]++(?=\r?\n)")
_META_CHARSET = re.compile(rb"charset=[\"']?([\w-]+)", re.IGNORECASE)

_LARGEST_REMEMBERED = 200_000
_decode_again = lru_cache(maxsize=8)(decode_text)
"""A mail's parts are decoded to identify it, and again each time that it is read."""


class Unreadable(Exception):
    """The mail is past a stated limit of size, parts or nesting."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


@dataclass(frozen=True, slots=True)
class Attachment:
    """A file in a mail. `filename` is the sender's text less any folders, and may be empty."""

    filename: str
    content_type: str
    content: bytes = field(repr=False)


@dataclass(frozen=True, slots=True)
class MimePart:
    headers: Headers
    content_type: str
    parameters: dict[str, str]
    encoded: memoryview
    children: tuple["MimePart", ...]

    def walk(self) -> Iterator["MimePart"]:
        """Yield this part and all within it. An attached mail stays closed."""
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def is_smime(self) -> bool:
        """Some gateways keep only the file's name (RFC 8551, section 3.10)."""
        if self.content_type == "application/octet-stream":
            return self.filename().lower() == "smime.p7m"
        return self.content_type in _SMIME_TYPES

    def filename(self) -> str:
        disposition = parse_parameters(self.headers.get("content-disposition"))
        name = decode_words(disposition.get("filename") or self.parameters.get("name", ""))
        return name.replace("\\", "/").rpartition("/")[2].lstrip(".")

    def content(self) -> bytes:
        data = bytes(self.encoded)
        encoding = self.headers.keyword("content-transfer-encoding")
        if encoding == "quoted-printable":
            return binascii.a2b_qp(_PADDED_SOFT_BREAK.sub(b"=", data))
        if encoding != "base64":
            return data
        if not self.content_type.startswith("text/"):
            return decode_base64(data)
        # Gateways append plain footers to base64 text, or decode it and leave the label.
        end = _end_of(_BASE64_LINES, data, 0, len(data))
        if end == 0 and data.strip().count(b" ", 0, 76) == 0 and len(data) > 20:
            return decode_base64(data)
        return b"\n".join(filter(None, (decode_base64(data[:end]), data[end:])))

    def text(self) -> str:
        data = self.content()
        charset = self.parameters.get("charset", "")
        if not charset and self.content_type == "text/html":
            declared = _META_CHARSET.search(data, 0, 2048)
            charset = declared[1].decode() if declared else ""
        text = (_decode_again if len(data) <= _LARGEST_REMEMBERED else decode_text)(data, charset)
        return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")

    def attachment(self) -> Attachment:
        return Attachment(self.filename(), self.content_type, self.content())


def as_sent(raw: bytes) -> bytes:
    """Undo what saving does to a mail: UTF-16, a BOM, an mbox line, old Mac line ends."""
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raw = raw.decode("utf-16", "replace").encode()
    if b"\n" not in raw:
        raw = raw.replace(b"\r", b"\n")
    return raw[_end_of(_LEAD_IN, raw, 0, len(raw)) :]


def split_headers(raw: bytes, start: int, end: int) -> tuple[Headers, int]:
    """Return the headers at `start` and where their body begins."""
    position = _end_of(_FIELDS, raw, start, end)
    # A long field that was wrapped without its indent does not end the block.
    while position > start and (stray := _STRAY_LINES.match(raw, position, end)):
        position = _end_of(_FIELDS, raw, stray.end(), end)
    return Headers(raw[start:position]), _end_of(_BLANK, raw, position, end)


def parse(raw: bytes, *, unwraps: bool = True) -> MimePart:
    """Return the tree of parts, or raise `Unreadable` as soon as a limit is passed.

    With `unwraps`, what an opaque S/MIME signature holds is the one child of its part.
    """
    if len(raw) > MAX_BYTES:
        raise Unreadable(f"The mail is larger than {MAX_BYTES >> 20} MiB.")
    raw = as_sent(raw)
    return _Splitter(raw, _MOST_SIGNATURES if unwraps else 0).part(0, len(raw), 0, "text/plain")


class _Splitter:
    def __init__(self, raw: bytes, signatures: int, parts: int = 0) -> None:
        self.raw = raw
        self.signatures = signatures
        """How many more, one within another, may be unwrapped."""
        self.parts = parts

    def part(self, start: int, end: int, depth: int, default_type: str) -> MimePart:
        if depth > MAX_NESTING:
            raise Unreadable(f"The mail's parts are nested more than {MAX_NESTING} deep.")
        self.parts += depth > 0
        if self.parts > MAX_PARTS:
            raise Unreadable(f"The mail has more than {MAX_PARTS} parts.")
        headers, start = split_headers(self.raw, start, end)
        content_type = headers.keyword("content-type")
        content_type = content_type if "/" in content_type else default_type
        parameters = parse_parameters(headers.get("content-type"))
        children: tuple[MimePart, ...] = ()
        if content_type.startswith("multipart/"):
            inner = "message/rfc822" if content_type == "multipart/digest" else "text/plain"
            boundary = self._boundary(parameters.get("boundary", ""), start, end)
            spans = self._spans(boundary, start, end) if boundary else ()
            children = tuple(self.part(*span, depth + 1, inner) for span in spans)
            content_type = content_type if children else "text/plain"
        part = MimePart(
            headers, content_type, parameters, memoryview(self.raw)[start:end], children
        )
        return self._unwrapped(part, depth) if self.signatures and part.is_smime else part

    def _unwrapped(self, part: MimePart, depth: int) -> MimePart:
        try:
            content = signed_content(part.content())
        except (Encrypted, ValueError):
            return part
        # Under another name it is a signed document, and no part of the mail's text.
        if not content or (depth and part.filename().lower() not in ("", "smime.p7m")):
            return part
        inner = _Splitter(content, self.signatures - 1, self.parts)
        child = inner.part(0, len(content), depth + 1, "text/plain")
        self.parts = inner.parts
        return replace(part, children=(child,))

    def _boundary(self, declared: str, start: int, end: int) -> bytes:
        boundary = declared.strip().encode()
        if 0 < len(boundary) <= 256 and self.raw.find(b"--" + boundary, start, end) >= 0:
            return boundary
        likely = _LIKELY_BOUNDARY.search(self.raw, start, end)
        return likely[1] if likely else b""

    def _spans(self, boundary: bytes, start: int, end: int) -> Iterator[tuple[int, int]]:
        raw, delimiter = self.raw, b"\n--" + boundary
        opened, position = None, max(start - 1, 0)
        while (found := raw.find(delimiter, position, end)) >= 0:
            position = found + len(delimiter)
            if not (rest := _BOUNDARY_END.match(raw, position, end)):
                continue
            if opened is not None:
                yield opened, max(opened, found - (raw[found - 1 : found] == b"\r"))
            if rest[1]:
                return
            opened = rest.end()
        if opened is not None:  # The closing boundary was cut off.
            yield opened, end


def _end_of(pattern: re.Pattern[bytes], raw: bytes, start: int, end: int) -> int:
    match = pattern.match(raw, start, end)
    return match.end() if match else start
