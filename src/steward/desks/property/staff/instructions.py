"""Reads what a colleague tells Steward to do."""

import re
from dataclasses import dataclass
from typing import TypeAlias

from steward.core.escalations.reading import dictated
from steward.core.records import Shelf
from steward.desks.property.directory import Unit
from steward.desks.property.reading.repairs import names_a_problem, says_fixed, unit_named
from steward.desks.property.reading.sentences import is_question
from steward.desks.property.repairs.orders import ids_in

_LONGEST = 4000
_POLITE = re.compile(
    r"(?:(?:please|pls|can you|could you|would you|go ahead and|ok(?:ay)?|yes)\b[\s,]*)*", re.I
)
_ORDER = r"(?:the |this |that )?(?:WO[ #-]{0,3}\d+|work ?order(?:[ #-]{0,3}\d+)?|order|ticket|job)"
_THANKS = r"(?:[\s,.!]+(?:please|thanks|thank you|now))*[\s.!?]*"
_CLOSE = re.compile(
    r"(?:close|cancel|complete)\b|mark\b.{0,60}\b(?:done|closed|complete|fixed)", re.I
)
_BARE_CLOSE = re.compile(
    rf"(?:(?:close|cancel) (?:out )?{_ORDER}(?: out)?(?:\W.*)?|{_ORDER}(?: is)? (?:done|fixed"
    rf"|closed|complete[d]?)){_THANKS}",
    re.I | re.S,
)
_DISPATCH = re.compile(
    rf"(?:dispatch|assign|send some(?:one|body)(?: out| over)?"
    rf"|(?:send|give)(?= {_ORDER}| it to| (?:the|a) (?:vendor|plumber|electrician|contractor)))"
    rf"(?: it| {_ORDER}| (?:the|a) \w+)?(?: (?:to |for ){_ORDER})?(?: (?:to )?"
    rf"(?P<vendor>[^\n,]{{2,80}}?))?{_THANKS}",
    re.I,
)
_OPEN = re.compile(
    r"(?:open|log|create|raise|file|put in|start|make|new)\b[\w ]{0,20}?\b(?:work ?order|WO|ticket"
    r"|repair)\b[\s:,-]*",
    re.I,
)
_TELL = re.compile(
    r"(?:tell|answer|reply(?: to)?|respond(?: to)?|write(?: to)?|e?mail|let)\b ?"
    r"(?P<whom>[^:\"“\n]{0,80}?)"
    r"(?: know)?(?:(?=: |:\n| ?,? ?[\"“])| that (?P<that>.+))",
    re.I | re.S,
)
_TELLS = re.compile(r"(?:tell|let) (?!me\b)|(?:answer|reply|write|e?mail|notify) ", re.I)
_POLICY = re.compile(
    r"(?:(?:set|add|make|save)(?: up)? )?(?:a |the |this |our )?(?:new )?(?:as (?:a )?)?policy"
    r"(?: is)?(?: that)?\b[\s:,-]*"
    r"|(?:update|change) (?:the|our) (?:\w+ ){0,2}policy(?: to)?:\s*"
    r"|(?:remember(?: that)?|from now on|going forward)[\s:,]+",
    re.I,
)
_WHEN_ASKED = re.compile(
    r"(?:if|when(?:ever)?) (?:any|some|people|tenants?|residents?|a )\w* ?\w* asks? "
    r"(?P<question>.{3,300}?)"
    r",? (?:then )?(?:say|answer|reply|tell them)(?: that)?[:,]? (?P<answer>.+)",
    re.I | re.S,
)
_QUESTION_AND_ANSWER = re.compile(
    r"(?:q(?:uestion)?: ?)?[\"“]?(?P<question>[^?]{3,300}\?)[\"”]?[\s>=-]*(?:a(?:nswer)?: ?)?"
    r"(?P<answer>.+)",
    re.I | re.S,
)
_FORGET = re.compile(
    r"(?:forget|remove|delete|drop|revoke) (?:the |our )?"
    r"(?:policy(?: on| about| for)?:? (?P<after>.+)|(?P<before>.+) policy\W*)",
    re.I | re.S,
)
_REOPEN = re.compile(r"(?:(?:oops|sorry|no|wait|actually|please)\W+)*re-?open\b", re.I)
_CHANGES_A_TOUR = re.compile(r"(?:cancel|move|reschedule) the (?:tour|viewing|showing)\b", re.I)
_BOOKS_A_TOUR = re.compile(
    r"(?:book|schedule|set up|arrange|add|put) (?:\S+ ){0,6}?(?:tour|viewing|showing)\b", re.I
)
_BARE_NUMBERS = re.compile(r"^(close|re-?open|dispatch) #?(?=\d{4,9}\b)", re.I)
_LEADS_UP = re.compile(r"(?:\b(?:if|once|when|after|unless|until|not)|n['’]t)\b[^.!\n]*$", re.I)
_NEXT = re.compile(
    r"(?:(?:[.;,!]\s|\n| (?=and |then ))\s*(?:(?:and|then|also|please|[-*•]|\d[.)]),? )*)"
    r"(?=(?:close|cancel|dispatch|assign|send|status of) (?:WO|work ?order)[ #-]{0,3}\d"
    r"|(?:open|log|create) (?:a|an|another)(?: new)? (?:work ?order|ticket)|tell [^:\n]{1,80}: "
    rf"|{_CHANGES_A_TOUR.pattern})",
    re.I,
)
_NUMBER = r"(?:(?:WO|work ?orders?)[ #-]{0,3})?\d{4,9}\b"
_NUMBERS = re.compile(rf"(?=WO|work){_NUMBER}(?:(?:,? and |, | & ){_NUMBER})*", re.I)
_ALL_ALIKE = re.compile(
    r"\W*(?:$|(?:are|as|both|all|please|thanks|thank you|out|done|they)\b)|[.!\n]", re.I
)
_MOST_INSTRUCTIONS = 10
_ANOTHER = re.compile(
    r"\b(?:also|another|as well|besides|separate|unrelated|different|new (?:problem|issue)"
    r"|tambi[eé]n|otr[oa])\b",
    re.IGNORECASE,
)
_QUALIFIED = re.compile(
    r"\?|\b(?:but|still|however|except|although|though|mostly|partly|for now|instead|once|unless"
    r"|until|when|after (?:the|they|he|she)|if(?! (?:it|anything) (?:comes|changes|happens))"
    r"|(?:mind|forget) (?:about|what|the|that part)|just fix|re-?schedul\w+|appointment"
    r"|cancel (?:the )?(?:visit|\w+day|tomorrow)|pero|todav[ií]a)\b",
    re.IGNORECASE,
)
_HELP = re.compile(
    rf"(?:help(?: me)?|commands|what can (?:you do|i (?:write|say|ask))){_THANKS}", re.I
)
_TOURS = re.compile(
    r"(?:(?:what|which|any|list|show|are there|do we have|upcoming|today.?s)\b[\w ']{0,25}?)?"
    r"\b(?:tours|showings|viewings)\b|who(?:['’]s| is) touring\b",
    re.I,
)
_ONLY_SPEAKS_OF = re.compile(
    r"^(?:if|when(?:ever)?|in case|fyi|did|was|were|ha(?:s|ve)(?= \S+ (?:ever|had|reported|been))"
    r"|how (?:many|often|much)|who|which|why)\b|\b(?:do (?:you|we) have (?:a |any )?(?:record"
    r"|history|note)|(?:had|was|were)\b[^.!?\n]{0,60}\blast (?:year|spring|summer|fall|winter))",
    re.I,
)
"""A fault that is asked about, supposed or long past calls for no vendor."""
_STATUS = re.compile(
    r"\b(?:status|news|update|where are we|what(?:['’]s| is) (?:open|happening|going on)"
    r"|(?:has|have|did) (?:\S+ ){1,3}(?:respond|repl[iy]|answer)\w*)\b",
    re.I,
)


