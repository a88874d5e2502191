"""Reads the wish for a standing rule, in any natural wording."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from steward.desks.budget.gate.vocabulary import bare, is_a_question, plain
from steward.desks.budget.rules.sentences import ASKING, THIS_PAYEE
from steward.desks.budget.splits import Parts
from steward.desks.budget.triage.categories import read_parts

_STANDING = re.compile(
    r"\b(?:al+w[ay]{2}s|from now on|from here on(?: out)?|(?:in|for) (?:the )?future|going forward"
    r"|(?:every|each|any) ?time|whenever|when(?= you (?:see|get))|automatically|by default"
    r"|as a rule|for good|permanently|remember that|auto[- ]?(?=file|categori)|(?:all )?future"
    r"|(?:make|add|create|set up|set|new|(?:i|we)(?:'d like| want))(?: me| us| it)?"
    r"(?: an?| new)* rule"
    r"(?: (?:that|for|to|so that|where))?|^rule|(?:anything|everything|all(?: \w+)?) (?:from|at)"
    r"|(?:any|every|each) (?:charge|transaction|purchase)s? (?:from|at)"
    r"|(?:all|every)(?= .{1,40} (?:charge|transaction|purchase)s?\b)"
    r"|(?<=categori[sz]e )all(?= .* as ))\b:?"
)
_NO_MORE_ASKING = re.compile(
    r"(?i)(?:don't|do not|stop) ask(?:ing)?(?: me| us)? about (.+?)(?: again)?,"
)
_FILING = (
    r"categori[sz](?:e|ing)|fil(?:e|ing)|put(?:ting)?|book|mark|treat|classify|tag|assign|count|log"
    r"|record|send|set|make|code|label|charge|enter|list|split|map|do"
)
_VERB = re.compile(rf"^(?:(?:{_FILING})\b|(?=use .* for ))\W*")
_SAYS_WHEN = re.compile(r"\b(?:when|whenever|if|(?:every|each|any) ?time)\b")
_WHEN = re.compile(
    r"^(?:(?:when|if) )?(?:you (?:see|get)|there(?:'s| is)"
    r"|(?:i|we) (?:shop|buy|spend|pay|go|eat|order|get)(?: \w+)??(?: (?:at|to|from))?)\b\W*"
)
_EQUALS = r"[:=]|->|→|\b(?:as|under|is|are|goes|go|gets|should|belongs?|counts?|means|be)\b|'s(?= )"
_STATED_LINK = re.compile(_EQUALS)
_ORDERED_LINK = re.compile(rf"{_EQUALS}|,|\b(?:to|in|into|with|between|{_FILING})\b")
_USE_FOR = re.compile(r"^use (?P<parts>.+?) for (?P<payee>.+)$")
# These two are for the words as typed, since Best Buy and Amazon Go are payees.
_LINK_TAIL = re.compile(
    r"(?:\W|\b(?:as|under|to|in|into|is|are|goes|go|gets?|should|must|will|can|belongs?|counts?|be"
    rf"|it|its|it's|that's|that|them|they|they're|just|please|all|filed|treated|{_FILING})\b)*$"
)
_NO_PAYEE = re.compile(
    r"\b(?:[Ii]|[Ww]e|[Yy]ou|[Hh]e|[Ss]he|there|forget|think|seems?|so|too|very|as|has|is"
    r"|[Mm]ove)\b"
    r"|^\W*\d+ of"
)
_AROUND_A_PAYEE = re.compile(
    r"^(?:(?:all|any|every|the|my|our|an?|for|at|from|to|new|anything|everything|stuff|charges?"
    r"|purchases?|transactions?|payments?|spending|orders?|refunds?|deposits?|pay|income"
    r"|wages|money"
    r"|credits?)\b\W*)*(?P<name>.*?)(?:\W+(?:charges?|purchases?|transactions?|payments?|orders?"
    r"|stuff|spending|runs?|trips?|refunds?|deposits?|paychecks?|credits?|shows up|appears))*\W*$"
)
_INFLOW = re.compile(
    r"\b(?:refunds?|deposits?|pay(?= from)|paychecks?|wages|credits?|money from)\b"
)
_NOT_A_WISH = re.compile(
    r"\b(?:not|never|usually|mostly|almost|nearly|sometimes|maybe|perhaps|probably|used to|thought"
    r"|wonder|why|was|were)\b|n't\b|^\W*you always"
)
_CONDITION = re.compile(
    r"\b(?:unless|except|but|only if|if it|(?:under|over|below|above|up to) \W?\d)"
)
_AFTERTHOUGHT = re.compile(
    r" because | since |,? not (?=\w+(?: \w+)?\W*$)|\W+(?:thanks|thank you)\b"
)
_CLAUSE_START = re.compile(r"^|[,;] (?:and |also )*| [-–—] ")
_NEXT_PAIR = re.compile(r",? and (?=.* (?:as|under) )")
_LONGEST_PAYEE = 6
_LONGEST_SENTENCE = 300


class Flaw(Enum):
    CATEGORY = auto()
    CONDITION = auto()


@dataclass(frozen=True, slots=True)
class Wish:
    payee: str | None = None
    """None is the payee of the thread."""
    parts: Parts = ()
    """None at all is the category of the thread."""
    for_inflows: bool = False
    flaw: Flaw | None = None


def wishes_in(sentence: str, categories: Sequence[str], currency: str) -> tuple[list[Wish], str]:
    """The wishes, and the words that lead up to them. A question or a remark holds none."""
    sentence = _NO_MORE_ASKING.sub(r"always file \1 as", sentence.replace("’", "'"))
    standing = _STANDING.search(plain(sentence))
    if standing is None or is_a_question(sentence) or len(sentence) > _LONGEST_SENTENCE:
        return [], sentence
    if afterthought := _AFTERTHOUGHT.search(plain(sentence), standing.end()):
        sentence = sentence[: afterthought.start()]
    readings = [
        (wishes, sentence[: start.start()])
        for start in _CLAUSE_START.finditer(plain(sentence), 0, standing.start())
        if (wishes := _wishes(sentence[start.end() :], categories, currency))
        and not _NOT_A_WISH.search(plain(sentence[: start.start()]))
    ]

    def fullness(reading: tuple[list[Wish], str]) -> tuple[bool, bool, int]:
        """Of two readings that say as much, the one that takes fewer words is right."""
        wishes, lead = reading
        return bool(wishes[0].parts), not wishes[0].flaw, len(lead)

    return max(readings, key=fullness, default=([], sentence))


def _wishes(words: str, categories: Sequence[str], currency: str) -> list[Wish]:
    lowered = plain(words)
    if _NOT_A_WISH.search(lowered):
        return []
    for match in reversed(list(_STANDING.finditer(lowered))):
        words = f"{words[: match.start()]} {words[match.end() :]}"
    words = re.sub(r"(?i)(?:\W+please)?[\s.!?,]*$", "", " ".join(words.split()))
    words = _after(ASKING, words.lstrip(" ,:-"))
    says_when = bool(_SAYS_WHEN.search(lowered))
    words = _after(_WHEN, words) if says_when else words
    is_an_order = says_when or "rule" in lowered or bool(_VERB.match(plain(words)))
    if _CONDITION.search(lowered):
        return [Wish(flaw=Flaw.CONDITION)] * is_an_order
    words, for_inflows = _after(_VERB, words), bool(_INFLOW.search(lowered))
    pairs = [_wish(pair, is_an_order, categories, currency) for pair in _NEXT_PAIR.split(words)]
    if not all(wish and wish.payee and wish.parts for wish in pairs):
        pairs = [_wish(words, is_an_order, categories, currency)]
    return [replace(wish, for_inflows=for_inflows) for wish in pairs if wish]


def _wish(words: str, is_an_order: bool, categories: Sequence[str], currency: str) -> Wish | None:
    flaw = None
    for before, after in _halves(words, is_an_order):
        name = _payee(before)
        if len(name.split()) > _LONGEST_PAYEE or _NO_PAYEE.search(name):
            continue
        payee = None if THIS_PAYEE.fullmatch(name.lower()) else _as_a_name(name)
        reading = read_parts(after, categories, currency)
        # "Fridays are always fun" is no rule, though an order may shorten Fun Money so.
        if reading.parts and reading.is_whole and (is_an_order or reading.is_spelt_out):
            return Wish(payee, reading.parts)
        flaw = Flaw.CATEGORY if payee and is_an_order else flaw
    if THIS_PAYEE.fullmatch(bare(words)):
        return Wish()
    return Wish(flaw=flaw) if flaw else None


def _halves(words: str, is_an_order: bool) -> Iterator[tuple[str, str]]:
    """Each way to cut the words into a payee and its categories, the likeliest first."""
    lowered = plain(words)
    if use := _USE_FOR.match(lowered):
        yield words[use.start("payee") :], words[use.start("parts") : use.end("parts")]
    links = (_ORDERED_LINK if is_an_order else _STATED_LINK).finditer(lowered)
    # A capital is part of the payee, as in Amazon Go, and so is the 's of Wendy's, if it can be.
    for link in sorted(links, key=lambda link: link[0] == "'s" or words[link.start()].isupper()):
        yield words[: link.start()], words[link.end() :]
    yield "", words
    for gap in re.finditer(r" ", lowered) if is_an_order else ():
        yield words[: gap.start()], words[gap.end() :]


def _payee(words: str) -> str:
    tail = _LINK_TAIL.search(words)
    around = _AROUND_A_PAYEE.match(plain(words[: tail.start()] if tail else words))
    return words[around.start("name") : around.end("name")].strip(" \"“”'") if around else ""


def _as_a_name(name: str) -> str:
    return name.title().replace("'S", "'s") if name.islower() else name


def _after(start: re.Pattern[str], words: str) -> str:
    match = start.match(plain(words))
    return words[match.end() :] if match else words
