"""Recognise "On Monday, Ana wrote:" by its shape, in any language and however it was wrapped."""

import re
from dataclasses import dataclass
from itertools import islice

from steward.mail.phrases.replies import ATTRIBUTION_OPENERS, PROSE, SAID, WROTE

ADDRESS = re.compile(r"(?<![\w.+'=%-])[\w.+'=%-]{1,200}+@[\w-]{1,63}+(?:\.[\w-]{1,63}+){0,20}")
CLOCK = re.compile(r"(?<![\d:$])\d\d?(?:[:：h]|[时時시] ?)\d\d(?!\d)")
DATE = re.compile(
    r"(?<![\d$€£#])(?:(?:19|20|25|٢٠|۲۰|۱۴|२०|২০)\d\d(?!\d)|\d\d?([./-])(?:\d\d?|\w{3})\1\d\d)"
)

GROUPWISE = re.compile(r">>> [^>].{10,300} >>>\s*")

_LONGEST = 400
_MOST_LINES = 4
_ANY_SIGN = re.compile(r"[:：@\d]|--")
_BARE_OPENER = re.compile(r"(?:On|Le|Am|El|Il|Op|Em)(?: \w{2,12}\.?,)?")
_MOST_OPENERS = 20
_LABELLED = re.compile(r"[^\W\d]{1,15} ?: \S")
_WORD = re.compile(r"[^\W\d_]+")
# Scripts without spaces between words, or with marks that `\w` does not match.
_VERB_IN_RUN = re.compile("|".join(sorted(verb for verb in WROTE if verb[0] > "\u08ff")))
_DATE_FIRST = re.compile(r"(?:[^\s\d]{1,15} ){0,3}?\W?\d")
_ENDS_IN_ADDRESS = re.compile(r"@[\w.-]++ ?[>\])]++$")
_LAST_WORD = re.compile(r"(?<![\w@.])([a-z]{2,30})\.$")
_STAMP_FIRST = re.compile(r"\d{4}[-/]\d\d?[-/]\d\d?,? \d\d?:\d\d (?:GMT|UTC) ?[+-]\d\d:\d\d")
_ADDRESS_AFTER_DATE = re.compile(r"\d{4}[-/年] ?\d\d?[-/月] ?\d\d?[^<]{0,80}<")
_OPENERS = "|".join(sorted(word.title() for word in ATTRIBUTION_OPENERS if len(word) > 1))
_MIDLINE = re.compile(rf"(?:{_OPENERS}) (?=(?:[^\W\d]{{2,12}}\.?,? ){{0,2}}\d\d?\b|\d{{4}}-)")
_COLON = re.compile(r"(?<=[^\d\s]) ?[:：](?!//)(?<!mailto:)")
_DECORATION = " \t-_=*—–"


@dataclass(frozen=True, slots=True)
class Attribution:
    """`certain` is false when a person might have typed the same words."""

    end: int
    certain: bool
    sender: str | None


def find_attribution(lines: list[str], start: int, quoted: list[bool]) -> Attribution | None:
    """Return the attribution that begins at line `start`, if one does."""
    first = lines[start].strip()
    if len(first) > _LONGEST:
        return None
    found = _judge(first, start + 1, _quote_follows(lines, start + 1, quoted))
    below = lines[start + 1].strip() if start + 1 < len(lines) else ""
    if (found and first.endswith((":", "："))) or not _may_be_wrapped(first, below):
        return found
    text, end = first, start + 1
    for _ in range(_MOST_LINES - 1):
        if end + 1 < len(lines) and not lines[end].strip() and lines[end + 1].startswith("<"):
            end += 1
        if end == len(lines) or quoted[end]:
            break
        line = lines[end].strip()
        if not line or len(text) + len(line) > _LONGEST or _starts_anew(text, line):
            break
        text, end = f"{text} {line}", end + 1
        longer = _judge(text, end, _quote_follows(lines, end, quoted))
        if longer and text.endswith((":", "：")) and not (found and len(line) > 30):
            return longer
        found = found or longer
    return found


def split_around_attribution(line: str) -> list[str]:
    """Part an attribution from the text that a client ran into its line, before or after."""
    for opener in islice(_MIDLINE.finditer(line), _MOST_OPENERS):
        start = opener.start()
        for colon in _COLON.finditer(line, start, start + _LONGEST):
            text = line[start : colon.end()]
            if _has_verb(text[-30:]) and _is_stamped(text) and not _MIDLINE.search(text, 12):
                before, after = line[:start], line[colon.end() :]
                if not _WORD.search(before) and before.strip(_DECORATION + "[") == "":
                    before = ""
                return [piece for piece in (before, text, after) if piece.strip()]
    return [line]


