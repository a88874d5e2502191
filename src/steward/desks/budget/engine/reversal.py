"""Takes back a change that was made, from the budget as it is now."""

from dataclasses import replace

from steward.desks.budget.changes import Change, Move
from steward.desks.budget.envelopes import Budget


def reversal(change: Change, budget: Budget) -> Change:
    """What a deposit has rerouted since is moved back, and the rest is called off."""
    undone = change.reversed()
    if change.credits:
        return undone
    running = {reroute.id: reroute for reroute in budget.reroutes}
    returns = []
    for reroute in change.start:
        left = running[reroute.id].total if reroute.id in running else reroute.total.zero
        if left < reroute.total:
            returns.append(Move(reroute.target, reroute.source, reroute.total - left))
    stop = tuple(running[reroute.id] for reroute in change.start if reroute.id in running)
    return replace(undone, moves=(*returns, *undone.moves), stop=stop)


def obstacle(undo: Change, budget: Budget, original: Budget) -> str | None:
    """Nothing may end below its need, unless it stood that low before the change as well."""
    if not undo.fits(budget):
        return "the envelopes have been changed since"
    after = undo.made_on(budget)
    for place in undo.paid:
        left = after.balance(place)
        if left >= budget.balance(place):
            continue
        need = budget.pool.zero if place is None else budget[place].needs
        if left < min(need, original.balance(place)):
            holder = place or "the unassigned money"
            return f"{holder} now stands at {budget.balance(place)} and would be left with {left}"
    return None
