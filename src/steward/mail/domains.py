"""Tell whether two domains belong to one owner (RFC 7489, section 3.1)."""

from functools import cache
from typing import Any


def aligned(one: str, other: str) -> bool:
    """A shared public suffix, such as co.uk or github.io, is no shared owner."""
    one, other = ascii_domain(one), ascii_domain(other)
    if not one or one.split(".")[-2:] != other.split(".")[-2:]:
        return False
    if one == other:
        return True
    owner = _suffixes().privatesuffix(one)
    return owner is not None and owner == _suffixes().privatesuffix(other)


def ascii_domain(domain: str) -> str:
    """Spell a domain as the DNS does, folding no letter into another."""
    if len(domain) > 253:
        return ""
    labels = domain.lower().removesuffix(".").split(".")
    return ".".join(
        label if label.isascii() else "xn--" + label.encode("punycode").decode() for label in labels
    )


@cache
def _suffixes() -> Any:
    from publicsuffixlist import PublicSuffixList  # type: ignore[import-untyped,unused-ignore]

    return PublicSuffixList()
