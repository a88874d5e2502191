"""The directory of tenants. A rent roll has no addresses, so it updates the directory."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

from steward.desks.property.directory import Balance, Offer, Tenant
from steward.desks.property.files.columns import FOR_TENANTS
from steward.desks.property.files.leases import Lease, Roll, read_roll
from steward.desks.property.files.loaded import Loaded, remark
from steward.desks.property.files.people import addresses, share_a_person
from steward.desks.property.files.roll_structure import LeaseStatus
from steward.desks.property.files.unit_names import OnFile
from steward.tables import Hints

MOST_IN_A_UNIT = 100


def read_tenants(
    path: Path, currency: str, today: date, hints: Hints, on_file: Sequence[OnFile]
) -> Loaded[Tenant]:
    roll = read_roll(path, FOR_TENANTS, currency, today, hints, on_file)
    before = by_unit(on_file)
    is_directory = roll.table.has("email")
    found: list[Tenant] = []
    left_out = []
    for unit, leases in roll.units.items():
        living = _living_in(roll, leases, before[unit])
        left_out += [f"{x.people} ({unit})" for x in leases if x.people and x not in living]
        if is_directory:
            listed = (t for lease in living for t in _tenants(roll, unit, lease))
            present = [_with_terms_on_file(roll, t, before[unit]) for t in listed]
        else:
            present = _joined(roll, unit, living, before[unit])
        found += [replace(t, gone_from=_gone_from(t, leases, today)) for t in present]
    if not is_directory:  # A roll may cover one building of several.
        found += [t for unit, its in before.items() if unit not in roll.units for t in its]
    tenants = list({tenant.key: tenant for tenant in found}.values())
    kept, now = {tenant.email for tenant in tenants}, by_unit(tenants)
    lost = [t for its in before.values() for t in its if t.email and t.email not in kept]
    moved = dict.fromkeys(t for t in lost if any(n.email and is_same(t, n) for n in now[t.unit]))
    gone = [tenant for tenant in lost if tenant not in moved]
    return Loaded(
        tenants,
        remark("Left out as past or future", left_out)
        + remark("Removed", [f"{t.name} ({t.unit})" for t in gone])
        + remark("Changed the address of", [f"{t.name} ({t.unit})" for t in moved])
        + remark("No address for", [f"{t.name} ({t.unit})" for t in tenants if not t.email])
        + roll.remarks,
        roll.as_of,
    )


def by_unit(records: Iterable[OnFile]) -> dict[str, list[Tenant]]:
    found: dict[str, list[Tenant]] = defaultdict(list)
    for record in records:
        if isinstance(record, Tenant):
            found[record.unit].append(record)
    return found


def outdated(before: Sequence[OnFile], tenants: Sequence[Tenant]) -> list[Balance | Offer]:
    """The balances and offers of people who no longer live there."""
    earlier, now = by_unit(before), by_unit(tenants)

    def stays(record: Balance | Offer) -> bool:
        old, new = earlier[record.unit], now[record.unit]
        if isinstance(record, Balance) and record.name and new:
            return any(share_a_person(record.name, tenant.name) for tenant in new)
        if isinstance(record, Balance) and not record.name and moved_in_after(record.as_of, new):
            return False
        return not old or any(is_same(one, other) for one in old for other in new)

    return [r for r in before if isinstance(r, Balance | Offer) and not stays(r)]


def moved_in_after(day: date, tenants: Sequence[Tenant]) -> bool:
    return bool(tenants) and all((tenant.lease_start or day) > day for tenant in tenants)


def _gone_from(tenant: Tenant, leases: Sequence[Lease], today: date) -> date | None:
    """The day after a coming move-out, or the first day of the lease that follows theirs."""
    own = [lease for lease in leases if share_a_person(lease.people, tenant.name)]
    if any(lease.standing is LeaseStatus.FUTURE for lease in own):
        return None  # They have renewed.
    move_outs = (lease.row.values.get("move_out") for lease in own)
    days = [day + timedelta(days=1) for day in move_outs if day and day >= today]
    days += [
        lease.start
        for lease in leases
        if lease.standing is LeaseStatus.FUTURE and lease.start
        if lease.start >= (tenant.lease_end or date.max)
    ]
    return min(days, default=None)


def is_same(one: Tenant, other: Tenant) -> bool:
    return bool(one.email and one.email == other.email) or share_a_person(one.name, other.name)


def _living_in(roll: Roll, leases: list[Lease], known: list[Tenant]) -> list[Lease]:
    def is_known(lease: Lease) -> bool:
        return any(share_a_person(lease.people, tenant.name) for tenant in known)

    def lives_there(lease: Lease) -> bool:
        # A directory lists whom it means, be their lease month to month by now.
        stays = lease.standing is LeaseStatus.LAPSED and (
            roll.table.has("email") or not known or is_known(lease)
        )
        return lease.standing is LeaseStatus.PRESENT or stays

    if len(leases) > MOST_IN_A_UNIT:
        problem = f"has over {MOST_IN_A_UNIT} rows. Check that this column holds the units"
        raise roll.table.error(leases[MOST_IN_A_UNIT].row, "unit", problem)
    living = [lease for lease in leases if lives_there(lease)]
    if not living and roll.table.has("email"):  # They have signed, and nobody else is there.
        living = [lease for lease in leases if lease.standing is LeaseStatus.FUTURE]
    for lease in living:
        if not lease.people and addresses(roll.table, lease.row):
            raise roll.table.error(lease.row, "email", "has no name beside it. Name the tenant")
    return [lease for lease in living if lease.people]


def _tenants(roll: Roll, unit: str, lease: Lease) -> list[Tenant]:
    values, rent = lease.row.values, roll.money(lease, "rent") or None
    start = values.get("lease_start") or lease.start
    return [
        Tenant(
            unit, lease.people, email, rent, start, values.get("lease_end"), lease.place.building
        )
        for email in addresses(roll.table, lease.row) or [""]
    ]


def _with_terms_on_file(roll: Roll, tenant: Tenant, known: list[Tenant]) -> Tenant:
    """A directory with no column for the rent or the lease's dates says nothing about them."""
    old = next((one for one in known if is_same(one, tenant)), None)
    if old is None:
        return tenant
    has = roll.table.has
    return replace(
        tenant,
        rent=tenant.rent if has("rent") else old.rent,
        lease_start=tenant.lease_start or (None if has("lease_start") else old.lease_start),
        lease_end=tenant.lease_end if has("lease_end") else old.lease_end,
    )


def _joined(roll: Roll, unit: str, leases: list[Lease], known: list[Tenant]) -> list[Tenant]:
    """A roll often names one tenant of a lease, so those who share that lease stay with them."""
    tenants = []
    for lease in leases:
        (new,) = _tenants(roll, unit, lease)
        named = [tenant for tenant in known if share_a_person(lease.people, tenant.name)]
        starts = {tenant.lease_start for tenant in named}
        same_lease = named if len(leases) > 1 else [t for t in known if t.lease_start in starts]
        tenants += [
            replace(
                tenant,
                rent=new.rent or tenant.rent,
                lease_start=lease.row.values.get("lease_start")
                or tenant.lease_start
                or new.lease_start,
                lease_end=new.lease_end if roll.table.has("lease_end") else tenant.lease_end,
                building=tenant.building or new.building,
            )
            for tenant in same_lease
        ] or [new]
    return tenants
