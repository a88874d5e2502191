"""Mends the model's cuts, where a clause was broken up or several faults were run together."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from steward.desks.property.directory import Trade
from steward.desks.property.reading.clauses import LIKELY, SURE, chance
from steward.language.clauses import clauses_in, sentences_in
from steward.language.spans import Span
from steward.models.labels import Clause, Labelled

_PASSED_ON = ("access", "prepare")
_LED_UP_TO = ("fault", "question", "seek", "balance", "renew")
_FEW_WORDS = 6
_MOST_PIECES = 5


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
        if is_one_sentence and last.act in _PASSED_ON and _is_a_scrap(clause, text):
            whole[-1] = replace(last, span=span)
        elif is_one_sentence and clause.act in _LED_UP_TO and _is_a_scrap(last, text):
            whole[-1] = replace(clause, span=span)
        else:
            whole.append(clause)
    return whole


def one_trade_each(
    clause: Clause, text: str, label: Callable[[str], Labelled | None]
) -> list[Clause]:
    """A list of faults is read again piece by piece, if its clause fits no one trade."""
    pieces = [one.moved(clause.span.start) for one in clauses_in(clause.span.of(text))]
    is_mixed = clause.chance("trade", _trade(clause)) < SURE or clause.having("thing")[1:]
    if clause.act != "fault" or not is_mixed or not 1 < len(pieces) <= _MOST_PIECES:
        return [clause]
    found: list[Clause] = []
    for piece in pieces:
        labelled = label(piece.of(text))
        for one in labelled.clauses if labelled else ():
            is_clear = one.act == "fault" and one.chance("trade", _trade(one)) >= SURE
            if is_clear and one.having("thing") and (not found or _trade(found[-1]) != _trade(one)):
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


def _trade(clause: Clause) -> Trade:
    return max(Trade, key=lambda one: clause.chance("trade", one))


def _is_a_scrap(clause: Clause, text: str) -> bool:
    """A few words that the model could make nothing of."""
    is_known = max(clause.confidence, chance(clause, "chat", "thanks")) >= LIKELY + 0.1
    return not is_known and len(clause.span.of(text).split()) <= _FEW_WORDS
