"""Finding danger, and whatever else makes a repair more than routine."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from steward.desks.property.conditions import EMERGENCIES, Condition
from steward.desks.property.reading.adverts import is_first_hand, reads_as_advert
from steward.desks.property.reading.faults import names_a_problem
from steward.desks.property.reading.manners import is_bare_thanks
from steward.desks.property.reading.plain import Phrases, before, plain
from steward.desks.property.reading.retractions import Line, is_taken_back
from steward.desks.property.reading.sentences import is_question, sentences
from steward.desks.property.reading.words import dangers, harmless, hints, omens, scenes, urgent
from steward.language.remembering import remembered

FEW_WORDS = 25
"""In a mail this short, a word of danger that stands alone is a report."""
LONG_MAIL = 600
"""Past this many characters, "explosion" or "flooded" needs some word of a home near it."""

_SIGNS = dangers.SIGNS | urgent.SIGNS
_ALL_TOGETHER = [
    (condition, parts)
    for condition, *parts in (*hints.ALL_TOGETHER, *scenes.ALL_TOGETHER, *urgent.ALL_TOGETHER)
]
_UNMISTAKABLE = {Condition.GAS, Condition.FIRE, Condition.SMOKE, Condition.CARBON_MONOXIDE}
_IS_A_REPLY = re.compile(r"\s*(?:re|fwd?)\s*:", re.IGNORECASE)
_SERVICES = re.compile(r"[|•·][^|•·]{1,40}[|•·]")
"""A signature's list of services: "Gas leaks | Repipes | Drains"."""
_A_NAME = re.compile(
    r"[A-Z][a-z]{1,20} (?:Fire|Smoke|Blaze)\b|\b(?:Fire|Smoke|Blaze) (?:&|[A-Z][a-z])"
    r"|[a-z,] (?:Blaze|Sparks|Inferno)\b"
)
_BROKEN_LINE = re.compile(r"(?<=[\w,]) ?\r?\n(?=\w)(?!(?:If|For|In|To|Si|En|Para) )")


@dataclass(frozen=True, slots=True)
class Sign:
    condition: Condition
    words: str
    """The sentence that shows it."""


@remembered
def conditions_in(subject: str, text: str) -> tuple[Sign, ...]:
    """Return one sign for each condition that is reported, the gravest first."""
    signs = _signs(subject, text)
    if signs and _only_sells(signs, subject, text):
        return ()
    first = {sign.condition: sign for sign in reversed(signs)}
    return tuple(first[condition] for condition in Condition if condition in first)


def is_sales_or_news(subject: str, text: str) -> bool:
    """Whether it is an advert or a bulletin. A first-hand report is not, whatever its footer."""
    return reads_as_advert(subject, text) and _only_sells(_signs(subject, text), subject, text)


def _only_sells(signs: list[Sign], subject: str, text: str) -> bool:
    # An advert may open by quoting a tenant.
    told = list(dict.fromkeys(sign.words for sign in signs if sign.words[:1] not in '"“'))[:20]
    return reads_as_advert(subject, text) and not any(
        is_first_hand(words, subject, text) for words in told
    )


def _signs(subject: str, text: str) -> list[Sign]:
    subject = "" if _is_spent(subject, text) else " ".join(subject.split())
    written = sentences(text)
    signs = _read(subject, written, text)
    if _has_emergency(signs):
        return signs
    # A narrow screen breaks lines anywhere, so a report may lie across two.
    joined, breaks = _BROKEN_LINE.subn(" ", text[: 4 * LONG_MAIL])
    if not breaks or set(unbroken := sentences(joined)) <= set(written):
        return signs
    return signs + [sign for sign in _read("", unbroken, text) if sign.condition in EMERGENCIES]


def _is_spent(subject: str, text: str) -> bool:
    """Whether the subject is a name, or names trouble that the mail shows to be over or in hand."""
    if subject.strip() in (name[0][2:] for name in _A_NAME.finditer(text[:400])):
        return True
    said = plain(text[:400])
    if harmless.GOES_ON.search(harmless.ALL_CLEAR.without(said)) or hints.PLEA.search(said):
        return False
    if any(not harmless.DENIED.search(before(clear)) for clear in harmless.ALL_CLEAR.every(said)):
        return True
    is_in_hand = harmless.MENDED.search(said) or harmless.IN_HAND.search(said)
    return bool(_IS_A_REPLY.match(subject) and (is_in_hand or is_bare_thanks(text)))


