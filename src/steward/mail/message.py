"""A mail as it was read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, partial

from steward.mail.bodies import attached_parts, body_parts, html_of, text_of
from steward.mail.forwards import Forward, find_forward
from steward.mail.headers import parse_date
from steward.mail.html_text import may_disown, may_quote
from steward.mail.machine import Machine, MachineKind, list_address, recognise
from steward.mail.mime import Attachment, MimePart, Unreadable, parse
from steward.mail.newest import Answer, Layout, LineRole
from steward.mail.pdf import Pdf, open_pdfs
from steward.mail.sent_text import SentText
from steward.mail.signatures import name_words, narrowest, without_marked_signature
from steward.mail.unread import sealed_text, unread_files

_BLANK_LINES = re.compile(r"\n(?:[ \t]*+\n){2,}")
_NOT_LETTERS = re.compile(r"[\W\d_]++")
_REPORTS = (MachineKind.BOUNCE, MachineKind.DELAY, MachineKind.RECEIPT, MachineKind.FEEDBACK)


@dataclass(frozen=True)
class Mail:
    """Made by `read`. Each attribute is worked out on first use, and none raises."""

    _raw: bytes = field(repr=False)
    _sent: tuple[str, ...] = field(repr=False)
    _root: MimePart = field(repr=False, compare=False)

    def __reduce__(self) -> tuple[object, ...]:
        """What has been worked out goes along to another process. Its parts are found again."""
        known = {name: value for name, value in vars(self).items() if not name.startswith("_")}
        return partial(read, sent=self._sent), (self._raw,), known

    def without(self, files: Sequence[Attachment]) -> "Mail":
        """As if these had not been attached. A forward that only carried them is none either."""
        rest = Mail(self._raw, self._sent, self._root)
        attachments = tuple(file for file in self.attachments if file not in files)
        is_carrier = self.forward and not {*self.forward.attachments}.isdisjoint(files)
        vars(rest).update(attachments=attachments, forward=None if is_carrier else self.forward)
        return rest

    def header(self, name: str, default: str = "") -> str:
        """Return the topmost header of this name, decoded and on one line."""
        name = name.lower()
        return self._root.headers.text(name) if name in self._root.headers else default

    @cached_property
    def message_id(self) -> str | None:
        return self._root.headers.message_id()

    @cached_property
    def sender(self) -> str | None:
        """The address in From, if there is exactly one. It is a claim until `prove` agrees."""
        return self._root.headers.author().address

    @cached_property
    def sender_name(self) -> str:
        return self._root.headers.author().name

    @cached_property
    def to(self) -> tuple[str, ...]:
        return self._root.headers.addresses("to")

    @cached_property
    def cc(self) -> tuple[str, ...]:
        return self._root.headers.addresses("cc")

    @cached_property
    def reply_to(self) -> tuple[str, ...]:
        return self._root.headers.addresses("reply-to")

    @cached_property
    def subject(self) -> str:
        return self.header("subject")

    @cached_property
    def date(self) -> datetime | None:
        return parse_date(self._root.headers.get("date"))

    @cached_property
    def references(self) -> tuple[str, ...]:
        """The ids of earlier mail in the thread, nearest first."""
        return self._root.headers.references()

    @cached_property
    def text(self) -> str:
        """The sender's own newest words."""
        return _joined(
            [without_marked_signature(piece) for piece in self._layout.pieces(LineRole.OWN)]
        )

    @cached_property
    def words(self) -> str:
        """The narrowest new text, to read commands from: no signature, sign-off or notice."""
        kept: list[str] = []
        for piece in self._meant.pieces(LineRole.OWN):
            if words := narrowest(piece, self._names, follows_words=bool(kept)):
                kept.append(words)
        return _joined(kept)

    @cached_property
    def unquoted(self) -> str:
        """All that is not surely history, to look for danger in."""
        return _joined(self._layout.pieces(LineRole.OWN, LineRole.DOUBTFUL))

    @cached_property
    def history(self) -> str:
        """What was cut as quoted or forwarded, as it stands."""
        return "\n".join(self._layout.pieces(LineRole.OPENING, LineRole.QUOTED, LineRole.DOUBTFUL))

    @cached_property
    def answers(self) -> tuple[Answer, ...]:
        """What was typed under each quote, without any signature."""
        return tuple(
            Answer(answer.quoted, words)
            for answer in self._meant.answers()
            if (words := narrowest(answer.text, self._names, follows_words=True))
        )

    @cached_property
    def forward(self) -> Forward | None:
        if self.machine and self.machine.kind in _REPORTS:
            return None  # A report encloses the mail that it is about.
        return find_forward(self._root, self._layout.older)

    @cached_property
    def machine(self) -> Machine | None:
        return recognise(self._root, self.body, self.unquoted)

    @cached_property
    def list_address(self) -> str | None:
        return list_address(self._root.headers)

    @cached_property
    def attachments(self) -> tuple[Attachment, ...]:
        return tuple(part.attachment() for part in attached_parts(self._root))

    @cached_property
    def pdfs(self) -> tuple[Pdf, ...]:
        """The first few that are attached, to it or to the mail that it forwards."""
        return open_pdfs(self.files)

    @cached_property
    def is_sealed(self) -> bool:
        """Its own text cannot be read, as when it is encrypted, so `words` says nothing of it."""
        return self._sealed is not None

    @cached_property
    def unread(self) -> tuple[str, ...]:
        """Each part that cannot be read, in words that can follow "I could not read"."""
        if self._sealed:
            return (self._sealed,)
        return tuple(unread_files(self._root, self.files, self.pdfs))

    @cached_property
    def _sealed(self) -> str | None:
        return sealed_text(self._root, self.unquoted)

    @cached_property
    def files(self) -> tuple[Attachment, ...]:
        """Those attached to it, or to the mail that it forwards."""
        forwarded = self.forward.attachments if self.forward else ()
        return tuple(dict.fromkeys((*forwarded, *self.attachments)))

    @cached_property
    def _names(self) -> frozenset[str]:
        return name_words(self.sender_name, self.sender)

    @cached_property
    def _meant(self) -> Layout:
        """Without what is struck out or quoted within a line, which only the HTML can show."""
        parts = body_parts(self._root, "text/html")
        if not any(may_disown(part.text()) for part in parts):
            return self._layout
        ours = SentText(self._sent)
        meant = Layout(text_of(parts, without_disowned=True), ours)
        # Striking out the line that opens the history must not make that history new.
        written = iter(_letters(self._layout))
        return meant if all(letter in written for letter in _letters(meant)) else Layout("", ours)

    @cached_property
    def body(self) -> str:
        """All of its text, with history and signature."""
        return text_of(body_parts(self._root, "text/plain"))

    @property
    def html(self) -> str | None:
        return html_of(self._root)

    @cached_property
    def _layout(self) -> Layout:
        """Prefer the plain part, unless only the HTML shows the new words or the quote."""
        ours = SentText(self._sent)
        plain = Layout(self.body, ours)
        has_words = bool(plain.pieces(LineRole.OWN))
        if has_words and (plain.older or plain.pieces(LineRole.QUOTED)):
            return plain
        parts = body_parts(self._root, "text/html")
        if list(map(id, parts)) == list(map(id, body_parts(self._root, "text/plain"))):
            return plain
        if has_words and not any(may_quote(part.text()) for part in parts):
            return plain
        html = Layout(text_of(parts), ours)
        if has_words:
            return html if html.older or html.pieces(LineRole.QUOTED) else plain
        # An empty reply stays empty: the HTML counts only if it also tells history apart.
        return html if html.pieces(LineRole.QUOTED) or not self.body.strip() else plain


def read(raw: bytes, *, sent: Sequence[str] = ()) -> Mail:
    """Read a mail. `sent` is the plain text of our own mails that it may be answering.

    Raises `Unreadable` for a mail past the limits, and nothing else.
    """
    return Mail(raw, tuple(sent), parse(raw))


def readable(raw: bytes) -> Mail | None:
    """Like `read`, but returns None for a mail past the limits."""
    try:
        return read(raw)
    except Unreadable:
        return None


def _letters(layout: Layout) -> str:
    return _NOT_LETTERS.sub("", "".join(layout.pieces(LineRole.OWN))).lower()


def _joined(pieces: list[str]) -> str:
    return _BLANK_LINES.sub("\n\n", "\n\n".join(filter(None, pieces))).strip()
