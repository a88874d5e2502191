"""Makes requests of a mail's transfers, or works them into the request that they follow."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from steward.core.money import Money
from steward.desks.budget.acts import End, Name, Sum, Transfer
from steward.desks.budget.engine.donors import Donor
from steward.desks.budget.engine.plans import Plan, Way
from steward.desks.budget.envelopes import POOL
from steward.desks.budget.fix.states import Offer
from steward.desks.budget.requests import Doubt, Request, Want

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
        return _deposit(first, others)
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


def stands_alone(transfer: Transfer, earlier: Request) -> bool:
    """Whether it is a request of its own, though it comes in the thread of an earlier one."""
    targets = {end.name.label for end in transfer.takers} - {one.target for one in earlier.moves}
    is_another = bool(targets - {earlier.primary})
    if transfer.is_reversed:
        return False
    if transfer.want is not Want.MOVE:
        return is_another or transfer.want is Want.DEPOSIT != earlier.want
    has_an_amount = bool(
        transfer.total or transfer.level or any(end.sum for end in transfer.takers)
    )
    givers = {end.name.label for end in transfer.givers}
    has_both_ends = bool(givers) and not givers & set(earlier.sources)
    return is_another and has_an_amount and (transfer.is_further or has_both_ends)


def answered(earlier: Request, answer: Transfer) -> Request | None:
    """The request with the answer to our question filled in, or None if this is no answer."""
    named = [end.name for end in (*answer.givers, *answer.takers)]
    for doubt in earlier.doubts[:1]:
        ruled_out = {one for name in answer.ruled_out for one in name.candidates}
        meant = {one for name in named for one in name.candidates} or {
            *doubt.candidates
        } - ruled_out
        meant = meant.intersection(doubt.candidates) or meant
        if answer.option is not None:
            meant = set(doubt.candidates[answer.option :][:1]) if answer.option >= 0 else set()
        is_more = len(named) > 1 or (
            answer.total and earlier.amount not in (None, answer.total.money)
        )
        return (
            replace(earlier.settled(doubt, meant.pop()), is_vague=False)
            if len(meant) == 1 and not is_more
            else None
        )
    if earlier.is_vague and not named:
        return replace(_with_amount(earlier, answer.total), is_vague=False)
    if earlier.want is Want.DEPOSIT:
        return None if named else _with_amount(earlier, answer.total)
    if not (named or answer.total or answer.level or answer.way or earlier.want is Want.FIX):
        return None
    target = earlier.target or (earlier.primary if earlier.want is Want.FIX else None)
    is_one_name = len(named) == 1 and named[0].label != target and answer.total is None
    if target and is_one_name and not (answer.givers or earlier.named_donors):
        answer = replace(answer, givers=answer.takers, takers=())  # It names the missing end.
    changed = _changed(replace(earlier, target=target), answer)
    is_a_move = earlier.want is Want.FIX and bool(changed.target or changed.source)
    want = answer.want if answer.want is Want.MOVED else Want.MOVE if is_a_move else earlier.want
    return replace(changed, want=want, is_vague=False)


def revised(earlier: Request, plans: Sequence[Plan], change: Transfer) -> Request | None:
    """The request behind an offer, with another end or amount, or None if none is asked for."""
    plan = plans[min(max(change.option or 0, 0), len(plans) - 1)]
    if change.total and change.total.share and change.total.share != 1 and not change.givers:
        share = change.total.share
        part = (plan.covers * share.numerator).divided_up(share.denominator)
        change = replace(change, total=Sum(change.total.typed, part))
    if change.total and (change.total.money is None or not change.givers):
        change = replace(change, total=change.total.against(plan.covers))
    if change.is_reversed:
        change = _the_other_way(change, plan)
    if change.is_a_part:
        change = _with_the_other_part(change, plan)
    shares = [end.sum.share for end in change.givers if end.sum and end.sum.share]
    if len(change.givers) > 1 and shares and sum(shares) <= 1 and not change.total:
        change = replace(change, total=Sum("", plan.covers))  # They are shares of the plan.
    if earlier.want is Want.DEPOSIT:
        if change.takers:
            return _deposit(
                replace(change, takers=(), total=None, is_pay=earlier.is_pay),
                [change],
                earlier.amount,
            )
        return _with_amount(earlier, change.total) if change.total else None
    if change.want is Want.MOVED or repeats(change, earlier, plan):
        return None
    change = _in_the_right_place(change, earlier)
    moves = list(earlier.moves)
    at = next((n for n, move in enumerate(moves) if _is_about(change, move)), 0)
    move = replace(moves[at], target=moves[at].target or earlier.primary)
    givers = plan.change.givers
    if change.option is not None and not (change.givers or change.ruled_out) and len(givers) == 1:
        move = replace(move, source=givers[0])  # "The second one, but just 40" keeps its donor.
        move = replace(move, way=Way.REROUTE if plan.way is Way.REROUTE else move.way)
    if earlier.want is Want.FIX and (change.total or change.givers or change.level):
        # The gap comes from the ledger, unless an amount is named now.
        move = replace(move, want=Want.MOVE, amount=None)
    moves[at] = _changed(move, change)
    first, *further = moves
    doubts = tuple(dict.fromkeys(doubt for one in moves for doubt in one.doubts))
    return replace(first, further=(*further, *first.further), doubts=doubts)


def repeats(said: Transfer, request: Request, plan: Plan) -> bool:
    """Whether all that it names is in the plan already, and the right way round."""
    moves = plan.change.moves
    asked = None if request.want is Want.FIX else request.amount  # The ledger sizes a fix.
    amounts = {asked, plan.covers, *(move.amount for move in moves)}
    sums = [said.total, *(end.sum for end in (*said.givers, *said.takers))]
    takers = {request.primary, *(move.target for move in moves)}
    return (
        all(one is None or (one.money is not None and one.money in amounts) for one in sums)
        and all(_place(end) in plan.change.givers for end in said.givers)
        and all(end.name.label in takers for end in said.takers)
        and not any(name.label in plan.change.places for name in said.ruled_out)
        and said.level in (None, Sum(said.level.typed if said.level else "", request.level))
        and said.way in (None, plan.way)
        and not (said.is_reversed and not (said.givers and said.takers))
        and (not said.givers or len(said.givers) == len(plan.change.givers))
    )


def asks_for(said: Transfer, offer: Offer) -> bool:
    """Whether it names a donor, and asks for nothing but what the first plan does."""
    plan = offer.plans[0]
    sized = replace(said, total=said.total and said.total.against(plan.covers))
    return bool(said.givers) and not said.is_a_guess and repeats(sized, offer.request, plan)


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
        given = [_part_of(whole, one) for one in sums]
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


def _part_of(whole: Money, part: Sum | None) -> Money | None:
    if part and part.share and part.share != 1:
        return (whole * part.share.numerator).divided_down(part.share.denominator)
    return part.money if part else None


def _request(transfer: Transfer) -> Request:
    want = Want.MOVE if transfer.want is Want.FIX and transfer.givers else transfer.want
    request = _changed(
        Request(want, is_overdue=transfer.is_overdue, is_vague=transfer.is_vague), transfer
    )
    is_only_a_problem = transfer.want is Want.FIX and not transfer.givers
    return replace(request, target=None) if is_only_a_problem else request


def _changed(request: Request, change: Transfer) -> Request:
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
    request = _with_amount(request, total)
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


def _donors(change: Transfer, total: Sum | None) -> tuple[Donor, ...]:
    whole = total.money if total else None

    def donor(end: End) -> Donor:
        own = end.sum or (total if total and not total.money else None)
        if whole and own and own.share and own.share != 1:
            return Donor(_place(end), _part_of(whole, own))
        share = own.share if own else None
        is_emptied = own is not None and own.is_the_rest and len(change.givers) == 1
        share = Fraction(1) if is_emptied else share
        money, kept = (own.money, own.kept) if own else (None, None)
        return Donor(_place(end), money, change.is_one_choice, share, kept)

    return tuple(map(donor, change.givers))


def _place(end: End) -> str | None:
    return POOL if end.name.is_the_pool else end.name.label


def _with_amount(request: Request, total: Sum | None) -> Request:
    if total is None:
        return request
    unclear = total.typed if total.is_unclear else None
    return replace(request, amount=total.money, level=None, unclear_amount=unclear)


def _the_other_way(change: Transfer, plan: Plan) -> Transfer:
    """With the ends of the plan swapped, unless it has several moves or the mail names both."""
    if (change.givers and change.takers) or len(plan.change.moves) != 1:
        return change
    (move,) = plan.change.moves
    if move.source is None or move.target is None:
        return change
    giver, taker = (End(Name(one, (one,))) for one in (move.target, move.source))
    total = change.total or Sum("", move.amount)
    return replace(change, givers=(giver,), takers=(taker,), total=total)


def _with_the_other_part(change: Transfer, plan: Plan) -> Transfer:
    """In "take 10 of it from Pets", the plan's own donor still gives the rest."""
    part, donors = change.total and change.total.money, plan.change.givers
    if not (part and part < plan.covers and len(change.givers) == len(donors) == 1):
        return change
    if donors[0] in (None, change.givers[0].name.label):
        return change
    other = End(Name(donors[0], (donors[0],)), Sum("", plan.covers - part))
    givers = (replace(change.givers[0], sum=change.total), other)
    return replace(change, givers=givers, total=Sum("", plan.covers))


