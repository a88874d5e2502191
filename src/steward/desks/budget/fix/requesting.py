"""Makes new requests of a mail's transfers."""

from collections.abc import Sequence
from dataclasses import replace

from steward.core.money import Money
from steward.desks.budget.acts import End, Sum, Transfer
from steward.desks.budget.engine.donors import Donor
from steward.desks.budget.envelopes import POOL
from steward.desks.budget.fix.filling import changed, deposit_of, part_of
from steward.desks.budget.requests import Request, Want

MOST_REQUESTS = 4


def grouped(transfers: Sequence[Transfer]) -> list[list[Transfer]]:
    """Clauses that lean on one another, or on the same envelope, make one request."""
    groups: list[list[Transfer]] = []
    for transfer in transfers:
        if groups and _goes_on(groups[-1], transfer):
            groups[-1].append(transfer)
        else:
            groups.append([transfer])
    return groups


def request_of(group: Sequence[Transfer]) -> Request:
    first, *others = group
    if first.want is Want.DEPOSIT:
        return deposit_of(first, others)
    joined = [first]
    for other in others:
        if _completes(joined[-1], other):
            joined[-1] = _merged(joined[-1], other)
        else:
            givers = tuple(End(end.name) for end in joined[-1].givers)
            joined.append(replace(other, givers=other.givers or givers * _has_a_part(other)))
    request, *further = (move for transfer in joined for move in _moves(transfer))
    doubts = dict.fromkeys(doubt for move in (request, *further) for doubt in move.doubts)
    unclear = next((one.unclear_amount for one in (request, *further) if one.unclear_amount), None)
    return replace(request, further=tuple(further), doubts=tuple(doubts), unclear_amount=unclear)


def out_of_the_pool(deposit: Request) -> Request:
    """An outside ledger shows new money by itself, as unassigned, so its parts are moves."""
    given = [part.amount for part in deposit.further if part.amount]
    left = deposit.amount - sum(given, deposit.amount.zero) if deposit.amount else None
    first, *further = (
        replace(part, want=Want.MOVE, amount=part.amount or left, donors=(Donor(POOL),))
        for part in deposit.further
    )
    return replace(first, further=tuple(further), doubts=deposit.doubts)


def _goes_on(group: Sequence[Transfer], other: Transfer) -> bool:
    first, last = group[0], group[-1]
    if first.want is Want.DEPOSIT:
        return (
            other.want in (Want.MOVE, Want.DEPOSIT)
            and not other.givers
            and not (other.want is Want.DEPOSIT and other.total and first.total)
        )
    if other.want is Want.DEPOSIT:
        return False
    ends = {end.name.label for one in group for end in (*one.givers, *one.takers)}
    shares_an_end = any(end.name.label in ends for end in (*other.givers, *other.takers))
    are_moves = last.want is other.want is Want.MOVE
    return _completes(last, other) or (
        are_moves and (shares_an_end or (_has_a_part(other) and not other.givers))
    )


def _completes(earlier: Transfer, later: Transfer) -> bool:
    """As in "Gifts is short. Take 50 from Dining", and in "move 40. No wait, 30"."""
    if earlier.want is later.want is Want.FIX or not (earlier.takers and later.takers):
        return True
    is_the_same = [end.name.label for end in earlier.takers] == [
        end.name.label for end in later.takers
    ]
    return is_the_same and not (earlier.givers and later.givers and earlier.total and later.total)


def _merged(earlier: Transfer, later: Transfer) -> Transfer:
    are_problems = earlier.want is later.want is Want.FIX
    if later.total and later.total.money is None and earlier.total and earlier.total.money:
        later = replace(later, total=later.total.against(earlier.total.money))
    # A problem's size is no amount to move, where the cure names its own.
    is_added = bool(earlier.givers and later.givers and later.total and earlier.total)
    givers = (
        (*(replace(e, sum=e.sum or one.total) for one in (earlier, later) for e in one.givers),)
        if is_added
        else later.givers or earlier.givers
    )
    return replace(
        later,
        want=earlier.want if later.want is Want.FIX else later.want,
        givers=givers,
        takers=(*earlier.takers, *later.takers) if are_problems else later.takers or earlier.takers,
        total=None
        if is_added
        else (earlier.total or later.total)
        if are_problems or later.want is Want.FIX
        else later.total or earlier.total,
        level=later.level or earlier.level,
        ruled_out=(*earlier.ruled_out, *later.ruled_out),
        way=later.way or earlier.way,
        is_overdue=earlier.is_overdue or later.is_overdue,
    )


def _has_a_part(transfer: Transfer) -> bool:
    """Whether it speaks of "half" or "the rest", which needs something to be a part of."""
    sums = (transfer.total, *(end.sum for end in transfer.takers))
    return any(one and (one.share or one.is_the_rest) for one in sums)


def _moves(transfer: Transfer) -> list[Request]:
    """One for each envelope that is to receive."""
    takers, total = transfer.takers, transfer.total
    if len(takers) < 2 or transfer.want is not Want.MOVE:
        return [_request(transfer)]
    whole = total.money if total else None
    sums = [end.sum for end in takers]
    if whole:
        given = [part_of(whole, one) for one in sums]
        left = whole - Money.total(filter(None, given), whole.currency)
        shares = iter(left.at_least_zero().allocate([1] * (given.count(None) or 1)))
        sums = [Sum("", one or next(shares)) for one in given]
    elif total and total.share and not total.kept and not any(sums):
        sums = [Sum(total.typed, share=total.share / len(takers))] * len(takers)
    givers = transfer.givers
    return [
        _request(
            replace(
                transfer,
                takers=(End(end.name),),
                total=one,
                givers=givers[n : n + 1] if len(givers) == len(takers) else givers,
            )
        )
        for n, (end, one) in enumerate(zip(takers, sums, strict=True))
    ]


def _request(transfer: Transfer) -> Request:
    want = Want.MOVE if transfer.want is Want.FIX and transfer.givers else transfer.want
    request = changed(
        Request(want, is_overdue=transfer.is_overdue, is_vague=transfer.is_vague), transfer
    )
    is_only_a_problem = transfer.want is Want.FIX and not transfer.givers
    return replace(request, target=None) if is_only_a_problem else request
