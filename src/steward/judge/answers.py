"""Picks the stored answer that clearly answers a question.

An embedding puts "a kayak in the bike room" next to "a motorbike in the bike room", so nearness
alone never decides. What is asked about must be in the stored question or its answer, what the
stored question is about must be asked, and the answer must be of the sort that is wanted. The
embedding model only excuses a small difference between questions that it finds alike.
"""

from collections.abc import Sequence

from steward.judge.embedding import Embedder
from steward.judge.spanish import in_english
from steward.judge.terms import (
    CHARGE_TERMS,
    DAY_TERMS,
    GUEST,
    INCIDENTAL_TERMS,
    INDOOR_TERMS,
    KIND_OF,
    LIGHT_TERMS,
    PLACING_TERMS,
    Wants,
    gives,
    respelled,
    terms,
    wants,
    without_asides,
)
from steward.judge.text import plain
from steward.judge.verdicts import Known

LONGEST_QUESTION = 400
LONGEST_ANSWER = 2000
ALIKE = 0.5
BROADER = 0.68
"""A question this near may leave out one thing that the stored one names, if it adds nothing."""
SAME_WORD = 0.8
SAME_QUESTION = 0.8


def answering(question: str, known: Sequence[Known], embedder: Embedder | None) -> Known | None:
    if len(question) > LONGEST_QUESTION:
        return None
    question = in_english(question)
    core = without_asides(question)
    if core != question and wants(core) is not Wants.PERMISSION:
        return answering(core, known, embedder)
    gaps = {each: gap for each in known if (gap := _gap(question, each, embedder)) is not None}
    least = min(gaps.values(), default=0)
    closest = [each for each, gap in gaps.items() if gap == least]
    return closest[0] if len({each.answer for each in closest}) == 1 else None


def _gap(question: str, known: Known, embedder: Embedder | None) -> int | None:
    """How far the two questions differ, or None if the answer does not serve."""
    stored, answer = in_english(known.question[:LONGEST_QUESTION]), known.answer[:LONGEST_ANSWER]
    question = respelled(question, like=stored)
    asked = terms(question).keys() - LIGHT_TERMS
    topic = terms(stored).keys() - LIGHT_TERMS
    told = terms(answer).keys()
    kinds = {KIND_OF[term] for term in asked if term in KIND_OF} & topic
    if not (asked & topic or kinds):
        return 0 if plain(question) == plain(stored) != "" else None
    unspecified = kinds - {KIND_OF.get(term) for term in told}
    extra = {term for term in asked - topic - told if KIND_OF.get(term) not in unspecified}
    missing = topic - asked - kinds
    is_detail = bool(asked & told - topic)
    sort = wants(question)
    given = gives(answer) - ({Wants.PRICE} if told & CHARGE_TERMS - asked - topic else set())
    # What holds for a guest says nothing of a resident.
    is_of_a_day = sort is Wants.YES_OR_NO and wants(stored) is Wants.TIME and asked & DAY_TERMS
    if GUEST in missing or not (is_of_a_day or _is_of_sort(sort, wants(stored), given, is_detail)):
        return None
    if wants(stored) is Wants.TIME:
        extra -= DAY_TERMS
    if sort is wants(stored) is Wants.PERMISSION and terms(stored).keys() & PLACING_TERMS:
        extra, missing = extra - PLACING_TERMS, missing - PLACING_TERMS
    if extra or missing:
        if embedder is None or len(extra) > 2 or len(missing) > 1:
            return None
        meaning = embedder.embed(question)
        nearness = max(meaning @ embedder.embed(text) for text in (stored, f"{stored} {answer}"))
        if nearness >= SAME_QUESTION and len(extra) == len(missing) == 1:
            new, old = terms(question)[min(extra)], terms(stored)[min(missing)]
            return 4 if embedder.embed(new) @ embedder.embed(old) >= SAME_WORD else None
        is_elsewhere = terms(question).keys() & INDOOR_TERMS - terms(stored).keys()
        is_broader = meaning @ embedder.embed(stored) >= BROADER and not is_elsewhere
        is_supplied = not extra and (
            is_detail or is_broader or (sort is Wants.PLACE and missing <= told)
        )
        if nearness < ALIKE or extra - INCIDENTAL_TERMS or (missing and not is_supplied):
            return None
    return 2 * len(asked ^ topic) + (sort is not wants(stored))


def _is_of_sort(wanted: Wants, stored: Wants, given: set[Wants], is_detail: bool) -> bool:
    """`is_detail` means that the question names something which only the answer does."""
    if wanted is stored or Wants.DEED in (wanted, stored):
        return wanted is stored
    match wanted:
        case Wants.GIST:
            return True
        case Wants.FACT:
            return stored in (Wants.GIST, Wants.WAY)
        case Wants.EXISTENCE:
            return is_detail or wanted in given or stored not in (Wants.PERMISSION, Wants.DUTY)
        case Wants.PERSON:
            return stored is Wants.FACT
        case Wants.PERMISSION:
            return is_detail or stored not in (Wants.DUTY, Wants.PERSON, Wants.REASON, Wants.TIME)
        case Wants.DUTY:
            return is_detail or stored in (Wants.PERSON, Wants.GIST, Wants.WAY)
        case Wants.YES_OR_NO:
            is_broad = stored in (Wants.PERMISSION, Wants.EXISTENCE, Wants.FACT, Wants.GIST)
            return is_broad or (is_detail and stored is not Wants.DUTY)
    return wanted in given
