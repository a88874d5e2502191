"""Takes a portal's notice apart into its fields and the resident's own words.

Only the portal's template is matched here. The words are left to the reader.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from steward.language.consent import Verdict, exact_verdict
from steward.language.normalising import word_set
from steward.language.result_cache import remembered
from steward.language.words import bare
from steward.mail import Mail, base_subject, text_of_html


class Field(Enum):
    EMAIL = auto()
    PHONE = auto()
    ENTRY = auto()
    AMOUNT = auto()
    STATUS = auto()
    UNIT = auto()
    TITLE = auto()
    NAME = auto()
    PLACE = auto()
    MESSAGE = auto()
    OTHER = auto()


# A label is named by the first of these that has one of its words.
_LABELS = (
    (Field.EMAIL, word_set("email mail")),
    (Field.PHONE, word_set("phone telephone tel mobile cell")),
    (Field.ENTRY, word_set("enter entry access pte")),
    (Field.AMOUNT, word_set("amount total payment paid")),
    (Field.STATUS, word_set("status")),
    (Field.UNIT, word_set("unit apt apartment suite flat")),
    (Field.TITLE, word_set("category subcategory type subject title topic")),
    (Field.OTHER, word_set("id number no ref reference date time priority urgency assigned")),
    (Field.PLACE, word_set("property building community address location residence")),
    (
        Field.MESSAGE,
        word_set(
            "description describe message details detail comment comments issue problem question "
            "note notes concern inquiry summary body text wrong"
        ),
    ),
    (Field.NAME, word_set("name resident tenant renter occupant requester requestor sender by")),
    (Field.NAME, word_set("from contact")),
    (Field.OTHER, word_set("submitted created received sent order ticket pets pet attachments")),
    (Field.MESSAGE, word_set("request requested")),
)
_FILLERS = word_set(
    "of the your to on at e is what what's resident's tenant's maintenance service repair work "
    "full first last preferred additional permission ok okay may we allow allowed granted reported "
    "instructions brief short home primary new if not authorization info information"
)
_VOCABULARY = _FILLERS.union(*(words for _, words in _LABELS))
_CELL = "\u241f"
_CELL_END = re.compile(r"</t[dh]\s*>", re.IGNORECASE)
_LABELLED = re.compile(
    rf"([^:：{_CELL}\t]{{1,45}}?)(?:[*_ ]*[:：?{_CELL}\t]| {{2,}}| - )[*_:\s{_CELL}]*"
)
_ADDRESS = re.compile(r"[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}", re.ASCII)
_QUOTES_THEM = re.compile(
    r"(.{0,160}\b(?:says|said|writes|wrote|replied|asks|commented|reported|message|comment|request)\b"
    r"[^:]{0,120}):(?: |$)",
    re.IGNORECASE,
)
_FOOTER = re.compile(
    r"^(?:[-_=*]{2,}\s*$|<?https?://\S+$|©|copyright|powered by|sent (?:via|by|from)|click "
    r"|(?:please )?(?:do not|don't) (?:reply|respond)|(?:please )?(?:log|sign) ?in(?:to)? "
    r"|(?:to )?(?:view|open|manage|respond|reply|see) (?:\w+ ){0,3}?(?:request|message|order|portal"
    r"|details|e-?mail|online|here|conversation|log|sign)|this (?:is an? (?:auto|system)"
    r"|(?:e-?mail|message|notification|mailbox|inbox) (?:was|is))|you(?: are|'re)? receiv"
    r"|(?:for|in case of|in an|if this is an?|if you (?:have|are having) an?) (?:[\w-]+ ){0,4}"
    r"emergenc|if you smell|in case of )|unsubscribe|all rights reserved|privacy policy",
    re.IGNORECASE,
)
_UNDER_WAY = r"(?:completed?|closed|resolved|cancell?ed|done|scheduled|assigned|in progress)"
_IS_NEWS = re.compile(
    rf"^{_UNDER_WAY}(?:$| (?:work|request|order|ticket))"
    rf"|\b(?:request|order|ticket)(?: \w*\d\w*)*(?: (?:is|was|has|been|now|marked|as))*"
    rf" {_UNDER_WAY}\b"
)
_A_SENTENCE = 6
_LONGEST, _LONGEST_HTML = 20_000, 400_000


@dataclass(frozen=True, slots=True)
class Form:
    name: str
    email: str
    phone: str
    place: str
    """All that its fields say of the unit and the building."""
    opening: str
    """The subject, and the portal's sentences above the fields. They may name who wrote."""
    title: str
    message: str
    may_enter: bool | None
    is_labelled: bool
    """The portal itself marks the message as what somebody wrote."""
    is_news: bool
    """It tells of a payment, or of how a request is going, and so asks for nothing."""
    is_email_below: bool
    """The address stands below the message, where the writer could have typed it."""

    @property
    def has_a_resident(self) -> bool:
        return bool(self.name or self.place) and self.is_labelled


def read_form(mail: Mail) -> Form | None:
    """The HTML is tried first, since only its cells tell a label from a value without a colon."""
    html = (mail.html or "")[:_LONGEST_HTML]
    return _best_form(mail.body[:_LONGEST], html, base_subject(mail.subject))


@remembered
def _best_form(body: str, html: str, subject: str) -> Form | None:
    texts = [text_of_html(_CELL_END.sub(_CELL, html))[:_LONGEST], body] if html else [body]
    forms = [form for text in texts if (form := _form(text, subject))]
    return max(forms, key=lambda form: form.is_labelled, default=None)


def without_small_print(text: str) -> str:
    """A program's standing advice on emergencies would pass for a report of one."""
    return "\n".join(line for line in text.splitlines() if not _FOOTER.search(line.strip()))


