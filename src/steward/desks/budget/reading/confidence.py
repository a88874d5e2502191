"""How sure a clause is. Doubt between labels that would come to the same is no doubt at all."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from steward.core.reading import SMALL_TALK
from steward.desks.budget.reading.clause_joining import to_be_asked
from steward.desks.budget.reading.questions import FIGURES
from steward.desks.budget.reading.roles import OF_A_FILING, PARTS
from steward.language.consent import has_a_hedge, without_regrets
from steward.language.words import any_of, bare
from steward.models.labels import Clause

TALK = ("chat", "thanks")
SURE = 0.75
"""For what is done at once, and can be undone."""
_ABOUT_CHARGES = ("charges", "spent", "last", "paid")
"""A list of the charges answers each of these."""
_ABOUT_AN_ENVELOPE = ("spent", "balance")
"""This month's spending is told with the balance, and so answers both."""
_PLEAS = ("short", "move", "scan", "help")
"""A look at what is short serves each of these."""
_LEAVE_IT = ("hold", "what", "no")
"""Each of these leaves a transaction unfiled."""
_WITH_REASONS = ("yes", "file", "move", "rule", "undo", *FIGURES)
_ASSENT, _TORN, _A_QUESTION = 0.4, 0.6, 0.8
_THAT_ONE = any_of(r"(?:that|this) one'?s?")
_WAITS_FOR_AN_ANSWER = ("list", "one", "offer", "yesno")
_A_HINT, _FAINT, _A_RIVAL = 0.08, 0.15, 0.35


def weighed(clauses: Sequence[Clause], text: str, context: str) -> list[Clause]:
    apart = [one if one.is_a_guess else _by_itself(one) for one in clauses]
    alone = _with_faint_answers(apart, context)
    return [
        one if one.is_a_guess else _in_its_mail(one, alone[:at], alone[at + 1 :], text, context)
        for at, one in enumerate(alone)
    ]


def pooled(clause: Clause, act: str, alike: Collection[str]) -> Clause:
    """It does `act`, which is given the chances of all that would come to the same."""
    others = {clause.act, *alike} - {act}
    chance = together(clause, {act, *others})
    gain = chance - clause.chances.get(clause.act, 0)
    chances = {**clause.chances, **dict.fromkeys(others, 0.0), act: chance}
    return replace(clause, act=act, confidence=min(clause.confidence + gain, 1), chances=chances)


def together(clause: Clause, acts: Collection[str]) -> float:
    return sum(clause.chances.get(act, 0) for act in acts)


def _with_faint_answers(clauses: Sequence[Clause], context: str) -> Sequence[Clause]:
    """Words that seem to ask for nothing, and may yet answer our question, are asked about."""
    is_answered = any(
        one.act in ("yes", "file") and (one.having("all", "rest") or not one.roles)
        for one in clauses
    )
    if context not in _WAITS_FOR_AN_ANSWER or is_answered:
        return clauses
    idle = (*TALK, "hold", "hedge") if context == "list" else TALK
    is_all_idle = all(one.act in idle for one in clauses)

    def may_answer(clause: Clause) -> bool:
        if is_all_idle:
            return together(clause, ["yes", "no", "file", "move"]) >= _FAINT
        is_of_the_rest = clause.act in TALK or (clause.act == "hold" and clause.having("rest"))
        return bool(context == "list" and is_of_the_rest) and together(clause, ["yes"]) >= _A_HINT

    return [to_be_asked(one) if may_answer(one) else one for one in clauses]


