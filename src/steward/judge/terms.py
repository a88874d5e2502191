"""Reduces a question to what it is about, and to the sort of answer that it wants."""

import re
from enum import Enum, auto
from functools import lru_cache

from steward.judge.text import plain
from steward.judge.thesaurus import (
    DAYS,
    FILLER,
    INCIDENTAL,
    INDOORS,
    KINDS,
    LIGHT,
    PHRASES,
    PLACING,
    SPECIAL_CHARGES,
    SYNONYMS,
)
from steward.language.slips import slips_of


class Wants(Enum):
    DEED = auto()
    """That someone does something, or looks into the asker's own case."""
    YES_OR_NO = auto()
    PERMISSION = auto()
    DUTY = auto()
    EXISTENCE = auto()
    LIMIT = auto()
    PRICE = auto()
    TIME = auto()
    DURATION = auto()
    NUMBER = auto()
    PLACE = auto()
    PERSON = auto()
    REASON = auto()
    WAY = auto()
    FACT = auto()
    GIST = auto()
    """Whatever there is to know about a topic."""


_ASKED_BY = {
    Wants.DEED: r"(?:can|could|will|would) (?:you|u|someone)(?! (?:please )?(?:tell me|tell us|"
    r"let |have (?:an|any) (?:objection|problem|issue)|object|remind|confirm|mind|allow|"
    r"accept|know|explain|clarify|be ok))|did|has (?:my|our|the)|"
    r"where(?:s| is| are) (?:my|our)|today|tonight|yet|right now|yesterday|waive|exception",
    Wants.PRICE: r"how much(?! notice| time)|how big is (?:the|your) deposit|costs?|fees?|prices?"
    r"|how expensive|"
    r"(?:you|a|any|the|extra) charge|(?:is|are) (?:\w+ ){1,3}(?<!smoke )free",
    Wants.DURATION: r"how (?:long|much notice|much time|far in advance|many (?:days|nights|weeks))|"
    r"notice period|longest",
    Wants.NUMBER: r"how many",
    Wants.LIMIT: r"limits?|maximum|max|restrictions?",
    Wants.TIME: r"^when|when (?:is|are|do|does|can|will|should)|whens|(?:what|which) (?:time|day|"
    r"night|date|morning)s?|how (?:late|early|often)|(?<!after )hours|schedule|due date",
    Wants.PLACE: r"wheres?|(?:which|what) (?:floor|lot|room)|location",
    Wants.PERSON: r"whos?|whose|whom|(?:am i|are we) responsible|which company",
    Wants.REASON: r"why|how come",
    Wants.WAY: r"how(?! big| heavy| large)|(?:process|procedure|ways?) (?:for|to)|"
    r"what (?:do|should) (?:i|we) do|what happens|methods?",
    Wants.GIST: r"whats|what (?:is|are|about)|how about|policy|(?<!against the )rules?",
    Wants.FACT: r"what|which|how",
    Wants.DUTY: r"(?:i|we) (?:really )?(?:need|have to)|must|require[ds]?|mandatory|compulsory|"
    r"necessary|obliged|obligated|you make|expected to",
    Wants.PERMISSION: r"(?:can|could|may) (?:i|we|my|our|guests?|visitors?|residents?|tenants?)"
    r"|allow\w*|permit\w*|ok|okay|alright|able|"
    r"mind|problem|possible|friendly|accept\w*|you take|an option|object\w*|prohibited|forbidden|"
    r"banned|against the rules?",
    Wants.EXISTENCE: r"(?:is|are) there|theres|there is|any ?(?:place|where)|comes? with|available|"
    r"(?:do|does) (?:\w+ ){1,2}(?:have|offer|get)",
}
_GIVEN_BY = {
    Wants.PRICE: r"[$£€]\s?(?:\d,)?\d{1,4}\b(?!,\d)|dollars|"
    r"(?<![-\w])free|no (?:extra )?(?:charge|fee|cost)",
    Wants.DURATION: r"(?:\d|one|two|three|five|seven|ten|thirty|sixty) (?:\w+ )?"
    r"(?:hour|day|night|week|month)s?",
    Wants.NUMBER: r"(?:up to|at most|limit of|maximum of|has|gets) (?:\d|one|two|three|four)\b"
    r"(?! (?:hour|day|night|week|month|lb|pound))",
    Wants.LIMIT: r"up to|at most|limit|maximum|under \d|no more than",
    Wants.TIME: r"\d ?[ap]\.?m|\d:\d\d|\d(?:st|nd|rd|th) of|noon|midnight|"
    r"(?:mon|tues|wednes|thurs|fri|satur|sun)days?|24 hours a day",
    Wants.PLACE: r"(?:in|on|at|behind|beside|next to) the (?:\w+ )?"
    r"(?:floor|lot|basement|lobby|garage|room|building|office|courtyard|alley)",
    Wants.WAY: r"portal|online|email|call|form",
    Wants.EXISTENCE: r"\bthere(?:s| is| are)\b|\bwe have\b",
}
_ASIDE = re.compile(
    r",? (?:because|since|as (?=i|we|my|our)|so (?=i|we|that)|in case |or is (?:it"
    r"|that) optional).*"
    r"|^.*, so (?=wh|how|is |do )|^.* (?:is asking|asks|wants to know) (?=whether|if )",
    re.IGNORECASE,
)
_PHRASES = [(re.compile(rf"\b(?:{phrase})\b"), word) for phrase, word in PHRASES.items()]


