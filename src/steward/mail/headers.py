"""Header fields and what they hold: words, addresses, message ids, dates and parameters.

The standard library's parsers for these take quadratic time or recurse on hostile fields.
"""

import binascii
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from itertools import groupby
from urllib.parse import unquote_to_bytes

from steward.mail.charsets import decode_base64, decode_text

_LONGEST_ADDRESS_LIST = 50_000
_FIELD = re.compile(rb"^([!-9;-~]++)[ \t]*+:(.*+(?:\n[ \t].*+)*)", re.MULTILINE)
_ENCODED_WORD = re.compile(r"=\?([^?\s]{1,60})\?([bq])\?([^?]*+)\?=", re.IGNORECASE)
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_PARAMETER = re.compile(r'[;\s]([\w*-]++)\s*+=\s*+(?:"((?:[^"\\]|\\.)*)"?|([^;]*+))')
_SECTION = re.compile(r"([^*]+)\*(\d{0,3})(\*?)")
_ESCAPE = re.compile(r'\\([\\"])')
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"?|[(<>,;:]|[^"(<>,;:]++', re.DOTALL)
_COMMENT_TOKEN = re.compile(r"\\.|[()]", re.DOTALL)
_ADDRESS = re.compile(
    r'[^\s@"<>()\\,;:\x00-\x1f\x7f-\x9f]{1,200}@[\w-]{1,63}(?:\.[\w-]{1,63}){0,20}'
)
_BRACKETED = re.compile(r"<([^<>]{1,998})>")


class Headers:
    """The fields of one header block, in order and unfolded. Names are in lower case."""

    def __init__(self, block: bytes) -> None:
        self._fields = [(name.decode().lower(), value) for name, value in _FIELD.findall(block)]
        self._first = dict(reversed(self._fields))

    def __contains__(self, name: str) -> bool:
        return name in self._first

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return ((name, self._unfolded(value)) for name, value in self._fields)

    def get(self, name: str) -> str:
        """Return the topmost field of this name as it was written, or ""."""
        value = self._first.get(name)
        return self._unfolded(value) if value else ""

    def get_all(self, name: str) -> list[str]:
        return [self._unfolded(value) for other, value in self._fields if other == name]

    def text(self, name: str) -> str:
        """Return the topmost field of this name, decoded and on one line."""
        return decode_words(self.get(name))

    def keyword(self, name: str) -> str:
        """Return a field's first word, such as "auto-replied" or "text/plain"."""
        words = self.get(name)[:200].replace(";", " ").replace("(", " ").split()
        return words[0].strip('"').lower() if words else ""

    def addresses(self, name: str) -> tuple[str, ...]:
        found = parse_addresses(",".join(self.get_all(name)))
        return tuple(dict.fromkeys(person.address for person in found if person.address))

    def author(self) -> "Person":
        """Return who From names, with an address only if it holds that one and nothing else."""
        fields = self.get_all("from")
        people = parse_addresses(fields[0]) if fields else []
        if len(fields) == len(people) == 1:
            return people[0]
        return Person(people[0].name if people else "", None)

    def message_id(self) -> str | None:
        return next(iter(parse_ids(self.get("message-id"))), None)

    def references(self) -> tuple[str, ...]:
        """Return the ids of earlier mail in the thread, nearest first."""
        earlier = parse_ids(self.get("references"))[::-1]
        return tuple(dict.fromkeys(parse_ids(self.get("in-reply-to")) + earlier))

    def _unfolded(self, value: bytes) -> str:
        value = value.replace(b"\r", b"").replace(b"\n", b"").strip()
        if value.isascii() and b"\x1b" not in value:
            return value.decode()
        # Raw bytes in a header are usually in the charset of the body.
        content_type = self._first.get("content-type", b"")[:300].decode("ascii", "replace")
        return decode_text(value, parse_parameters(content_type).get("charset", ""))


@dataclass(frozen=True, slots=True)
class Person:
    name: str
    address: str | None


def decode_words(value: str) -> str:
    """Decode RFC 2047 words into one line, joining characters that were split between words."""
    if "=?" in value:
        parts = _ENCODED_WORD.split(value)
        pieces = [("", parts[0].encode())]
        for n in range(1, len(parts), 4):
            charset, encoding, payload, after = parts[n : n + 4]
            data = payload.encode()
            data = decode_base64(data) if encoding in "bB" else binascii.a2b_qp(data, header=True)
            pieces.append((charset.partition("*")[0].lower(), data))
            if after.strip():
                pieces.append(("", after.encode()))
        value = "".join(
            decode_text(b"".join(data for _, data in run), charset)
            for charset, run in groupby(pieces, key=lambda piece: piece[0])
        )
    return " ".join(_CONTROL.sub(" ", value).split())


