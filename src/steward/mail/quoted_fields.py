"""Recognise the block of From, Sent, To and Subject that a client copies above an older mail."""

import re
from dataclasses import dataclass
from itertools import pairwise

from steward.mail.attributions import ADDRESS, CLOCK, DATE
from steward.mail.phrases.replies import FIELD_LABELS

_KINDS = {label: kind for kind, labels in FIELD_LABELS.items() for label in labels}
_FIELD = re.compile(r"[\s*_]{0,40}+([^\W\d][^:：*<>@\d]{0,24}+)\*{0,2} ?[:：](?!//)[*\s]*+")
_TABLE_ROW = re.compile(r"\| ([^|]{1,25}) \| ")  # NetEase draws its block as a table.
_BYLINE = re.compile(r"[^<>:]{1,80}<(?:mailto:)?[^<>\s@]++@[^<>\s]++>")
_ENDS_IN_TIME = re.compile(
    r"\d[:.]\d\d(?: ?[AaPp]\.? ?[Mm]\.?)?(?: [A-Z]{3,4}| [+-]\d{4}| Uhr)?(?: >>>)?$"
)
_BRACKETED = re.compile(r"[<\[] ?[^<>\[\]\s@]++@[^<>\[\]\s]++ ?[<>\]]")
_LABEL_END = re.compile(r"[:：]")
_MOST_LINES = 60
_MOST_FIELDS = 14
_MOST_WRAPPED = 2
_QUOTED_NAME = re.compile(r'"[^"]*+"')
_LONGEST_LABEL = max(map(len, _KINDS))


@dataclass(frozen=True, slots=True)
class FieldBlock:
    """`author` and `date` are as the client wrote them."""

    end: int
    author: str
    subject: str = ""
    date: str = ""

    @property
    def sender(self) -> str | None:
        """A name may itself look like an address, and "on behalf of" may add a second one."""
        author = self.author[:2000]
        unnamed = _QUOTED_NAME.sub("", author)
        bracketed = unnamed.replace("[", "<").partition("<")[2]
        found = ADDRESS.search(bracketed) or ADDRESS.search(unnamed) or ADDRESS.search(author)
        return found[0].strip("'").lower() if found else None

    @property
    def sender_name(self) -> str:
        name = self.author[:2000].replace("[mailto:", "<").partition("<")[0]
        return " ".join(ADDRESS.sub("", name).split()).strip(" \"'*[]()")


def find_fields(lines: list[str], start: int, *, announced: bool) -> FieldBlock | None:
    """Return the block that begins at line `start`. Under a banner, less evidence is needed."""
    first = _field(lines[start])
    if first is None or not (first[0] or announced or "@" in first[1]):
        return None
    fields, end = _collect(lines, start)
    if not announced and _is_typed_above_block(fields, lines, end):
        return None
    values = dict(reversed(fields))
    if not (_is_known_block(values, announced) or _has_block_shape(fields, announced)):
        return None
    author = values.get("from") or ("" if first[0] else first[1])
    stamped = (value for _, value in fields if DATE.search(value) and CLOCK.search(value))
    date = values.get("sent") or values.get("date") or next(stamped, "")
    return FieldBlock(end, author, values.get("subject", "").strip(), date.strip())


def split_run_together(line: str) -> list[str]:
    """Part fields that share a line, as in the plain text that Yahoo and some phones make."""
    starts: dict[str, int] = {}
    for colon in _LABEL_END.finditer(line, 0, 2000):
        before = line[max(colon.start() - _LONGEST_LABEL, 0) : colon.start()]
        for n, letter in enumerate(before):
            if not letter.islower() and (kind := _KINDS.get(before[n:].lower().rstrip())):
                starts.setdefault(kind, colon.start() - len(before) + n)
                break
    if "from" not in starts or not (starts["from"] == 0 or "subject" in starts):
        return [line]
    cuts = sorted({0, *starts.values(), len(line)})
    return [line[begin:end] for begin, end in pairwise(cuts)]


def find_notes_block(lines: list[str], start: int) -> FieldBlock | None:
    """Lotus Notes gives a name and a time, then labels without colons on lines of their own."""
    ahead = [(n, line.strip()) for n, line in enumerate(lines[start : start + 24], start)]
    ahead = [(n, line) for n, line in ahead if line]
    if len(ahead) < 6 or not (DATE.search(ahead[1][1][:60]) and CLOCK.search(ahead[1][1][:60])):
        return None
    labels = {_KINDS.get(line[:30].lower()): n for n, line in ahead[2:]}
    if "to" not in labels or labels.get("subject", len(lines)) + 1 >= len(lines):
        return None
    subject = labels["subject"] + 1
    return FieldBlock(subject + 1, lines[start], lines[subject].strip(), ahead[1][1])


