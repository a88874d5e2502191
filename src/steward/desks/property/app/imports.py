"""Loads a property desk's records from files. The readers load on first use."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from steward.core.errors import BadInput
from steward.core.records import Record
from steward.core.settings import Mode
from steward.desks.property.directory import Balance, Offer, Policy, Tenant, Unit, Vendor
from steward.desks.property.files.loaded import Loaded, remark
from steward.runtime.records import FileKind, FilePart, Load
from steward.store import records
from steward.store.database import Database

if TYPE_CHECKING:
    from steward.tables import Hints

KINDS: dict[str, type[Record]] = {
    "units": Unit,
    "tenants": Tenant,
    "balances": Balance,
    "offers": Offer,
    "vendors": Vendor,
    "policies": Policy,
}
FILE_KINDS = {
    "units": FileKind("A list of units, or a rent roll.", "name", is_dated=True),
    "tenants": FileKind("Who lives where, with their mail addresses.", "name", is_dated=True),
    "balances": FileKind("What each unit owes.", "unit", is_dated=True),
    "offers": FileKind("Approved renewal offers.", "unit"),
    "vendors": FileKind("Names, trades and mail addresses.", "name"),
    # Those that repeat each other are found with the model, and are shown on their page.
    "policies": FileKind(
        "Questions with their answers.", "question", needs_the_model=True, page="/policies"
    ),
}
_OF_A_UNIT = ("units", "tenants", "balances", "offers")

RecordsByKind = dict[str, Sequence[Any]]


@dataclass(frozen=True, slots=True)
class Office:
    """Imported records are shared between the modes, so any mode finds them."""

    database: Database
    desk: str
    currency: str

    def read(self, file: Path, parts: Sequence[FilePart], today: date) -> Load:
        """Each part is read as if those before it were on file already."""
        from steward.desks.property.files.risky_changes import concerns_about

        needed = {
            name for kind, _ in parts for name in (_OF_A_UNIT if kind in _OF_A_UNIT else [kind])
        }
        before = self.by_kind(needed)
        after, said, days = dict(before), [], {}
        for kind, hints in parts:
            loaded = self._read(kind, file, today, hints, after)
            if not loaded.records and kind in ("units", "tenants"):
                raise BadInput(f"{file} has a header and no {kind}. Add a row for each.")
            said += [f"{kind.capitalize()}: {len(loaded.records):,} loaded.", *loaded.remarks]
            said += _drop_what_was_theirs(after, loaded.records) if kind == "tenants" else []
            after[kind], days[kind] = loaded.records, loaded.as_of or today

        def store() -> str:
            with self.database.transaction() as connection:
                for kind in (kind for kind in after if after[kind] is not before[kind]):
                    records.replace_all(connection, self.desk, Mode.LIVE, KINDS[kind], after[kind])
            return " ".join(dict.fromkeys(said))

        return Load(
            store,
            days,
            is_current=lambda: self.by_kind(needed) == before,
            concerns=lambda: [
                one for kind, _ in parts for one in concerns_about(kind, before[kind], after[kind])
            ],
        )

    def by_kind(self, kinds: set[str]) -> RecordsByKind:
        with self.database.reading() as connection:
            return {k: records.find(connection, self.desk, Mode.LIVE, KINDS[k]) for k in kinds}

    def _read(
        self, kind: str, file: Path, today: date, hints: "Hints", now: RecordsByKind
    ) -> Loaded[Any]:
        from steward.desks.property.files import balances, offers, policies, tenants, units, vendors

        if kind == "vendors":
            return vendors.read_vendors(file, hints)
        if kind == "policies":
            return policies.read_policies(file, hints)
        if kind == "offers":
            return offers.read_offers(file, self.currency, hints, _on_file(now, but_for=kind))
        if kind == "balances":
            on_file = _on_file(now, but_for=kind)
            return balances.read_balances(file, self.currency, today, hints, on_file)
        reader = units.read_units if kind == "units" else tenants.read_tenants
        return reader(file, self.currency, today, hints, _on_file(now))


def _on_file(by_kind: RecordsByKind, but_for: str = "") -> list[Any]:
    """The records that name a unit."""
    return [record for kind in _OF_A_UNIT if kind != but_for for record in by_kind[kind]]


def _drop_what_was_theirs(by_kind: RecordsByKind, tenants: Sequence[Tenant]) -> list[str]:
    from steward.desks.property.files.tenants import outdated

    gone = dict.fromkeys(outdated(_on_file(by_kind), tenants))
    for kind in ("balances", "offers") if gone else ():
        by_kind[kind] = [record for record in by_kind[kind] if record not in gone]
    return remark("Dropped the balances and offers of earlier tenants", [one.unit for one in gone])
