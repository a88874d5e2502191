from datetime import date

import pytest

from steward.core.settings import Mode
from steward.desks.property.app import imports
from steward.desks.property.directory import Balance, Tenant, Unit
from steward.runtime.records import importers_of
from steward.store import records
from steward.store.database import Database
from steward.tables import Hints

TODAY = date(2026, 3, 2)
DIRECTORY = """\
unit,name,email,rent,lease_start,lease_end
1A,Mina Holt,mina@tenants.example,1100,2025-06-01,2026-05-31
2A,Ivo Brandt,ivo@tenants.example,1400,2025-07-01,2026-06-30
2A,Lea Sato,lea@tenants.example,1400,2025-07-01,2026-06-30
4B,Tam Reyes,tam@tenants.example,1600,2025-10-01,2026-09-30
"""


class Office:
    def __init__(self, path):
        self.path, self.database = path, Database(path / "steward.db")

    def load(self, kind, content, **hints):
        file = self.path / f"{kind}.csv"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        read = imports.Office(self.database, "elm", "USD").read
        return importers_of(read, [kind], self.database, "elm")[kind](file, TODAY, Hints(**hints))

    def all(self, kind):
        with self.database.reading() as connection:
            return records.find(connection, "elm", Mode.SHADOW, kind)

    def balances(self):
        return {balance.unit: balance.amount.plain() for balance in self.all(Balance)}

    def addresses(self):
        return {tenant.email or tenant.name: tenant.unit for tenant in self.all(Tenant)}

    def on_offer(self):
        return {
            unit.name: str(unit.available_from) for unit in self.all(Unit) if unit.available_from
        }


@pytest.fixture
def empty(tmp_path):
    office = Office(tmp_path)
    yield office
    office.database.close()


@pytest.fixture
def office(empty):
    empty.load("tenants", DIRECTORY)
    return empty
