"""The places in a mail where a receipt may be, each as plain lines."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from email.message import EmailMessage
from itertools import islice

from steward.desks.budget.receipts.dates import first_date
from steward.mail import Forward, Mail, base_subject, read, text_of_html
from steward.mail.forwards import is_mail

MOST_LINES = 2000
MOST_CHARACTERS = 1_000_000
"""With markup and links."""
MOST_TEXT = 50_000
"""Characters, once those are gone."""
_LONGEST_LINE = 400
_DEEPEST_FORWARD = 3
_MOST_FORWARDS = 20
_LINES_IN_A_NOTE = 30
_LINK = re.compile(
    r"[<(\[] ?(?:https?://|mailto:|tel:|cid:|image:)[^<>()\[\]]{0,2000}+[>)\]]?|https?://\S++", re.I
)
_MASK = re.compile(r"\*{3,}+")
_DECORATION = re.compile(r"(?:[.\-_=·] ?){4,}+|[|*\t]")
_PERSONAL = re.compile(
    r"@(?:gmail|googlemail|outlook|hotmail|live|yahoo|aol|icloud|me|proton(?:mail)?|gmx|fastmail)\."
)


@dataclass(frozen=True, slots=True)
class ReceiptSource:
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


def sources(mail: Mail, day_first: bool) -> Iterator[ReceiptSource]:
    """The forwarded HTML, its plain text, then each PDF. A sender's own words are never one."""
    envelope = ReceiptSource()
    if forward := mail.forward:
        for body in _bodies(mail, forward, day_first):
            if body.sender in mail.to:
                return  # Our own mail, sent back to us.
            envelope = replace(body, is_from_a_person=_is_personal(body.sender, mail))
            yield envelope
    for pdf in mail.pdfs:
        yield replace(envelope, lines=_lines_of(pdf.text), is_file=True)


def one_forward_each(mail: Mail) -> Iterator[Mail]:
    """The mail, and then as if each further mail that is attached to it had come alone."""
    yield mail
    inner = mail.forward.attachments if mail.forward else ()
    attached = [file for file in mail.attachments if is_mail(file.content_type, file.filename)]
    for file in [file for file in attached if file not in inner][1:_MOST_FORWARDS]:
        alone = EmailMessage()
        alone.add_attachment(file.content, "application", "octet-stream", filename="forward.eml")
        yield read(f"From: {mail.sender or ''}\nTo: {', '.join(mail.to)}\n".encode() + bytes(alone))


def _bodies(mail: Mail, forward: Forward, day_first: bool) -> Iterator[ReceiptSource]:
    """HTML comes first because clients wrap long lines when they make plain text of it."""
    shown = (replace(forward, text=text) for text in (_page(mail, forward), forward.text))
    bodies = [_source(_innermost(body), day_first) for body in shown]
    yield from dict.fromkeys(body for body in bodies if body.lines) or bodies[-1:]


def _page(mail: Mail, forward: Forward) -> str:
    """The text of the forwarded mail's HTML."""
    if not forward.html or len(forward.html) > MOST_CHARACTERS:
        return ""
    beside = (file for file in mail.attachments if file not in forward.attachments)
    if any(is_mail(file.content_type, file.filename) for file in beside):
        return text_of_html(forward.html)
    # The HTML of an inline forward starts with the forwarder's own words.
    inner = _forward_in(forward.html, "html")
    return inner.text if inner else ""


def _innermost(forward: Forward) -> Forward:
    """One partner forwards a receipt to the other, who forwards it to us."""
    for _ in range(_DEEPEST_FORWARD):
        inner = _forward_in(forward.text, "plain")
        if inner is None:
            break
        forward = inner
    return forward


def _forward_in(body: str, subtype: str) -> Forward | None:
    """The older mail that a block of From, Date and Subject near the top introduces."""
    if len(body) > MOST_CHARACTERS:
        return None
    head = f"Subject: Fwd:\nContent-Type: text/{subtype}; charset=utf-8\n\n"
    mail = read((head + body).encode(errors="replace"))
    # An invoice has its From, To and Date too, but no Subject.
    if mail.forward is None or not mail.forward.subject:
        return None
    return mail.forward if len(_lines_of(mail.text)) < _LINES_IN_A_NOTE else None


def _source(forward: Forward, day_first: bool) -> ReceiptSource:
    return ReceiptSource(
        sender=forward.sender or "",
        sender_name=_plain(forward.sender_name),
        subject=base_subject(forward.subject),
        sent=first_date(forward.date, day_first),
        lines=_lines_of(forward.text),
    )


def _is_personal(address: str, mail: Mail) -> bool:
    domain = address.rpartition("@")[2]
    return bool(_PERSONAL.search(address)) or (mail.sender or "").endswith(f"@{domain}")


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
