"""Finding danger, and whatever else makes a repair more than routine."""

from dataclasses import dataclass

from steward.desks.property.conditions import Condition
from steward.desks.property.reading.plain import before, plain
from steward.desks.property.reading.sentences import sentences
from steward.desks.property.reading.words import dangers


@dataclass(frozen=True, slots=True)
class Sign:
    condition: Condition
    words: str
    """The sentence that shows it."""


def conditions_in(subject: str, text: str) -> tuple[Sign, ...]:
    """Return one sign for each condition that is reported, the gravest first."""
    read = {sentence: plain(sentence) for sentence in (*sentences(text), *sentences(subject))}
    signs: dict[Condition, Sign] = {}
    for condition, phrases in dangers.SIGNS.items():
        for sentence, said in read.items():
            if any(not dangers.NOT_SO.search(before(found)) for found in phrases.every(said)):
                signs.setdefault(condition, Sign(condition, sentence))
    return tuple(signs.values())


def is_sales_or_news(subject: str, text: str) -> bool:
    """Whether it is an advert or a bulletin, whose danger words report nothing here."""
    return bool(dangers.SELLING.search(plain(f"{subject}\n{text}")))
