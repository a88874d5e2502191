"""A desk's records at one moment, as plain data that a scratch desk can be given."""

from collections.abc import Sequence
from typing import Any

from steward.core import stored
from steward.core.errors import BadInput
from steward.core.settings import Mode
from steward.desks.budget.app.records import BudgetRecords
from steward.desks.budget.envelopes import Budget
from steward.desks.budget.ledger import ENVELOPE_NAMES
from steward.desks.budget.rules.rules import Rule
from steward.desks.budget.transactions import Transaction
from steward.desks.property.directory import Balance, Offer, Policy, Tenant, Unit, Vendor
from steward.desks.property.policies import Removed, Taught
from steward.runtime.home import Home, HostedDesk
from steward.store import key_values, records

_SHELVED = (Unit, Tenant, Balance, Offer, Vendor, Policy, Taught, Removed, Rule)


def snapshot(home: Home, post: HostedDesk) -> list[dict[str, Any]]:
    """It only reads the home's database. An outside ledger is taken as it was last seen."""
    if not home.database.exists:
        return []
    with home.database.reading() as connection:
        found: list[object] = [
            record
            for kind in _SHELVED
            for record in records.find(connection, post.name, post.mode, kind)
        ]
    if isinstance(post.records, BudgetRecords):
        budget, transactions = post.records.books.kept_in.last_seen()
        found += [budget] if budget else []
        found += [one for one in transactions if not one.deleted]
    return [stored.dump(one) for one in found]


def restore(home: Home, post: HostedDesk, kept: Sequence[dict[str, Any]]) -> None:
    """Into a scratch desk that has no records yet."""
    try:
        loaded: list[Any] = [stored.load(one, [*_SHELVED, Budget, Transaction]) for one in kept]
    except (ValueError, LookupError, TypeError) as error:
        cause = str(error).splitlines()[0]
        raise BadInput(f"The records of a golden case cannot be read: {cause}") from None
    with home.database.transaction() as connection:
        shelved = [one for one in loaded if isinstance(one, _SHELVED)]
        records.keep(connection, post.name, Mode.LIVE, shelved)
        budget = next((one for one in loaded if isinstance(one, Budget)), None)
        if budget is None or not isinstance(post.records, BudgetRecords):
            return
        transactions = [one for one in loaded if isinstance(one, Transaction)]
        post.records.books.ledger.begin_with(budget, transactions)
        key_values.remember(connection, post.name, ENVELOPE_NAMES, budget.names)
