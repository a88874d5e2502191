"""Reads the wish for a standing rule, in any natural wording."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from steward.desks.budget.gate import vocabulary
from steward.desks.budget.gate.follow_ups import is_a_question
from steward.desks.budget.rules.sentences import ASKING, THIS_PAYEE, sentences_in
from steward.desks.budget.splits import Parts
from steward.desks.budget.triage.categories import read_parts

_STANDING = re.compile(
    r"\b(?:always|from now on|from here on(?: out)?|(?:in|for) (?:the )?future|going forward"
    r"|every time|each time|any ?time|whenever|automatically|by default|as a rule|for good"
    r"|permanently|(?:make|add|create|set up|set|new)(?: me| us| it)?(?: an?| new)* rule"
    r"(?: (?:that|for|to|so that|where))?|^rule|auto[- ]?(?=file|categori)|all future|future"
    r"|(?:anything|everything|all(?: \w+)?) (?:from|at)"
    r"|all(?= .{1,40} (?:charges|transactions|purchases)))\b:?"
)
_FILING = (
    r"categori[sz]e|file|put|book|mark|treat|classify|tag|assign|count|log|record|send|set|make"
    r"|code|label|charge|enter|list|split|map|do"
)
_VERB = re.compile(rf"^(?:{_FILING})\b\W*")
_WHEN = re.compile(
    r"^(?:(?:when|if) )?(?:you (?:see|get)|there(?:'s| is)|(?:i|we) "
    r"(?:shop|buy|spend|pay|go|eat|order|get)"
    r"(?: \w+)??(?: (?:at|to|from))?)\b\W*"
)
_LINK = re.compile(
    rf"(?:[,:=]|->|=>|→|\b(?:as|under|to|in|into|with|between|is|are|goes|go|gets|should|belongs?"
    rf"|counts?|means|equals|be|{_FILING})\b|'s(?= ))"
)
_LINK_TAIL = re.compile(
    rf"(?:\W|\b(?:as|under|to|in|into|is|are|goes|go|gets?|should|must|will|can|belongs?|counts?|be|it|its"
    rf"|it's|that's|that|them|they|they're|just|please|all|filed|categori[sz]ed|treated|{_FILING})\b)*$"
)
_USE_FOR = re.compile(r"^use (?P<parts>.+?) for (?P<payee>.+)$")
_AROUND_A_PAYEE = re.compile(
    r"^(?:(?:all|any|every|the|my|our|an?|for|at|from|to|new|anything|everything|stuff|charges?|purchases?"
    r"|transactions?|payments?|spending|orders?|refunds?|deposits?|pay|income|wages|money|credits?)\b\W*)*"
    r"(?P<name>.*?)(?:\W+(?:charges?|purchases?|transactions?|payments?|orders?|stuff|spending|runs?"
    r"|trips?|refunds?|deposits?|paychecks?|credits?|shows up|comes up|appears))*\W*$"
)
_INFLOW = re.compile(
    r"\b(?:refunds?|deposits?|pay(?= from)|paychecks?|income|wages|credits?|money from)\b"
)
_NOT_A_WISH = re.compile(
    r"\b(?:not|never|usually|mostly|almost|nearly|sometimes|maybe|perhaps|probably|used to|thought"
    r"|wonder|why|was|were)\b|n't\b"
)
_CONDITION = re.compile(
    r"\b(?:unless|except|but|only if|if it|(?:under|over|below|above|up to) \W?\d)"
)
_SAYS_WHEN = re.compile(r"\b(?:when|whenever|if|(?:every|each|any) ?time)\b")
# In the case as typed, since Best Buy and Amazon Go are payees.
_A_REMARK = re.compile(r"\b(?:[Ii]|[Ww]e|you|[Hh]e|[Ss]he|there|forget|think|seems?|so|too|very)\b")
_LONGEST_PAYEE = 6


class Flaw(Enum):
    CATEGORY = auto()
    CONDITION = auto()


@dataclass(frozen=True, slots=True)
class Wish:
    payee: str | None
    """None is the payee of the thread."""
    parts: Parts
    """None at all is the category of the thread."""
    for_inflows: bool
    sentence: str
    flaw: Flaw | None = None


def find_wishes(text: str, categories: Sequence[str], currency: str) -> list[Wish]:
    """A question or a remark about a payee is no wish."""
    found = (_wish(sentence, categories, currency) for sentence in sentences_in(text))
    return [wish for wish in found if wish is not None]


def _wish(sentence: str, categories: Sequence[str], currency: str) -> Wish | None:
    lowered = vocabulary.plain(sentence)
    if not _STANDING.search(lowered) or is_a_question(sentence) or _NOT_A_WISH.search(lowered):
        return None
    # Cut from both spellings alike, since the payee is shown as it was typed.
    typed = sentence
    for match in reversed(list(_STANDING.finditer(lowered))):
        typed = f"{typed[: match.start()]} {typed[match.end() :]}"
    typed = re.sub(
        r"(?i)(?:\W+(?:please|thanks|thank you))*[\s.!?,]*$", "", " ".join(typed.split())
    )
    typed = _after(ASKING, typed.lstrip(" ,:-"))
    if _SAYS_WHEN.search(lowered):
        typed = _after(_WHEN, typed)
    is_an_order = bool(_VERB.match(vocabulary.plain(typed)) or _SAYS_WHEN.search(lowered))
    typed, flaw = _after(_VERB, typed), None
    if _CONDITION.search(lowered):
        return Wish(None, (), False, sentence, Flaw.CONDITION) if is_an_order else None
    for before, after in _halves(typed):
        name = _payee(before)
        if len(name.split()) > _LONGEST_PAYEE or _A_REMARK.search(name):
            continue
        payee = None if THIS_PAYEE.fullmatch(name.lower()) else _as_a_name(name)
        reading = read_parts(after, categories, currency)
        if reading.parts and reading.is_whole:
            return Wish(payee, reading.parts, bool(_INFLOW.search(lowered)), sentence)
        flaw = Flaw.CATEGORY if payee and is_an_order else flaw
    if THIS_PAYEE.fullmatch(vocabulary.bare(_after(ASKING, typed))):
        return Wish(None, (), False, sentence)
    return Wish(None, (), False, sentence, flaw) if flaw else None


def _halves(typed: str) -> Iterator[tuple[str, str]]:
    """Each way to cut the words into a payee and its categories, the likeliest first."""
    lowered = vocabulary.plain(typed)
    if use := _USE_FOR.match(lowered):
        yield typed[use.start("payee") :], typed[use.start("parts") : use.end("parts")]
    links = list(_LINK.finditer(lowered))
    for link in sorted(links, key=lambda link: typed[link.start()].isupper()):  # As in Amazon Go.
        yield typed[: link.start()], typed[link.end() :]
    yield "", typed
    for gap in re.finditer(r" ", lowered):
        yield typed[: gap.start()], typed[gap.end() :]


def _payee(typed: str) -> str:
    tail = _LINK_TAIL.search(typed.replace("’", "'"))
    lowered = vocabulary.plain(typed[: tail.start()] if tail else typed)
    around = _AROUND_A_PAYEE.match(lowered)
    return typed[around.start("name") : around.end("name")].strip(" \"“”'") if around else ""


def _as_a_name(name: str) -> str:
    return name.title().replace("'S", "'s") if name.islower() else name


def _after(start: re.Pattern[str], typed: str) -> str:
    match = start.match(vocabulary.plain(typed))
    return typed[match.end() :] if match else typed
