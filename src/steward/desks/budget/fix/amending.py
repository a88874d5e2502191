"""Works a transfer into the request that it follows, or finds that it only repeats it."""

from collections.abc import Sequence
from dataclasses import replace

from steward.desks.budget.acts import End, Name, Sum, Transfer
from steward.desks.budget.engine.plans import Plan, PlanMethod
from steward.desks.budget.fix.filling import changed, deposit_of, place_of, with_amount
from steward.desks.budget.fix.requesting import request_of
from steward.desks.budget.fix.states import Offer
from steward.desks.budget.requests import Request, Want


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
    return is_another and (transfer.is_further or (has_an_amount and has_both_ends))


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
        return replace(with_amount(earlier, answer.total), is_vague=False)
    if earlier.want is Want.DEPOSIT:
        return None if named else with_amount(earlier, answer.total)
    if not (named or answer.total or answer.level or answer.way or earlier.want is Want.FIX):
        return None
    target = earlier.target or (earlier.primary if earlier.want is Want.FIX else None)
    is_one_name = len(named) == 1 and named[0].label != target and answer.total is None
    if target and is_one_name and not (answer.givers or earlier.named_donors):
        answer = replace(answer, givers=answer.takers, takers=())  # It names the missing end.
    filled = changed(replace(earlier, target=target), answer)
    is_a_move = earlier.want is Want.FIX and bool(filled.target or filled.source)
    want = answer.want if answer.want is Want.MOVED else Want.MOVE if is_a_move else earlier.want
    return replace(filled, want=want, is_vague=False)


def revised(earlier: Request, plans: Sequence[Plan], change: Transfer) -> Request | None:
    """The request behind an offer, with another end or amount, or None if none is asked for."""
    plan = plans[min(max(change.option or 0, 0), len(plans) - 1)]
    is_of_the_plan = change.is_a_part or not change.givers
    if change.total and change.total.share and change.total.share != 1 and is_of_the_plan:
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
            return deposit_of(
                replace(change, takers=(), total=None, is_pay=earlier.is_pay),
                [change],
                earlier.amount,
            )
        return with_amount(earlier, change.total) if change.total else None
    if earlier.is_a_cover and (fewer := _for_fewer(earlier, change)):
        return fewer
    if change.want is Want.MOVED or repeats(change, earlier, plan):
        return None
    if change.takers[1:] and len(earlier.moves) == 1:
        return _for_several(earlier, plan, change)
    change = _in_the_right_place(change, earlier)
    moves = list(earlier.moves)
    for at, own in _changes_by_move(earlier, plan, change).items():
        moves[at] = _revised_move(moves[at], earlier, plan, own)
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
        and all(place_of(end) in plan.change.givers for end in said.givers)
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


def _for_several(earlier: Request, plan: Plan, change: Transfer) -> Request:
    """The money of one move is to go to several envelopes, and comes from where it did."""
    givers = change.givers or tuple(End(Name(one, (one,))) for one in earlier.sources)
    is_sized = change.total or all(end.sum and end.sum.money for end in change.takers)
    total = change.total if is_sized else Sum("", plan.covers)
    request = request_of([replace(change, want=Want.MOVE, givers=givers, total=total)])
    return replace(request, spared=earlier.spared, is_shared=earlier.is_shared)


def _for_fewer(cover: Request, change: Transfer) -> Request | None:
    """As in "only Pets" and "not Books". What is overspent cannot give, however it was read."""
    ends = (*change.givers, *change.takers)
    named, left_out = {end.name.label for end in ends}, {name.label for name in change.ruled_out}
    has_an_amount = change.total or change.level or any(end.sum for end in ends)
    if has_an_amount or not named | left_out <= set(cover.targets):
        return None
    kept = [move for move in cover.moves if move.target in (named or cover.targets)]
    kept = [move for move in kept if move.target not in left_out]
    if len(kept) in (0, len(cover.moves)):
        return None
    terms = replace(kept[0], mentions=(), spared=cover.spared, is_shared=cover.is_shared)
    return replace(terms, further=tuple(kept[1:]), is_a_cover=True)


def _changes_by_move(earlier: Request, plan: Plan, change: Transfer) -> dict[int, Transfer]:
    """To a cover of several envelopes, "just half" and "use Hobbies" are meant for all of them."""
    moves = earlier.moves
    named = [at for at, move in enumerate(moves) if _is_about(change, move)]
    has_sums = any(end.sum for end in change.givers)
    if named or change.takers or has_sums or not earlier.is_a_cover:
        return {named[0] if named else 0: change}
    if not (change.total and change.total.money):
        return dict.fromkeys(range(len(moves)), change)
    parts = change.total.money.allocate([plan.change.moved_to(one.target) for one in moves])
    return {at: replace(change, total=Sum("", part)) for at, part in enumerate(parts)}


def _revised_move(move: Request, earlier: Request, plan: Plan, change: Transfer) -> Request:
    move = replace(move, target=move.target or earlier.primary)
    givers = plan.change.givers
    if change.option is not None and not (change.givers or change.ruled_out) and len(givers) == 1:
        move = replace(move, source=givers[0])  # "The second one, but just 40" keeps its donor.
        move = replace(move, way=PlanMethod.REROUTE if plan.way is PlanMethod.REROUTE else move.way)
    if earlier.want is Want.FIX and (change.total or change.givers or change.level):
        # The gap comes from the ledger, unless an amount is named now.
        move = replace(move, want=Want.MOVE, amount=None)
    return changed(move, change)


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
