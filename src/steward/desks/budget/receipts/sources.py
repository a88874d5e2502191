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
from steward.mail.phrases.replies import FIELD_LABELS

MOST_LINES = 2000
MOST_CHARACTERS = 1_000_000
"""With markup and links."""
MOST_TEXT = 50_000
"""Characters, once those are gone."""
MOST_PDFS = 3
_LONGEST_LINE = 400
_DEEPEST_FORWARD = 3
_LINES_IN_A_NOTE = 30
_LINK = re.compile(
    r"[<(\[] ?(?:https?://|mailto:|tel:|cid:|image:)[^<>()\[\]]{0,2000}+[>)\]]?|https?://\S++", re.I
)
_MASK = re.compile(r"\*{3,}+")
_DECORATION = re.compile(r"(?:[.\-_=·] ?){4,}+|[|*\t]")
_ADDRESS = re.compile(r"[\w.+-]{1,64}@[\w.-]{1,200}\w")
_FIELD_KINDS = {label: kind for kind, labels in FIELD_LABELS.items() for label in labels}
_PERSONAL = re.compile(
    r"@(?:gmail|googlemail|outlook|hotmail|live|yahoo|aol|icloud|me|proton(?:mail)?|gmx|fastmail)\."
)


@dataclass(frozen=True, slots=True)
class Source:
    """All of it is only what the forwarded mail claims."""

    sender: str = ""
    sender_name: str = ""
    subject: str = ""
    sent: date | None = None
    lines: tuple[str, ...] = ()
    is_file: bool = False
    is_from_a_person: bool = False

    @property
    def text(self) -> str:
        return "\n".join((self.subject, *self.lines))


def sources(mail: Mail, day_first: bool) -> Iterator[Source]:
    """The forwarded HTML, its plain text, then each PDF. A sender's own words are never one."""
    envelope, files = Source(), mail.attachments
    if forward := mail.forward:
        files = (*forward.attachments, *files)
        for body in _bodies(mail, forward, day_first):
            if body.sender in mail.to:
                return  # Our own mail, sent back to us.
            envelope = replace(body, is_from_a_person=_is_personal(body.sender, mail))
            yield envelope
    for file in islice(filter(is_pdf, dict.fromkeys(files)), MOST_PDFS):
        yield replace(envelope, lines=_lines_of(text_of_pdf(file.content)), is_file=True)


def _bodies(mail: Mail, forward: Forward, day_first: bool) -> Iterator[Source]:
    """HTML comes first because clients wrap long lines when they make plain text of it."""
    envelope = Source(forward.sender or "", subject=base_subject(forward.subject))
    html = forward.html or ""
    page = _lines_of(render(html)) if len(html) <= MOST_CHARACTERS else ()
    if enclosed := _enclosed(mail, forward):
        sent = enclosed.date.date() if enclosed.date else None
        envelope = replace(envelope, sender_name=enclosed.sender_name, sent=sent)
    else:
        opening = _lines_of(mail.history[:4000])
        envelope = _under_fields(replace(envelope, lines=opening), day_first) or envelope
        # The HTML of an inline forward starts with the forwarder's own words.
        inner = _under_fields(replace(envelope, lines=page), day_first)
        page = inner.lines if inner else ()
    for lines in dict.fromkeys(filter(None, (page, _lines_of(forward.text)))) or [()]:
        yield _innermost(replace(envelope, lines=lines), day_first)


def _innermost(source: Source, day_first: bool) -> Source:
    """One partner forwards a receipt to the other, who forwards it to us."""
    for _ in range(_DEEPEST_FORWARD):
        source = _under_fields(source, day_first) or source
    return source


def _under_fields(source: Source, day_first: bool) -> Source | None:
    """The older mail that a block of From, Date and Subject near the top introduces."""
    lines = source.lines
    tops = (n for n, line in enumerate(lines[:_LINES_IN_A_NOTE]) if _field(line)[0] == "from")
    if (start := next(tops, None)) is None:
        return None
    fields: dict[str, str] = {}
    end = start
    for n, (kind, value) in enumerate(map(_field, lines[start : start + 12]), start):
        if kind in fields.keys() - {"other"} or n > end + 1:  # One wrapped line may come between.
            break
        if kind:
            fields[kind], end = value, n + 1
    if "subject" not in fields:
        return None  # An invoice has its From, To and Date too.
    address = _ADDRESS.search(" ".join(lines[start : start + 2]))
    name = _ADDRESS.sub("", fields["from"].partition("<")[0]).strip(" \"'[]()")
    sender = address[0].lower() if address and not _is_recipient(address[0], fields) else ""
    subject = base_subject(fields["subject"])
    return Source(
        sender=sender,
        sender_name=name,
        subject=source.subject if source.subject.startswith(subject) else subject,
        sent=first_date(fields.get("sent") or fields.get("date", ""), day_first),
        lines=lines[end:],
    )


def _field(line: str) -> tuple[str, str]:
    label, colon, value = line.partition(":")
    kind = _FIELD_KINDS.get(label.strip().lower())
    return (kind, value.strip()) if colon and kind else ("", "")


def _is_recipient(address: str, fields: dict[str, str]) -> bool:
    return address not in fields["from"] and address in fields.get("to", "")


def _is_personal(address: str, mail: Mail) -> bool:
    domain = address.rpartition("@")[2]
    return bool(_PERSONAL.search(address)) or (mail.sender or "").endswith(f"@{domain}")


def _enclosed(mail: Mail, forward: Forward) -> Mail | None:
    """The forwarded mail itself, if it came as an attachment."""
    for file in islice(filter(_is_mail, mail.attachments), 1):
        try:
            enclosed = read(file.content)
        except Unreadable:
            return None
        if (enclosed.sender, enclosed.subject) == (forward.sender, forward.subject):
            return enclosed
    return None


def _is_mail(file: Attachment) -> bool:
    is_typed_as_mail = file.content_type in ("message/rfc822", "message/global")
    return is_typed_as_mail or file.filename.lower().endswith(".eml")


def _lines_of(text: str) -> tuple[str, ...]:
    """Without links, emphasis, quote marks or blank lines. Past a limit there are none."""
    if len(text) > MOST_CHARACTERS:
        return ()
    lines = tuple(islice(filter(None, map(_plain, text.splitlines())), MOST_LINES + 1))
    return lines if len(lines) <= MOST_LINES and sum(map(len, lines)) <= MOST_TEXT else ()


def _plain(line: str) -> str:
    line = _DECORATION.sub(" ", _MASK.sub("•", _LINK.sub(" ", line.lstrip("> "))))
    line = " ".join(line.split())[:_LONGEST_LINE]
    if not (line.isascii() and line.isprintable()):
        line = unicodedata.normalize("NFKC", re.sub("[™®\u034f]", "", re.sub("[−–]", "-", line)))
        line = " ".join("".join(filter(str.isprintable, line)).split())[:_LONGEST_LINE]
    return line if re.search(r"[\w$€£]", line) else ""