def _form(text: str, subject: str) -> Form | None:
    values: dict[Field, list[str]] = {field: [] for field in Field}
    opening, said = [subject], list[str]()
    is_labelled = is_email_below = is_in_footer = has_fields = False
    for field, label, value in _rows(text):
        if field is Field.MESSAGE:
            if value:  # With none, it is a heading such as "Request details".
                said, is_labelled, is_in_footer = [*said * is_labelled, value], True, False
        elif field is not None:
            has_fields = True
            is_theirs = said and field is not Field.ENTRY and len(value.split()) > _A_SENTENCE
            said += [value] if is_theirs and not is_in_footer else []
            is_labelled &= bool(said)  # What seemed to introduce words introduced the fields.
            is_email_below |= field is Field.EMAIL and bool(said) and not values[field]
            is_more_of_a_name = field is Field.NAME and "last" in label and values[field]
            values[field][-1:] = (
                [f"{values[field][-1]} {value}"]
                if is_more_of_a_name
                else [*values[field][-1:], value]
            )
        elif is_in_footer or (_FOOTER.search(value) and (said or not is_labelled)):
            is_in_footer = bool(said) or has_fields
        elif is_labelled:
            said.append(value)
        elif quoting := _QUOTES_THEM.match(value):
            opening.append(quoting[1])
            said += filter(None, [value[quoting.end() :]])
            is_labelled = True
        else:
            (said if has_fields and not label else opening).append(value)
    if not (said or has_fields):  # One sentence may say who wrote, and the rest be their words.
        sentences = [line for line in opening[1:] if not line.endswith(",")]
        opening, said = [subject, *sentences[:1]], sentences[1:]
    first = {field: next(filter(None, found), "") for field, found in values.items()}
    notes = [one for one in values[Field.ENTRY] if _permission(one) is None]
    title = first[Field.TITLE] or _after_the_template(subject)
    if not (message := "\n".join(said).strip() or first[Field.TITLE]):
        return None
    address = _ADDRESS.search(f"{first[Field.EMAIL]} {first[Field.NAME]}")
    units = [f"unit {one}" for one in values[Field.UNIT][:1]]
    return Form(
        re.split(r"[(<\[|]| [-–—] |, (?:unit|apt|#|\d)", first[Field.NAME], flags=re.I)[0].strip(),
        address[0].lower() if address else "",
        first[Field.PHONE],
        ", ".join([*values[Field.PLACE][:3], *units]),
        "\n".join([*opening, first[Field.NAME]])[:1000],
        "" if title == message else title,
        "\n".join(filter(None, [message.strip('"“”'), *notes])),
        next((one for one in map(_permission, values[Field.ENTRY]) if one is not None), None),
        is_labelled or not said,
        bool(first[Field.AMOUNT] or _IS_NEWS.search(bare(first[Field.STATUS] or subject))),
        is_email_below,
    )


def _rows(text: str) -> Iterator[tuple[Field | None, str, str]]:
    """Each line as its field, its label and its value. A line that is no field stays whole."""
    lines = [line.strip(f" >{_CELL}") for line in text.splitlines()]
    lines = [part for line in lines if line.strip() for part in _side_by_side(line)]
    at = 0
    while at < len(lines):
        line, below = lines[at], lines[at + 1] if at + 1 < len(lines) else ""
        cells, under = (_cells(one) for one in (line, below))
        at += 1
        if len(cells) > 1 and len(cells) == len(under) and all(map(_field_of, cells)):
            yield from zip(map(_field_of, cells), map(bare, cells), under, strict=True)
            at += 1
        elif len(cells) > 2 and len(cells) % 2 == 0 and all(map(_field_of, cells[::2])):
            yield from zip(
                map(_field_of, cells[::2]), map(bare, cells[::2]), cells[1::2], strict=True
            )
        elif field := _field_of(line):  # Its value is on the next line, unless it is blank.
            is_blank = _is_a_field(below)
            yield field, bare(line), "" if is_blank else " ".join(under)
            at += not is_blank
        elif (found := _LABELLED.match(line)) and (field := _field_of(found[0])):
            yield field, bare(found[1]), " ".join(_cells(line[found.end() :]))
        else:
            is_a_short_field = found and len(line) - found.end() < 30 and ":" in found[0]
            yield None, found[1] if found and is_a_short_field else "", " ".join(cells)


def _side_by_side(line: str) -> list[str]:
    parts = line.split(" | ")
    return parts if all(map(_is_a_field, parts)) else [line]


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in line.split(_CELL) if cell.strip()]


def _is_a_field(line: str) -> bool:
    found = _LABELLED.match(line)
    return bool(_field_of(line) or (found and _field_of(found[0])))


def _field_of(label: str) -> Field | None:
    words = set(bare(label[:60]).split())
    if not words or not words <= _VOCABULARY or label.rstrip().endswith((".", "!")):
        return None
    if "#" in label:
        words.add("number")
    field = next((field for field, own in _LABELS if words & own), None)
    # "What is the total?" is a resident's question, and "What is the issue?" the form's.
    return field if "?" not in label or field in (Field.MESSAGE, Field.ENTRY) else None


def _permission(value: str) -> bool | None:
    usual = {"granted": True, "true": True, "denied": False, "not granted": False, "false": False}
    verdict = exact_verdict(value)
    return usual.get(bare(value)) if verdict is None else verdict is Verdict.YES


def _after_the_template(subject: str) -> str:
    """In "New request: No heat", the resident chose only the last words."""
    return subject.rpartition(": ")[2] if ": " in subject else ""
