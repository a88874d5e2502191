"""Who an address belonged to on a given day, as far as today's records can tell."""

import zlib
from collections import defaultdict
from collections.abc import Mapping
from datetime import date, timedelta

from steward.desks.property.directory import Tenant, Vendor
from steward.desks.property.intents import SenderRole
from steward.runtime.home import Home, HostedDesk
from steward.store import records

_LOOKING = timedelta(days=90)
"""A rent roll often gives only the latest term. Who still wrote after so long had moved in."""


class Roles:
    def __init__(
        self, home: Home, post: HostedDesk, first_wrote: Mapping[str, date] | None = None
    ) -> None:
        """Without `first_wrote`, a lease counts before it begins, as it does for a live desk."""
        self._team, self._first_wrote = post.desk.settings.trusted, first_wrote or {}
        tenants: list[Tenant] = []
        vendors: list[Vendor] = []
        if home.database.exists:
            with home.database.reading() as connection:
                tenants += records.find(connection, post.name, post.mode, Tenant)
                vendors += records.find(connection, post.name, post.mode, Vendor)
        self.vendors = {one.email for one in vendors if one.email}
        self.tenants: dict[str, list[Tenant]] = defaultdict(list)
        self._last_let: dict[str, date] = defaultdict(lambda: date.min)
        for lease in tenants:
            unit = lease.unit.casefold()
            self._last_let[unit] = max(self._last_let[unit], lease.lease_start or date.min)
            if lease.email:
                self.tenants[lease.email].append(lease)

    def of(self, address: str, day: date) -> SenderRole:
        if address in self._team:
            return SenderRole.TEAM
        if any(self._holds(lease, day) for lease in self.tenants.get(address, ())):
            return SenderRole.TENANT
        return SenderRole.VENDOR if address in self.vendors else SenderRole.STRANGER

    def _holds(self, lease: Tenant, day: date) -> bool:
        settled = self._first_wrote.get(lease.email, date.min) + _LOOKING
        has_begun = day >= min(lease.lease_start or date.min, settled)
        is_let_again = (lease.lease_end or date.max) <= self._last_let[lease.unit.casefold()] <= day
        return has_begun and not is_let_again


def is_held_out(sender: str) -> bool:
    """Half of all senders, so that no one's habits of writing are both taught and examined."""
    return zlib.crc32(sender.encode(errors="replace")) % 2 == 0
