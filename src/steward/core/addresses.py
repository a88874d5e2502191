"""Which addresses are one person's."""

from collections.abc import Iterable

from steward.core.screen import is_among

_GMAIL = ("gmail.com", "googlemail.com")


def person_of(address: str, relays: Iterable[str] = ()) -> str:
    """The address without its "+tag" (RFC 5233), and without the dots that Gmail ignores.

    It is for limits, and proves nothing. At one of `relays`, each tag is another person.
    """
    local, at, domain = address.rpartition("@")
    if is_among(address, relays):
        return address
    local = local.partition("+")[0] or local
    return f"{local.replace('.', '')}@{_GMAIL[0]}" if domain in _GMAIL else f"{local}{at}{domain}"
