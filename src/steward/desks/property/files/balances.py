"""What the present tenants owe."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

from steward.desks.property.directory import Balance, Offer, Tenant, Unit
from steward.desks.property.files.leases import read_roll
from steward.desks.property.files.loaded import Loaded
from steward.tables import Hints


def read_balances(
    path: Path, currency: str, today: date, hints: Hints, on_file: Sequence[Unit | Tenant | Offer]
) -> Loaded[Balance]:
    roll = read_roll(path, ["balance"], currency, hints, on_file)
    balances: dict[str, Balance] = {}
    for lease in roll.leases:
        if (amount := roll.money(lease, "balance")) is None:
            raise roll.table.error(lease.row, "balance", "is blank. Write 0 if nothing is owed")
        if lease.unit in balances:
            raise roll.table.error(lease.row, "unit", "has a balance in an earlier row. Keep one")
        name = lease.row.values.get("name", "")
        balances[lease.unit] = Balance(lease.unit, amount, today, name, lease.building)
    return Loaded(list(balances.values()))
