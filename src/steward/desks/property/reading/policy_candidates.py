"""Whether an answer could hold for anyone, and so is worth offering as a policy."""

import re
from collections.abc import Sequence

from steward.desks.property.reading.units import unit_named
from steward.language.words import any_of, plain

_ASKING = {
    *("you", "your", "are", "the", "there", "any", "what", "when", "where", "how", "can", "may"),
    *("doe", "allow", "allowed", "permitted", "have", "for", "accept", "policy"),
}
_OF_ONE_DAY = any_of(r"today|tonight|tomorrow|this once|(?:this|next) week\w*")
_ONE_OFF = re.compile(
    r"\b(?:just )?(?:this (?:once|one time|time)|one[- ](?:off|time)|exception|for (?:you|now)"
    r"|in your case|since you|because you|as a (?:favou?r|courtesy)|normally|usually not|waive"
    r"|today|tonight|tomorrow|yesterday|(?:this|next|last) (?:week(?:end)?|month|\w+day)"
    r"|temporar\w+|until (?:then|\w+day|the end)|at the moment|right now|currently"
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w* \d{1,2}(?:st|nd|rd|th)?"
    r"|\d{1,2}/\d{1,2}(?<!24/7)|i(?:'ll| will|'ve| have| can)|we(?:'ll| will)|attached"
    r"|get back to you|(?:need|have) to (?:ask|check with) (?:the owner|my|our))\b",
    re.I,
)
_PERSONAL = re.compile(
    r"\b(?:(?:my|your|our) (?:balance|account|deposit|payment|application|refund|rent is|name"
    r"|neighbou?rs?|roommate|husband|wife|partner|mother|father|mom|dad|son|daughter|doctor"
    r"|package|(?:phone )?number|(?:parking )?(?:spot|space) is)"
    r"|password|passcode|pin|combination|(?:code|key) is|lockbox|ssn|social security)\b"
    r"|\bcode\W{1,3}\d",
    re.I,
)
_OF_AN_EVENT = re.compile(
    r"(?:^|[.?!,] )(?:did|was|were|has|have you (?!got|any))\b|\b(?:yet|come for (?:me|us))\?", re.I
)
"""Whether something has happened is true of one day only."""


def is_particular(question: str, answer: str, asker: str, units: Sequence[str]) -> bool:
    """Whether it is about one day, one home or one person."""
    both = f"{question}\n{answer}".replace("’", "'")
    names = [name for name in re.findall(r"[^\W\d_]{3,}", asker) if "@" not in asker]
    return bool(
        "?" in answer
        or _ONE_OFF.search(plain(answer))
        or _OF_ONE_DAY.search(plain(both))
        or _PERSONAL.search(both)
        or _OF_AN_EVENT.search(question)
        or any(re.search(rf"\b{re.escape(name)}\b", both) for name in names)
        or unit_named(both, units)
    )


def subjects_in(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[a-z]{3,}", text.lower())} - _ASKING
