"""Telling an advert or a bulletin from a report that only has a company's footer."""

from bisect import bisect_left
from itertools import accumulate

from steward.desks.property.reading.plain import plain
from steward.desks.property.reading.sentences import is_question
from steward.desks.property.reading.words import harmless, selling

ENOUGH_SIGNS = 2
_FOOTER_LINES = 6
_HEAD, _FOOT = 6000, 2000


def reads_as_advert(subject: str, text: str) -> bool:
    return (
        _signs_of_selling(f"{subject} , {text[:_HEAD]} , {text[_HEAD:][-_FOOT:]}") >= ENOUGH_SIGNS
    )


def is_first_hand(sentence: str, subject: str, text: str) -> bool:
    """Whether a sentence tells of the writer's own place, or comes before any selling starts."""
    said = plain(sentence[:_FOOT])
    if selling.A_UNIT.search(said) or selling.A_FINDING.search(said):
        return True
    if _signs_of_selling(said) or selling.IN_GENERAL.search(said):
        return False
    lines = [" ".join(line.split()) for line in text[:_HEAD].splitlines() if line.strip()]
    start = " ".join(lines).find(sentence)
    if start < 0 and sentence != " ".join(subject.split()):
        return bool(selling.ONES_OWN.search(said))
    ends = list(accumulate(len(line) + 1 for line in lines))
    so_far = lines[: bisect_left(ends, start + len(sentence)) + 1 if start >= 0 else 1]
    signs = _signs_of_selling(" , ".join([subject, *so_far]))
    if selling.ONES_OWN.search(said):
        return signs < ENOUGH_SIGNS or bool(harmless.IS_HAPPENING.search(said))
    if start < 0 and not selling.ONES_OWN.search(plain(" ".join(so_far))):
        # A subject is a headline unless the mail goes on as a person would.
        return (
            not signs
            and len(lines) <= _FOOTER_LINES
            and not selling.TO_THE_READER.search(plain(text[:_FOOT]))
        )
    is_a_hook = is_question(sentence) and not selling.WORRIED.search(said)
    return not (signs or is_a_hook or selling.TO_THE_READER.search(said))


def _signs_of_selling(text: str) -> int:
    said = plain(text)
    kinds = sum(bool(phrases.search(said)) for phrases in selling.SIGNS)
    return kinds + len(harmless.REPORTED.every(said))
