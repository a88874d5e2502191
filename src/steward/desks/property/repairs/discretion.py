"""Keeps from a vendor what a report confides beside the fault."""

import re

from steward.desks.property.reading.repairs import names_a_problem
from steward.desks.property.reading.sensitive import topics_in
from steward.desks.property.reading.sentences import sentences

_CLAUSE = re.compile(
    r"(?:,| -|;|(?= (?:and|but|so) (?:i|we|my|if)\b| because\b| since i\b)) ", re.I
)
_PRIVATE = re.compile(
    r"[$€£]\s?\d|\b(?:rent|owe[sd]?|balance|pay(?:ing|ment)?|paid|afford|bill (?:him|her|them)"
    r"|(?:months?|weeks?) behind|job|laid off|fired|divorce|hospital|chemo\w*|cancer|surgery"
    r"|rehab|diagnos\w+|medicat\w+|pregnan\w+|therap\w+|funeral|jail|prison|lawyer|attorney|sue"
    r"|evict\w*|withh[oe]ld\w*|(?:spare )?key is|code is|(?:on|for) (?:vacation|holiday)"
    r"|out of town)\b",
    re.IGNORECASE,
)
_OF_THE_TENANT = re.compile(r"\b(?:tenant|resident|s?he)(?:'s| is| has| never| always)\b", re.I)
_DANGLING = re.compile(r"(?:also|and|plus)\W*", re.IGNORECASE)


def for_a_vendor(report: str) -> str:
    """Of a sentence with something private in it, only the clauses on the fault are left."""
    kept = (_discreet(sentence) for sentence in sentences(report))
    return " ".join(one for one in kept if one and not _DANGLING.fullmatch(one))


def _discreet(sentence: str) -> str:
    if not _is_private(sentence):
        return sentence
    clauses = [clause for clause in _CLAUSE.split(sentence) if not _is_private(clause)]
    return ", ".join(clause for clause in clauses if names_a_problem(clause))


def _is_private(words: str) -> bool:
    is_gossip = _OF_THE_TENANT.search(words) and not names_a_problem(words)
    return bool(is_gossip or _PRIVATE.search(words) or topics_in(words))
