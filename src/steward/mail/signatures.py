"""Take signatures, sign-offs and legal notices off a person's words.

When in doubt a line is kept: a dropped "but only under $50" would turn a remark into consent.
"""

import re

from steward.mail.phrases.signatures import (
    BOILERPLATE,
    DEVICES,
    FAREWELLS,
    NOTICE_CUES,
    ORDER_LABELS,
    POSTSCRIPTS,
    SENT_FROM,
    SHORT_ANSWERS,
    SLOGANS,
    THANKS,
)

_LINES_SEARCHED = 80
_LINES_IN_SIGNATURE = 12
_FULL_LINE = 60
_DELIMITER = re.compile(r"\s*+(?:[-—–]{2,}+|—|–|__++|={3,}+|\*{3,}+)\s*+")
_LINK = re.compile(
    r"<(?:https?://|mailto:|tel:)[^<>\s]*+>|\( ?https?://[^()\s]*+ ?\)|\[(?:cid|image):[^\[\]]*+\]"
)
_PRONOUNS = re.compile(r" ?\((?:she|he|they)/[a-z/]{2,15}\)", re.IGNORECASE)
_BEFORE_NAME = re.compile(r"[,!] ?| [-–—] ?| (?=\w++\.?$)")
_INITIAL = re.compile(r"[-–—~]? ?([^\W\d_])\.?")
_CONTACT = re.compile(r"\w@\w|https?://|www\.|\d{3}\)?[ .-]?\d{3,4}\b|\+\d\d? ?[\d(]| \| ")
_AMOUNT_OR_ARROW = re.compile(r"[$€£] ?\d|\d ?[$€£%]|->|=>|→|\?")
_APPROVAL = re.compile(r"(?:apply|option|go with) [a-z0-9](?: \w++)?\W*+", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]+")
_DEVICE = re.compile(rf"(?<![a-z])(?:{'|'.join(map(re.escape, sorted(DEVICES)))})")
_TRAILING_DEVICE = re.compile(r"(?<=\S) ?Sent from my (?:iPhone|iPad|Galaxy|Android)\s*+$")
_APOLOGY = re.compile(r"[.,;-] (?:please )?(?:excuse|pardon|forgive|sorry for) [^.]{1,40}\.?$")

_AFTERTHOUGHT = re.compile(
    r" (?:by (?:mistake|accident)|accidentally|in error|because|cos|but|unless|not|\w+n['’]t)\b"
)


def without_marked_signature(text: str) -> str:
    """Take off only what a program marked as a signature, and a closing "Sent from my phone"."""
    above, delimiter, below = f"\n{text}\n".rpartition("\n-- \n")
    signature = below.strip().split("\n")
    if delimiter and len(signature) <= _LINES_IN_SIGNATURE and not _starts_with_prose(signature):
        text = "\n".join([above, *signature[_first_typed(signature) :]])
    above, _, last = text.rstrip().rpartition("\n")
    text = (above if _is_device_line(last) else text).rstrip()
    above, _, last = text.rpartition("\n")
    return (above if _DELIMITER.fullmatch(last) else text).rstrip().strip("\n")


def narrowest(text: str, names: frozenset[str], *, follows_words: bool = False) -> str:
    """Return the words that may hold a command. `names` are the words of the sender's name."""
    lines = text.split("\n")
    head, lines = lines[:-_LINES_SEARCHED], lines[-_LINES_SEARCHED:]
    lines = [_TRAILING_DEVICE.sub("", line) for line in lines if not _is_device_line(line)]
    lines = _without_notices(lines)
    kept, position = head, 0
    has_words, is_signed = bool(head), False
    while position < len(lines):
        line = lines[position]
        length = _signature_length(lines[position:], names, has_words or follows_words)
        length = length or (_boilerplate_length(lines[position:]) if is_signed else 0)
        is_signed = is_signed or length > 0
        if length and not (has_words or follows_words) and _sign_off(line)[0] in THANKS:
            kept.append(line.rstrip().removesuffix(_sign_off(line)[1]).rstrip(" ,-–—"))
        elif not length:
            kept.append(line)
        has_words = has_words or bool(kept and kept[-1].strip())
        position += length or 1
    return "\n".join(line.rstrip() for line in kept).strip()


