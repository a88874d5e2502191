"""Mends the model's cuts, where a clause was broken up or several faults were run together."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from steward.desks.property.directory import Trade
from steward.desks.property.reading.clauses import LIKELY, SURE, chance
from steward.desks.property.reading.sentences import is_question
from steward.language.clauses import clauses_in, sentences_in
from steward.language.consent import Verdict, exact_verdict
from steward.language.spans import Span
from steward.language.words import any_of
from steward.models.labels import Clause, Labelled, Role

_PASSED_ON = ("access", "prepare")
_LED_UP_TO = ("fault", "question", "seek", "balance", "renew")
_FEW_WORDS = 6
_MOST_PIECES, _A_PHRASE = 5, 2
_ONE_TRADE = 0.9
_AND = any_of(r"and|plus|y")
_PHRASES = ("when", "not", "thing", "about")
_INSIDE_A_PHRASE = ("", "of", "de", "of the", "of my")


def unbroken(clauses: Sequence[Clause], text: str) -> list[Clause]:
    """Words that are passed on lose their sense, or their "not", if a piece is cut out."""
    whole: list[Clause] = []
    for clause in clauses:
        if whole[1:] and clause.act == whole[-2].act and clause.act in _PASSED_ON:
            span = Span(whole[-2].span.start, clause.span.end)
            if len(clauses_in(span.of(text))) == 1:
                whole[-2:] = [replace(whole[-2], span=span)]
                continue
        last = whole[-1] if whole else clause
        span = Span(last.span.start, clause.span.end)
        is_one_sentence = bool(whole) and len(sentences_in(span.of(text)[:2000])) == 1
        if is_one_sentence and _is_broken_off(last, clause, text):
            whole[-1] = replace(clause, span=span, roles=(*last.roles, *clause.roles))
        elif (
            is_one_sentence
            and {last.act, clause.act} == {"aside", "answer"}
            and _runs_on(last, text)
        ):
            aside = last if last.act == "aside" else clause  # Half of a private remark is private.
            whole[-1] = replace(aside, span=span)
        elif whole and _is_one_question(last, clause, text, is_one_sentence):
            surer = max(last, clause, key=lambda one: one.confidence)
            whole[-1] = replace(surer, span=span, roles=(*last.roles, *clause.roles))
        elif is_one_sentence and last.act in (*_PASSED_ON, "tell") and _is_a_scrap(clause, text):
            whole[-1] = replace(last, span=span)
        elif is_one_sentence and clause.act in _LED_UP_TO and _is_a_scrap(last, text):
            whole[-1] = replace(clause, span=span)
        else:
            whole.append(clause)
    return [_with_whole_roles(clause, text) for clause in whole]


def yes_and_its_terms(clause: Clause, text: str) -> list[Clause]:
    """To "may a contractor come in?", "Sure, if they ring first" is a yes, on terms."""
    pieces = [one.moved(clause.span.start) for one in clauses_in(clause.span.of(text))]
    is_two = clause.act == "hedge" and pieces[1:]
    if not is_two or exact_verdict(pieces[0].of(text)) is not Verdict.YES:
        return [clause]
    terms = replace(clause, span=Span(pieces[1].start, clause.span.end))
    return [Clause(pieces[0], "yes", 1.0, chances={"yes": 1.0}), terms]


def one_trade_each(
    clause: Clause, text: str, label: Callable[[str], Labelled | None], is_of_several: bool
) -> list[Clause]:
    """A list of faults is read again piece by piece, if its clause fits no one trade.

    Unless the whole mail `is_of_several` trades, only an "and" starts another fault. What follows
    a comma or a full stop is more often a part of the same one.
    """
    is_mixed = clause.chance("trade", _trade(clause)) < _ONE_TRADE or clause.having("thing")[1:]
    if clause.act != "fault" or not is_mixed:
        return [clause]
    words = clause.span.of(text)
    cuts = {0, len(words), *(found.start() for found in _AND.finditer(words))}
    cuts |= {one.start for one in clauses_in(words)} if is_of_several else set()
    pieces = [Span(*ends).moved(clause.span.start) for ends in pairwise(sorted(cuts))]
    if not 1 < len(pieces) <= _MOST_PIECES:
        return [clause]
    found: list[Clause] = []
    for piece in pieces:
        labelled = label(piece.of(text))
        for one in labelled.clauses if labelled else ():
            is_clear = min(chance(one, "fault"), one.chance("trade", _trade(one))) >= SURE
            is_whole = len(piece.of(text).split()) > _A_PHRASE
            if (
                is_clear
                and is_whole
                and one.having("thing")
                and (not found or _trade(found[-1]) != _trade(one))
            ):
                roles = tuple(replace(r, span=r.span.moved(piece.start)) for r in one.roles)
                # How grave it is was read from the whole, which a piece alone cannot tell.
                grave = {k: v for k, v in clause.chances.items() if k.startswith("hazard=")}
                found.append(
                    replace(one, span=piece, roles=roles, chances={**one.chances, **grave})
                )
                break
    if not found[1:]:
        return [clause]
    starts = [clause.span.start, *(one.span.start for one in found[1:]), clause.span.end]
    return [
        replace(one, span=Span(*ends)) for one, ends in zip(found, pairwise(starts), strict=True)
    ]


def _runs_on(clause: Clause, text: str) -> bool:
    """Whether it ends between two words, with no mark to part it from the next."""
    return text[clause.span.end - 1].isalnum() and text.startswith(" ", clause.span.end)


def _is_broken_off(first: Clause, second: Clause, text: str) -> bool:
    """As the first word or two of a sentence may be."""
    if first.act == second.act == "fixed" and not (first.roles or second.roles):
        return True  # Which orders it closes, and which it spares, is read from the whole of it.
    is_short = len(first.span.of(text).split()) <= 2 and not first.roles
    return first.act == second.act and is_short and _runs_on(first, text)


def _is_one_question(first: Clause, second: Clause, text: str, is_one_sentence: bool) -> bool:
    """A statement leads up to a question, or a question ends in a part that has no subject."""
    if not first.act == second.act == "question":
        return False
    words = first.span.of(text)
    leads_up = words.endswith((".", "!")) and not is_question(words)
    return leads_up or (is_one_sentence and not second.having("about"))


def _with_whole_roles(clause: Clause, text: str) -> Clause:
    """ "Wednesday 4 March" is one time, and its 4 alone would be read as an hour."""
    roles: list[Role] = []
    for role in clause.roles:
        gap = text[roles[-1].span.end : role.span.start] if roles else "."
        is_next = gap.strip(" ") in _INSIDE_A_PHRASE and roles[-1].name == role.name
        if is_next and role.name in _PHRASES:
            role = replace(role, span=Span(roles.pop().span.start, role.span.end))
        roles.append(role)
    return replace(clause, roles=tuple(roles))


def _trade(clause: Clause) -> Trade:
    return max(Trade, key=lambda one: clause.chance("trade", one))


def _is_a_scrap(clause: Clause, text: str) -> bool:
    """A few words that the model could make nothing of."""
    is_known = max(clause.confidence, chance(clause, "chat", "thanks")) >= LIKELY + 0.1
    return not is_known and len(clause.span.of(text).split()) <= _FEW_WORDS
