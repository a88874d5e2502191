"""The one reader of yes and no. A yes with a doubt anywhere beside it is no yes."""

import re
from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum
from functools import cache
from typing import Protocol

from steward.language.spans import Span
from steward.language.thanks import COURTESY, GLAD_SIGNS, without_names
from steward.language.typos import slips_of, swapped_or_doubled
from steward.language.words import any_of, bare, blanked, plain, signs_in

SURE = 0.8
"""The chance that a model must give a yes that has only the usual words of assent."""
UNUSUAL = 0.95
"""The same, for a yes in any other words. Irony and half-hearted answers fall short of it."""
CERTAIN = 0.95
"""In place of that, where more is at stake or the mail is read in one framing only."""
A_DENIAL = 0.96
"""For a yes that has a word of denial in it, as "nothing to change" has."""
BESIDE = 0.93
"""The chance that each other clause must have of being small talk, or a yes."""
LIKELY = 0.6
"""A no changes nothing, so it needs less."""

_YES = r"yes|yeah|yep|yup|y|ok|okay|k|kk|sure|confirm(?:ed)?|approved?|agreed?|go ahead|do it|sí|si"
_NO = r"no|nope|nah|n|decline"
_EXACT = {
    word: re.compile(rf"(?:(?:{COURTESY}) )*(?:{form}) (?:(?:{form}|{COURTESY}) )*")
    for word, form in (("yes", _YES), ("no", _NO))
}
_HEDGES = any_of(
    r"(?<!know )if|unless|until|till|assuming|provided|providing|pending|depend\w*"
    r"|(?<!at )once(?! again)"
    r"|as (?:long|soon) as|subject to|except|maybe|perhaps|probably|possibly|might|unsure|not sure"
    r"|i (?:guess|suppose|think)|not (?:yet|now)|hold (?:on|off)|hang on|(?<!the )(?<!n't )wait"
    r"|kidding|joking|jk|never ?mind|nvm|eventually|postpon\w+|by (?:accident|mistake)|disregard"
    r"|yeah,? right|as if|whatever"
)
_REGRETS = re.compile(
    r"^\W*(?:\w+\W+)?(?:wait|h(?:old|ang) on|never ?mind|nvm)\W+(?=\w)|by (?:accident|mistake)"
)
_TURNS = any_of(r"but|though|although|however|only|instead")
_DENIALS = any_of(r"no|nah|nope|not|\w+n't|(?:ca|do|wo|is|did)nt|never|neither|nor|nobody")
_ASKS = any_of(r"(?<!so )(?:do|did|should|shall) (?:we|i)")
"""A question, though it has no question mark."""
_MODALS = any_of(r"may|could|should|would|seems?")
_USUAL = frozenset(
    """
    yes yeah yea yep yup ya yah ok okay okey okie dokie dokey k alright all sure right correct
    true good great fine perfect excellent lovely cool awesome absolutely definitely certainly
    exactly precisely indeed totally affirmative agreed approved approve confirm confirmed accept
    accepted granted deal roger of course please pls thanks thank you go ahead for do it it's that
    that's thats this is are looks sounds works makes sense be let's lets proceed me us to by
    with i we and so very much thing bet uh huh um oh well mhm mm hmm hi hello a b c 1 2 3 option
    the first second third one plan accurate want like love that'd does sound look just move send
    apply file fair enough wonderful brilliant fantastic super positive sir my answer you're
    """.split()  # noqa: SIM905 - a list this long reads better as prose
)
_NODS = any_of(r"ok|okay|k|kk|fine|alright|noted|got it|good|great|cool")
_SIGNS = {"yes": frozenset("👍✅👌✔☑"), "no": frozenset("👎❌🚫")}
_DOUBTFUL_MARKS = re.compile(r"""[?？"“”„«»…~]|\.\.|(?m:^\s*[>|])|[:=]'?-?[(/\\|](?![\w/])|/s\b""")
_DOUBTFUL_SIGNS = frozenset("🤔🙄😕🤷👎❌🚫⛔😬😒🤨😐😑🙃😏🫤😟🤦🛑✋⏳❓🧐🤡")
_LONGEST = 200


class Verdict(StrEnum):
    YES = "yes"
    NO = "no"
    UNCLEAR = "unclear"


