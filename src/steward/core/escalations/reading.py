"""Tells an owner's answer to the asker from a note to Steward. What could be either is neither."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

_LONGEST = 8000
_TO_STEWARD = re.compile(r"\W*(?:(?:hi|hey|hello|ok|thanks)\W+)?steward\b[\s,:;!.-]*", re.I)
_DICTATED = re.compile(
    r"(?:please\s+)?(?:tell|answer|reply|respond|write|send|say|let)\b[^:\"“\n]{0,60}?"
    r"(?::\s+(?P<plain>.+)|[\"“](?P<quoted>.+)[\"”]\W*)",
    re.I | re.S,
)
_SOMEBODY = r"(?:her|him|them|the (?:tenant|resident|vendor|applicant|lead|guy|lady)|ASKER)"
_IT = r"(?:it|this(?: one)?|that|the (?:matter|ticket|question|escalation))"
_WHEN = (
    r"(?: (?:back|up|myself|directly|now|right (?:now|away)|today|tonight|tomorrow|later|soon|first"
    r"|already|just now|earlier|yesterday|in person|by phone|(?:on|over) the phone|about it|then"
    r"|from here|instead|(?:this|in the|tomorrow) (?:morning|afternoon|evening)|(?:on )?\w+day))*"
)
_NOTE = re.compile(
    rf"(?:(?:i|we)(?:'ll| will|'m going to| am going to| can|'m| am)? |will |let me )?(?:just )?"
    r"(?:call|phone|ring|text|e?-?mail|write|talk|speak|reach out|get back|reply|respond|answer"
    r"|follow up|go see|see|visit|handle|take(?: care of)?|deal|sort|give|contact|calling|handling)"
    rf"(?: to| with)?(?: {_SOMEBODY}| {_IT})(?: a (?:call|ring)| out)?{_WHEN}"
    rf"|(?:(?:i|we)(?:'ve| have)? )?(?:already |just )?(?:called|phoned|rang|texted|e?-?mailed"
    r"|spoken?|talked|replied|answered|told|handled|dealt|sorted|resolved|took care of)"
    rf"(?: to| with)?(?: {_SOMEBODY}| {_IT})?(?: out)?{_WHEN}"
    rf"|(?:{_IT}(?: is|'s| has been| was) )?(?:all |already )?"
    rf"(?:handled|done|sorted(?: out)?|resolved|dealt with|taken care of|closed|spam|junk){_WHEN}"
    rf"|(?:please |you can |just )?(?:close|ignore|drop|dismiss|disregard)(?: {_IT})?(?: out)?"
    rf"|no (?:reply|answer|response|action)(?: is)? (?:needed|necessary|required)"
    rf"|(?:no need to|don't|do not) (?:reply|answer|respond|send(?: anything)?)(?: to {_SOMEBODY})?"
    rf"|leave {_IT} (?:to|with) me|(?:i|i've|we|we've) got {_IT}"
)
_COURTESY = re.compile(r"thanks?(?: you)?(?: steward)?|thx|cheers|got it|noted|seen|great|hi|hello")
_ASSENT = re.compile(r"ok(?:ay)?|sure|fine|on it|will do")
_NOT_FOR_THE_ASKER = re.compile(
    r"\b(?:s?he|her|hers|him|his|steward|fyi|internal(?:ly)?|off the record|between (?:us|you and)"
    r"|(?:the|this|that) (?:tenant|resident|applicant|guy|lady|woman|man|person)"
    r"|note to self|remind me|(?:don't|do not) (?:tell|mention|send|forward|say)|hold (?:off|on)"
    r"|(?:tell|ask|call|let|give|offer|send|charge|text|email|remind|warn|to|with) them"
    r"|they(?: can't| cannot| owe| should| need| want| asked| keep| always| never|'re always)"
    r"|their (?:lease|rent|unit|balance|deposit|account|application)"
    r"|let me (?:check|think|look|ask|find out|see)|(?:i'll|will) (?:check|look into|find out)"
    r"|(?:send|call|get|book|try|use) (?:the|a|an|our|another) (?:\w+ )?(?:plumber|electrician"
    r"|vendor|contractor|handyman|locksmith|exterminator|tech|technician|company)|send some\w+"
    r"|ugh|wtf|smh|useless|nuisance|annoying|idiots?|crazy|thin ice|(?:that|this) (?:unit|one) \w+"
    r"|out (?:today|sick|of (?:the )?office|until)|thoughts\?*|spend (?:over|more)|remind\w* me"
    r"|who is|who's|which (?:unit|tenant)|not sure|no idea|don't know"
    r"|(?:i'll|i will) (?:handle|take care of|deal with))\b"
)
_AN_ORDER = re.compile(
    r"(?:^|[.!\n] *)(?:(?:just )?(?:say|stop|snooze|skip|forward|escalate|assign|deny|decline"
    r"|approve)"
    r"|(?:forward|add|loop|copy|cc'?|pass|check|ask|wait)ing|\+|@"
    r"|(?:call|try|ask|email|text|hire) (?!us\b|me\b|the office|our\b|your\b|again|to\b|\w+ing\b"
    r"|\d))"
)
_HANDS_OVER = re.compile(
    r"(?:^|\s)@[a-z]|\b(?:over to you|one(?:'s| is) (?:yours|for you)"
    r"|(?:can|could|would|will) (?:one of )?you (?:please )?"
    r"(?:take(?: care of)?|handle|cover|deal with|answer|pick up|look into) (?:this|that|it)"
    r"(?: one)?(?: please| for me)?(?=[?.!]|$))"
)
_PROMISES_MORE = re.compile(
    r"(?:\bwill|'ll|\band)(?: \w+)? (?:get back to you|come back to you|let you know|be in touch"
    r"|follow up|keep you (?:posted|updated)|have an answer)\b(?! (?:if|should|of any|as needed)\b)"
)
_SEND = re.compile(
    r"(?:yes|yep|ok|okay|please|go ahead|send(?: it| that)?|as (?:it )?is|thanks|\W)+"
)
_KEEP = re.compile(r"(?:no|nope|wait|not yet|(?:don't|do not) send(?: it| that)?|thanks|\W)+")


class Meaning(Enum):
    ANSWER = auto()
    NOTE = auto()
    """The owner deals with it."""
    NOTHING = auto()
    DOUBTFUL = auto()


@dataclass(frozen=True, slots=True)
class Reading:
    meaning: Meaning
    text: str


def after_our_name(words: str) -> str | None:
    """What follows "Steward,", if the words open so."""
    opening = _TO_STEWARD.match(words[:_LONGEST])
    return words[opening.end() :] if opening else None


def dictated(words: str) -> str | None:
    """The words that an order such as "tell her: ..." gives to be sent as they are."""
    found = _DICTATED.fullmatch(words[:_LONGEST].strip())
    return (found["plain"] or found["quoted"]).strip().strip('"“”') if found else None


def read_owner(words: str, asker: str, colleagues: Iterable[str]) -> Reading:
    """`asker` and `colleagues` are the names of those whom the words may speak of."""
    to_us = after_our_name(words)
    text = (words if to_us is None else to_us).strip()
    lowered = _naming_the_asker(text[:_LONGEST].lower().replace("’", "'"), asker)
    is_an_order = to_us is not None or re.match(
        rf"(?:please )?(?:(?:reply|answer|say|send)(?: this)?:|\w+ (?:to )?{_SOMEBODY})", lowered
    )
    if is_an_order and (message := dictated(text)):
        return Reading(Meaning.ANSWER, message)
    clauses = [one.strip() for one in re.split(r"[.,;!\n]| - | and | so ", lowered) if one.strip()]
    said = [clause for clause in clauses if not _COURTESY.fullmatch(clause)]
    if not said:
        return Reading(Meaning.NOTHING, text)
    firm = [clause for clause in said if not _ASSENT.fullmatch(clause)]
    notes = [clause for clause in firm if len(clause) < 200 and _NOTE.fullmatch(clause)]
    if firm and notes == firm and not _is_an_order_to_us(notes):
        return Reading(Meaning.NOTE, text)
    names = "|".join(re.escape(name.lower()) for name in colleagues if name)
    speaks_to_you = re.search(r"\byour?\b", lowered)
    calls_a_colleague = names and re.search(
        rf"(?:^|[.!?\n] ?)(?:hi |hey )?(?:{names})(?:[,:]| [-–—] | (?:can|could|would|will|do|did"
        rf"|are|have) you\b| please\b)|, (?:{names})\?"
        if speaks_to_you
        else rf"\b(?:{names})\b",
        lowered,
    )
    is_aside = _HANDS_OVER.search(lowered) or (
        not speaks_to_you and (_AN_ORDER.search(lowered) or "?" in lowered)
    )
    speaks_of = "ASKER" in lowered or _NOT_FOR_THE_ASKER.search(lowered)
    if to_us is not None or not firm or notes or calls_a_colleague or speaks_of or is_aside:
        return Reading(Meaning.DOUBTFUL, text)
    return Reading(Meaning.ANSWER, text)


def promises_more(words: str) -> bool:
    """Whether words for the asker put the real answer off."""
    return bool(_PROMISES_MORE.search(words[:_LONGEST].lower().replace("’", "'")))


def says_send(words: str) -> bool | None:
    """The answer to whether doubtful words should be sent, if it is one."""
    said = (after_our_name(words) or words).lower().replace("’", "'").strip()
    if len(said) > 60 or "?" in said or not re.search(r"[a-z]", said.replace("thanks", "")):
        return None
    return True if _SEND.fullmatch(said) else False if _KEEP.fullmatch(said) else None


def _is_an_order_to_us(notes: list[str]) -> bool:
    """ "Call her" asks for something, where "I'll call her" takes it on."""
    return any(re.match(r"(?:call|phone|ring|text|e?-?mail|write|reply|answer) ", n) for n in notes)


def _naming_the_asker(text: str, name: str) -> str:
    """Drops the name where it greets the asker, and marks it where it speaks of them."""
    words = re.findall(r"[^\W\d_]{2,}", name.lower())[:3] if "@" not in name else []
    if not words:
        return text
    named = rf"(?:{re.escape(' '.join(words))}|{re.escape(words[0])})"
    text = re.sub(rf"^(?:(?:hi|hello|hey|dear) {named}\b[,:!. -]*|{named} ?[,:!-]+)\s*", "", text)
    text = re.sub(rf"(?:,|(?<=thanks)|(?<=sorry)) {named}(?=[,.!]|$)", "", text)
    # June and April are also months.
    return re.sub(rf"(?<!\bin )(?<!\buntil )(?<!\bof )\b{named}\b(?! \d)", "ASKER", text)
