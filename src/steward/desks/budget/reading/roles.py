"""Fits the words that the model marks to the names and days that code has found there."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from steward.language.clauses import clauses_in
from steward.language.consent import Verdict, exact_verdict
from steward.language.spans import Span
from steward.language.words import any_of, bare, plain
from steward.models.labels import Clause, Mark, Role

SUBJECTS = ("item", "payee")
WHICH = ("item", "all", "rest")
PARTS = ("amount", "left")
OF_A_FILING = ("to", "not", "old", *PARTS)
_PLAYED_BY = {
    "envelope": ("to", "from", "not", "about"),
    "payee": ("payee",),
    "day": ("item", "except", "when"),
    "amount": ("amount",),
}
_IN_A_ROW = {"envelope": "from", "payee": "payee"}
_JOINTS = (",", "&", "and", ", and")
_IN_A_LIST = re.compile(
    r"(?: envelope)?(?:\s*|\s*(?:[,&+/]|,? ?\b(?:and|or|plus))"
    r"(?: (?:also|from|to|into|in|for|out of|the|my|our))*\s*)"
)
_ARTICLES = ("a", "an", "the")
_MEAN_NOTHING = (*_ARTICLES, "in", "on", "at", "of", "for", "so", "its")
_EXCEPT = any_of(r"except|apart|besides|other than")
_GIVEN_UP = ("not", "old")
_RUN_ON = ("memo", "if", "rest", "all")
_A_TRACE, _POSSIBLE, _FAINT, _UNLIKELY, _A_PAYEE, _CLEAR = 0.05, 0.15, 0.3, 0.58, 0.7, 0.9


def with_whole_values(clause: Clause, text: str, values: Sequence[Mark]) -> Clause:
    """A name such as "Gas/Water (City)" plays one role, though the model may see several in it."""
    roles = _without_the_faint(clause)
    for kind, name in _IN_A_ROW.items():
        spans = [one.span for one in values if one.name == kind and clause.span.holds(one.span)]
        roles = _one_for_each_name(roles, name, sorted(spans), text)
    for value in (one for one in values if clause.span.holds(one.span)):
        kinds = _PLAYED_BY.get(value.name, ())
        if own := [one for one in roles if one.name in kinds and _is_part(one, value.span, text)]:
            span = Span(
                min(value.span.start, own[0].span.start), max(value.span.end, own[-1].span.end)
            )
            others = [one for one in roles if one not in own]
            if not any(one.span.overlaps(span) for one in others):
                roles = [*others, replace(max(own, key=lambda one: one.confidence), span=span)]
                roles.sort(key=lambda one: one.span)
    return replace(clause, roles=tuple(roles))


def with_plain_roles(clause: Clause, text: str) -> Clause:
    """What the clause itself takes back plays no part, and a memo or name in pieces is one."""
    roles: list[Role] = []
    for role in clause.roles:
        words = bare(role.span.of(text))
        if role.name != "option" and words in _MEAN_NOTHING:
            continue
        if _is_left_out(role, clause, text):
            role = renamed(role, "except")
        if role.name == "item" and _may_be_a_part(role, clause, text):
            role = renamed(role, "amount")
        if role.name == "about" and clause.act == "rule":
            role = renamed(role, "payee")
        if _is_taken_back(role, clause, text):
            role = replace(role, name="old", confidence=1.0)
        if role.name == "except" and clause.act in ("file", "hold") and not clause.having(*WHICH):
            role = replace(role, name="item")  # It is the exception to an earlier clause.
        last = roles[-1] if roles else None
        if (
            last
            and (last.name, role.name) == ("except", "item")
            and _is_beside(last.span, role.span, text)
        ):
            role = renamed(role, "except")
        if roles and _runs_on(roles[-1], role, text):
            last = roles.pop()
            role = replace(
                max(last, role, key=lambda one: one.confidence),
                span=Span(last.span.start, role.span.end),
            )
        roles.append(role)
    return _by_their_signs(replace(clause, roles=tuple(roles)), text)


def renamed(role: Role, name: str) -> Role:
    """It has the chances of both names, since only one of them makes sense."""
    return replace(role, name=name, confidence=min(role.confidence + role.chances.get(name, 0), 1))


def _is_left_out(role: Role, clause: Clause, text: str) -> bool:
    """As the first item after "fine except". After a "but", it may as well be what is fine."""
    if clause.act != "yes" or role not in clause.having("item")[:1]:
        return False
    before = bare(text[clause.span.start : role.span.start])
    is_possible = role.chances.get("except", 0) >= _POSSIBLE
    return bool(_EXCEPT.search(before) or (is_possible and before.endswith(" but")))


def _may_be_a_part(role: Role, clause: Clause, text: str) -> bool:
    """Once a split is under way, a figure that might be another item is its next part."""
    before = {one.name for one in clause.roles if one.span < role.span}
    bar = _FAINT if role.span.of(text).isdigit() else _A_TRACE
    is_in_a_split = before >= {"item", "amount"} and "left" not in before
    return is_in_a_split and role.chances.get("amount", 0) >= bar


def _by_their_signs(clause: Clause, text: str) -> Clause:
    """In "Pets +20, Gifts -20", the signs say which envelope gives."""
    ends, sums = clause.having("to", "from"), clause.having("amount")
    signs = [text[max(one.span.start - 1, 0) : one.span.start + 1].strip()[:1] for one in sums]
    signs = [sign.replace("−", "-") for sign in signs]
    if clause.act != "move" or set(signs) != {"+", "-"} or len(ends) != len(sums):
        return clause
    names = {end: "to" if sign == "+" else "from" for end, sign in zip(ends, signs, strict=True)}
    roles = (replace(r, name=names[r], confidence=1.0) if r in names else r for r in clause.roles)
    return replace(clause, roles=tuple(roles))


def are_in_a_row(roles: Sequence[Role], text: str) -> bool:
    """Whether they are listed side by side, as in "from Gifts and from Pets"."""
    gaps = (text[one.span.end : other.span.start] for one, other in pairwise(roles))
    return all(_IN_A_LIST.fullmatch(plain(gap).replace("\n", " ")) for gap in gaps)


def says_no(words: str) -> bool:
    """Whether a plain no stands among them, between its own commas."""
    return any(exact_verdict(one.of(words)) is Verdict.NO for one in clauses_in(words))


def _without_the_faint(clause: Clause) -> list[Role]:
    """A faint item or amount stays, since it is reason enough to ask before acting."""

    def is_clear(name: str) -> bool:
        return any(one.confidence >= _CLEAR for one in clause.having(name))

    bar = _UNLIKELY if is_clear("to") and not clause.having(*PARTS) else _FAINT
    bars = {"to": bar, "memo": bar, "payee": _A_PAYEE * is_clear("payee")}
    return [role for role in clause.roles if role.confidence >= bars.get(role.name, 0)]


def _one_for_each_name(roles: list[Role], name: str, spans: list[Span], text: str) -> list[Role]:
    """Names in a row play one role each, though the model may run them together or miss one."""
    found: list[Role] = []
    for role in roles:
        own = list(filter(role.span.holds, spans)) if role.name == name else []
        found += [replace(role, span=span) for span in own] if own[1:] else [role]
    for span in [*spans, *reversed(spans)] if name == "payee" else ():
        if not any(role.span.overlaps(span) for role in found):
            beside = (r for r in found if r.name == name and _is_beside(r.span, span, text))
            found += [replace(role, span=span) for role in beside][:1]
    return sorted(found, key=lambda role: role.span)


def _is_beside(one: Span, other: Span, text: str) -> bool:
    return text[min(one.end, other.end) : max(one.start, other.start)].strip() in _JOINTS


def _is_part(role: Role, value: Span, text: str) -> bool:
    """The model may mark no more than the article before it."""
    leads_up = role.span.end + 1 == value.start and bare(role.span.of(text)) in _ARTICLES
    return leads_up or role.span.overlaps(value)


def _is_taken_back(role: Role, clause: Clause, text: str) -> bool:
    """It is one of several, and a no follows it, or its words are ruled out or called a slip."""
    for before, other in pairwise(clause.roles) if role.name in ("to", "from") else ():
        if other.name == role.name and other.span > role.span:
            if says_no(text[before.span.end : other.span.start]):
                return True
            break
    later = (one for one in clause.having("old") if one.span > role.span)
    against = {bare(one.span.of(text)) for one in (*clause.having("not"), *later)}
    is_one_of_several = role.name in ("to", "from", "item") and len(clause.having(role.name)) > 1
    may_be_old = (
        role.name != "item" and sum(role.chances.get(one, 0) for one in _GIVEN_UP) >= _FAINT
    )
    return is_one_of_several and (may_be_old or bare(role.span.of(text)) in against)


def _runs_on(last: Role, role: Role, text: str) -> bool:
    gap = text[last.span.end : role.span.start]
    if role.name in SUBJECTS:
        return last.name == role.name and gap in (" ", " of ")
    return last.name == role.name and role.name in _RUN_ON and len(gap.split()) <= 1
