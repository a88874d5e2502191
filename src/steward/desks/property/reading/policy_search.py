"""Finds the policy that answers a question, by meaning.

Nearness alone cannot tell a rewording from a near miss: "Where do visitors park?" is nearer to
"Is there parking?" than "Where does my truck go?" is. So two judges are weighed together: the
trained matcher, and how far the subjects that a policy covers lead those that it does not. The
policy must also give the sort of answer that is wanted, and know the words of a short question.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import log
from typing import Protocol, TypeVar

from rapidfuzz import fuzz, process

from steward.desks.property.reading.subjects import PolicySubject, nearness
from steward.language.glossary import in_english, language_of
from steward.language.words import any_of, bare
from steward.models.labels import Model

LONGEST_QUESTION = 600
ANSWERS = 0.5
"""The logarithm of the odds at which a policy is taken to answer a question."""
WEIGHTS = {"matcher": 0.9, "lead": 15, "length": 0.7, "likeness": -1.4}
AT_FIRST = -2.3
"""With `WEIGHTS`, a logistic regression on the tuning sets. A short question in a policy's own
words needs more, since that is what a near miss looks like."""
DIRECT = 0.05
"""Taken off a policy's own nearness, since a subject's is a mean of two."""
ON_IT = 0.65
"""How near a policy's question must be to a subject, to be on it."""
ABOUT = 0.2
"""The share that the words for what is asked about have in a question's meaning."""
VAGUE = 0.6
"""A question that is no nearer to any subject is read with the words before it."""
STORY = 0.35
"""The same, for the few words of a long question that are nearest to a subject."""
ALIKE = 0.3
"""From this nearness on, a question has much the words of the policy, and each new one counts."""
KNOWN_WORD = 0.7
"""A word is new unless it is so near to one of the policy, or of the subject."""
WEIGHTY = 0.3
"""How near a new word must be to its whole question, to be what that is about."""

_MOST_COMPARED = 6
_RUN, _LONG = 6, 11
_SHORT = 8
"""Words. What is new in a longer question is mostly why they ask."""
_MATCHER_RANGE, _LEAD_RANGE = (0.02, 0.95), (-0.2, 0.15)
"""Neither judge is trusted beyond these, so that the other can still object."""
_STEM = 4
_A_SLIP = 85
_LIGHT = frozenset(
    re.findall(
        r"\w+",
        """about after again all allow allowed also and another any anyone anything anywhere are
        around ask available back been before being both but can come could day days did does doing
        don down each else even ever every fine for from get gets getting going got had has have
        having hello her here him his how into its just keep know let like little make many may
        might mine more much must need new not now off okay old one only onto other our out over own
        permitted please policy possible put question really rule rules should small some someone
        something somewhere still stuff such sure take tell than thanks that the their them then
        there these they thing things this those time too use very want was way were what whats when
        where whether which while who why will with wondering would yes you your apartment building
        unit units place property tenant tenants resident residents mandatory required obliged
        necessary optional supposed meant responsible alright mind objection problem issue situation
        process procedure option offer facilities store leave bring get use start end monday tuesday
        wednesday thursday friday saturday sunday weekend weekends big""",
    )
)
_SORTS = (
    (
        any_of(r"how much(?! (?:notice|time|warning|liability|coverage))|costs?|price|fine for"),
        any_of(r"how much|costs?|fees?|(?<!-)free|dollars|month\S* rent|[$€£]\S*|\d+%"),
    ),
    (
        any_of(r"^when|what (?:time|days?)|how (?:late|early)"),
        any_of(r"when|time|hours|\w*days?|\d\w*|weeks?|months?|noon|midnight|mornings?|evenings?"),
    ),
    (
        any_of(r"^where"),
        any_of(
            r"where|(?:in|at|by|to|on) (?:the|our|a|your)|behind|beside|near|outside"
            r"|anywhere|\w+-free"
        ),
    ),
    (any_of(r"how (?:big|large|many)"), any_of(r"how \w+|\d\S*|one|two|three|four|any")),
    (any_of(r"^why"), any_of(r"why|because")),
    (any_of(r"^who|^whose"), any_of(r"who|we|our|you|residents?|tenants?|office|call|staff")),
    (
        any_of(r"^(?:can|could|will) you(?! tell| let| remind| explain)|^did|^has"),
        any_of(r"can you"),
    ),
)
"""How each sort of answer is asked for, and how a policy shows that it gives one."""


class Known(Protocol):
    @property
    def question(self) -> str: ...

    @property
    def answer(self) -> str: ...


K = TypeVar("K", bound=Known)


@dataclass(frozen=True, slots=True)
class AskedQuestion:
    words: str
    about: str = ""
    """Those of its words that name its subject, if the reader marked any."""
    before: str = ""
    """What the mail says just before it."""

    def in_english(self) -> "AskedQuestion":
        code = language_of(self.words)
        return AskedQuestion(in_english(self.words, code), in_english(self.about, code))


@dataclass(frozen=True, slots=True)
class _Fit:
    odds: float
    """The logarithm of the odds that the policy answers the question."""
    direct: float
    covered: tuple[PolicySubject, ...]
    """Of the subjects that the policy covers, those that are nearest to the question."""