def find_byline(lines: list[str], start: int) -> FieldBlock | None:
    """Postbox gives no labels: only a name with its address, and a time beside or under it."""
    line = lines[start].strip()
    if not (author := _BYLINE.match(line)) or len(author[0].split()) > 6:
        return None
    date, end = line[author.end() :].strip(), start + 1
    while not date and end < min(len(lines), start + 3):
        date, end = lines[end].strip(), end + 1
    is_a_time = len(date) < 60 and DATE.search(date) and _ENDS_IN_TIME.search(date)
    # "Friday, March 6, 2026 at 9:00" has one small word; a sentence has more.
    if not is_a_time or sum(word.isalpha() and word.islower() for word in date.split()) > 3:
        return None
    return FieldBlock(end, author[0], date=date)


def has_bare_labels(lines: list[str]) -> bool:
    """Tell whether these lines give a sender and a recipient with no colon after the labels."""
    return {"from", "to"} <= {_KINDS.get(line.strip().partition(" ")[0].lower()) for line in lines}


def _field(line: str) -> tuple[str, str] | None:
    """Return a field's kind, which is "" for an unknown label, and its value."""
    match = _FIELD.match(line) or _TABLE_ROW.match(line)
    if match is None:
        return None
    label = " ".join(match[1].lower().split()).rstrip(".")
    kind = _KINDS.get(label) or _KINDS.get(label.replace(" ", ""), "")
    value = line[match.end() :][:2000].removesuffix(" |")
    if label == "received" and value.startswith(("from ", "by ")):
        kind = "other"  # A mail server's line, not a client's word for the date.
    return (kind, value) if kind or label.count(" ") < 3 else None


def _collect(lines: list[str], start: int) -> tuple[list[tuple[str, str]], int]:
    """Gather fields across the blank lines and wrapped values that clients leave between them."""
    fields: list[tuple[str, str]] = []
    wrapped: list[str] = []
    seen: set[str] = set()
    end, gap = start, 0
    for n in range(start, min(start + _MOST_LINES, len(lines))):
        field = _field(lines[n])
        if not lines[n].strip():
            gap += 1
            if gap > 2 or {"from", "subject", "to"} <= seen:
                break
        elif field and (field[0] or not gap or _is_unknown_language(fields)):
            if (field[0] in seen and field[0] not in ("", "other")) or len(fields) > _MOST_FIELDS:
                break
            if wrapped:
                fields[-1] = (fields[-1][0], " ".join([fields[-1][1], *wrapped]))
            fields.append(field)
            seen.add(field[0])
            end, wrapped, gap = n + 1, [], 0
        elif _continues(lines[n], fields[-1][1], wrapped, gap):
            wrapped.append(lines[n].strip()[:2000])
            gap = 0
        else:
            break
    kind, value = fields[-1]
    # The last field's value, or the address that belongs to it, may stand on the next line.
    if wrapped and (not value.strip() or _BRACKETED.fullmatch(wrapped[0])):
        fields[-1], end = (kind, f"{value} {wrapped[0]}"), end + 1
    return fields, end


def _is_unknown_language(fields: list[tuple[str, str]]) -> bool:
    """Such a block is taken to have four fields, however they are spaced."""
    return len(fields) < 4 and not fields[0][0]


def _continues(line: str, value: str, wrapped: list[str], gap: int) -> bool:
    if line.startswith((">", "--", "__")) or (gap and (value.strip() or wrapped)):
        return False
    return len(wrapped) < _MOST_WRAPPED or "@" in line


def _is_typed_above_block(fields: list[tuple[str, str]], lines: list[str], end: int) -> bool:
    """A typed "To: Gifts" runs into the real block under it, until its label comes again."""
    following = _field(lines[end]) if end < len(lines) else None
    kinds = [kind for kind, _ in fields]
    timed_twice = kinds[0] == "date" and "sent" in kinds
    is_genuine = "@" in fields[0][1] or kinds[:2] == ["from", "sent"]
    return timed_twice or (bool(following and following[0]) and not is_genuine)


def _is_known_block(values: dict[str, str], announced: bool) -> bool:
    """People type "From: Dining", "To: Gifts" and a date too, but no address or subject."""
    kinds = values.keys() - {"", "other"}
    when = values.get("sent") or values.get("date", "")
    stamped = bool(DATE.search(when) or CLOCK.search(when))
    addressed = "@" in values.get("from", "")
    if "from" not in kinds:
        to_address = "@" in values.get("to", "")
        if "subject" in kinds:
            return stamped + announced + to_address >= 2
        return to_address and bool(DATE.search(when) and CLOCK.search(when))
    if addressed:
        bracketed = _BRACKETED.search(values["from"]) is not None
        return (
            announced or stamped or bracketed or "subject" in kinds or "@" in values.get("to", "")
        )
    if "subject" in kinds:
        return announced or stamped or bool(kinds & {"sent", "to"})
    return stamped and ("sent" in kinds or "@" in values.get("to", ""))


def _has_block_shape(fields: list[tuple[str, str]], announced: bool) -> bool:
    """In any language: a name with its address first, and a date and time further on."""
    if len(fields) < 4 - announced or not ADDRESS.search(author := fields[0][1]):
        return False
    stamped = any(DATE.search(value) and CLOCK.search(value) for _, value in fields[1:4])
    return stamped and (announced or author.rstrip().endswith((">", "]")))
