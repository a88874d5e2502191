"""Reads a reply that only makes sense beside the request it follows."""

import re
from collections.abc import Sequence
from dataclasses import replace

from steward.desks.budget.engine.plans import Plan, Way
from steward.desks.budget.gate import vocabulary as words
from steward.desks.budget.gate.names import find_mentions
from steward.desks.budget.gate.requests import Request, Want, read_request

_NEW_AMOUNT = re.compile(r"\b(?:just|only|make it|instead|change|rather|about|do|enough|half)\b")
_SPLIT_BETWEEN = re.compile(r"(?i)\b(?:split|share) (?:it |that )?(?:evenly )?(?:between|across) ")
_COME_FROM = re.compile(r"(?i)\b(?:come|came|comes|be taken|have taken it) (?:from|out of) ")
_ANOTHER_SUM = re.compile(
    r"(?i)(?:(?:sorry|oops|actually|no|wait|i meant?|make (?:it|that)|let'?s (?:do|say))\W+)*"
    r"(?P<sum>\W?(?:[4-9]|\d[\d.,]*\d))(?: (?:is enough|will do|instead|please|actually))*\W*"
)
_ANOTHER_TARGET = re.compile(r"\b(?:meant|should (?:go|be)|instead|wrong|not)\b")
_BARE_NOT = re.compile(r"(?i)^(?:no, |please )?not (?!from |out of )(?=[^.,?!\n]{1,40}[.!]?$)")
_LEADS_WITH_A_DONOR = re.compile(r"(?i)(?:half |some )?from ")
_OPTION = re.compile(
    r"\b(?:option|apply|plan|number) (?P<which>[abc123])\b(?: (?=[a-z]*\d)[a-z0-9]{8,})?"
    r"|\b(?:the )?(?P<place>first|second|third)(?: one| option|(?=,? but ))\b"
    r"|^(?:go with |do )?#?(?P<bare>[abc123])(?=,? but )"
)


def answered(earlier: Request, text: str, names: Sequence[str], currency: str) -> Request | None:
    """The request with the answer to our question filled in, or None if this is no answer."""
    for doubt in earlier.doubts[:1]:
        says_more = read_request(text, names, currency).is_specific
        name = None if says_more else _picked(text, doubt.candidates, names)
        return replace(earlier.settled(doubt, name), is_vague=False) if name else None
    reading = read_request(text, names, currency, answering=True)
    new = reading.request
    if reading.request.mentions and words.TIMING.search(reading.rest):
        return None
    if earlier.is_vague and earlier.want is Want.FIX and not new.mentions:
        says_what = new.amount or words.TIMING.search(reading.rest)
        return replace(_with_amount(earlier, new), is_vague=False) if says_what else None
    if not (new.mentions or new.amount or new.unclear_amount or new.way):
        return None
    if earlier.want is Want.DEPOSIT:
        return None if new.mentions else _with_amount(earlier, new)
    source, target = new.source or earlier.source, new.target or earlier.target
    if earlier.want is Want.FIX and earlier.primary:
        target = target or earlier.primary
    for name in (name for name in new.mentions if name not in (source, target, *new.sources)):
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
        donors=new.donors or (earlier.donors if source == earlier.source else ()),
        way=new.way or earlier.way,
        doubts=new.doubts,
        is_vague=False,
    )


