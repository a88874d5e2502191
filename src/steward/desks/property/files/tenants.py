"""The directory of tenants and their addresses."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

from steward.desks.property.directory import Balance, Offer, Tenant, Unit
from steward.desks.property.files.leases import read_roll
from steward.desks.property.files.loaded import Loaded
from steward.desks.property.files.people import addresses
from steward.tables import Hints


def read_tenants(
    path: Path,
    currency: str,
    today: date,
    hints: Hints,
    on_file: Sequence[Unit | Tenant | Balance | Offer],
) -> Loaded[Tenant]:
    roll = read_roll(path, ["name"], currency, hints, on_file)
    tenants = {}
    for lease in roll.leases:
        values = lease.row.values
        for email in addresses(roll.table, lease.row) or [""]:
            tenant = Tenant(
                lease.unit,
                values["name"],
                email,
                roll.money(lease, "rent"),
                values.get("lease_start"),
                values.get("lease_end"),
                lease.building,
            )
            tenants[tenant.key] = tenant
    return Loaded(list(tenants.values()))
