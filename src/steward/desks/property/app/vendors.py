"""What a person changes among the vendors."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from steward.core.errors import BadInput
from steward.core.records import RecordReader
from steward.core.wording import listed
from steward.desks.property.directory import Trade, Vendor
from steward.desks.property.files.people import ADDRESS, AROUND_ADDRESSES
from steward.desks.property.repairs.work_orders import OPEN, WorkOrder
from steward.runtime import activity
from steward.runtime.commit import Commit, committing
from steward.runtime.home import Home, HostedDesk
from steward.store import records

_LONGEST_NAME = 100
_MOST_ADDRESSES = 10


@dataclass(frozen=True, slots=True)
class Firm:
    """A vendor as people think of it. The records hold one for each trade and address."""

    name: str
    trades: tuple[Trade, ...]
    emails: tuple[str, ...]

    @classmethod
    def typed(cls, name: str, trades: Sequence[str], emails: str) -> "Firm":
        name = " ".join(name.split())
        addresses = tuple(dict.fromkeys(filter(None, AROUND_ADDRESSES.split(emails.lower()))))
        if not 0 < len(name) <= _LONGEST_NAME or not name.isprintable():
            raise BadInput(f"Give the vendor a name of at most {_LONGEST_NAME} characters.")
        if not trades or not set(trades) <= set(Trade):
            raise BadInput("Choose at least one of the trades.")
        if not 0 < len(addresses) <= _MOST_ADDRESSES:
            raise BadInput(f"Give between 1 and {_MOST_ADDRESSES} mail addresses.")
        for address in addresses:
            if not (ADDRESS.fullmatch(address) and address.isprintable()):
                raise BadInput(f'"{address[:80]}" is no address. Write it like ana@mail.example.')
        return cls(name, tuple(trade for trade in Trade if trade in trades), addresses)


def firms(store: RecordReader) -> list[Firm]:
    """By name."""
    by_name: dict[str, list[Vendor]] = {}
    for vendor in sorted(store.records(Vendor), key=lambda one: one.rank):
        by_name.setdefault(vendor.name, []).append(vendor)
    return [
        Firm(
            name,
            tuple(trade for trade in Trade if any(one.trade is trade for one in its)),
            tuple(dict.fromkeys(one.email for one in its)),
        )
        for name, its in sorted(by_name.items(), key=lambda pair: pair[0].casefold())
    ]


def save(
    home: Home, hosted: HostedDesk, firm: Firm, by: str, was: str = "", first: bool = False
) -> None:
    """`was` names the vendor that is edited. With `first`, it is asked before any other."""
    with committing(home, hosted) as commit:
        own, others = _parted(commit, was) if was else ([], list(commit.view.records(Vendor)))
        _check(firm, others, hosted)
        _check_orders(commit, own, staying=firm.emails)
        ranks = [one.rank for one in others] or [0]
        rank = min(ranks) - 1 if first else min((v.rank for v in own), default=max(ranks) + 1)
        fresh = (Vendor(firm.name, t, email, rank) for t, email in _pairs(firm, own))
        kept = {one.key: replace(one, name=firm.name) for one in own if not first}
        _store(commit, [*others, *(kept.get(one.key, one) for one in fresh)])
        verb = "added" if not was else "changed" if was == firm.name else f"changed {was} to"
        activity.note(commit, "vendors", f"{verb} {firm.name}", by)


def remove(home: Home, hosted: HostedDesk, name: str, by: str) -> None:
    with committing(home, hosted) as commit:
        own, others = _parted(commit, name)
        _check_orders(commit, own, staying=[one.email for one in others])
        _store(commit, others)
        activity.note(commit, "vendors", f"removed {name}", by)


def _pairs(firm: Firm, own: Sequence[Vendor]) -> list[tuple[Trade, str]]:
    """A file may give a firm one address for each of its trades, and an edit must not mix them."""
    every = [(trade, email) for trade in firm.trades for email in firm.emails]
    kept = {(one.trade, one.email) for one in own} & set(every)
    trades, emails = {trade for trade, _ in kept}, {email for _, email in kept}
    bare_trades, bare_emails = set(firm.trades) - trades, set(firm.emails) - emails
    new = {(t, email) for t in bare_trades or trades for email in bare_emails or emails}
    return [pair for pair in every if pair in kept or (pair in new and bare_trades | bare_emails)]


def _parted(commit: Commit, name: str) -> tuple[list[Vendor], list[Vendor]]:
    everyone = commit.view.records(Vendor)
    if not (own := [one for one in everyone if one.name == name]):
        raise BadInput("That vendor is no longer on file, so nothing has changed.")
    return own, [one for one in everyone if one.name != name]


def _check(firm: Firm, others: Sequence[Vendor], hosted: HostedDesk) -> None:
    if hosted.desk.settings.address in firm.emails:
        raise BadInput("That is this desk's own address. Give the vendor's.")
    for other in others:
        if other.name.casefold() == firm.name.casefold():
            raise BadInput(f"{other.name} is on file already. Edit that vendor.")
        if other.email in firm.emails and other.trade in firm.trades:
            raise BadInput(f"{other.email} is on file for {other.name} already.")


def _check_orders(commit: Commit, own: Sequence[Vendor], staying: Sequence[str]) -> None:
    """Mail from an address that is no longer on file would be taken for a stranger's."""
    leaving = {one.email for one in own} - set(staying)
    orders = commit.view.records(WorkOrder, status=OPEN) if leaving else ()
    held = [(o.id, o.vendor.email) for o in orders if o.vendor and o.has_vendor]
    if held := [pair for pair in held if pair[1] in leaving]:
        ids = listed([id_ for id_, _ in held[:5]])
        raise BadInput(
            f"{held[0][1]} must stay on file while it has open work: {ids}. "
            "Close that work, or give it to another vendor first."
        )


def _store(commit: Commit, vendors: Sequence[Vendor]) -> None:
    records.replace_all(commit.connection, commit.hosted.name, commit.mode, Vendor, vendors)
