"""From a question as the reader marked it to what a policy is looked up by."""

import re
from dataclasses import replace
from itertools import pairwise

from steward.core.reading import joined
from steward.desks.property.phrases import standing_alone
from steward.desks.property.reading.acts import (
    Aside,
    AsksBalance,
    Complaint,
    MoneyTrouble,
    Other,
    PropertyAct,
    PropertyReading,
    Question,
    Renew,
    Seek,
    Status,
)
from steward.desks.property.reading.labels import SUBJECT
from steward.desks.property.reading.policy_search import AskedQuestion, in_context, subjects_of
from steward.desks.property.reading.subjects import subjects
from steward.language.clauses import clauses_in
from steward.language.sentences import is_question, question_parts, sentences
from steward.language.spans import Span
from steward.language.words import any_of
from steward.models.labels import Model

_ON_IT, _SURELY = 0.5, 0.7
_LEAD_IN = 2
"""How many sentences before a question may say what it is about."""
_PLACED = 0.7
_NEAR_ONE = 0.45
_ONE_QUESTION = 300
"""Characters. A longer clause may hold more than its question."""
_OF_OTHER_LANES = (
    *("vacancies", "lease-end", "lease-length", "rent-increases", "special-terms"),
    *("noise-complaints", "repair-requests", "repair-costs", "pest-control"),
)
_MOST_REMARKS = 12
_VOLUNTEERED = {"pets", "parking", "laundry"}
_ASKING = r"(?:when|where|what|how|who|is|are|can|do|does)\b"
_OPENS_A_QUESTION = re.compile(_ASKING, re.IGNORECASE)
_AND_ANOTHER = re.compile(rf",? and (?={_ASKING}(?: \S+){{4}})", re.IGNORECASE)
"""A short second half, as "and how much is it?", leans on the first and stays with it."""
_LISTED = re.compile(r"\s*(?:,|,? ?(?:and|or|&|y|o))(?: (?:the|an?|your|el|la))?\s*", re.IGNORECASE)
_PETS = any_of(
    r"pets?|dogs?|cats?|pupp(?:y|ies)|kittens?|animals?|breeds?|mascotas?|perros?|gatos?"
)
_OF_ONESELF = any_of(r"i|i'\w+|we|we'\w+|my|our|have|with|tengo|tenemos|mi")
_PETS_FIELD = re.compile(r"(?im)^\W{0,3}pets? ?: *(?!no|n/a|0)\w")
_PARTICULAR = any_of(
    r"\d+[a-z]|unit \d+|it(?! (?:is )?(?:ok|okay|possible))|this|that|my tour"
    r"|the (?:unit|apartment|studio|\S+ bedroom)"
)
_NEEDS_ITS_QUESTION = re.compile(
    r"\W*(?:yes|no|yep|nope|sure|of course|that|it|they|only|just|not|never|on|in|at|by|from"
    r"|behind|every \w+day|until|\d+)\b|\S+(?:\s+\S+){0,2}\s*$",
    re.IGNORECASE,
)


def asked_in(act: PropertyAct, reading: PropertyReading) -> list[AskedQuestion]:
    """ "What about pets and parking?" is two questions."""
    about = act.about if isinstance(act, Question) else ()
    if len(halves := _AND_ANOTHER.split(act.words)) > 1 and _OPENS_A_QUESTION.match(act.words):
        named = (" ".join(one for one in about if one in half) for half in halves)
        return list(map(AskedQuestion, map(standing_alone, halves), named))
    lines = [line for line in act.words.splitlines() if line.strip()]
    if lines[1:] and all(line.rstrip().endswith("?") for line in lines):  # It is a list.
        named = (" ".join(one for one in about if one in line) for line in lines)
        return list(
            map(AskedQuestion, (standing_alone(line.lstrip("-*• ")) for line in lines), named)
        )
    if len(about) == 1 and len(both := about[0].split()) == 3 and _LISTED.fullmatch(both[1]):
        about = (both[0], both[2])
    gaps = (act.words.partition(one)[2].partition(other)[0] for one, other in pairwise(about))
    if about[1:] and all(map(_LISTED.fullmatch, gaps)) and not sentences(act.words)[1:]:
        before, after = act.words.partition(about[0])[0], act.words.rpartition(about[-1])[2]
        return [AskedQuestion(standing_alone(f"{before}{one}{after}"), one) for one in about]
    return [AskedQuestion(standing_alone(act.words), " ".join(about), _lead_in(act.span, reading))]


