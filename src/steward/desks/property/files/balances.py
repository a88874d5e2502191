"""What the present tenants owe. A figure that may be someone else's is left out."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

from steward.core.money import Money
from steward.desks.property.directory import Balance, Tenant
from steward.desks.property.files.columns import FOR_BALANCES
from steward.desks.property.files.leases import Lease, Roll, read_roll
from steward.desks.property.files.loaded import Loaded, remark
from steward.desks.property.files.people import share_a_person
from steward.desks.property.files.roll_structure import LeaseStatus
from steward.desks.property.files.tenants import by_unit, moved_in_after
from steward.desks.property.files.unit_names import OnFile
from steward.tables import Hints


def read_balances(
    path: Path, currency: str, today: date, hints: Hints, on_file: Sequence[OnFile]
) -> Loaded[Balance]:
    roll = read_roll(path, FOR_BALANCES, currency, today, hints, on_file)
    directory = by_unit(on_file)
    has_directory = bool(directory)
    balances, of_others, doubtful, strangers = [], [], [], []
    for unit, leases in roll.units.items():
        tenants = directory[unit]
        theirs: list[Lease] = []
        for lease in leases:
            if _is_theirs(roll, lease, tenants):
                theirs.append(lease)
            elif _owed(roll, lease) or (lease.people and lease.standing is LeaseStatus.PRESENT):
                of_others.append(f"{lease.people} ({unit})" if lease.people else unit)
        if not theirs:
            continue
        if (amount := _one_figure(roll, theirs, tenants)) is None:
            doubtful.append(unit)
            continue
        first = theirs[0]
        balances.append(
            Balance(unit, amount, _day(roll, first), first.people, first.place.building)
        )
        if has_directory and not tenants:
            strangers.append(unit)
    days = sorted({str(balance.as_of) for balance in balances})
    return Loaded(
        balances,
        remark("As of", days)
        + remark("Left out, not being the present tenant's", of_others)
        + remark("Left out, having figures of several leases", doubtful)
        + remark("Not in the list of tenants", strangers)
        + roll.remarks,
        max((balance.as_of for balance in balances), default=roll.as_of),
    )


def _day(roll: Roll, lease: Lease) -> date:
    return roll.table.hints.as_of or lease.row.values.get("as_of") or roll.as_of


def _owed(roll: Roll, lease: Lease) -> Money | None:
    return roll.money(lease, "receivable" if roll.table.has("receivable") else "balance")


def _is_theirs(roll: Roll, lease: Lease, tenants: Sequence[Tenant]) -> bool:
    if lease.standing not in (LeaseStatus.PRESENT, LeaseStatus.LAPSED):
        return False
    if lease.people and tenants:
        return any(share_a_person(lease.people, tenant.name) for tenant in tenants)
    if lease.standing is LeaseStatus.LAPSED:
        is_same_lease = lease.start and any(t.lease_start == lease.start for t in tenants)
        return bool(is_same_lease or (lease.people and not tenants))
    has_no_tenant = roll.table.has("name") and not lease.people and not _owed(roll, lease)
    return not (has_no_tenant or moved_in_after(_day(roll, lease), tenants))


def _one_figure(roll: Roll, leases: list[Lease], tenants: Sequence[Tenant]) -> Money | None:
    table, zero = roll.table, Money(0, roll.currency)
    column = "receivable" if table.has("receivable") else "balance"
    # A report leaves a zero blank. In a list typed by hand, a blank may be a figure forgotten.
    is_report = any(map(table.has, ("status", "move_in", "lease_end")))
    for lease in leases:
        if _owed(roll, lease) is None and not (is_report and table.cell(lease.row, column) == ""):
            raise table.error(lease.row, column, "gives no balance. Write 0 if nothing is owed")
    amounts = [_owed(roll, lease) or zero for lease in leases]
    if table.has("receivable"):  # A row for each charge.
        payers = {lease.people for lease in leases}
        is_one_account = tenants or all(share_a_person(leases[0].people, p) for p in payers if p)
        return Money.total(amounts, roll.currency) if is_one_account else None
    if len(leases) > 1 and not leases[-1].people and not is_report and len(set(amounts)) > 1:
        cure = "Keep one, or add a column with each one's building"
        first = leases[0].row.line.number
        raise table.error(leases[-1].row, "unit", f"is also in row {first}. {cure}")
    is_one_lease = len({lease.people for lease in leases}) == 1 or not any(amounts)
    return amounts[0] if is_one_lease and len(set(amounts)) == 1 else None
