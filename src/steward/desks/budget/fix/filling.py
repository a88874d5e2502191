"""Fills a request in with the envelopes and amounts that a transfer names."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from steward.core.money import Money
from steward.desks.budget.acts import End, Sum, Transfer
from steward.desks.budget.engine.donors import Donor
from steward.desks.budget.envelopes import POOL
from steward.desks.budget.requests import Doubt, Request, Want


def changed(request: Request, change: Transfer) -> Request:
    """With whatever the transfer names in place of what the request had."""
    spared = (*request.spared, *(one for name in change.ruled_out for one in name.candidates))
    total = change.total or next((end.sum for end in change.takers[:1]), None)
    if change.givers:
        donors = _donors(change, total)
    else:  # Amounts for each donor cannot outlast a new total, or the loss of one of them.
        kept = [one for one in request.named_donors if one.place not in spared]
        is_whole = not (total or change.level) and len(kept) == len(request.named_donors)
        share = Fraction(1) if total and total.is_the_rest else total.share if total else None
        floor = total.kept if total else None
        donors = tuple(
            kept
            if is_whole
            else (replace(one, amount=None, share=share, kept=floor) for one in kept)
        )
    request = with_amount(request, total)
    if donors and all(one.amount or one.share for one in donors) and not (total and total.money):
        request = replace(request, amount=None, level=None)
        if all(one.amount for one in donors):
            amounts = [one.amount for one in donors if one.amount]
            request = replace(request, amount=Money.total(amounts, amounts[0].currency))
    elif total and not total.money and not donors:
        request = replace(request, unclear_amount=total.typed)
    if change.level:
        level = change.level
        request = replace(
            request,
            amount=None,
            level=level.money,
            unclear_amount=None if level.money else level.typed,
        )
    target = change.takers[0].name.label if change.takers else request.target
    ends = [end.name for end in (*change.takers, *change.givers) if not end.name.is_the_pool]
    source = next((one.place for one in donors), None)
    is_plain = len(donors) == 1 and source is not POOL and not donors[0].share
    return replace(
        request,
        mentions=tuple(dict.fromkeys(end.name.label for end in change.takers)),
        source=source,
        target=target,
        donors=() if is_plain else donors,
        way=change.way or request.way,
        spared=tuple(
            name
            for name in dict.fromkeys(spared)
            if name not in (target, *(d.place for d in donors))
        ),
        doubts=tuple(
            dict.fromkeys(Doubt(one.label, one.candidates) for one in ends if not one.envelope)
        ),
        unclear_amount=request.unclear_amount
        or next((e.sum.typed for e in change.givers if e.sum and e.sum.is_unclear), None),
    )


def with_amount(request: Request, total: Sum | None) -> Request:
    if total is None:
        return request
    unclear = total.typed if total.is_unclear else None
    return replace(request, amount=total.money, level=None, unclear_amount=unclear)


def deposit_of(income: Transfer, parts: Sequence[Transfer], amount: Money | None = None) -> Request:
    """Its parts are credited as named. Only of pay is the rest shared out as usual."""
    total = income.total or next((one.total for one in parts if one.want is Want.DEPOSIT), None)
    whole = total.money if total else amount
    is_for_one = len(income.takers) == 1 and not parts
    named = [
        End(
            end.name, end.sum or (one.total if len(one.takers) == 1 and one is not income else None)
        )
        for one in (income, *parts)
        for end in one.takers
    ]
    further = [
        Request(
            Want.DEPOSIT,
            target=end.name.label,
            amount=part_of(whole, end.sum) if whole else end.sum.money if end.sum else None,
        )
        for end in named
    ]
    if whole is None and not income.is_pay and further and all(one.amount for one in further):
        amounts = [one.amount for one in further if one.amount]
        whole = Money.total(amounts, amounts[0].currency)
    unclear = (one.typed for one in (total, *(end.sum for end in named)) if one and one.is_unclear)
    request = Request(
        Want.DEPOSIT,
        amount=whole,
        unclear_amount=next(unclear, None),
        doubts=tuple(
            Doubt(end.name.label, end.name.candidates) for end in named if not end.name.envelope
        ),
        is_pay=income.is_pay,
    )
    if is_for_one:
        return replace(request, target=further[0].target, mentions=(named[0].name.label,))
    return replace(request, further=tuple(further))


def part_of(whole: Money, part: Sum | None) -> Money | None:
    if part and part.share and part.share != 1:
        return (whole * part.share.numerator).divided_down(part.share.denominator)
    return part.money if part else None


def place_of(end: End) -> str | None:
    return POOL if end.name.is_the_pool else end.name.label


def _donors(change: Transfer, total: Sum | None) -> tuple[Donor, ...]:
    whole = total.money if total else None

    def donor(end: End) -> Donor:
        own = end.sum or (total if total and not total.money else None)
        if whole and own and own.share and own.share != 1:
            return Donor(place_of(end), part_of(whole, own))
        share = own.share if own else None
        is_emptied = own is not None and own.is_the_rest and len(change.givers) == 1
        share = Fraction(1) if is_emptied else share
        money, kept = (own.money, own.kept) if own else (None, None)
        return Donor(place_of(end), money, change.is_one_choice, share, kept)

    return tuple(map(donor, change.givers))
