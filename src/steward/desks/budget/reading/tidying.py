"""Puts right what the model's labels show by themselves to be cut or named amiss."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from steward.desks.budget.reading.questions import FIGURES
from steward.language.spans import Span
from steward.language.words import any_of, bare, blanked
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
_OF_A_FILING = ("to", "not", "old", *_PARTS)
_LEAVE_IT = ("hold", "what", "no")
"""Each of these leaves a transaction unfiled."""
_WITH_REASONS = ("file", "move", "rule", *FIGURES)
BUT = any_of(r"but|except|apart|besides|other than|minus")
_LIKEWISE = any_of(r"so (?:is|was|are|were)|same|too|as well|also|ditto|likewise")
_FAINT, _UNLIKELY, _A_PAYEE, _CLEAR = 0.3, 0.58, 0.7, 0.9
_A_QUESTION = 0.8
_A_JOINT = 3
"""The most words that merely join one item to the next, as "and also" does."""


def tidied(clauses: Sequence[Clause], text: str, names: Sequence[Span] = ()) -> list[Clause]:
    """`names` are the places where an envelope's name stands."""
    joined: list[Clause] = []
    for clause in (_with_whole_names(_without_faint_roles(one), names) for one in clauses):
        if joined and _is_an_exception(joined[-1], clause, text):
            left_out = (replace(role, name="except") for role in clause.having("item", "except"))
            yes = joined.pop()
            span = Span(yes.span.start, clause.span.end)
            clause = replace(yes, span=span, roles=(*yes.roles, *left_out))
        elif joined and _is_a_contrast(joined[-1], clause, text):
            clause = replace(clause, act="yes", confidence=0.5, chances={"yes": 0.5})
        elif joined and _goes_on(joined[-1], clause, text):
            clause = _as_one(joined.pop(), clause)
        joined.append(clause)
    joined = [_as_an_echo(_as_the_broader(clause), joined) for clause in joined]
    return [part for one in joined for part in _one_for_each_subject(_with_plain_roles(one, text))]


def _without_faint_roles(clause: Clause) -> Clause:
    """A faint item or amount stays, since it is reason enough to ask before acting."""
    is_named = any(one.confidence >= _CLEAR for one in clause.having("to"))
    bar = _UNLIKELY if is_named and not clause.having(*_PARTS) else _FAINT
    faint = (one for one in clause.having("to", "memo") if one.confidence < bar)
    payees = clause.having("payee")
    has_a_payee = any(one.confidence >= _CLEAR for one in payees)
    strays = {*faint, *(one for one in payees if has_a_payee and one.confidence < _A_PAYEE)}
    return replace(clause, roles=tuple(role for role in clause.roles if role not in strays))


def _with_whole_names(clause: Clause, names: Sequence[Span]) -> Clause:
    """A name such as "Gas/Water (City)" plays one role, though the model may see several in it."""
    roles = [part for role in clause.roles for part in _one_for_each_name(role, names)]
    for name in filter(clause.span.holds, names):
        if own := [one for one in roles if one.name in _ENVELOPES and one.span.overlaps(name)]:
            span = Span(min(name.start, own[0].span.start), max(name.end, own[-1].span.end))
            others = [one for one in roles if one not in own]
            if not any(one.span.overlaps(span) for one in others):
                roles = [*others, replace(max(own, key=lambda one: one.confidence), span=span)]
                roles.sort(key=lambda one: one.span)
    return replace(clause, roles=tuple(roles))


def _one_for_each_name(role: Role, names: Sequence[Span]) -> list[Role]:
    """Dictation runs names together, as in "from date night dining out and gifts"."""
    own = sorted(filter(role.span.holds, names))
    is_a_row = role.name == "from" and own[1:] and all(a.end < b.start for a, b in pairwise(own))
    return [replace(role, span=span) for span in own] if is_a_row else [role]


