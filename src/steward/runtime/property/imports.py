"""Loads a property desk's records from files. The readers load on first use."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from steward.core.errors import BadInput
from steward.core.records import R
from steward.core.settings import Mode
from steward.desks.property.directory import Balance, Offer, Policy, Tenant, Unit, Vendor
from steward.desks.property.files.loaded import Loaded
from steward.runtime.records import Importer
from steward.store import records
from steward.store.database import Database

if TYPE_CHECKING:
    from steward.tables import Hints


def importers(database: Database, desk: str, currency: str) -> dict[str, Importer]:
    office = _Office(database, desk, currency)
    return {
        "units": office.units,
        "tenants": office.tenants,
        "balances": office.balances,
        "offers": office.offers,
        "vendors": office.vendors,
        "policies": office.policies,
    }


@dataclass(frozen=True, slots=True)
class _Office:
    """Imported records are shared between the modes, so any mode finds them."""

    database: Database
    desk: str
    currency: str

    def units(self, file: Path, today: date, hints: "Hints") -> str:
        from steward.desks.property.files.units import read_units

        on_file = self._on_file(Tenant, Balance, Offer)
        loaded = read_units(file, self.currency, today, hints, on_file)
        return self._replace(file, "units", Unit, loaded)

    def tenants(self, file: Path, today: date, hints: "Hints") -> str:
        from steward.desks.property.files.tenants import read_tenants

        on_file = self._on_file(Unit, Tenant, Balance, Offer)
        loaded = read_tenants(file, self.currency, today, hints, on_file)
        return self._replace(file, "tenants", Tenant, loaded)

    def balances(self, file: Path, today: date, hints: "Hints") -> str:
        from steward.desks.property.files.balances import read_balances

        on_file = self._on_file(Unit, Tenant, Offer)
        loaded = read_balances(file, self.currency, today, hints, on_file)
        return self._replace(file, "balances", Balance, loaded)

    def offers(self, file: Path, today: date, hints: "Hints") -> str:
        from steward.desks.property.files.offers import read_offers

        loaded = read_offers(file, self.currency, hints, self._on_file(Unit, Tenant, Balance))
        return self._replace(file, "offers", Offer, loaded)

    def vendors(self, file: Path, today: date, hints: "Hints") -> str:
        from steward.desks.property.files.vendors import read_vendors

        return self._replace(file, "vendors", Vendor, read_vendors(file, hints))

    def policies(self, file: Path, today: date, hints: "Hints") -> str:
        from steward.desks.property.files.policies import read_policies

        return self._replace(file, "policies", Policy, read_policies(file, hints))

    def _on_file(self, *kinds: type[Any]) -> Sequence[Any]:
        with self.database.reading() as connection:
            return [
                r for kind in kinds for r in records.find(connection, self.desk, Mode.LIVE, kind)
            ]

    def _replace(self, file: Path, title: str, kind: type[R], loaded: Loaded[R]) -> str:
        if not loaded.records and kind in (Unit, Tenant):
            raise BadInput(f"{file} has a header and no {title}. Add a row for each.")
        with self.database.transaction() as connection:
            records.replace_all(connection, self.desk, Mode.LIVE, kind, loaded.records)
        return " ".join([f"{title.capitalize()}: {len(loaded.records):,} loaded.", *loaded.remarks])