def name_words(name: str, address: str | None) -> frozenset[str]:
    words = _WORD.findall(f"{name} {(address or '').partition('@')[0]}"[:300].lower())
    return frozenset(word for word in words if len(word) > 1) - SHORT_ANSWERS


def _signature_length(lines: list[str], names: frozenset[str], has_words: bool) -> int:
    """Return how many of these lines are a signature that starts with the first."""
    first, rest = lines[0].strip(), lines[1:]
    if not first or len(first) > 80:
        return 0
    if first == "--" and (lines[0] == "-- " or not _starts_with_prose(rest)):
        return 1 + _first_typed(rest)
    following = next((line.strip() for line in rest if line.strip()), "")
    if _DELIMITER.fullmatch(first):
        return 1 if not following or _signature_length(rest[_blank(rest) :], names, True) else 0
    phrase, name = _sign_off(first)
    if phrase:
        if name:
            formal = phrase in FAREWELLS and "," in first and _is_name(name)
            signed = formal or _is_own_name(name, names) or (has_words and _is_initial(name, names))
            return 1 + _card_length(rest) if signed else 0
        # "Thanks!" above a word such as "Groceries" is no sign-off.
        formal = first.endswith(",") or (has_words and (phrase in FAREWELLS or " " in following))
        # A lone letter may be an option, unless it is theirs or they have said their piece.
        initialled = (has_words and formal and _INITIAL.fullmatch(following)) or (
            (has_words or formal) and _is_initial(following, names)
        )
        if initialled or _is_own_name(following, names) or (formal and _is_name(following)):
            after_name = _blank(rest) + 1
            return 1 + after_name + _card_length(rest[after_name:])
        return int(has_words and not following)
    if _is_own_name(first, names):
        return 1 + _card_length(rest)
    if has_words and first[0] in "-–—~" and first[1:2] != " ":
        return int(not following and (_is_name(first[1:]) or _is_initial(first, names)))
    if not (has_words and " " in first and rest and rest[0].strip() and _is_name(first)):
        return 0
    card = _card_length(rest)
    return 1 + card if any(map(_CONTACT.search, rest[:card])) else 0


def _boilerplate_length(lines: list[str]) -> int:
    """Count the lines of a paragraph that only a signature's footer would hold."""
    opening = lines[0][:300] if len(lines[0]) < _FULL_LINE else " ".join(lines[:2])[:600]
    if not any(phrase in opening.lower() for phrase in BOILERPLATE):
        return 0
    ends = (n for n, line in enumerate(lines) if not line.strip() or _is_typed(line))
    return next(ends, len(lines))


def _sign_off(line: str) -> tuple[str, str]:
    """Return the closing phrase that a line consists of, and any name after it."""
    line = line.strip(" *_")[:100]
    for said, *name in ([line], _BEFORE_NAME.split(line, maxsplit=1)):
        # Firms sign off in two languages.
        phrases = [phrase.rstrip(" .,!:)，") for phrase in said.lower().split(" / ")]
        if all(phrase in THANKS or phrase in FAREWELLS for phrase in phrases):
            return phrases[0], "".join(name).strip()
    return "", ""


def _card_length(lines: list[str]) -> int:
    """Count the lines of job title, company and contact details under a name."""
    length = 0
    for n, line in enumerate(lines[:_LINES_IN_SIGNATURE]):
        if line.strip() and not _is_card_line(line.strip()):
            break
        length = n + 1
    card = lines[:length]
    if any(map(_CONTACT.search, card)):
        return length
    return next((n for n, line in enumerate(card) if not line.strip()), length)