def _as_the_broader(clause: Clause) -> Clause:
    """In doubt between acts that one of them can stand for, it is that one."""
    if clause.act == "yes" and clause.having(*_WHICH) and not clause.having(*_OF_A_FILING):
        # With no envelope in it, to file them is to file them as proposed.
        return replace(clause, confidence=min(clause.confidence + _together(clause, ["file"]), 1))
    if clause.act == "yes" and clause.having("option"):  # Small talk picks no option.
        chance = _together(clause, ("yes", "chat", "thanks"))
        chances = {**clause.chances, "yes": chance, "chat": 0.0, "thanks": 0.0}
        return replace(clause, confidence=max(clause.confidence, chance), chances=chances)
    if clause.act == "other" and clause.having("item") and _together(clause, _LEAVE_IT) >= 0.25:
        # Whatever it asks about a transaction, that one is left unfiled and its details are given.
        return replace(clause, act="what", confidence=_together(clause, ["other", *_LEAVE_IT]))
    if clause.confidence >= 0.6 or clause.is_a_guess:
        return clause
    if clause.act in _LEAVE_IT and clause.having("item"):
        return replace(clause, confidence=_together(clause, _LEAVE_IT))
    if clause.act in _ABOUT_CHARGES and clause.roles:
        return replace(clause, act="charges", confidence=_together(clause, _ABOUT_CHARGES))
    is_a_plea = _together(clause, _PLEAS) >= max(clause.confidence, 0.5) and not clause.roles
    if clause.act == "balance" and is_a_plea:
        return replace(clause, act="short", confidence=_together(clause, _PLEAS))
    if clause.act in FIGURES and _together(clause, [*FIGURES]) >= _A_QUESTION:
        # It is a question that can be answered, and the answer asks if it was the one meant.
        return replace(clause, confidence=max(clause.confidence, 0.5))
    if clause.act == "short" or (clause.act == "move" and not clause.roles):
        return replace(clause, act="short", confidence=_together(clause, _PLEAS))
    return clause


def _together(clause: Clause, acts: Sequence[str]) -> float:
    return sum(clause.chances.get(act, 0) for act in acts)


def _as_an_echo(clause: Clause, clauses: Sequence[Clause]) -> Clause:
    """Beside a clear yes, it does not matter whether some further words are a yes or small talk."""
    if clause.act == "chat" and not clause.roles and clause.confidence >= 0.5:
        # The reason for a request sounds a little like that request, and adds nothing to it.
        said = {one.act for one in clauses if one.act in _WITH_REASONS and one.confidence > 0.75}
        chances = {"chat": _together(clause, ["chat", *said])} | dict.fromkeys(said, 0.0)
        return replace(clause, chances={**clause.chances, **chances})
    is_torn = clause.act == "yes" and clause.confidence < 0.75 and not clause.roles
    harmless = _together(clause, ("yes", "chat", "thanks"))
    is_said = any(one.act == "yes" and one.confidence > 0.88 for one in clauses)
    if is_torn and is_said and harmless > 0.7:
        return replace(clause, act="chat", confidence=harmless, chances={"chat": harmless})
    return clause


def _is_an_exception(first: Clause, second: Clause, text: str) -> bool:
    """As the second half of "fine, except 2 and 8", which names no envelope for them."""
    is_a_yes = first.act == "yes" and not first.having("item") and second.act in ("yes", "file")
    is_bare = second.having("item", "except") and not second.having(*_OF_A_FILING)
    return bool(is_a_yes and is_bare and BUT.match(bare(second.span.of(text))))


def _is_a_contrast(first: Clause, second: Clause, text: str) -> bool:
    """After "hold these, but", the others are not to be held too. So they are asked about."""
    are_holds = first.act == second.act == "hold" and first.having("item") and second.having("rest")
    return bool(are_holds and BUT.match(bare(second.span.of(text))))


def _goes_on(first: Clause, second: Clause, text: str) -> bool:
    """The rest of a split names no item, and a yes may be said twice over."""
    if first.is_a_guess or second.is_a_guess:
        return False
    if first.act in FIGURES and second.act in FIGURES:  # As in "was it paid, and how much?".
        is_one_sentence = not first.span.of(text).endswith((".", "?", "!"))
        return is_one_sentence and not second.roles and second.confidence < 0.6
    if first.act != second.act:
        return False
    if first.act == "rule":
        return not first.having("to") and not second.having(*_SUBJECTS)
    if first.act == "file" and first.having("to") and not second.having(*_OF_A_FILING):
        return bool(not second.having(*_WHICH) or _LIKEWISE.search(bare(second.span.of(text))))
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

    if first.act in FIGURES:
        return replace(first, span=Span(first.span.start, second.span.end))
    is_a_lead_in = second.having("to") and not first.having("to")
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
        if role.name == "payee" and bare(role.span.of(text)).isdigit() and role.confidence < _CLEAR:
            role = replace(role, name="item")
        last = roles[-1] if roles else None
        is_next = last and len(text[last.span.end : role.span.start].split()) <= 1
        is_one_name = (
            last
            and role.name in _SUBJECTS
            and text[last.span.end : role.span.start] in (" ", " of ")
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