@lru_cache(maxsize=4096)
def wants(question: str) -> Wants:
    text = plain(question)
    found = (sort for sort, words in _ASKED_BY.items() if re.search(rf"\b(?:{words})\b", text))
    return next(found, Wants.YES_OR_NO)


def without_asides(question: str) -> str:
    """Why somebody asks where or when does not change the answer."""
    return _ASIDE.sub("", question)


def respelled(question: str, like: str) -> str:
    """With each slip for a long word of `like` put right."""
    slips = _slips_in(like)
    return re.sub(r"[^\W\d_]{5,}", lambda word: slips.get(word[0].lower(), word[0]), question)


@lru_cache(maxsize=512)
def _slips_in(text: str) -> dict[str, str]:
    words = set(re.findall(r"[a-z]{1,20}", plain(text)))
    alike = {word for group in map(str.split, SYNONYMS) if words & {*group} for word in group}
    return slips_of(" ".join(sorted(word for word in words | alike if len(word) >= 7)))


def gives(answer: str) -> set[Wants]:
    text = plain(answer)
    return {sort for sort, words in _GIVEN_BY.items() if re.search(words, text)}


def stem(word: str) -> str:
    word = re.sub(r"(?<=..)ies$", "y", word)
    word = re.sub(r"(?<=..[^su])s$", "", word)
    # A short word keeps its "e", or "care" would be "car" and "rate" would be "rat".
    word = re.sub(r"^([^aeiou][aeiou][^aeiouwxy])(?:ing|ed)$", r"\1e", word)
    word = re.sub(r"(?<=...)(?:ing|(?<!e)ed)$", "", word)
    return re.sub(r"(?<=....)e$|(?<=([bdglmnprt]))\1$", "", word)


_SAME_AS = {stem(word): stem(group[0]) for group in map(str.split, SYNONYMS) for word in group}
_FILLER = frozenset(FILLER.split())


def _term(word: str) -> str:
    return _SAME_AS.get(stem(word), stem(word))


LIGHT_TERMS = frozenset(map(_term, LIGHT.split()))
PLACING_TERMS = frozenset(map(_term, PLACING.split()))
INDOOR_TERMS = frozenset(map(_term, INDOORS.split()))
CHARGE_TERMS = frozenset(map(_term, SPECIAL_CHARGES.split()))
DAY_TERMS = frozenset(map(_term, DAYS.split()))
GUEST = _term("guest")
INCIDENTAL_TERMS = frozenset(map(_term, INCIDENTAL.split()))
KIND_OF = {_term(word): _term(kind) for kind, words in KINDS.items() for word in words.split()}


@lru_cache(maxsize=4096)
def terms(text: str) -> dict[str, str]:
    """Each term, with the word that stood for it."""
    text = plain(text).replace("-", " ")
    for phrase, word in _PHRASES:
        text = phrase.sub(word, text)
    words = re.findall(r"[^\W\d_]+|\d+", text)
    return {_term(word): word for word in words if word not in _FILLER}


def is_narrower(stored: str, question: str) -> bool:
    """Whether the stored question names something that this one does not."""
    asked = terms(respelled(question, like=stored)).keys()
    kinds = {KIND_OF.get(term) for term in asked}
    return bool(terms(stored).keys() - LIGHT_TERMS - PLACING_TERMS - asked - kinds)
