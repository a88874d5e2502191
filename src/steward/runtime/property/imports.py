"""Loads a property desk's records from files. The readers load on first use."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from steward.core.errors import BadInput
from steward.core.records import R, Record
from steward.core.settings import Mode
from steward.desks.property.directory import Balance, Offer, Policy, Tenant, Unit, Vendor
from steward.desks.property.files.loaded import Loaded, remark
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

        with self.database.transaction():
            loaded = read_units(file, self.currency, today, hints, self._on_file())
            return self._replace(file, "units", Unit, loaded)

    def tenants(self, file: Path, today: date, hints: "Hints") -> str:
        from steward.desks.property.files.tenants import outdated, read_tenants

        with self.database.transaction() as connection:
            before = self._on_file()
            loaded = read_tenants(file, self.currency, today, hints, before)
            summary = self._replace(file, "tenants", Tenant, loaded)
            gone = dict.fromkeys(outdated(before, loaded.records))
            for kind in {type(record) for record in gone}:
                staying = [r for r in before if isinstance(r, kind) and r not in gone]
                records.replace_all(connection, self.desk, Mode.LIVE, kind, staying)
        lead = "Dropped the balances and offers of earlier tenants"
        return " ".join([summary, *remark(lead, [record.unit for record in gone])])

    def balances(self, file: Path, today: date, hints: "Hints") -> str:
        from steward.desks.property.files.balances import read_balances

        with self.database.transaction():
            loaded = read_balances(file, self.currency, today, hints, self._on_file(Balance))
            return self._replace(file, "balances", Balance, loaded)

    def offers(self, file: Path, today: date, hints: "Hints") -> str:
        from steward.desks.property.files.offers import read_offers

        with self.database.transaction():
            loaded = read_offers(file, self.currency, hints, self._on_file(Offer))
            return self._replace(file, "offers", Offer, loaded)

    def vendors(self, file: Path, today: date, hints: "Hints") -> str:
        from steward.desks.property.files.vendors import read_vendors

        return self._replace(file, "vendors", Vendor, read_vendors(file, hints))

    def policies(self, file: Path, today: date, hints: "Hints") -> str:
        from steward.desks.property.files.policies import read_policies

        return self._replace(file, "policies", Policy, read_policies(file, hints))

    def _on_file(self, but_for: type[Record] | None = None) -> Sequence[Any]:
        """The records that name a unit."""
        kinds: list[type[Record]] = [Unit, Tenant, Balance, Offer]
        with self.database.reading() as connection:
            shelves = (
                records.find(connection, self.desk, Mode.LIVE, k) for k in kinds if k != but_for
            )
            return [record for shelf in shelves for record in shelf]

    def _replace(self, file: Path, title: str, kind: type[R], loaded: Loaded[R]) -> str:
        if not loaded.records and kind in (Unit, Tenant):
            raise BadInput(f"{file} has a header and no {title}. Add a row for each.")
        with self.database.transaction() as connection:
            records.replace_all(connection, self.desk, Mode.LIVE, kind, loaded.records)
        return " ".join([f"{title.capitalize()}: {len(loaded.records):,} loaded.", *loaded.remarks])
