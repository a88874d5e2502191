"""Find the lines with which a mail client introduces an older mail."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

from steward.mail.attributions import ADDRESS, CLOCK, find_attribution, split_around_attribution
from steward.mail.html_text import HISTORY_FOLLOWS
from steward.mail.phrases.replies import (
    FORWARD_BANNER_STARTS,
    FORWARD_BANNERS,
    ORIGINAL_BANNERS,
    REPLY_ABOVE,
)
from steward.mail.quoted_fields import (
    FieldBlock,
    find_byline,
    find_fields,
    find_notes_block,
    has_bare_labels,
    split_run_together,
)

_DECORATION = " \t\\-‐_=*—–─━~#<>[]:：."
_RULE = re.compile(r"[\s*]*+[-_=—–─━]{2}")
# Lotus Notes' folded section, which repeats the older mail's first words; its boxed fields; and
# Zendesk's line, in any language.
_BANNER_BY_SHAPE = re.compile(
    r".{0,120}?\S ?---\d[\d./-]{5,9} \d\d?:\d\d[:\d APM]{0,6}---|\|-{8,}+>$|##- .{10,150} -##$"
)
_REPLY_ABOVE = re.compile(r"repl.* above this line$|above this line to .*reply$")
_BANNER_STARTS = tuple(f"{start} " for start in FORWARD_BANNER_STARTS)
_LONG_BANNERS = tuple(f"{phrase} " for phrase in ORIGINAL_BANNERS if " " in phrase)
_TRANSLATIONS = re.compile(r" (?:-++|/) ")
_RULED_PHRASE = re.compile(r"(?<!-)-{3,}+ ?([^-\n]{4,40}+)-{3,}+")
# "<ana@home.test" at the end of a line: the ">" that starts the next one is no quote mark.
_WRAPPED_BRACKET = re.compile(
    r"^(?!>)(?=[^\n@]{0,300}@)([^\n]{1,400}+)\n(>[^\n]{0,40}+)$",
    re.MULTILINE,
)


class OpeningKind(Enum):
    ATTRIBUTION = auto()
    FIELDS = auto()
    FORWARD = auto()


@dataclass(frozen=True, slots=True)
class Opening:
    """The lines up to `end` introduce an older mail, and tell this much about it."""

    kind: OpeningKind
    end: int
    sender: str | None = None
    subject: str = ""
    certain: bool = True
    sender_name: str = ""
    date: str = ""

    @classmethod
    def of(cls, block: FieldBlock, kind: OpeningKind = OpeningKind.FIELDS) -> "Opening":
        name, date = block.sender_name, block.date
        return cls(kind, block.end, block.sender, block.subject, sender_name=name, date=date)


def lines_of(text: str) -> list[str]:
    """Split text into lines such that every opening starts and ends one."""
    if "\n>" in text and "@" in text:
        text = _WRAPPED_BRACKET.sub(_rejoin_bracket, text)
    lines: list[str] = []
    for line in text.split("\n"):
        if len(line) < 25 or line[0] == ">":
            lines.append(line)
        else:
            lines += _split_line(line)
    return lines


def find_opening(lines: list[str], start: int, quoted: list[bool]) -> Opening | None:
    """Return the opening that begins at line `start`, if one does."""
    line = lines[start]
    if opening := _under_banner(lines, start, quoted):
        return opening
    block = find_fields(lines, start, announced=False)
    if block is None and ("@" in line or "/" in line):
        block = find_notes_block(lines, start)
    if block:
        return Opening.of(block)
    if found := find_attribution(lines, start, quoted):
        return Opening(OpeningKind.ATTRIBUTION, found.end, found.sender, certain=found.certain)
    if "@" in line and (block := find_byline(lines, start)):
        # A person may note a contact and a time so, but would not spell out the link.
        return replace(Opening.of(block, OpeningKind.ATTRIBUTION), certain="<mailto:" in line)
    return None


def _under_banner(lines: list[str], start: int, quoted: list[bool]) -> Opening | None:
    line = lines[start].strip()
    banner = _banner(line)
    if not (banner or _RULE.match(line)):
        named = line[:40].lower().startswith(_LONG_BANNERS)
        is_banner = named and has_bare_labels(lines[start + 1 : start + 6])
        return Opening(OpeningKind.FIELDS, start + 1) if is_banner else None
    below = _below_banner(lines, start + 1)
    if below < len(lines):
        if block := find_fields(lines, below, announced=True):
            opening = Opening.of(block, banner or OpeningKind.FIELDS)
            # Yandex names the sender in an attribution under the other fields.
            lacks_author = not block.author and block.end < len(lines)
            if lacks_author and (found := find_attribution(lines, block.end, quoted)):
                return replace(opening, end=found.end, sender=found.sender)
            return opening
        is_bare = banner or not line.strip(_DECORATION)
        if is_bare and (found := find_attribution(lines, below, quoted)):
            kind = OpeningKind.FORWARD if banner is OpeningKind.FORWARD else OpeningKind.ATTRIBUTION
            return Opening(kind, found.end, found.sender, certain=found.certain or bool(banner))
    # With no dashes, colon or quote, "Original message" is something that a person wrote.
    is_plain = line[:1].isalnum() and line[-1:] not in ":：" and not any(quoted[below : below + 1])
    is_unmistakable = "above" in line.lower() or _BANNER_BY_SHAPE.match(line)
    if banner is None or (is_plain and not is_unmistakable):
        return None
    address = ADDRESS.search(line)
    return Opening(banner, start + 1, address[0].lower() if address else None)


def _banner(line: str) -> OpeningKind | None:
    if line.startswith(HISTORY_FOLLOWS) or ("-" in line and _BANNER_BY_SHAPE.match(line)):
        return OpeningKind.FIELDS
    if len(line) > 200:
        return None
    line = line.lower().replace("’", "'")
    phrase = line.strip(_DECORATION)
    ruled = not line[:1].isalnum() and phrase != line and not line.startswith("- ")
    # A person may well answer "Original" or "Forwarded", but not between dashes.
    if ruled or " " in phrase or not phrase.isascii():
        # Some clients give the phrase in two languages.
        wordings = {phrase, *_TRANSLATIONS.split(phrase)} if ruled else {phrase}
        if wordings & FORWARD_BANNERS or (ruled and phrase.startswith(_BANNER_STARTS)):
            return OpeningKind.FORWARD
        if wordings & ORIGINAL_BANNERS:
            return OpeningKind.FIELDS
    if len(phrase) < 45 and _REPLY_ABOVE.search(phrase):
        return OpeningKind.FIELDS
    return OpeningKind.FIELDS if ruled and any(words in phrase for words in REPLY_ABOVE) else None


def _below_banner(lines: list[str], position: int) -> int:
    """Skip the blank lines and rules between a banner and its fields."""
    for n in range(position, min(position + 5, len(lines))):
        if lines[n].strip(" \t-_=" + HISTORY_FOLLOWS):
            return n
    return len(lines)


def _rejoin_bracket(match: re.Match[str]) -> str:
    above, below = match.groups()
    unclosed = above.count("<") > above.count(">") or above.startswith("mailto:")
    unclosed = unclosed or (
        ADDRESS.fullmatch(above) and match.string.endswith("<\n", 0, match.start())
    )
    return above + below if unclosed and below.rstrip().endswith((":", ">")) else match[0]


def _split_line(line: str) -> list[str]:
    if "---" in line and (ruled := _RULED_PHRASE.search(line)) and _banner(ruled[0]):
        before, after = line[: ruled.start()], line[ruled.end() :]
        if not _banner(line.strip()):
            return [before, ruled[0], *split_run_together(after)]
    colons = line.count(":") + line.count("：")
    has_fields = colons >= 3 and ("@" in line or CLOCK.search(line, 0, 2000))
    if has_fields and len(pieces := split_run_together(line)) > 1:
        return pieces
    return (
        split_around_attribution(line) if colons and not line.lstrip().startswith(">") else [line]
    )
