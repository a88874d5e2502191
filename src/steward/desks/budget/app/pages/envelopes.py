"""A budget desk's envelopes, with their totals and how far each has come."""

from dataclasses import dataclass
from datetime import date

from fastapi import APIRouter, Response

from steward.console.page_context import Visit
from steward.core.errors import TryLater
from steward.core.matters import Moment
from steward.core.money import Money
from steward.desks.budget import spending
from steward.desks.budget.app.books import Books
from steward.desks.budget.app.records import books_of
from steward.desks.budget.engine.forecast import Problem
from steward.desks.budget.envelopes import Budget, Envelope

router = APIRouter()


@dataclass(frozen=True, slots=True)
class EnvelopeView:
    envelope: Envelope
    spent: Money
    """In this month, less refunds."""
    due: date | None
    problem: Problem | None

    @property
    def whole(self) -> Money:
        """What the balance is measured against: its need, or else all it had this month."""
        balance = self.envelope.balance
        return self.envelope.needs or (balance + self.spent.at_least_zero()).at_least_zero()


@router.get("/envelopes")
def envelopes(visit: Visit) -> Response:
    home, books = visit.home, books_of(visit.hosted.name, visit.hosted.records)
    budget, outage = _read(books)
    with visit.view() as view:
        moment = Moment(home.now(), home.zone, 0, "", view)
        outlook = spending.outlook_on(budget, books.settings, moment)
        purchases = spending.purchases_this_month(outlook, view)
        unfiled = spending.not_counted_yet(view)
    currency = budget.pool.currency
    rows = [
        EnvelopeView(
            one,
            Money.total(purchases.get(one.name, ()), currency),
            outlook.deadline(one.name) if one.due_day else None,
            next(iter(outlook.problems_of(one.name)), None),
        )
        for one in outlook.budget.envelopes
    ]
    return visit.page(
        "envelopes",
        rows=rows,
        budget=outlook.budget,
        held=budget.total - budget.pool,
        spent=Money.total((row.spent for row in rows), currency),
        unfiled=Money.total(unfiled, currency),
        abilities=books.kept_in.abilities,
        outage=outage,
    )


def _read(books: Books) -> tuple[Budget, str]:
    """If the ledger cannot be reached: its last reading, and why."""
    try:
        return books.kept_in.read(), ""
    except TryLater as error:
        if (budget := books.kept_in.last_seen()[0]) is None:
            raise
        return budget, str(error)