def answering(asked: AskedQuestion, known: Sequence[K], model: Model) -> K | None:
    """With no model, only the very words of a policy's question find it."""
    said = bare(asked.words[:LONGEST_QUESTION])
    if not said or not known or len(asked.words) > LONGEST_QUESTION:
        return None
    if same := [one for one in known if bare(one.question) == said]:
        return same[0]
    asked = in_context(asked, model)
    if not (near := subjects_of(asked, model)):
        return None
    fits = [(_fit(asked, one, near, model), one) for one in _likeliest(asked, known, near, model)]
    fit, best = max(fits, key=lambda pair: pair[0].odds + pair[0].direct)
    return None if fit.odds < ANSWERS or _is_a_near_miss(asked, best, fit, model) else best


def in_context(asked: AskedQuestion, model: Model) -> AskedQuestion:
    """In English, and with the words before it if it is vague alone, as "Is that allowed?" is."""
    alone = asked.in_english()
    if not asked.before or max(subjects_of(alone, model).values(), default=0) >= VAGUE:
        return alone
    return AskedQuestion(
        f"{asked.before} {asked.words}"[-LONGEST_QUESTION:], asked.about
    ).in_english()


def subjects_of(asked: AskedQuestion, model: Model) -> dict[PolicySubject, float]:
    """How near a question in English is to each subject. A story waters a meaning down, so its
    nearest few words count too."""
    near = nearness(asked.words, model)
    words = asked.words.split()
    runs = (" ".join(words[at : at + _RUN]) for at in range(0, len(words) - _RUN // 2, _RUN // 2))
    parts = [nearness(text, model) for text in ([asked.about] if asked.about else [])]
    parts += [nearness(text, model) for text in runs] if len(words) > _LONG else []
    share = STORY if len(words) > _LONG else ABOUT
    return {
        one: (1 - share) * near[one] + share * max((part[one] for part in parts), default=near[one])
        for one in near
    }


def _likeliest(
    asked: AskedQuestion, known: Sequence[K], near: dict[PolicySubject, float], model: Model
) -> list[K]:
    """Those nearest to the question or to its subject, so that hundreds of policies cost little."""
    texts = [_whole(one) for one in known]
    own, usual = (
        model.likeness(text, texts) or []
        for text in (asked.words, max(near, key=near.__getitem__).wordings[0])
    )
    ranked = sorted(range(len(own)), key=lambda at: -max(own[at], usual[at]))
    return [known[at] for at in ranked[:_MOST_COMPARED]]


def _whole(policy: Known) -> str:
    return f"{in_english(policy.question)} {in_english(policy.answer)}"


def _fit(
    asked: AskedQuestion, policy: Known, near: dict[PolicySubject, float], model: Model
) -> _Fit:
    question, answer = in_english(policy.question), in_english(policy.answer)
    own = nearness(question, model)
    on = max(own, key=own.__getitem__) if max(own.values()) >= ON_IT else None
    covered = {one: near[one] for one in near if one.is_told(question, answer, on)}
    whole, named = (
        max(model.likeness(text, [question, _whole(policy)]) or [0])
        for text in (asked.words, asked.about or asked.words)
    )
    direct = (1 - ABOUT) * whole + ABOUT * named
    best = max(covered.values(), default=0)
    rival = max(near[one] for one in near if one not in covered)
    nearest = tuple(one for one in covered if covered[one] > best - 0.1)
    chance = _within(model.fit(asked.words, _whole(policy)) or 0, _MATCHER_RANGE)
    evidence = {
        "matcher": log(chance / (1 - chance)),
        "lead": _within(max(direct - DIRECT, best) - rival, _LEAD_RANGE),
        "length": log(min(len(asked.words.split()), 2 * _LONG) or 1),
        "likeness": max(model.likeness(asked.words, [question]) or [0]),
    }
    return _Fit(AT_FIRST + sum(WEIGHTS[one] * evidence[one] for one in WEIGHTS), direct, nearest)


def _within(value: float, bounds: tuple[float, float]) -> float:
    return min(max(value, bounds[0]), bounds[1])


def _is_a_near_miss(asked: AskedQuestion, policy: Known, fit: _Fit, model: Model) -> bool:
    whole = _whole(policy).casefold()
    said = asked.words.casefold()
    if any(asks.search(said) and not gives.search(whole) for asks, gives in _SORTS):
        return True
    shares_a_word = _stems(asked.words) & _stems(in_english(policy.question))
    if len(said.split()) > _SHORT or fit.direct < ALIKE or not shares_a_word:
        return False
    told = " ".join([whole, *(wording for subject in fit.covered for wording in subject.wordings)])
    return bool(_new_words(asked.words, told, model))


def _new_words(question: str, told: str, model: Model) -> set[str]:
    """Those that carry the question, and are like no word that is told."""
    words, known = _weighty(question), _weighty(told)
    return {
        word
        for word, weight in zip(words, model.likeness(question, words) or (), strict=False)
        if weight >= WEIGHTY
        and not process.extractOne(word, known, scorer=fuzz.ratio, score_cutoff=_A_SLIP)
        and max(model.likeness(word, known) or [0]) < KNOWN_WORD
    }


def is_narrower(policy: Known, asked: AskedQuestion) -> bool:
    """As a policy on charcoal grills is to a question about grills, unless its answer says so."""
    own, theirs = _stems(in_english(policy.question)), _stems(asked.in_english().words)
    return bool(own & theirs and own - theirs - _stems(in_english(policy.answer)))


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s")[:_STEM] for word in _weighty(text)}


def _weighty(text: str) -> list[str]:
    return sorted(set(re.findall(r"[^\W\d_]{3,}", text.casefold())) - _LIGHT)
