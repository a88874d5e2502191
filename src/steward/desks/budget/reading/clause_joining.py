"""Joins the clauses that say one thing between them, and parts those that say several."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from steward.desks.budget.reading.roles import OF_A_FILING, PARTS, SUBJECTS, WHICH, says_no
from steward.language.spans import Span
from steward.language.words import any_of, bare, blanked
from steward.models.labels import Clause

BUT = any_of(r"but|except|apart|besides|other than|minus")
LIKEWISE = any_of(r"so (?:is|was|are|were)|same|too|as well|also|ditto|likewise")
A_SLIP = any_of(r"i meant?|^\w* ?meant")
_OF_A_MOVE = ("from", "to", "amount")
_A_JOINT = 3
"""The most words that merely join one item to the next, as "and also" does."""


def joined(clauses: Sequence[Clause], text: str) -> list[Clause]:
    found: list[Clause] = []
    for clause in clauses:
        if found and _is_an_exception(found[-1], clause, text):
            left_out = (replace(role, name="except") for role in clause.having("item", "except"))
            yes = found.pop()
            span = Span(yes.span.start, clause.span.end)
            clause = replace(yes, span=span, roles=(*yes.roles, *left_out))
        elif found and _is_a_contrast(found[-1], clause, text):
            clause = to_be_asked(clause)
        elif found and _names_another(found[-1], clause, text):
            slip = found.pop()
            roles = (replace(r, name="old") if r.name == "item" else r for r in slip.roles)
            clause = _as_one(replace(slip, roles=tuple(roles)), clause)
        elif found and _goes_on(found[-1], clause, text):
            clause = _as_one(found.pop(), clause)
        found.append(clause)
    return found


def parted(clause: Clause) -> Iterator[Clause]:
    """As in "Aldi groceries Hulu fun", where each payee or item has an envelope of its own."""
    telling = clause.having(*SUBJECTS, "to")
    runs = [list(run) for _, run in groupby(telling, lambda role: role.name == "to")]
    last = clause.roles[-1] if clause.roles else None
    if clause.act in ("file", "rule") and len(runs) >= 4 and len(runs) % 2 == 0:
        yield from _cut(clause, [run[0].span.start for run in runs[2::2]])
    elif clause.act == "file" and runs[1:] and last and last.name == "rest":
        # The envelope is for the items before it, and nothing says what the rest is to be.
        filing, rest = _cut(clause, [last.span.start])
        yield from [clause] if clause.having(*PARTS) else [filing, to_be_asked(rest)]
    else:
        yield clause


def _cut(clause: Clause, cuts: list[int]) -> Iterator[Clause]:
    for start, end in pairwise([clause.span.start, *cuts, clause.span.end]):
        span = Span(start, end)
        yield replace(clause, span=span, roles=tuple(r for r in clause.roles if span.holds(r.span)))


def to_be_asked(clause: Clause) -> Clause:
    return replace(clause, act="yes", confidence=0.5, chances={"yes": 0.5})


def _is_an_exception(first: Clause, second: Clause, text: str) -> bool:
    """As the second half of "fine, except 2 and 8", which names no envelope for them."""
    is_a_yes = first.act == "yes" and not first.having("item") and second.act in ("yes", "file")
    is_bare = second.having("item", "except") and not second.having(*OF_A_FILING)
    return bool(is_a_yes and is_bare and BUT.match(bare(second.span.of(text))))


def _is_a_contrast(first: Clause, second: Clause, text: str) -> bool:
    """After "hold these, but", the others are not to be held too. So they are asked about."""
    are_holds = first.act == second.act == "hold" and first.having("item") and second.having("rest")
    return bool(are_holds and BUT.match(bare(second.span.of(text))))


def _names_another(first: Clause, second: Clause, text: str) -> bool:
    """As the second half of "2 is gifts. Sorry, I mean 3", which keeps the envelope."""
    are_filings = first.act == second.act == "file" and first.having("item") and first.having("to")
    is_bare = second.having("item") and not second.having("to", *PARTS)
    return bool(are_filings and is_bare and A_SLIP.search(bare(second.span.of(text))))


def _goes_on(first: Clause, second: Clause, text: str) -> bool:
    """A rule, a move or a filing may be completed by the clause after it."""
    if first.is_a_guess or second.is_a_guess:
        return False
    if first.act != second.act:
        return False
    if first.act == "rule":
        return not first.having("to") and not second.having(*SUBJECTS)
    if first.act == "move":  # The second gives the value that the first took back.
        ends = second.having("to", "from")
        if len(ends) == len(second.roles) == len(first.having(*(end.name for end in ends))) == 1:
            return says_no(text[second.span.start : ends[0].span.start])
        is_open = first.having("old") and second.having(*_OF_A_MOVE)
        return bool(is_open) and not any(first.having(n) and second.having(n) for n in _OF_A_MOVE)
    return first.act == "file" and _is_one_filing(first, second, text)


def _is_one_filing(first: Clause, second: Clause, text: str) -> bool:
    items = {bare(role.span.of(text)) for role in first.having("item")}
    if any(bare(role.span.of(text)) in items for role in second.having("old", "not")):
        return not second.having("to")  # It names another item in place of the first one's.
    if first.having("to") and not second.having(*OF_A_FILING):
        return bool(not second.having(*WHICH) or LIKEWISE.search(bare(second.span.of(text))))
    if not first.having("to", "not", *PARTS) and _leads_up(first, second, text):
        return True
    lacks_one = not (first.having("to") and second.having("to"))
    return not second.having(*WHICH) and (lacks_one or bool(second.having(*PARTS)))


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

    is_a_lead_in = second.having("to") and not first.having("to")
    return Clause(
        Span(first.span.start, second.span.end),
        first.act,
        second.confidence if is_a_lead_in else mean(first.confidence, second.confidence),
        (*first.roles, *second.roles),
        {name: mean(chance, second.chances.get(name, 0)) for name, chance in first.chances.items()},
    )
