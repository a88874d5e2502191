"""Reduces a question to what it is about, and to the sort of answer that it wants."""

import re
from enum import Enum, auto
from functools import lru_cache

from steward.judge.text import plain
from steward.judge.thesaurus import (
    FILLER,
    INCIDENTAL,
    KINDS,
    LIGHT,
    PHRASES,
    PLACING,
    SPECIAL_CHARGES,
    SYNONYMS,
)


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
    r"let |remind|confirm|mind|allow|accept|know|explain|clarify|be ok))|did|has (?:my|our|the)|"
    r"where(?:s| is| are) (?:my|our)|today|tonight|yet|right now|yesterday|waive|exception",
    Wants.PRICE: r"how much(?! notice| time)|costs?|fees?|prices?|how expensive|"
    r"(?:you|a|any|the|extra) charge|(?:is|are) (?:\w+ ){1,3}(?<!smoke )free",
    Wants.DURATION: r"how (?:long|much notice|much time|far in advance|many (?:days|nights|weeks))|"
    r"notice period",
    Wants.NUMBER: r"how many",
    Wants.LIMIT: r"limits?|maximum|max|restrictions?",
    Wants.TIME: r"^when|when (?:is|are|do|does|can|will|should)|whens|(?:what|which) (?:time|day|"
    r"night|date|morning)s?|how (?:late|early|often)|(?<!after )hours|schedule|due date",
    Wants.PLACE: r"wheres?|which (?:floor|lot|room)|location",
    Wants.PERSON: r"whos?|whom|which company",
    Wants.REASON: r"why|how come",
    Wants.WAY: r"how(?! big| heavy| large)|(?:process|procedure|ways?) (?:for|to)|"
    r"what (?:do|should) (?:i|we) do|what happens|methods?",
    Wants.GIST: r"whats|what (?:is|are|about)|how about|policy|rules?",
    Wants.FACT: r"what|which|how",
    Wants.DUTY: r"(?:i|we) (?:need|have to)|must|required?|mandatory|compulsory",
    Wants.PERMISSION: r"(?:can|could|may) (?:i|we|my|our)|allow\w*|permit\w*|ok|okay|alright|able|"
    r"mind|problem|possible|friendly|accept\w*|you take",
    Wants.EXISTENCE: r"(?:is|are) there|theres|there is|comes? with|available|"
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
    Wants.PLACE: r"(?:in|behind|beside|next to) the (?:\w+ )?"
    r"(?:lot|basement|lobby|garage|room|building|office|courtyard|alley)",
    Wants.WAY: r"portal|online|email|call|form",
}
_PHRASES = [(re.compile(rf"\b(?:{phrase})\b"), word) for phrase, word in PHRASES.items()]


@lru_cache(maxsize=4096)
def wants(question: str) -> Wants:
    text = plain(question)
    found = (sort for sort, words in _ASKED_BY.items() if re.search(rf"\b(?:{words})\b", text))
    return next(found, Wants.YES_OR_NO)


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
CHARGE_TERMS = frozenset(map(_term, SPECIAL_CHARGES.split()))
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
