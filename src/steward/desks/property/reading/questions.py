"""From a question as the reader marked it to what a policy is looked up by."""

import re
from dataclasses import replace
from itertools import pairwise

from steward.desks.property.reading.acts import (
    Act,
    AsksBalance,
    Complaint,
    Other,
    Question,
    Reading,
    Renew,
    Seek,
    Status,
)
from steward.desks.property.reading.answers import Asked, subjects_of
from steward.desks.property.reading.sentences import (
    is_question,
    question_parts,
    sentences,
    standing_alone,
)
from steward.desks.property.reading.subjects import subjects
from steward.language.clauses import clauses_in
from steward.language.words import any_of
from steward.models.labels import Model

_ON_IT, _SURELY = 0.5, 0.7
_LEAD_IN = 2
"""How many sentences before a question may say what it is about."""
_PLACED = 0.7
_ONE_QUESTION = 200
"""Characters. A longer clause may hold more than its question."""
_OF_OTHER_LANES = (
    *("vacancies", "lease-end", "lease-length", "rent-increases", "special-terms"),
    *("noise-complaints", "repair-requests", "repair-costs", "pest-control"),
)
_MOST_REMARKS = 12
_VOLUNTEERED = {"pets", "parking", "laundry"}
_LISTED = re.compile(r"\s*(?:,|,? ?(?:and|or|&|y|o))(?: (?:the|an?|your|el|la))?\s*", re.IGNORECASE)
_PETS = any_of(
    r"pets?|dogs?|cats?|pupp(?:y|ies)|kittens?|animals?|breeds?|mascotas?|perros?|gatos?"
)
_PARTICULAR = any_of(
    r"\d+[a-z]|unit \d+|it(?! (?:is )?(?:ok|okay|possible))|this|that|my tour"
    r"|the (?:unit|apartment|studio|\S+ bedroom)"
)
_NEEDS_ITS_QUESTION = re.compile(
    r"\W*(?:yes|no|yep|nope|sure|of course|that|it|they|only|just|not|never|on|in|at|by|from"
    r"|behind|every \w+day|until|\d+)\b|\S+(?:\s+\S+){0,3}\s*$",
    re.IGNORECASE,
)


def asked_in(act: Act, reading: Reading) -> list[Asked]:
    """ "What about pets and parking?" is two questions."""
    about = act.about if isinstance(act, Question) else ()
    gaps = (act.words.partition(one)[2].partition(other)[0] for one, other in pairwise(about))
    if about[1:] and all(map(_LISTED.fullmatch, gaps)):
        before, after = act.words.partition(about[0])[0], act.words.rpartition(about[-1])[2]
        return [Asked(standing_alone(f"{before}{one}{after}"), one) for one in about]
    asking = reading.each(Question, Seek, AsksBalance)
    start = max((one.span.end for one in asking if one.span.end <= act.span.start), default=0)
    lead_in = " ".join(sentences(reading.text[start : act.span.start])[-_LEAD_IN:])
    return [Asked(standing_alone(act.words), " ".join(about), lead_in)]


def subject_of(asked: Asked, model: Model, bar: float = _ON_IT) -> str:
    """The name of the subject that it is clearly on, if there is one."""
    near = subjects_of(asked.in_english(), model)
    return max(near, key=near.__getitem__).name if max(near.values(), default=0) >= bar else ""


def beyond_the_listing(act: Seek, model: Model) -> list[Question]:
    """The reader may take "is there parking?" for more of the question before it."""
    parts = (part for sentence in sentences(act.words) for part in question_parts(sentence))
    return [
        Question(span=act.span, words=part)
        for part in parts
        if is_question(part) and subject_of(Asked(part), model, _SURELY) not in ("", "vacancies")
    ]


def with_questions_heard(reading: Reading, model: Model) -> Reading:
    """A question that the reader could not place, and that is plainly on a subject, is about that.

    If no policy answers it, it reaches a person as it would have done.
    """
    doubtful = [
        act
        for act in reading.each(Other, Status, Complaint, Renew)
        if isinstance(act, Other) or act.confidence < _PLACED
    ]
    heard = [
        Question(span=span, words=words)
        for span in [*reading.unread, *(act.span for act in doubtful)][:_MOST_REMARKS]
        if span not in reading.guessed
        and len(words := span.of(reading.text)) <= _ONE_QUESTION
        and is_question(words)
        and subject_of(Asked(words), model) not in ("", *_OF_OTHER_LANES)
    ]
    spans = {act.span for act in heard}
    kept = [act for act in reading.acts if act.span not in spans]
    return replace(
        reading,
        acts=tuple(sorted([*kept, *heard], key=lambda act: act.span)),
        unread=tuple(span for span in reading.unread if span not in spans),
    )


def mentioned(text: str, model: Model) -> list[Asked]:
    """What a renter who speaks of a pet, a car or their washing would want to know."""
    remarks = [span.of(text) for span in clauses_in(text)][:_MOST_REMARKS]
    found = {subject_of(Asked(words), model) for words in remarks if not is_question(words)}
    found |= {"pets"} if speaks_of_pets(text) else set()
    return [Asked(one.wordings[0]) for one in subjects() if one.name in found & _VOLUNTEERED]


def speaks_of_pets(text: str) -> bool:
    return bool(_PETS.search(text.casefold()))


def is_of_one_unit(question: str) -> bool:
    """Its answer must not become every renter's."""
    return bool(_PARTICULAR.search(question.casefold()))


def needs_its_question(answer: str) -> bool:
    """ "Yes" or "On Fridays" answers a question as it was stored, and says nothing by itself."""
    return bool(_NEEDS_ITS_QUESTION.match(answer))