@dataclass(frozen=True, slots=True)
class CloseOrder:
    ids: tuple[str, ...] = ()
    """Those that it says to close, which may be fewer than it names."""


@dataclass(frozen=True, slots=True)
class DispatchOrder:
    vendor: str


@dataclass(frozen=True, slots=True)
class OpenOrder:
    problem: str


@dataclass(frozen=True, slots=True)
class ReopenOrder:
    pass


@dataclass(frozen=True, slots=True)
class ShowOrders:
    pass


@dataclass(frozen=True, slots=True)
class ShowTours:
    pass


@dataclass(frozen=True, slots=True)
class Help:
    pass


@dataclass(frozen=True, slots=True)
class AnswerSomeone:
    whom: str
    text: str
    is_dictated: bool


@dataclass(frozen=True, slots=True)
class BookTour:
    words: str


@dataclass(frozen=True, slots=True)
class ChangeTour:
    words: str


@dataclass(frozen=True, slots=True)
class SetPolicy:
    question: str
    answer: str


@dataclass(frozen=True, slots=True)
class ForgetPolicy:
    words: str


Instruction: TypeAlias = (
    CloseOrder
    | DispatchOrder
    | OpenOrder
    | ReopenOrder
    | ShowOrders
    | ShowTours
    | Help
    | AnswerSomeone
    | BookTour
    | ChangeTour
    | SetPolicy
    | ForgetPolicy
)


