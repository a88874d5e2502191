"""Verify a mail's DKIM signatures ourselves (RFC 6376)."""

import re
from collections.abc import Callable
from enum import Enum, auto

from steward.mail.domains import aligned
from steward.mail.headers import Headers
from steward.mail.mime import as_sent

Lookup = Callable[[str], bytes | None]

_MOST_TRIED = 3
_DNS_SECONDS = 5
_KEY_NAME = re.compile(r"(?:[\w-]{1,63}\.){1,12}[\w-]{1,63}", re.ASCII)
# A signature covers the last header of a name, and a reader sees the first.
_SINGLE = ("subject", "message-id", "in-reply-to", "references", "to", "cc", "reply-to", "date")
_SINGLE_MIME = ("content-type", "content-transfer-encoding")
# No line of a sent mail is this long, and dkimpy takes quadratic time on such a run.
_LONG_BLANK = b" " * 1000
_TABS_AS_SPACES = bytes.maketrans(b"\t", b" ")


class DkimStatus(Enum):
    VALID = auto()
    ABSENT = auto()
    WEAK = auto()
    BROKEN = auto()
    UNKNOWN_FOR_NOW = auto()


def check_signatures(raw: bytes, headers: Headers, domain: str, dns: Lookup | None) -> DkimStatus:
    """Judge the signatures of `domain`. No other signature causes a DNS query."""
    signatures = [_tags(value) for value in headers.get_all("dkim-signature")]
    own = [(n, tags) for n, tags in enumerate(signatures) if aligned(tags.get("d", ""), domain)]
    if not own:
        return DkimStatus.ABSENT
    repeats = any(len(headers.get_all(name)) > 1 for name in _SINGLE + _SINGLE_MIME)
    if repeats or _LONG_BLANK in raw.translate(_TABS_AS_SPACES):
        return DkimStatus.BROKEN
    outcomes = set()
    for index, tags in own[:_MOST_TRIED]:
        outcomes.add(_check(as_sent(raw), index, tags, dns or _look_up))
        if DkimStatus.VALID in outcomes:
            return DkimStatus.VALID
    return next(
        o for o in (DkimStatus.UNKNOWN_FOR_NOW, DkimStatus.BROKEN, DkimStatus.WEAK) if o in outcomes
    )


def _check(raw: bytes, index: int, tags: dict[str, str], dns: Lookup) -> DkimStatus:
    import dkim

    # RFC 8301 retired SHA-1.
    if "from" not in tags.get("h", "").split(":") or tags.get("a") == "rsa-sha1":
        return DkimStatus.WEAK
    name = f"{tags.get('s', '')}._domainkey.{tags['d']}"
    if not _KEY_NAME.fullmatch(name) or len(name) > 253:
        return DkimStatus.BROKEN
    try:
        record = dns(name)
    except OSError:
        return DkimStatus.UNKNOWN_FOR_NOW
    try:
        message = dkim.DKIM(raw)
        if "l" in tags:
            policy = dkim.CanonicalizationPolicy.from_c_value(tags.get("c", "simple").encode())
            if int(tags["l"]) < len(policy.canonicalize_body(message.body)):
                return DkimStatus.WEAK
        valid = record and message.verify(index, dnsfunc=lambda *_, **__: record)
    except Exception:  # dkimpy raises errors of many kinds on malformed mail and keys.
        return DkimStatus.BROKEN
    return DkimStatus.VALID if valid else DkimStatus.BROKEN


def _tags(value: str) -> dict[str, str]:
    pairs = (tag.partition("=") for tag in "".join(value.split()).split(";"))
    return {name: text.lower() for name, _, text in pairs}


def _look_up(name: str) -> bytes | None:
    from dns import exception, resolver

    try:
        answer = resolver.resolve(f"{name}.", "TXT", lifetime=_DNS_SECONDS)
    except (resolver.NXDOMAIN, resolver.NoAnswer):
        return None
    except exception.DNSException as error:
        raise TimeoutError(name) from error
    records = [b"".join(record.strings) for record in answer]
    return next((record for record in records if b"p=" in record), None)