def _in_the_right_place(change: Transfer, earlier: Request) -> Transfer:
    """In "Pets, not Kids", only the plan can tell which end Pets is to be."""
    ruled_out = {name.label for name in change.ruled_out}
    if len((*change.givers, *change.takers)) != 1 or not ruled_out:
        return change
    ends = (*change.givers, *change.takers)
    if ruled_out & set(earlier.sources):
        return replace(change, givers=ends, takers=())
    return replace(change, givers=(), takers=ends) if earlier.primary in ruled_out else change


def _is_about(change: Transfer, move: Request) -> bool:
    names = (*(end.name for end in change.takers), *change.ruled_out)
    return move.target in [name.label for name in names]


def _deposit(income: Transfer, parts: Sequence[Transfer], amount: Money | None = None) -> Request:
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
            amount=_part_of(whole, end.sum) if whole else end.sum.money if end.sum else None,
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


def out_of_the_pool(deposit: Request) -> Request:
    """An outside ledger shows new money by itself, as unassigned, so its parts are moves."""
    given = [part.amount for part in deposit.further if part.amount]
    left = deposit.amount - sum(given, deposit.amount.zero) if deposit.amount else None
    first, *further = (
        replace(part, want=Want.MOVE, amount=part.amount or left, donors=(Donor(POOL),))
        for part in deposit.further
    )
    return replace(first, further=tuple(further), doubts=deposit.doubts)