def each_instruction(words: str) -> list[str]:
    """The words of each. A message or a policy runs to the end, whatever it says."""
    pieces: list[str] = []
    while len(pieces) < _MOST_INSTRUCTIONS and (joint := _NEXT.search(words[:_LONGEST])):
        first = words[: joint.start()]
        if _bare(first).strip(" :\n"):
            if isinstance(read_instruction(first), AnswerSomeone | SetPolicy | None):
                break
            if _LEADS_UP.search(first) and joint[0][0] not in ".!\n":  # "If so, close WO-1001."
                break
            pieces.append(first)
        words = words[joint.end() :]
    return [*pieces, words]


def read_instruction(words: str) -> Instruction | None:
    """For words that are surely meant for Steward."""
    text = _bare(words)
    if _HELP.fullmatch(text):
        return Help()
    if _TOURS.match(text):
        return ShowTours()
    if policy := _policy(text):
        return policy
    if forget := _FORGET.fullmatch(text):
        return ForgetPolicy(forget["after"] or forget["before"])
    if (tell := _TELL.match(text)) and (
        message := tell["that"] or dictated(f"tell{text[tell.end() :]}")
    ):
        return AnswerSomeone(tell["whom"].strip(" ,"), message.strip(), not tell["that"])
    if _TELLS.match(text):
        return AnswerSomeone("", "", is_dictated=False)  # Where the name ends is not clear.
    if opening := _OPEN.match(text):
        return OpenOrder(text[opening.end() :].removeprefix("for ").strip())
    if _BOOKS_A_TOUR.match(text) and not names_a_problem(text):
        return BookTour(text)
    if _CHANGES_A_TOUR.match(text):
        return ChangeTour(text)
    if _REOPEN.match(text):
        return ReopenOrder()
    if unmistakable := read_unmistakable(text):
        return unmistakable
    if _CLOSE.match(text) or says_fixed(text):
        if not is_qualified(text.rstrip("?") if _CLOSE.match(text) else text):
            return _closing(text)
        return ShowOrders() if "?" in text else None
    if _STATUS.search(text) or (ids_in(text) and is_question(text)):
        return ShowOrders()
    return OpenOrder(text) if names_a_problem(text) and not _ONLY_SPEAKS_OF.search(text) else None


def with_order_ids(words: str, shelf: Shelf) -> str:
    """ "Close 1001" names an order, unless a unit has that number."""
    bare = _BARE_NUMBERS.match(_bare(words))
    if bare is None or unit_named(words, [unit.name for unit in shelf.records(Unit)]):
        return words
    return f"{bare[1]} WO-{_bare(words)[bare.end() :]}"


def says_to_open(words: str) -> bool:
    return bool(_OPEN.match(_bare(words)))


def read_unmistakable(words: str) -> Instruction | None:
    """What could not be an answer meant for somebody else."""
    text = _bare(words)
    if _BARE_CLOSE.fullmatch(text) and not is_qualified(text.rstrip("?")):
        return _closing(text)
    dispatch = _DISPATCH.fullmatch(text)
    return DispatchOrder((dispatch["vendor"] or "").strip(" .")) if dispatch else None


def is_qualified(text: str) -> bool:
    """An order is closed only on words that nothing beside them takes back or puts off."""
    return bool(_QUALIFIED.search(text) or _ANOTHER.search(text))


def _closing(text: str) -> CloseOrder:
    """In "close WO-1, a duplicate of WO-2", the second is only spoken of."""
    listed = _NUMBERS.search(text)
    if listed is None:
        return CloseOrder()
    ids = tuple(f"WO-{number}" for number in dict.fromkeys(re.findall(r"\d+", listed[0])))
    if ids[1:] and not _ALL_ALIKE.match(text, listed.end()):
        return CloseOrder()
    is_the_object = len(text[: listed.start()].split()) <= 2
    return CloseOrder(ids if is_the_object or len(ids_in(text)) == 1 else ())


def _bare(words: str) -> str:
    text = words[:_LONGEST].strip()
    polite = _POLITE.match(text)
    return text[polite.end() if polite else 0 :]


def _policy(text: str) -> SetPolicy | None:
    opening = _POLICY.match(text)
    rest = text[opening.end() if opening else 0 :].strip()
    found = _WHEN_ASKED.fullmatch(rest) or (
        _QUESTION_AND_ANSWER.fullmatch(rest) if opening else None
    )
    if found:
        return SetPolicy(found["question"].strip(' "“”,'), found["answer"].strip(' "“”\n'))
    return SetPolicy(rest, rest) if opening and len(rest.split()) > 2 else None
