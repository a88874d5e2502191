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
    Leave,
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
from steward.desks.property.reading.policy_search import AskedQuestion, point_of
from steward.language.clauses import clauses_in
from steward.language.sentences import is_question, question_parts, sentences
from steward.language.spans import Span
from steward.language.words import any_of
from steward.models.labels import Model

_PERHAPS, _ON_IT, _SURELY = 0.2, 0.4, 0.6
"""Chances that words are on a point."""
_LEAD_IN = 2
"""How many sentences before a question may say what it is about."""
_PLACED = 0.7
_ONE_QUESTION = 300
"""Characters. A longer clause may hold more than its question."""
_VACANCIES = "units.vacancies"
_OF_OTHER_LANES = (
    *(_VACANCIES, "lease.end", "lease.length", "lease.monthly", "lease.renewal"),
    *("rent.increase", "rent.change-date", "rent.other", "quiet.complaints"),
    *("repairs.request", "repairs.time", "repairs.costs", "repairs.other"),
)
_FOR_A_PERSON = (Renew, Leave, MoneyTrouble, Other)
_MOST_REMARKS = 12
_VOLUNTEERED = {
    "pets.allowed": "Are pets allowed?",
    "parking.available": "Is there parking?",
    "laundry.where": "Is there laundry on site?",
}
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
        return [AskedQuestion(standing_alone(half)) for half in halves]
    lines = [line for line in act.words.splitlines() if line.strip()]
    if lines[1:] and all(line.rstrip().endswith("?") for line in lines):  # It is a list.
        return [AskedQuestion(standing_alone(line.lstrip("-*• "))) for line in lines]
    if len(about) == 1 and len(both := about[0].split()) == 3 and _LISTED.fullmatch(both[1]):
        about = (both[0], both[2])
    gaps = (act.words.partition(one)[2].partition(other)[0] for one, other in pairwise(about))
    if about[1:] and all(map(_LISTED.fullmatch, gaps)) and not sentences(act.words)[1:]:
        before, after = act.words.partition(about[0])[0], act.words.rpartition(about[-1])[2]
        return [AskedQuestion(standing_alone(f"{before}{one}{after}")) for one in about]
    return [AskedQuestion(standing_alone(act.words), _lead_in(act.span, reading))]


def is_about_vacancies(asked: AskedQuestion, model: Model) -> bool:
    return point_of(asked, model, _ON_IT) == _VACANCIES


def beyond_the_listing(act: Seek, model: Model) -> list[Question]:
    """The reader may take "is there parking?" for more of the question before it."""
    parts = (part for sentence in sentences(act.words) for part in question_parts(sentence))
    return [
        Question(span=act.span, words=part)
        for part in parts
        if is_question(part)
        and point_of(AskedQuestion(part), model, _SURELY) not in ("", _VACANCIES)
    ]


def with_questions_heard(
    reading: PropertyReading, model: Model, is_for_a_person: bool
) -> PropertyReading:
    """Mends the reading of a roundabout question, which the reader cuts up or cannot place.

    Neighbouring clauses that are in doubt are one question, if they ask and are on a point.
    If no policy answers it, it reaches a person as it would have done. No policy takes the place of
    a person whom the mail as a whole asks for, or of word of leaving or of trouble with money.
    Those acts stay, and what they surely ask is a question beside them.
    """
    doubtful = [act for act in reading.acts if _is_in_doubt(act)]
    spans = [*reading.unread, *(act.span for act in doubtful)]
    text = reading.text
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

    def asks(span: Span, bar: float) -> bool:
        words = span.of(text)
        if len(words) > _ONE_QUESTION or not any(map(is_question, sentences(words))):
            return False
        point = point_of(AskedQuestion(words, _lead_in(span, reading)), model, bar)
        return point not in ("", *_OF_OTHER_LANES)

    def is_apart(span: Span) -> bool:
        return not any(one.holds(span) for one in asking)

    in_doubt = joined({*spans, *pieces} - {*reading.guessed}, text)[:_MOST_REMARKS]
    asking = [span for span in in_doubt if not is_for_a_person and asks(span, _PERHAPS)]
    kept = [act for act in reading.acts if is_apart(act.span)]
    news = [act.span for act in kept if isinstance(act, _FOR_A_PERSON)]
    beside = [one for one in news[:_MOST_REMARKS] if one not in reading.guessed]
    beside = [one for one in beside if asks(one, _SURELY)]
    heard = [Question(span=span, words=span.of(text)) for span in (*asking, *beside)]
    return replace(
        reading,
        acts=tuple(sorted([*kept, *heard], key=lambda act: act.span)),
        unread=tuple(filter(is_apart, reading.unread)),
    )


def is_beside_another(act: PropertyAct, reading: PropertyReading) -> bool:
    """Its words reach a person as that other act, so it need not be passed on again."""
    news = reading.each(*_FOR_A_PERSON)
    return isinstance(act, Question) and any(one.span == act.span for one in news)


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
    found = {point_of(AskedQuestion(words), model, _ON_IT) for words in remarks}
    if any(map(speaks_of_pets, remarks)) or _PETS_FIELD.search(text):
        found.add("pets.allowed")
    return [AskedQuestion(words) for point, words in _VOLUNTEERED.items() if point in found]


def speaks_of_pets(text: str) -> bool:
    return bool(_PETS.search(text.casefold()))


def is_of_one_unit(question: str) -> bool:
    """Its answer must not become every renter's."""
    return bool(_PARTICULAR.search(question.casefold()))


def needs_its_question(answer: str) -> bool:
    """ "Yes" or "On Fridays" answers a question as it was stored, and says nothing by itself."""
    return bool(_NEEDS_ITS_QUESTION.match(answer))
