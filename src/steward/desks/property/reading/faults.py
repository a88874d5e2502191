"""Tells apart the faults of one mail. A second vendor is never sent on a doubt."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from steward.desks.property.reading.clauses import LIKELY, SURE, chance, trade_of
from steward.language.clauses import clauses_in, sentences_in
from steward.language.spans import Span
from steward.language.words import any_of
from steward.models.labels import Clause, Labelled

Label = Callable[[str, str], Labelled | None]
"""Labels some words by themselves, given their context."""

_MOST_PIECES, _A_PHRASE = 5, 2
_ONE_TRADE, _CLEAR_TRADE, _A_SECOND_CHOICE = 0.9, 0.6, 0.2
_TORN, _ANOTHER_FAULT = 0.65, 0.7
_AND = any_of(r"and|plus|y")


def one_trade_each(clause: Clause, text: str, label: Label, is_of_several: bool) -> list[Clause]:
    """A list of faults is read again piece by piece, if its clause fits no one trade.

    Unless the whole mail `is_of_several` trades, a sentence is cut only if it is torn between two
    things, or names two people to send.
    """
    sure, has_two = clause.chance("trade", trade_of(clause)), bool(clause.having("thing")[1:])
    is_a_list = (sure < _ONE_TRADE or has_two) if is_of_several else (sure < _TORN and has_two)
    is_a_list |= bool(clause.having("who")[1:])
    if clause.act != "fault" or not (is_a_list or (has_two and sure < _ONE_TRADE)):
        return [clause]
    words, context = clause.span.of(text), "team" if clause.having("who") else "tenant"
    cuts = {0, len(words), *(one.start for one in sentences_in(words))}
    if is_a_list:
        cuts |= {one.start for one in clauses_in(words)} | {m.start() for m in _AND.finditer(words)}
    pieces = [Span(*ends).moved(clause.span.start) for ends in pairwise(sorted(cuts))]
    # How grave it is was read from the whole, which a piece alone cannot tell.
    grave = {name: own for name, own in clause.chances.items() if name.startswith("hazard=")}
    found: list[Clause] = []
    for piece in pieces if 1 < len(pieces) <= _MOST_PIECES else ():
        said = piece.of(text)
        is_whole = len(said.split()) > _A_PHRASE or said[0].isupper()
        one = alone(piece, text, context, label) if is_whole else None
        is_clear = one and min(chance(one, "fault"), one.chance("trade", trade_of(one))) >= SURE
        is_new = one and not (found and trade_of(found[-1]) is trade_of(one))
        if one and is_clear and is_new and one.having("thing"):
            found.append(replace(one, chances={**one.chances, **grave}))
    if not found[1:]:
        return [clause]
    starts = [clause.span.start, *(one.span.start for one in found[1:]), clause.span.end]
    return [
        replace(one, span=Span(*ends)) for one, ends in zip(found, pairwise(starts), strict=True)
    ]


def alone(span: Span, text: str, context: str, label: Label) -> Clause | None:
    """Those words as one clause, read where their neighbours cannot lend them a meaning."""
    labelled = label(context, span.of(text))
    if not (labelled and labelled.clauses):
        return None
    main = max(labelled.clauses, key=lambda one: one.span.end - one.span.start)
    roles = tuple(replace(role, span=role.span.moved(span.start)) for role in main.roles)
    return replace(main, span=span, roles=roles)


def without_doubtful_faults(
    clauses: Sequence[Clause], text: str, label: Label, is_of_one: bool
) -> list[Clause]:
    """A further fault that is in doubt is taken for more of the surest one.

    So its words reach that vendor, and nobody else is sent for "I think the timer has gone" after a
    broken dishwasher, or for "the sink beside it is fine". The bar is higher where the whole mail
    `is_of_one` trade.
    """
    faults = [one for one in clauses if one.act == "fault" and not one.is_a_guess]
    named = [one for one in faults if one.having("thing")] or faults
    first = next((one for one in named if chance(one, "fault") >= _ANOTHER_FAULT), None)
    main = first or max(named, key=lambda one: chance(one, "fault"), default=None)
    found: list[Clause] = []
    for clause in clauses:
        if main and clause in faults and clause is not main:
            clause = _weighed_against(
                main, clause, text, label, _ONE_TRADE if is_of_one else _CLEAR_TRADE
            )
            main = clause if clause.having("thing") and clause.span > main.span else main
        found.append(clause)
    return found


def _weighed_against(main: Clause, clause: Clause, text: str, label: Label, bar: float) -> Clause:
    trade, is_likely = trade_of(clause), chance(clause, "fault") >= _ANOTHER_FAULT
    if trade is trade_of(main):
        if clause.chance("manner", "common") >= LIKELY:
            return clause
        # In the same sentence, it is in the same place.
        is_apart = len(sentences_in(text[main.span.start : clause.span.end])) > 1
    else:
        is_torn = clause.chance("trade", trade_of(main)) >= _A_SECOND_CHOICE
        is_apart = clause.chance("trade", trade) >= bar or not is_torn
    if is_likely and is_apart and _is_a_report(clause, text, label):
        return clause
    kept = {k: v for k, v in main.chances.items() if k.startswith("trade=") or k == "manner=common"}
    own = {k: v for k, v in clause.chances.items() if not k.startswith("trade=")}
    is_a_thing = is_likely and trade is trade_of(main) and not is_apart
    roles = tuple(role for role in clause.roles if is_a_thing or role.name != "thing")
    return replace(clause, roles=roles, chances=own | kept)


def _is_a_report(clause: Clause, text: str, label: Label) -> bool:
    """Among faults, the model takes word that a thing is sound for one more of them.

    It knows the difference better in a reply about a repair, where both are common.
    """
    at = min((role.span for role in clause.having("thing")), default=clause.span)
    sentence = next((one for one in sentences_in(text) if one.overlaps(at)), clause.span)
    sentence = Span(max(sentence.start, clause.span.start), min(sentence.end, clause.span.end))
    again = alone(sentence, text, "repair", label)
    return again is None or chance(again, "fault", "unfixed", "status") >= LIKELY
