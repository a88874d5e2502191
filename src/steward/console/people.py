"""Whom a mail can be written as."""

from itertools import islice

from steward.console.site import Seat
from steward.core.errors import BadInput
from steward.mail import identify
from steward.mail.compose import header_text

_STRANGER = "robin@elsewhere.example"
_MOST = 200


def people_of(seat: Seat) -> dict[str, str]:
    """Addresses, each with who it is to the desk."""
    trusted, listers = seat.post.desk.settings.trusted, seat.post.records.listers
    if seat.kind == "budget":
        return dict.fromkeys(trusted, "Household") | {_STRANGER: "Stranger"}
    tenants, vendors = (islice(listers[kind](), _MOST) for kind in ("tenants", "vendors"))
    return {
        **{str(one["email"]): f"Tenant of {one['unit']}" for one in tenants if one["email"]},
        _STRANGER: "Renter or stranger",
        **dict.fromkeys(trusted, "Team"),
        **{str(one["email"]): f"Vendor, {one['trade']}" for one in vendors if one["email"]},
    }


def address_in(typed: str) -> str:
    sender = identify(f"From: {header_text(typed)}\n\n".encode()).sender
    if sender is None:
        raise BadInput("Write one address as the sender, like ana@example.org.")
    return sender
