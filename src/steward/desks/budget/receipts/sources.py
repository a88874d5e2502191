"""The places in a mail where a receipt may be, each as plain lines."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from itertools import islice

from steward.desks.budget.receipts.days import first_date
from steward.desks.budget.receipts.pdf import is_pdf, text_of_pdf
from steward.mail import Attachment, Forward, Mail, Unreadable, base_subject, read
from steward.mail.markup import render

MOST_LINES = 2000
MOST_PDFS = 3
_LONGEST_LINE = 400
_DEEPEST_FORWARD = 3
_LINK = re.compile(
    r"[<(\[] ?(?:https?://|mailto:|tel:|cid:|image:)[^<>()\[\]]{0,2000}+[>)\]]?|https?://\S++", re.I
)
_LEADERS = re.compile(r"(?:[.\-_=·] ?){4,}+|[|*\t]")
_FIELD = re.compile(r"([^\W\d][\w -]{0,15}?) ?: ?(.*)")
_BANNER = re.compile(r"\W*(?:begin )?(?:forwarded|original) message\W*", re.IGNORECASE)
_ADDRESS = re.compile(r"[\w.+-]{1,64}@[\w.-]{1,200}\w")
_LINES_IN_OPENING = 14


@dataclass(frozen=True, slots=True)
class Source:
    """All of it is only what the forwarded mail claims."""

    sender: str
    sender_name: str
    subject: str
    sent: date | None
    lines: tuple[str, ...]
    is_file: bool = False


def sources(mail: Mail, day_first: bool, depth: int = 0) -> Iterator[Source]:
    """The forwarded text, then its HTML, then each PDF. A sender's own words are never one."""
    forward = mail.forward
    envelope = Source("", "", "", None, ())
    if forward:
        enclosed = _enclosed(mail, forward)
        if enclosed and enclosed.forward and depth < _DEEPEST_FORWARD:
            yield from sources(enclosed, day_first, depth + 1)
            return
        envelope = _envelope(mail, forward, enclosed, day_first)
        if mail.sender and forward.sender in (*mail.to, *mail.cc):
            return  # Our own mail, sent back to us.
        envelope = _innermost(replace(envelope, lines=lines_of(forward.text)), day_first)
        yield envelope
        if forward.html:
            page = lines_of(render(forward.html))
            page = page if enclosed else _below_opening(page, envelope.sender)
            if page and page != envelope.lines:
                yield replace(envelope, lines=page)
    files = dict.fromkeys((*(forward.attachments if forward else ()), *mail.attachments))
    for file in islice(filter(is_pdf, files), MOST_PDFS):
        yield replace(envelope, lines=lines_of(text_of_pdf(file.content)), is_file=True)


def lines_of(text: str) -> tuple[str, ...]:
    """Without links, emphasis, quote marks, invisible characters or blank lines."""
    lines = tuple(islice(filter(None, map(_plain, text.splitlines())), MOST_LINES + 1))
    return lines if len(lines) <= MOST_LINES else ()


def _plain(line: str) -> str:
    line = _LEADERS.sub(_gap, _LINK.sub(" ", line.lstrip("> ")))[: 4 * _LONGEST_LINE]
    if not (line.isascii() and line.isprintable()):
        line = unicodedata.normalize("NFKC", re.sub("[™®\u034f]", "", line))
        line = "".join(filter(str.isprintable, line.replace("−", "-").replace("–", "-")))
    line = " ".join(line.split())[:_LONGEST_LINE]
    return line if re.search(r"[\w$€£]", line) else ""


def _gap(mark: re.Match[str]) -> str:
    """Gmail puts stars around bold text, but those of "Visa ****1234" mean something."""
    around = mark.string[max(mark.start() - 1, 0) : mark.end() + 1]
    return "•" if mark[0] == "*" and "**" in around and "***" in mark.string else " "


def _enclosed(mail: Mail, forward: Forward) -> Mail | None:
    for file in filter(_is_mail, mail.attachments):
        try:
            enclosed = read(file.content)
        except Unreadable:
            continue
        if (enclosed.sender, enclosed.subject) == (forward.sender, forward.subject):
            return enclosed
    return None


def _is_mail(file: Attachment) -> bool:
    return file.content_type.startswith("message/") or file.filename.lower().endswith(".eml")


def _envelope(mail: Mail, forward: Forward, enclosed: Mail | None, day_first: bool) -> Source:
    sender, subject = forward.sender or "", base_subject(forward.subject)
    if enclosed:
        sent = enclosed.date.date() if enclosed.date else None
        return Source(sender, enclosed.sender_name, subject, sent, ())
    opening = lines_of(mail.history[:4000])[:_LINES_IN_OPENING]
    name, sent = _name_and_date(opening, day_first)
    return Source(sender, name, subject, sent, ())


def _name_and_date(opening: tuple[str, ...], day_first: bool) -> tuple[str, date | None]:
    """In any language, the first field is the sender, and the first date that of sending."""
    fields = [found[2] for line in opening if (found := _FIELD.fullmatch(line)) and found[2]]
    if not fields:
        return "", None
    author = next((value for value in fields[:4] if "@" in value), fields[0])
    author = fields[0] if not first_date(fields[0], day_first) and len(fields[0]) < 40 else author
    name = _ADDRESS.sub("", author.partition("<")[0]).strip(" \"'[]()")
    return name, next(filter(None, (first_date(value, day_first) for value in fields[:5])), None)


def _innermost(source: Source, day_first: bool) -> Source:
    """One partner forwards a receipt to the other, who forwards it to us."""
    for _ in range(_DEEPEST_FORWARD):
        top = source.lines[:_LINES_IN_OPENING]
        start = next((n + 1 for n, line in enumerate(top) if _BANNER.fullmatch(line)), None)
        if start is None:
            break
        opening = _fields_at(source.lines, start)
        name, sent = _name_and_date(opening, day_first)
        address = _ADDRESS.search(" ".join(opening[:1]))
        lines = source.lines[start + len(opening) :]
        source = Source(address[0].lower() if address else "", name, source.subject, sent, lines)
    return source


def _below_opening(page: tuple[str, ...], sender: str) -> tuple[str, ...]:
    """The HTML of an inline forward starts with the forwarder's own words."""
    for n, line in enumerate(page):
        if sender and sender in line.lower() and _FIELD.fullmatch(line):
            return page[n + len(_fields_at(page, n)) :]
    return ()


def _fields_at(lines: tuple[str, ...], start: int) -> tuple[str, ...]:
    """A block of fields ends with its last address or its subject, whichever is later."""
    block: list[str] = []
    for line in lines[start : start + 6]:
        if not _FIELD.fullmatch(line) or (len(block) >= 4 and "@" not in line):
            break
        block.append(line)
    return tuple(block)
