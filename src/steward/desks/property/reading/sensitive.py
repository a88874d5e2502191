"""What must reach a person: fair housing and the law."""

from dataclasses import dataclass
from enum import StrEnum

from steward.desks.property.reading.words import topics
from steward.language.normalising import plain
from steward.language.result_cache import remembered
from steward.language.sentences import is_question, sentences


class SensitiveKind(StrEnum):
    FAIR_HOUSING = "fair_housing"
    LEGAL_CLOCK = "legal_clock"
    """Time may run from the moment that the mail arrived."""
    LEGAL = "legal"


@dataclass(frozen=True, slots=True)
class Topic:
    kind: SensitiveKind
    name: str
    """A neutral phrase that can stand in a mail: "housing vouchers"."""
    words: str
    """The sentence that raises it."""


_KNOWN = {
    SensitiveKind.FAIR_HOUSING: topics.FAIR_HOUSING,
    SensitiveKind.LEGAL_CLOCK: topics.LEGAL_CLOCK,
    SensitiveKind.LEGAL: topics.LEGAL,
}


@remembered
def topics_in(text: str, reports_a_fault: bool = False) -> tuple[Topic, ...]:
    """Return each topic once, in the order in which the mail raises them."""
    found: dict[str, Topic] = {}
    has_asides = _has_asides(text, reports_a_fault)
    for sentence in dict.fromkeys(sentences(text)):
        said = plain(sentence)
        if has_asides and not is_question(sentence):
            said = topics.WHO_IS_AT_HOME.without(said)
        for kind, known in _KNOWN.items():
            for name, phrases in known.items():
                if name not in found and phrases.search(said):
                    found[name] = Topic(kind, name, sentence)
    return tuple(found.values())


def _has_asides(text: str, reports_a_fault: bool) -> bool:
    """Whether the household comes up only in passing: "No heat, and we have a baby"."""
    said = plain(text)
    if not topics.WHO_IS_AT_HOME.search(said) or topics.WHO_MAY_LIVE_THERE.search(said):
        return False
    return bool(topics.AN_OCCASION.search(said)) or reports_a_fault


def changes_details(text: str) -> bool:
    """Whether it asks to change an address on file or payment details."""
    return any(topics.CHANGED_DETAILS.search(plain(sentence)) for sentence in sentences(text))
