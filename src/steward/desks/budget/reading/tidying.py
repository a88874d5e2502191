"""Puts right what the model's labels show by themselves to be cut or named amiss."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from steward.language.spans import Span
from steward.language.words import bare, blanked
from steward.models.labels import Clause, Role

_SUBJECTS = ("item", "payee")
_WHICH = ("item", "all", "rest")
_ENVELOPES = ("to", "from", "not", "about")
_PARTS = ("amount", "left")
_ABOUT_CHARGES = ("charges", "spent", "last", "paid")
"""A list of the charges answers each of these."""
_PLEAS = ("short", "move", "scan", "help")
"""A look at what is short serves each of these."""
_ARTICLES = ("a", "an", "the")
_RUN_ON = ("memo", "if", "rest", "all")
_A_JOINT = 3
"""The most words that merely join one item to the next, as "and also" does."""


def tidied(clauses: Sequence[Clause], text: str, names: Sequence[Span] = ()) -> list[Clause]:
    """`names` are the places where an envelope's name stands."""
    joined: list[Clause] = []
    for clause in (_with_whole_names(one, names) for one in clauses):
        if joined and _goes_on(joined[-1], clause, text):
            clause = _as_one(joined.pop(), clause)
        joined.append(clause)
    joined = [_as_an_echo(_as_the_broader(clause), joined) for clause in joined]
    return [part for one in joined for part in _one_for_each_subject(_with_plain_roles(one, text))]


def _with_whole_names(clause: Clause, names: Sequence[Span]) -> Clause:
    """A name such as "Gas/Water (City)" plays one role, though the model may see several in it."""
    roles = list(clause.roles)
    for name in filter(clause.span.holds, names):
        if own := [one for one in roles if one.name in _ENVELOPES and one.span.overlaps(name)]:
            span = Span(min(name.start, own[0].span.start), max(name.end, own[-1].span.end))
            others = [one for one in roles if one not in own]
            if not any(one.span.overlaps(span) for one in others):
                roles = [*others, replace(max(own, key=lambda one: one.confidence), span=span)]
                roles.sort(key=lambda one: one.span)
    return replace(clause, roles=tuple(roles))


def _as_the_broader(clause: Clause) -> Clause:
    """In doubt between acts that one of them can stand for, it is that one."""
    if clause.confidence >= 0.6 or clause.is_a_guess:
        return clause
    if clause.act in _ABOUT_CHARGES and clause.roles:
        return replace(clause, act="charges", confidence=_together(clause, _ABOUT_CHARGES))
    if clause.act == "short" or (clause.act == "move" and not clause.roles):
        return replace(clause, act="short", confidence=_together(clause, _PLEAS))
    return clause


def _together(clause: Clause, acts: Sequence[str]) -> float:
    return sum(clause.chances.get(act, 0) for act in acts)


def _as_an_echo(clause: Clause, clauses: Sequence[Clause]) -> Clause:
    """Beside a clear yes, it does not matter whether some further words are a yes or small talk."""
    is_torn = clause.act == "yes" and clause.confidence < 0.75 and not clause.roles
    harmless = _together(clause, ("yes", "chat", "thanks"))
    is_said = any(one.act == "yes" and one.confidence > 0.88 for one in clauses)
    if is_torn and is_said and harmless > 0.7:
        return replace(clause, act="chat", confidence=harmless, chances={"chat": harmless})
    return clause


def _goes_on(first: Clause, second: Clause, text: str) -> bool:
    """The rest of a split names no item, and a yes may be said twice over."""
    if first.act != second.act or first.is_a_guess or second.is_a_guess:
        return False
    if first.act == "file":
        lacks_one = not (first.having("to") and second.having("to"))
        has_no_subject = not second.having(*_WHICH)
        if not first.having("to", "not", *_PARTS) and _leads_up(first, second, text):
            return True
        return has_no_subject and (lacks_one or bool(second.having(*_PARTS)))
    is_unbroken = (
        first.span.of(text)[-1].isalnum() and "\n" not in text[first.span.end : second.span.start]
    )
    return (
        first.act == "yes" and is_unbroken and not (first.having("item") or second.having("item"))
    )


def _leads_up(first: Clause, second: Clause, text: str) -> bool:
    """Items that share an envelope stand side by side. One with a story of its own shares none."""
    if first.span.of(text).endswith((".", "?")):
        return False
    if not (first.having("item") and second.having("item")):
        return True
    story = bare(first.span.of(blanked(text, [role.span for role in first.roles]))).split()
    return len(story) <= _A_JOINT and first.chance("doubt", "unsure") < 0.4


def _as_one(first: Clause, second: Clause) -> Clause:
    sizes = [one.span.end - one.span.start for one in (first, second)]

    def mean(one: float, other: float) -> float:
        return (one * sizes[0] + other * sizes[1]) / sum(sizes)

    is_a_lead_in = first.act == "file" and second.having("to") and not first.having("to")
    return Clause(
        Span(first.span.start, second.span.end),
        first.act,
        second.confidence if is_a_lead_in else mean(first.confidence, second.confidence),
        (*first.roles, *second.roles),
        {name: mean(chance, second.chances.get(name, 0)) for name, chance in first.chances.items()},
    )


def _with_plain_roles(clause: Clause, text: str) -> Clause:
    """What the clause itself rules out plays no part, and a memo or name in pieces is one."""
    ruled_out = {bare(role.span.of(text)) for role in clause.having("not")}
    roles: list[Role] = []
    for role in clause.roles:
        if role.name != "option" and bare(role.span.of(text)) in _ARTICLES:
            continue
        is_an_end = role.name in ("to", "from") and len(clause.having(role.name)) > 1
        if is_an_end and bare(role.span.of(text)) in ruled_out:
            role = replace(role, name="old", confidence=1.0)
        if role.name == "except" and clause.act == "file" and not clause.having(*_WHICH):
            role = replace(role, name="item")  # It is the exception to an earlier clause.
        last = roles[-1] if roles else None
        is_next = last and len(text[last.span.end : role.span.start].split()) <= 1
        is_one_name = (
            last and role.name in _SUBJECTS and text[last.span.end : role.span.start] == " "
        )
        if last and last.name == role.name and (is_one_name or (is_next and role.name in _RUN_ON)):
            span = Span(roles.pop().span.start, role.span.end)
            role = Role(role.name, span, max(last.confidence, role.confidence))
        roles.append(role)
    return replace(clause, roles=tuple(roles))


def _one_for_each_subject(clause: Clause) -> Iterator[Clause]:
    """As in "Aldi groceries Hulu fun", where each payee or item has an envelope of its own."""
    telling = [role for role in clause.roles if role.name in (*_SUBJECTS, "to")]
    runs = [list(run) for _, run in groupby(telling, lambda role: role.name == "to")]
    if clause.act not in ("file", "rule") or len(runs) < 4 or len(runs) % 2:
        yield clause
        return
    cuts = [clause.span.start, *(run[0].span.start for run in runs[2::2]), clause.span.end]
    for start, end in pairwise(cuts):
        span = Span(start, end)
        yield replace(clause, span=span, roles=tuple(r for r in clause.roles if span.holds(r.span)))
