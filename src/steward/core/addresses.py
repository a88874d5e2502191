"""Tells when different mail addresses belong to the same person."""

from collections.abc import Iterable

from steward.core.screen import is_among

_GMAIL = ("gmail.com", "googlemail.com")


def person_of(address: str, relays: Iterable[str] = ()) -> str:
    """Returns the address without its "+tag" (RFC 5233) and without the dots that Gmail ignores.

    The result is used for rate limits and proves nothing about the sender. At a domain in `relays`,
    each tag stands for a different person, so it is kept.
    """
    local, at, domain = address.rpartition("@")
    if is_among(address, relays):
        return address
    local = local.partition("+")[0] or local
    return f"{local.replace('.', '')}@{_GMAIL[0]}" if domain in _GMAIL else f"{local}{at}{domain}"
