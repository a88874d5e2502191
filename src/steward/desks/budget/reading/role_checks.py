"""Checks the roles of a clause against the ledger, and against the question that it answers."""

from dataclasses import replace

from steward.desks.budget.reading.clause_joining import BUT
from steward.desks.budget.reading.confidence import TALK, pooled
from steward.desks.budget.reading.envelopes import envelope_for
from steward.desks.budget.reading.situation import Situation
from steward.desks.budget.reading.transactions import TransactionPicker
from steward.language.amounts import find_amounts
from steward.language.names import EVERYDAY_WORDS
from steward.language.words import bare, blanked, plain
from steward.models.labels import NONE, Clause, Role

_A_HUNCH, _A_STRAY, _CLEAR = 0.6, 0.85, 0.9
_AS_GOOD = {
    "to": ("memo", "about"),
    "item": ("payee", "about"),
    "payee": ("item", "about"),
    "amount": ("total",),
    "total": ("amount",),
    "old": (NONE, "not"),
    "left": ("rest",),
    "rest": ("left", "all"),
}
"""Roles that would come to the same, so that doubt between them is no doubt of what is meant."""


def checked(clause: Clause, text: str, picker: TransactionPicker) -> Clause:
    """Words that name something in the ledger play some role, and those that name nothing may not.

    A bare number proves nothing either way, since nearly any fits a list.
    """
    situation = picker.situation
    known = [role for role in clause.roles if _is_known(role, text, picker)]
    roles = []
    for role in clause.roles:
        words = role.span.of(text)
        if role.name == "except" and BUT.search(plain(text[clause.span.start : role.span.start])):
            roles.append(_with_chances(role, ["item"]))
        elif role in known:
            roles.append(_with_chances(role, _no_matter(role, words, clause, situation)))
        elif not _is_a_stray(role, known, words, situation):
            roles.append(_with_chances(role, []))
        elif role.name == "to" and clause.act == "file":
            roles.append(replace(role, name="memo"))
    clause = replace(clause, roles=tuple(roles))
    clear = {role.name for role in known if role.confidence >= _CLEAR}
    if clause.act == "file" and clear >= {"item", "to"}:
        return pooled(clause, "file", TALK)  # Small talk gives no transaction an envelope.
    if situation.asked_which and _only_picks(clause, text):
        return pooled(clause, "file", [act for act in clause.chances if "=" not in act])
    return clause


def least_sure(clause: Clause) -> float:
    """Of the roles that decide what is done."""
    deciding = (
        role
        for role in clause.roles
        if role.name not in ("memo", "not", "each", "all", "option")
        if (clause.act, role.name) != ("yes", "rest")
    )
    return min((role.confidence for role in deciding), default=1)


def is_asked_for(clause: Clause) -> float:
    """The chance that it is a request and no remark. In a remark, no words play a role."""
    roles = clause.having("to", "from", "payee", "amount")
    return clause.confidence * min((1 - role.chances.get(NONE, 0) for role in roles), default=1)


def says_something(words: str) -> bool:
    """A stray "a" or "it was" does not."""
    return any(len(word) > 4 or word not in EVERYDAY_WORDS for word in bare(words).split())


def _is_known(role: Role, text: str, picker: TransactionPicker) -> bool:
    words, situation = role.span.of(text), picker.situation
    if role.name in ("to", "from"):
        name = envelope_for(words, situation.letter.names, situation)
        return bool(name.candidates or name.is_the_pool)
    if role.name != "item" or not situation.listed:
        return False
    picked = picker.pick(words)
    return not (picked.unknown or (picked.one_of and role.confidence < _A_HUNCH))


def _no_matter(role: Role, words: str, clause: Clause, situation: Situation) -> list[str]:
    """For words that name something in the ledger, the roles that they cannot well have."""
    if role.name == "item":
        # An item is not taken back unless another stands in its place.
        return [NONE] * (not bare(words).isdigit()) + ["old"] * (clause.having("item") == [role])
    is_placed = situation.context == "which" or (
        situation.context == "offer" and clause.having("not")
    )
    if is_placed and len(clause.having("to", "from")) == 1:
        return [NONE, "to", "from"]  # It fills the end that is missing or ruled out.
    covered = situation.being_covered
    if covered[1:] and envelope_for(words, situation.letter.names, situation).envelope in covered:
        return [NONE, "to", "from"]  # What is overspent cannot give.
    return [NONE, "amount", "left", "level", "keep"]


def _is_a_stray(role: Role, known: list[Role], words: str, situation: Situation) -> bool:
    """Beside a role that names something, doubtful words that name nothing are of the story."""
    beside = [one for one in known if one.name == role.name]
    if role.name != "item":
        return bool(beside) and role.confidence < _A_STRAY
    if not any(one.confidence >= _A_STRAY for one in beside):
        return False
    is_doubtful = role.confidence < _A_STRAY or not says_something(words)
    return is_doubtful and not find_amounts(words, situation.currency)


def _with_chances(role: Role, rivals: list[str]) -> Role:
    alike = {*rivals, *_AS_GOOD.get(role.name, ())} - {role.name}
    gain = sum(role.chances.get(name, 0) for name in alike)
    return replace(role, confidence=min(role.confidence + gain, 1))


def _only_picks(clause: Clause, text: str) -> bool:
    """The whole mail is a transaction's name, which can only answer "Which do you mean?"."""
    items = clause.having("item")
    return bool(items) and "?" not in text and not bare(blanked(text, [r.span for r in items]))