def _read(subject: str, written: list[str], text: str) -> list[Sign]:
    told = [words for at, words in enumerate(written) if at < 2 or not _SERVICES.search(words)]
    heading, *body = _lines([subject, *told])
    signs = []
    for line in dict.fromkeys([*body, heading]):
        is_of_a_home = len(text) <= LONG_MAIL or harmless.ABOUT_A_HOME.search(line.around)
        found = [*_phrased(line), *_hinted(line)] if is_of_a_home else _phrased(line)
        signs += [
            Sign(condition, line.words)
            for condition in found
            if is_of_a_home or condition in _UNMISTAKABLE or line in (heading, *body[:2])
        ]
    signs += _bare(heading, body, text)
    if len(text) <= 2 * LONG_MAIL and not _has_emergency(signs):
        signs += [Sign(omen, line.words) for line in (*body, heading) for omen in _foreboded(line)]
    return signs


def _has_emergency(signs: list[Sign]) -> bool:
    return any(sign.condition in EMERGENCIES for sign in signs)


def _lines(written: list[str]) -> list[Line]:
    reworded = {words: _reworded(words) for words in set(written)}
    blanked = {words: harmless.OTHER_SENSES.without(said) for words, said in reworded.items()}
    questions = {words for words in reworded if is_question(words)}
    return [
        Line(
            words,
            words in questions,
            blanked[words],
            blanked[written[at + 1]] if at + 1 < len(written) else "",
            " . ".join(reworded[near][:600] for near in written[max(0, at - 1) : at + 3]),
        )
        for at, words in enumerate(written)
    ]


def _reworded(sentence: str) -> str:
    said = plain(sentence)
    for phrases, word in harmless.REWORDED:
        said = phrases.without(said, word)
    return said


def _phrased(line: Line) -> list[Condition]:
    return [condition for condition, known in _SIGNS.items() if _stands(condition, known, line)]


def _hinted(line: Line) -> Iterator[Condition]:
    if _is_blunt(line) and not _A_NAME.search(line.words):
        yield from (kind for kind, word in hints.LOOSE_WORDS.items() if _stands(kind, word, line))
    both = _with_next(line)
    for condition, parts in _ALL_TOGETHER:
        # Nearly every sentence fails on the first part, so that test is kept cheap.
        if not parts[0].pattern.search(both.said) or not all(p.search(both.said) for p in parts):
            continue
        is_begun = any(part.search(line.said) for part in parts)
        if is_begun and all(_stands(condition, part, both) for part in parts):
            yield condition


def _is_blunt(line: Line) -> bool:
    """A long, calm sentence that names no part of a home has its "blaze" in another sense."""
    if line.is_question:
        return False
    if len(line.said.split()) <= FEW_WORDS or harmless.ABOUT_A_HOME.search(line.said):
        return True
    return bool(omens.FRIGHT.search(line.around))


def _with_next(line: Line) -> Line:
    return replace(line, said=f"{line.said} . {line.following}", following="")


def _foreboded(line: Line) -> list[Condition]:
    """Return the first omen's condition if a second omen, or a sign of fright, is near it."""
    if not any(words.search(line.said) for words in omens.OMENS.values()):
        return []
    both = _with_next(line)
    standing = {
        found[0]: condition
        for condition, words in omens.OMENS.items()
        for found in words.every(both.said)
        if not is_taken_back(condition, found, both)
    }
    is_enough = len(standing) + bool(omens.FRIGHT.search(line.around)) > 1
    return list(standing.values())[:1] if is_enough else []


def _bare(heading: Line, body: list[Line], text: str) -> Iterator[Sign]:
    """Find "FIRE" and "gas, help", unless the rest of the mail gives the word another sense."""
    opening = text[: 4 * LONG_MAIL]
    said = plain(opening)
    is_short = len(said.split()) <= FEW_WORDS
    pleads = bool(hints.PLEA.search(f"{heading.said} {said}"))
    # In a long mail, only a word that is shouted by itself stands out from the rest.
    shouted = [line for line in body if line.words.endswith("!") and len(line.words) <= 40]
    for line in dict.fromkeys([*([heading, *body[:6]] if is_short or pleads else ()), *shouted]):
        cries = is_short and _stands(Condition.DANGER, hints.CRY_FOR_HELP, line)
        if cries and not names_a_problem(f"{heading.words}\n{opening}"):
            yield Sign(Condition.DANGER, line.words)
        for condition, word in hints.BARE_WORDS.items():
            if not _stands(condition, word, line):
                continue
            rest = hints.BESIDE_A_BARE_WORD.without(word.without(line.said, ""), "")
            is_explained = line is heading and (
                word.search(said) or is_question(opening) or harmless.BUSINESS.search(said)
            )
            is_shouted = line in shouted and condition in _UNMISTAKABLE
            if not rest.strip() and (pleads or is_shouted or (is_short and not is_explained)):
                yield Sign(condition, line.words)


def _stands(condition: Condition, phrases: Phrases, line: Line) -> bool:
    if not phrases.pattern.search(line.said):
        return False
    matches = phrases.pattern.finditer(line.said)
    return any(not is_taken_back(condition, found, line) for found in matches)