class Judged(Protocol):
    """A clause as a model labelled it."""

    @property
    def span(self) -> Span: ...

    @property
    def act(self) -> str: ...

    @property
    def chances(self) -> Mapping[str, float]: ...


def exact_verdict(text: str, people: Collection[str] = ()) -> Verdict | None:
    """A plain yes or no with nothing but courtesy around it, which needs no model."""
    if (signs := signs_in(text)) and not (bare(text) or _DOUBTFUL_MARKS.search(text)):
        return next((Verdict(word) for word, own in _SIGNS.items() if signs <= own), None)
    if len(text) > _LONGEST or _DOUBTFUL_MARKS.search(text) or signs_in(text) - GLAD_SIGNS:
        return None
    said = without_names(text, people)
    return next((Verdict(word) for word, form in _EXACT.items() if form.fullmatch(said)), None)


def verdict_of(text: str, clauses: Sequence[Judged], checked: Sequence[Span] = ()) -> Verdict:
    """Of the clauses that could bear on the answer. A further request is left out by the caller.

    `checked` are values that the caller compares with what was asked.
    """
    answers = [one for one in clauses if one.act in ("yes", "no")]
    if not answers:
        return Verdict.UNCLEAR
    if answers[-1].act == "no":
        is_sure = answers[-1].chances.get("no", 0) >= LIKELY and "?" not in answers[-1].span.of(
            text
        )
        return Verdict.NO if is_sure else Verdict.UNCLEAR
    own = blanked(text, checked)
    is_plain = all(_chance(one, "yes", "chat", "thanks") >= _bar(one, own) for one in clauses)
    is_said = any(map(_is_said, answers))
    said = [(one.span.of(text), one.span >= answers[0].span) for one in clauses]
    is_vetoed = any(has_a_hedge(words, after_a_yes=is_after) for words, is_after in said)
    return Verdict.YES if is_plain and is_said and not is_vetoed else Verdict.UNCLEAR


def has_a_hedge(text: str, *, after_a_yes: bool = True) -> bool:
    """The short list that vetoes a yes, however sure a model is of it."""
    lowered = plain(text)
    is_marked = _DOUBTFUL_MARKS.search(lowered) or signs_in(text) & _DOUBTFUL_SIGNS
    is_turned = after_a_yes and _TURNS.search(lowered)
    return bool(is_marked or _ASKS.search(lowered) or has_a_condition(text) or is_turned)


def without_regrets(text: str) -> str:
    """These hedges stand against a yes, but they only lead in to a correction or an undo."""
    return _REGRETS.sub("", plain(text))


def is_a_nod(text: str) -> bool:
    """As "ok", which may only mean that something was read."""
    return not bare(_NODS.sub("", plain(text))).removeprefix("thanks")


def is_slippery(text: str) -> bool:
    """Whether it has a word of denial or of possibility, which a model easily passes over."""
    return has_a_denial(text) or bool(_MODALS.search(plain(text)))


def has_a_denial(text: str) -> bool:
    return bool(_DENIALS.search(plain(text)))


def has_a_condition(text: str) -> bool:
    """For a request beside a yes, which may well be a question."""
    return bool(_HEDGES.search(plain(text)))


def _is_said(clause: Judged) -> bool:
    """A yes with thanks in the same breath has its chance divided between the two."""
    is_grateful = _chance(clause, "yes") >= LIKELY and _chance(clause, "yes", "thanks") >= UNUSUAL
    return is_grateful or _chance(clause, "yes") >= SURE


def _bar(clause: Judged, text: str) -> float:
    words = clause.span.of(text)
    if clause.act == "yes" and is_slippery(words):
        return A_DENIAL
    if _usual_words().issuperset(bare(words).split()):
        return SURE
    return UNUSUAL if clause.act == "yes" else BESIDE


@cache
def _usual_words() -> frozenset[str]:
    """With the slips of a finger. In a short word, a wrong letter would make another word."""
    slips = (slip for word in _USUAL if len(word) > 2 for slip in swapped_or_doubled(word))
    return _USUAL.union(slips, slips_of(" ".join(word for word in _USUAL if len(word) > 4)))


def _chance(clause: Judged, *acts: str) -> float:
    return sum(clause.chances.get(act, 0) for act in acts)