def subject_of(asked: AskedQuestion, model: Model, bar: float = _ON_IT) -> str:
    """The name of the subject that it is clearly on, if there is one."""
    near = subjects_of(in_context(asked, model), model)
    return max(near, key=near.__getitem__).name if max(near.values(), default=0) >= bar else ""


def beyond_the_listing(act: Seek, model: Model) -> list[Question]:
    """The reader may take "is there parking?" for more of the question before it."""
    parts = (part for sentence in sentences(act.words) for part in question_parts(sentence))
    return [
        Question(span=act.span, words=part)
        for part in parts
        if is_question(part)
        and subject_of(AskedQuestion(part), model, _SURELY) not in ("", "vacancies")
    ]


def with_questions_heard(reading: PropertyReading, model: Model) -> PropertyReading:
    """Mends the reading of a roundabout question, which the reader cuts up or cannot place.

    Neighbouring clauses that are in doubt are one question, if they ask and are on a subject.
    If no policy answers it, it reaches a person as it would have done.
    """
    doubtful = [act for act in reading.acts if _is_in_doubt(act)]
    spans = [*reading.unread, *(act.span for act in doubtful)]
    text, heard = reading.text, []
    # A question that ends in mid-sentence runs on into whatever follows it.
    pieces = [
        act.span
        for act in reading.each(Question)
        if not act.about
        and any(
            _is_cut(act.span, other, text)
            for other in (*spans, *(one.span for one in reading.each(Question)))
        )
    ]
    for span in joined({*spans, *pieces} - {*reading.guessed}, text)[:_MOST_REMARKS]:
        words = span.of(text)
        is_asked = len(words) <= _ONE_QUESTION and any(map(is_question, sentences(words)))
        asked = AskedQuestion(words, before=_lead_in(span, reading))
        if is_asked and subject_of(asked, model, _NEAR_ONE) not in ("", *_OF_OTHER_LANES):
            heard.append(Question(span=span, words=words))

    def is_apart(span: Span) -> bool:
        return not any(act.span.holds(span) for act in heard)

    kept = [act for act in reading.acts if is_apart(act.span)]
    return replace(
        reading,
        acts=tuple(sorted([*kept, *heard], key=lambda act: act.span)),
        unread=tuple(filter(is_apart, reading.unread)),
    )


def _is_in_doubt(act: PropertyAct) -> bool:
    if isinstance(act, Other | Aside):
        return True
    return isinstance(act, Status | Complaint | Renew | MoneyTrouble) and act.confidence < _PLACED


def _is_cut(one: Span, other: Span, text: str) -> bool:
    """Whether they meet between two words, with no mark to part them."""
    first, second = sorted((one, other))
    return one != other and text[first.end - 1].isalnum() and text[first.end : second.start] == " "


def _lead_in(span: Span, reading: PropertyReading) -> str:
    asking = reading.each(Question, Seek, AsksBalance)
    start = max((one.span.end for one in asking if one.span.end <= span.start), default=0)
    before = reading.text[start : span.start].removeprefix(SUBJECT)
    return " ".join(sentences(before)[-_LEAD_IN:])


def mentioned(text: str, model: Model) -> list[AskedQuestion]:
    """What a renter who speaks of a pet, a car or their washing would want to know."""
    remarks = [span.of(text) for span in clauses_in(text)][:_MOST_REMARKS]
    remarks = [
        one for one in remarks if _OF_ONESELF.search(one.casefold()) and not is_question(one)
    ]
    found = {subject_of(AskedQuestion(words), model) for words in remarks}
    found |= {"pets"} if any(map(speaks_of_pets, remarks)) or _PETS_FIELD.search(text) else set()
    return [
        AskedQuestion(one.wordings[0]) for one in subjects() if one.name in found & _VOLUNTEERED
    ]


def speaks_of_pets(text: str) -> bool:
    return bool(_PETS.search(text.casefold()))


def is_of_one_unit(question: str) -> bool:
    """Its answer must not become every renter's."""
    return bool(_PARTICULAR.search(question.casefold()))


def needs_its_question(answer: str) -> bool:
    """ "Yes" or "On Fridays" answers a question as it was stored, and says nothing by itself."""
    return bool(_NEEDS_ITS_QUESTION.match(answer))