class _Shape:
    """The features of a would-be attribution."""

    def __init__(self, text: str) -> None:
        self.ruled = text.startswith("--") and text.endswith("--")
        self.text = text = text.strip(_DECORATION)
        self.words = text.replace(" :", ":").split() or [""]
        self.colon = text.endswith((":", "：")) or self.ruled
        self.address = ADDRESS.search(text) if "@" in text else None
        self.dated, self.timed = bool(DATE.search(text)), bool(CLOCK.search(text))
        self.stamps = self.dated + self.timed + bool(self.address)
        self.date_first = bool(_DATE_FIRST.match(text))
        # "to=<ana@home.test>" ends a line of a mail log.
        self.signed = "=<" not in text and bool(_ENDS_IN_ADDRESS.search(text[-100:].rstrip(": ")))
        self.verb = _has_verb(text)
        self.ends_in_verb = self.verb and _has_verb(self.words[-1]) and text[-1] not in "?!"
        self.said = self.words[-1].lower().rstrip(":") in SAID
        self.closed = self.ends_in_verb or (self.verb and self.colon)

    def is_prose(self) -> bool:
        """A person tells of a mail: "On 2 March at 9:00 I wrote to them about it:"."""
        words = (word.rstrip(":,") for word in self.words)
        return not (self.ends_in_verb or "<" in self.text or PROSE.isdisjoint(words))

    def is_certain(self) -> bool:
        """Only a program writes this, so all below it is history even without marks."""
        text, short = self.text, len(self.words) <= 8
        if self.closed and (self.stamps >= 2 or self.ruled or (self.address and short)):
            return True
        if self.stamps == 3 and self.colon and (self.date_first or "<" in text):
            return True
        if self.stamps == 3 and self.verb and self.date_first and "<" in text:
            return not _ends_sentence(text)
        if self.verb and self.address and " news:" in text:  # Outlook Express.
            return True
        if self.signed and _ADDRESS_AFTER_DATE.match(text):
            return True
        return bool(_STAMP_FIRST.match(text) or (self.dated and GROUPWISE.fullmatch(text)))

    def fits_above_a_quote(self) -> bool:
        words = self.words
        if self.closed or (self.said and self.colon):
            return self.stamps > 0 or len(words) <= 4 or _opens(words) or _is_name(words[:-1])
        if self.colon and self.stamps >= 2:
            return self.date_first or bool(self.address) or self.text[-2:-1].isdigit()
        return self.signed and (self.dated or self.colon) and (self.date_first or len(words) <= 5)

    def is_likely(self) -> bool:
        if self.verb and self.colon and self.stamps and self.date_first:
            return True
        if self.ends_in_verb and self.colon and len(self.words) > 2:
            return _is_name(self.words[:-1])
        return self.signed and self.dated and self.date_first and (self.timed or self.colon)


def _judge(text: str, end: int, quote_follows: bool) -> Attribution | None:
    if not (quote_follows or _ANY_SIGN.search(text)):
        return None
    shape = _Shape(text)
    if not quote_follows and shape.is_prose():
        return None
    certain = shape.is_certain() or (quote_follows and shape.fits_above_a_quote())
    if not (certain or shape.is_likely()):
        return None
    return Attribution(end, certain, shape.address[0].lower() if shape.address else None)


def _ends_sentence(text: str) -> bool:
    """After an address, a short word with a full stop is more likely a month."""
    word = _LAST_WORD.search(text[-40:])
    return text.endswith(("!", "?", "。")) or bool(word and (len(word[1]) > 4 or "@" not in text))


def _is_name(words: list[str]) -> bool:
    """Names, days and months have capitals; "the plumber" has none."""
    return not any(word[0].islower() and len(word) > 2 and word != "via" for word in words)


def _has_verb(text: str) -> bool:
    text = text.lower()
    if not WROTE.isdisjoint(_WORD.findall(text)):
        return True
    return not text.isascii() and _VERB_IN_RUN.search(text) is not None


def _opens(words: list[str]) -> bool:
    return words[0].lower() in ATTRIBUTION_OPENERS and len(words) <= 12


def _is_stamped(text: str) -> bool:
    return bool(DATE.search(text) and (CLOCK.search(text) or ADDRESS.search(text)))


def _may_be_wrapped(line: str, below: str) -> bool:
    if line.endswith("<") or (len(line) >= 25 and "<" in line and "@" in line):
        return True
    line = line.lstrip(_DECORATION)
    words = line.split() or [""]
    if _BARE_OPENER.fullmatch(line) or (len(line) >= 45 and below[:1] == "<" and _is_name(words)):
        return True
    timed = CLOCK.search(line) is not None
    if words[0].lower() in ATTRIBUTION_OPENERS and timed:
        return True
    dated = _DATE_FIRST.match(line) and DATE.search(line)
    return bool(dated) and (len(line) >= 45 or timed or _opens(words))


def _starts_anew(text: str, line: str) -> bool:
    """An attribution has one date and one sender, so a second means that `text` was typed."""
    if _LABELLED.match(line) or (_ends_sentence(text) and not line.startswith("<")):
        return True
    undressed = ADDRESS.sub("", line)
    if DATE.search(undressed) and (DATE.search(text) or _opens(line.split())):
        return True
    return text.count("<") == text.count(">") > 0 and "@" in text and "<" in line


def _quote_follows(lines: list[str], position: int, quoted: list[bool]) -> bool:
    for n in range(position, min(position + 8, len(lines))):
        if lines[n].strip():
            return quoted[n]
    return False
