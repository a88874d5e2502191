"""Reads a reply that only makes sense beside the request it follows."""

import re
from collections.abc import Sequence
from dataclasses import replace

from steward.desks.budget.gate import vocabulary as words
from steward.desks.budget.gate.names import find_mentions
from steward.desks.budget.gate.requests import Request, Want, read_request

_POLITE_QUESTION = re.compile(r"\b(?:(?:can|could|would) (?:you|we)|(?:how|what) about)\b")
_NEW_AMOUNT = re.compile(r"\b(?:just|only|make it|instead|change|rather|about|do)\b")


def answered(earlier: Request, text: str, names: Sequence[str], currency: str) -> Request | None:
    """The request with the answer to our question filled in, or None if this is no answer."""
    for doubt in earlier.doubts[:1]:
        found = find_mentions(text, doubt.candidates or names)
        says_more = read_request(text, names, currency).is_specific
        if len(found) == 1 and len(found[0].candidates) == 1 and not says_more:
            return earlier.settled(doubt, found[0].candidates[0])
        return None
    reading = read_request(text, names, currency, answering=True)
    new = reading.request
    if reading.request.mentions and words.TIMING.search(reading.rest):
        return None
    if not (new.mentions or new.amount or new.unclear_amount or new.way):
        return None
    if earlier.want is Want.DEPOSIT:
        return None if new.mentions else _with_amount(earlier, new)
    source, target = new.source or earlier.source, new.target or earlier.target
    if earlier.want is Want.FIX and earlier.primary:
        target = target or earlier.primary
    for name in (name for name in new.mentions if name not in (source, target)):
        if target and not source:
            source = name
        elif source and not target:
            target = name
    if source == target:
        source = None
    is_a_move = earlier.want is Want.FIX and (source or target)
    return replace(
        _with_amount(earlier, new),
        want=Want.MOVED if new.want is Want.MOVED else Want.MOVE if is_a_move else earlier.want,
        mentions=tuple(dict.fromkeys((*earlier.mentions, *new.mentions))),
        source=source,
        target=target,
        way=new.way or earlier.way,
        doubts=new.doubts,
    )


def revised(earlier: Request, text: str, names: Sequence[str], currency: str) -> Request | None:
    """The request behind an offer, with another donor or amount, or None if none is asked for."""
    reading = read_request(text, names, currency)
    new, rest = reading.request, reading.rest
    if is_a_question(text) or new.doubts or new.want is Want.MOVED:
        return None
    is_about_another = set(new.mentions) - {new.source, earlier.primary}
    if is_about_another or (new.source and new.source == earlier.primary):
        return None
    has_new_amount = new.amount is not None and bool(new.source or _NEW_AMOUNT.search(rest))
    if not (new.source or new.spared or has_new_amount):
        return None
    changed = _with_amount(earlier, new) if has_new_amount else earlier
    if earlier.want is Want.DEPOSIT:
        return changed if has_new_amount else None
    becomes_a_move = earlier.want is Want.FIX and (has_new_amount or new.source)
    return replace(
        changed,
        want=Want.MOVE if becomes_a_move else earlier.want,
        # The gap comes from the ledger, unless an amount is named now.
        amount=None if becomes_a_move and not has_new_amount else changed.amount,
        source=new.source or (None if earlier.source in new.spared else earlier.source),
        target=earlier.primary,
        spared=tuple(name for name in (*earlier.spared, *new.spared) if name != new.source),
    )


def is_a_question(text: str) -> bool:
    """As against an order that is politely put."""
    return "?" in text and not _POLITE_QUESTION.search(words.plain(text))


def _with_amount(earlier: Request, new: Request) -> Request:
    if new.amount or new.unclear_amount:
        return replace(earlier, amount=new.amount, unclear_amount=new.unclear_amount)
    return earlier
