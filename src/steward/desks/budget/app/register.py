"""Lists a budget desk's transactions, with what the desk knows of each. It changes nothing."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date

from steward.desks.budget.desk import BudgetDesk
from steward.desks.budget.ledger import envelope_names
from steward.desks.budget.triage.charges import (
    UNFILED,
    CategoryProposal,
    Charge,
    charges_at,
    in_order,
)
from steward.desks.budget.triage.edits import first_stage
from steward.desks.budget.triage.proposing import Proposer
from steward.runtime.home import Home, HostedDesk
from steward.runtime.polling import cursor_of
from steward.store import records


def unfiled(home: Home, hosted: HostedDesk) -> list[Charge]:
    """Newest first."""
    with home.database.reading() as connection:
        known = charges_at(hosted.view(connection), *UNFILED)
    return [one for one in _up_to_date(home, hosted, known) if one.stage in UNFILED]


def between(
    home: Home, hosted: HostedDesk, first: date, last: date, category: str = ""
) -> list[Charge]:
    """Newest first. With a `category`, only those that have a part in it."""
    with home.database.reading() as connection:
        known = records.find(connection, hosted.name, hosted.mode, Charge, first, last)
    return [
        one
        for one in _up_to_date(home, hosted, known)
        if first <= one.day <= last
        and (not category or any(category == x.category for x in one.transaction.in_the_balances))
    ]


def with_suggestions(home: Home, hosted: HostedDesk, charges: Sequence[Charge]) -> list[Charge]:
    """One that no mail has asked about yet gets the proposal that such a mail would make."""
    with home.database.reading() as connection:
        view = hosted.view(connection)
        proposer = Proposer(view, envelope_names(view), _desk(hosted).trades)
        return [
            replace(one, proposal=proposer.propose(one))
            if one.stage in UNFILED and one.proposal is None
            else one
            for one in charges
        ]


def suggestion_for(home: Home, hosted: HostedDesk, id_: str) -> CategoryProposal | None:
    with home.database.reading() as connection:
        charge = hosted.view(connection).record(Charge, id_)
    return with_suggestions(home, hosted, [charge])[0].proposal if charge else None


def _up_to_date(home: Home, hosted: HostedDesk, known: Iterable[Charge]) -> list[Charge]:
    """With no service running, the ledger may hold transactions that the desk has yet to see."""
    by_id = {one.key: one for one in known}
    with home.database.reading() as connection:
        cursor = cursor_of(connection, hosted)
    for fresh in _desk(hosted).changes_since(cursor):
        seen = by_id.get(fresh.id)
        if seen is None or seen.transaction.version < fresh.version:
            by_id[fresh.id] = Charge(fresh, first_stage(fresh), home.now())
    return in_order(one for one in by_id.values() if not one.transaction.deleted)[::-1]


def _desk(hosted: HostedDesk) -> BudgetDesk:
    if not isinstance(hosted.desk, BudgetDesk):
        raise TypeError(f"{hosted.name} is not a budget desk.")
    return hosted.desk
