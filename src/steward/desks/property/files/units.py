"""Units, and which of them are on offer."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from pathlib import Path

from steward.desks.property.directory import Balance, Offer, Tenant, Unit
from steward.desks.property.files.leases import read_roll
from steward.desks.property.files.loaded import Loaded
from steward.tables import Hints


def read_units(
    path: Path,
    currency: str,
    today: date,
    hints: Hints,
    on_file: Sequence[Tenant | Balance | Offer],
) -> Loaded[Unit]:
    roll = read_roll(path, ["rent"], currency, hints, on_file)
    units = []
    for lease in roll.leases:
        values = lease.row.values
        beds, baths = values.get("bedrooms", ""), values.get("bathrooms", "")
        units.append(
            Unit(
                lease.unit,
                lease.building,
                int(beds) if beds.isdecimal() else None,
                Decimal(baths) if baths else None,
                None,
                roll.money(lease, "rent"),
                values.get("available_from"),
            )
        )
    return Loaded(units)