def revised(
    earlier: Request, plans: Sequence[Plan], text: str, names: Sequence[str], currency: str
) -> Request | None:
    """The request behind an offer, with another donor or amount, or None if none is asked for."""
    lowered = words.plain(text)
    option = _OPTION.search(lowered)
    number = words.option_index(option[option.lastgroup or 0]) if option else 0
    text = text[: option.start()] + text[option.end() :] if option else text
    reading = read_request(_as_an_order(text), names, currency)
    new, rest, plan = reading.request, reading.rest, plans[min(number, len(plans) - 1)]
    if (
        words.is_a_question(text)
        or new.want is Want.MOVED
        or (words.NOT_TO_MOVE.search(rest) and not new.spared)
    ):
        return None
    others = [name for name in new.mentions if name != earlier.primary]
    if target := _another_target(earlier, text, names):
        amount = new.amount or earlier.amount
        return replace(earlier, target=target, mentions=(target,), amount=amount)
    source = new.source or (
        others[0]
        if len(others) == 1 and "instead" in rest and not words.TIMING.search(rest)
        else None
    )
    is_about_another = set(others) - {source, *new.sources} and len(
        re.findall(r"\bfrom\b", rest)
    ) < len(others)
    if is_about_another or earlier.primary in (source or "", *new.sources):
        return None
    is_halved = re.search(r"\bhalf\b", rest) and not new.donors
    amount = new.amount or (plan.covers.divided_up(2) if is_halved else None)
    if not (source or option or _NEW_AMOUNT.search(rest)):
        amount = None
    if not (source or new.spared or amount):
        return None
    if earlier.want is Want.DEPOSIT:
        return replace(earlier, amount=amount) if amount else None
    givers, donors = plan.change.givers, new.donors
    if option and not (source or new.spared) and len(givers) == 1:
        source = givers[0]  # "The second one, but just 40" keeps that option's donor.
    if not source:  # Amounts for each donor cannot outlast a new total, or the loss of one.
        kept = (donor for donor in earlier.donors if donor.place not in new.spared)
        donors = tuple(replace(donor, amount=None) for donor in kept)
        source = donors[0].place if donors else None
    becomes_a_move = earlier.want is Want.FIX and bool(amount or source)
    giving = {source, *new.sources}
    return replace(
        earlier,
        want=Want.MOVE if becomes_a_move else earlier.want,
        # The gap comes from the ledger, unless an amount is named now.
        amount=amount or (None if becomes_a_move else earlier.amount),
        source=source or (None if earlier.source in new.spared else earlier.source),
        target=earlier.primary,
        way=Way.REROUTE if option and plan.way is Way.REROUTE else earlier.way,
        spared=tuple(name for name in (*earlier.spared, *new.spared) if name not in giving),
        donors=donors,
        mentions=earlier.scope[:1],
        doubts=new.doubts,
    )


def _another_target(earlier: Request, text: str, names: Sequence[str]) -> str | None:
    """As in "I meant to Pets, not Gifts", under the read-back of a move."""
    lowered = words.plain(text)
    if earlier.want is not Want.MOVE or not _ANOTHER_TARGET.search(lowered):
        return None
    known = {earlier.target, *earlier.sources}
    new = [m for m in find_mentions(text, names) if not known & set(m.candidates)]
    is_one = len(new) == 1 and len(new[0].candidates) == 1
    receives = is_one and re.search(r"(?<!not )\b(?:to|into) $", lowered[: new[0].start])
    return new[0].candidates[0] if receives else None


def _as_an_order(text: str) -> str:
    """Beside an offer, "half from A, half from B" and "not Dining" need no verb."""
    if another := _ANOTHER_SUM.fullmatch(text.strip()):
        return f"just {another['sum']}"
    text = _COME_FROM.sub("take it from ", _SPLIT_BETWEEN.sub("take it from ", text))
    text = _BARE_NOT.sub("not from ", text)
    return f"take {text}" if _LEADS_WITH_A_DONOR.match(text) else text


def _picked(text: str, candidates: Sequence[str], names: Sequence[str]) -> str | None:
    said = words.bare(text)
    if place := re.fullmatch(r"(?:the )?(first|second|third|[123])(?: one)?(?: please)?", said):
        return next(iter(candidates[words.option_index(place[1]) :]), None)
    found = find_mentions(text, candidates or names)
    ruled_out = [
        m for m in found if re.search(r"(?:\bnot|n't)(?: the)? $", words.plain(text)[: m.start])
    ]
    meant = {name for mention in found if mention not in ruled_out for name in mention.candidates}
    if ruled_out and not meant:
        meant = set(candidates) - {name for mention in ruled_out for name in mention.candidates}
    return meant.pop() if len(meant) == 1 else None


def _with_amount(earlier: Request, new: Request) -> Request:
    if new.amount or new.unclear_amount:
        return replace(earlier, amount=new.amount, unclear_amount=new.unclear_amount)
    return earlier
