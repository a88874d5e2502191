"""Shares out pay on a ledger that counts it by itself, and leaves it unassigned."""

from dataclasses import replace

from steward.desks.budget.engine.donors import Donor
from steward.desks.budget.engine.forecast import Forecast
from steward.desks.budget.envelopes import POOL
from steward.desks.budget.pay.records import Pay
from steward.desks.budget.requests import Request, Want


def funding_request(pay: Pay, forecast: Forecast) -> Request | None:
    """Moves that fill what is overspent, and then the needs as they fall due.

    They take no more than the pay, and only what is still unassigned, so nothing is counted twice.
    None if nothing is lacking, or all of the money has been assigned.
    """
    budget = forecast.budget
    left = min(pay.worth, budget.pool)
    lacking = [one for one in budget.envelopes if one.balance < one.needs]
    lacking.sort(key=lambda one: (one.balance.minor >= 0, forecast.deadline(one.name)))
    moves = []
    for envelope in lacking:
        gap = envelope.needs - envelope.balance
        move = Request(Want.MOVE, target=envelope.name, donors=(Donor(POOL),))
        if gap <= left:  # By its level, so that a fresh offer counts what was assigned meanwhile.
            moves.append(replace(move, level=envelope.needs))
        elif left.minor > 0:
            moves.append(replace(move, amount=left))
        left -= gap
    if not moves:
        return None
    return replace(moves[0], further=tuple(moves[1:]), is_shared=True, funded_by=pay)