def parse_parameters(value: str) -> dict[str, str]:
    """Return a MIME field's parameters, with those of RFC 2231 joined up and decoded."""
    parameters: dict[str, str] = {}
    sections: dict[str, dict[int, tuple[str, bool]]] = {}
    for name, quoted, bare in _PARAMETER.findall(value):
        text = _ESCAPE.sub(r"\1", quoted) if quoted else bare.strip()
        if "*" in name and (section := _SECTION.fullmatch(name.lower())):
            number = int(section[2] or 0)
            sections.setdefault(section[1], {})[number] = (text, name.endswith("*"))
        else:
            parameters.setdefault(name.lower(), text)
    for name, numbered in sections.items():
        charset, data = "", []
        for number, (text, escaped) in sorted(numbered.items()):
            if escaped and number == 0 and text.count("'") >= 2:
                charset, _language, text = text.split("'", 2)
            data.append(unquote_to_bytes(text) if escaped else text.encode())
        parameters[name] = decode_text(b"".join(data), charset)
    return parameters


def tokens(value: str) -> Iterator[str]:
    """Split a structured field into quoted strings, whole comments, specials and the rest."""
    position = 0
    while match := _TOKEN.match(value, position):
        start, position = match.span()
        if match[0] == "(":
            depth, position = 0, len(value)
            for mark in _COMMENT_TOKEN.finditer(value, start):
                depth += {"(": 1, ")": -1}.get(mark[0], 0)
                if depth == 0:
                    position = mark.end()
                    break
        yield value[start:position]


def parse_addresses(value: str) -> list[Person]:
    """Return each mailbox of an address list. One that is malformed has no address."""
    if len(value) > _LONGEST_ADDRESS_LIST:
        return []
    people: list[Person] = []
    outside: list[str] = []
    angled: list[list[str]] = []
    comment, inside = "", False
    for token in (*tokens(value), ">", ","):
        if token[0] == "(":
            comment = token.strip("()")
        elif token in ("<", ">"):
            inside = token == "<"
            angled += [[]] if inside else []
        elif inside:
            angled[-1].append(token)
        elif angled and "@" in token:  # An address after the brackets is no display name.
            angled.append([token])
        elif token not in (",", ";", ":"):
            outside.append(token)
        elif angled or any("@" in word for word in outside):
            people += _people(outside, angled, comment)
            outside, angled, comment = [], [], ""
        else:  # The name of a group, or the unquoted comma of "Ruiz, Ana <ana@home.test>".
            outside = [*outside[-8:], token] if token == "," and outside else []
    return people


def _people(outside: list[str], angled: list[list[str]], comment: str) -> list[Person]:
    if not angled:
        return [Person(decode_words(comment), _address(outside))]
    words = (_ESCAPE.sub(r"\1", word.strip('"')) for word in outside)
    name = decode_words("".join(words))
    return [Person(name, _address(inside)) for inside in angled]


def _address(words: list[str]) -> str | None:
    address = "".join(words).strip()
    if address.startswith('"') and address.count('"') == 2 and '"@' in address:
        address = address.replace('"', "")
    # Lower-casing must not turn another letter, such as the Kelvin sign, into an ASCII one.
    lowered = address.lower()
    fits = _ADDRESS.fullmatch(address) and lowered.isascii() == address.isascii()
    return lowered if fits else None


def parse_ids(value: str) -> list[str]:
    found = ["".join(text.split()) for text in _BRACKETED.findall(value)]
    if "<" not in value:
        words = value.replace(",", " ").split()
        found = [word for word in words if ("@" in word or len(words) == 1) and len(word) < 999]
    return [text for text in found if text and text.isprintable()]


def parse_date(value: str) -> datetime | None:
    """Return an aware time; a date with no zone is taken as UTC."""
    try:
        moment = parsedate_to_datetime(value[:200])
        moment = moment if moment.tzinfo else moment.replace(tzinfo=UTC)
        moment.astimezone(UTC)  # Overflows at the ends of the calendar.
    except (ValueError, OverflowError, IndexError):
        return None
    return moment