def _by_itself(clause: Clause) -> Clause:
    act, has_an_item = clause.act, bool(clause.having("item"))
    if act == "yes" and not clause.having(*OF_A_FILING):
        # To file with no envelope is to file as proposed, and what is excepted is held.
        return pooled(clause, "yes", ["file", *["hold"] * bool(clause.having("except"))])
    if act == "dismiss" and has_an_item and clause.confidence < SURE:
        return pooled(clause, "what", _LEAVE_IT)  # It is not filed either way, and is asked about.
    is_undated = clause.having("about") and not clause.having("when", "if")
    if (
        act in ("other", "spent", "charges")
        and is_undated
        and together(clause, ["last"]) >= _A_RIVAL
    ):
        # This month's figure would not answer it. The answer asks if it was the question meant.
        return replace(clause, act="last", confidence=0.5)
    if clause.confidence >= _TORN:
        return clause
    if has_an_item and (act in _LEAVE_IT or together(clause, _LEAVE_IT) >= 0.5):
        return pooled(clause, max(_LEAVE_IT, key=lambda one: together(clause, [one])), _LEAVE_IT)
    if clause.having("about") and together(clause, _ABOUT_AN_ENVELOPE) >= _A_QUESTION:
        return replace(clause, act="spent", confidence=max(clause.confidence, 0.5))
    if act in _ABOUT_CHARGES and clause.roles:
        return pooled(clause, "charges", _ABOUT_CHARGES)
    is_a_plea = together(clause, _PLEAS) >= max(clause.confidence, 0.5)
    if act == "short" or (not clause.roles and (act == "move" or (act == "balance" and is_a_plea))):
        return replace(clause, act="short", confidence=together(clause, _PLEAS))
    return clause


def _in_its_mail(
    clause: Clause, before: Sequence[Clause], after: Sequence[Clause], text: str, context: str
) -> Clause:
    others = (*before, *after)
    said = {one.act for one in others if one.act in _WITH_REASONS and one.confidence > SURE}
    if clause.act in ("move", "rule") and clause.roles:
        # Words that follow a request may take it back, without being a plain no.
        unsettled = (
            one for one in after if one.act in (*TALK, "other", "hedge") or _is_a_weak_no(one)
        )
        doubts = [together(one, ["no"]) for one in unsettled]
        return replace(clause, confidence=clause.confidence * (1 - max(doubts, default=0)))
    if context == "list" and before and _may_only_stress(clause, before[-1], text):
        return to_be_asked(clause)
    is_assent = clause.act in ("yes", "thanks") and together(clause, ["yes"]) >= _ASSENT
    if is_assent and context == "filed" and clause.having("item", "rest"):
        # Under a confirmation the model calls an "ok" thanks, but this one says what is ok.
        clause = pooled(clause, "yes", ["thanks"])
    if clause.act == "yes" and clause.having("rest") and "file" in said:
        return pooled(clause, "yes", TALK)  # After a filing, "the others" are no small talk.
    if _is_withdrawn(clause) and after and after[0].act == "yes" and after[0].confidence > SURE:
        return replace(pooled(clause, "yes", ()), roles=tuple(clause.having("item")))
    if before and (before[-1].having("except") or before[-1].act in ("hold", "what")):
        said |= {"hold", "what"}
    return clause if clause.roles else _as_a_reason(clause, others, said, text, context)


def _may_only_stress(clause: Clause, last: Clause, text: str) -> bool:
    """A bare yes after "2 is right" may be about 2 again, and not about the whole list."""
    if clause.act != "yes" or clause.roles or not last.having("item") or last.having("all", "rest"):
        return False
    return together(last, ["yes"]) >= _FAINT or bool(_THAT_ONE.search(bare(clause.span.of(text))))


def _is_a_weak_no(clause: Clause) -> bool:
    return clause.act == "no" and clause.confidence < SURE


def _is_withdrawn(clause: Clause) -> bool:
    """A filing whose one envelope is taken back, and has no other in its place."""
    is_left_open = not clause.having("to", "not", *PARTS)
    return clause.act == "file" and is_left_open and all(map(clause.having, ("item", "old")))


def _as_a_reason(
    clause: Clause, others: Sequence[Clause], said: set[str], text: str, context: str
) -> Clause:
    """The reason for a request sounds a little like that request, and adds nothing to it."""
    alike = {*TALK, *said}
    is_a_reason = clause.act in TALK or (clause.act in said and clause.confidence < SURE)
    if clause.act == "short" and "move" in said:  # It was read as a move that has no values.
        is_a_reason = together(clause, ["move"]) > together(clause, ["short"])
    has_a_yes = any(one.act == "yes" for one in others)
    is_firm = not (has_a_yes or has_a_hedge(without_regrets(clause.span.of(text))))
    if is_firm and "undo" in said and context == "filed":
        # The model knows a hedge as what stands against a yes. Such words speak for an undo.
        alike |= {"hedge", "hold"}
        is_a_reason |= clause.act in ("hedge", "hold")
    if not is_a_reason or together(clause, alike) < SMALL_TALK:
        return clause
    return clause if clause.act == "thanks" else pooled(clause, "chat", alike)
