"""The changes that a mailed file makes only once a person has seen them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from steward.core.files.states import Concern
from steward.core.wording import listed
from steward.desks.property.directory import Balance, Tenant, Vendor
from steward.desks.property.files.loaded import remark
from steward.desks.property.files.tenants import by_unit, is_same

_A_FEW, _MANY, _LARGE_SHARE = 2, 25, 0.2

_NAME_OF: dict[str, Callable[[Any], str]] = {
    "units": lambda unit: unit.name,
    "tenants": lambda tenant: f"{tenant.name} ({tenant.unit})",
    "balances": lambda balance: balance.unit,
    "offers": lambda offer: offer.unit,
    "vendors": lambda vendor: vendor.name,
    "policies": lambda policy: f'"{policy.question}"',
}


def concerns_about(kind: str, before: Sequence[Any], after: Sequence[Any]) -> Iterator[Concern]:
    name_of = _NAME_OF[kind]
    on_file = {name_of(record) for record in before}
    dropped = list(dict.fromkeys(map(name_of, _dropped(kind, before, after))))
    is_many = len(dropped) >= max(_A_FEW, min(_MANY, _LARGE_SHARE * len(on_file)))
    if is_many or (dropped and not after):
        lead = f"It would drop {len(dropped):,} of the {len(on_file):,} {kind} on file"
        (line,) = remark(lead, dropped)
        if kind == "balances" and after and all(balance.amount for balance in after):
            usual = "If you agree, I take this report to list only those who owe, and stop asking."
            yield Concern("only those who owe", f"{line} {usual}", is_settled_once=True)
        else:
            yield Concern(f"dropping {kind}", line)
    if kind == "tenants":
        yield from _tenants_addresses(before, after)
    if kind == "vendors":
        yield from _vendors_addresses(before, after)


def _dropped(kind: str, before: Sequence[Any], after: Sequence[Any]) -> list[Any]:
    if kind == "tenants":
        now = by_unit(after)
        return [one for one in before if not any(is_same(one, new) for new in now[one.unit])]
    name_of = _NAME_OF[kind]
    staying = {name_of(record).casefold() for record in after}
    gone = (record for record in before if name_of(record).casefold() not in staying)
    # A report of arrears leaves out whoever owes nothing.
    return [one for one in gone if not isinstance(one, Balance) or one.amount]


def _tenants_addresses(before: Sequence[Tenant], after: Sequence[Tenant]) -> Iterator[Concern]:
    """A balance goes to whichever address is on the lease, so one more is a change too."""
    now = by_unit(after)
    for unit, earlier in by_unit(before).items():
        old, new = ({one.email for one in its if one.email} for its in (earlier, now[unit]))
        staying = [one for one in earlier if any(is_same(one, other) for other in now[unit])]
        lost = {one.email for one in staying if one.email} - new
        if old and staying and (lost or new - old):
            names = listed(list(dict.fromkeys(one.name for one in staying)))
            yield _change(f"{names} ({unit})", old, new)


def _vendors_addresses(before: Sequence[Vendor], after: Sequence[Vendor]) -> Iterator[Concern]:
    old, new = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    for addresses, vendors in ((old, before), (new, after)):
        for vendor in vendors:
            addresses[vendor.name.casefold()].add(vendor.email)
    for name in dict.fromkeys(vendor.name for vendor in before):
        was, becomes = old[name.casefold()], new[name.casefold()]
        if becomes and becomes != was:
            yield _change(name, was, becomes)
    # Under another name, the work of a trade would go elsewhere all the same.
    first, then = (
        {one.trade: one for one in sorted(its, key=lambda one: -one.rank)}
        for its in (before, after)
    )
    for trade, vendor in then.items():
        if (
            trade in first
            and not old[vendor.name.casefold()]
            and vendor.email != first[trade].email
        ):
            yield _change(f"{trade} work", {first[trade].email}, {vendor.email})


def _change(whose: str, old: set[str], new: set[str]) -> Concern:
    line = (
        f"It would change the address on file for {whose} "
        f"from {listed(sorted(old))} to {listed(sorted(new)) or 'none'}."
    )
    return Concern(line, line)