def _is_card_line(line: str) -> bool:
    if _is_typed(line) or len(line) > 200 or _AMOUNT_OR_ARROW.search(_LINK.sub("", line)):
        return False
    words = [word for word in _LINK.sub("", line).split() if not _CONTACT.search(word)]
    small = [word for word in words if word[0].islower() and len(word) > 2]
    return len(small) <= (1 if len(words) > 3 or _CONTACT.search(line) else 0)


def _is_name(text: str) -> bool:
    words = text.strip(" *_-–—~/.").split()
    if not 0 < len(words) <= 4 or _is_typed(text) or len(text) < 2:
        return False
    return all(word[0].isalpha() and not word[0].islower() for word in (words[0], words[-1])) and (
        not any(char.isdigit() or char in ":?!$" for char in text)
    )


def _is_own_name(text: str, names: frozenset[str]) -> bool:
    text = _PRONOUNS.sub("", text.partition(" | ")[0])
    words = _WORD.findall(text[:80].lower())
    if not words or words[0] not in names or any(char.isdigit() or char in ":?" for char in text):
        return False
    # A further name is believable only beside two known ones, or if we know just one.
    enough = len(names) == 1 or len(names.intersection(words)) > 1
    return names.issuperset(words) or (enough and _is_name(text))


def _is_initial(text: str, names: frozenset[str]) -> bool:
    letter = _INITIAL.fullmatch(text)
    return letter is not None and any(name[0] == letter[1].lower() for name in names)


def _is_typed(line: str) -> bool:
    """Tell whether a line is a postscript or an order, which no signature holds."""
    line = line.strip().lower()[:200]
    first = line.split(maxsplit=1)[0].rstrip(".:,") if line else ""
    return (
        first in POSTSCRIPTS
        or line.rstrip(".!") in SHORT_ANSWERS
        or (":" in line and line.partition(":")[0].strip() in ORDER_LABELS)
        or _APPROVAL.fullmatch(line) is not None
    )


def _first_typed(lines: list[str]) -> int:
    return next((n for n, line in enumerate(lines) if _is_typed(line)), len(lines))


def _blank(lines: list[str]) -> int:
    return next((n for n, line in enumerate(lines) if line.strip()), 0)


def _starts_with_prose(lines: list[str]) -> bool:
    first = lines[_blank(lines)].strip() if lines else ""
    return bool(first) and not (_is_card_line(first) or _sign_off(first)[0])


def _is_device_line(line: str) -> bool:
    if len(line) > 300:
        return False
    line = _APOLOGY.sub("", _LINK.sub("", line).strip(" \t-_*[]()").lower())
    if line in SLOGANS:
        return True
    if len(line.split()) > 11 or not _DEVICE.search(line) or _AMOUNT_OR_ARROW.search(line):
        return False
    if ". " in line or (", " in line and not line.endswith(("smartphone", "device"))):
        return False  # It goes on to say something.
    if _AFTERTHOUGHT.search(line):
        return False
    # English and its neighbours put the verb first; German, Turkish and Japanese put it last.
    line = line.rstrip(".。")
    return any(
        line.startswith(phrase) or (line.endswith(phrase) and not phrase.startswith("sent"))
        for phrase in SENT_FROM
    )


def _without_notices(lines: list[str]) -> list[str]:
    kept: list[str] = []
    paragraph: list[str] = []
    for line in [*lines, ""]:
        if line.strip():
            paragraph.append(line)
            continue
        kept += [*_before_notice(paragraph), line]
        paragraph = []
    return kept[:-1]


def _before_notice(paragraph: list[str]) -> list[str]:
    text = " ".join(paragraph)[:4000].lower()
    cues = sum(cue in text for cue in NOTICE_CUES) if len(text) > 20 else 0
    # A notice speaks for a company; "I paid in error, keep it confidential" is a person.
    if cues < 2 or (cues < 4 and not {"i", "my", "me"}.isdisjoint(text.split())):
        return paragraph
    start = next(
        (
            n
            for n, line in enumerate(paragraph)
            if any(c in line[:4000].lower() for c in NOTICE_CUES)
        ),
        0,
    )
    return paragraph[:start] + [line for line in paragraph[start:] if _APPROVAL.fullmatch(line)]
