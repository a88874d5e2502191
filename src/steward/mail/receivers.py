"""Read the verdicts that the receiving server wrote into a mail (RFC 8601)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase

from steward.mail.headers import Headers, tokens

_HOP = re.compile(r"from\s++(\S++)(.*)\sby\s", re.DOTALL)
_IP = re.compile(r"(?<![\w.-])\d{1,3}(?:\.\d{1,3}){3}(?![\w.-])|(?<=[\[(])[\w]*+:[0-9a-f:.]++")
_LOOPBACK = re.compile(r"127\.|(?:ipv6:)?::1$")
_PRIVATE = re.compile(r"10\.|192\.168\.|172\.(?:1[6-9]|2\d|3[01])\.|(?:ipv6:)?f[cde]\w\w:")
_PAIR = re.compile(r"(?<!\S)([\w.-]++)(?:\s?/\s?\d++)?\s*+=\s*+(\S*+)")


@dataclass(frozen=True, slots=True)
class Receiver:
    """The server whose Authentication-Results are believed. Names may hold a `*`."""

    _authserv_ids: tuple[str, ...]
    _relays: tuple[str, ...] = ()
    _writes_one_header: bool = False

    @classmethod
    def named(cls, authserv_id: str) -> "Receiver":
        """Return the receiver that signs its results with this id."""
        name = authserv_id.strip().lower()
        for provider in (GMAIL, MICROSOFT, FASTMAIL, ICLOUD):
            if name and _matches(name, provider._authserv_ids):
                return provider
        return cls((name,) if name else ())


GMAIL = Receiver(("mx.google.com",), _writes_one_header=True)
MICROSOFT = Receiver(
    ("", "mx.microsoft.com"), ("*.outlook.com", "*.office365.com"), _writes_one_header=True
)
FASTMAIL = Receiver(("*.messagingengine.com",), ("*.internal", "*.messagingengine.com"))
ICLOUD = Receiver(("*.icloud.com",), ("*.icloud.com", "*.me.com", "*.apple.com", "*icloudmta*"))


@dataclass(frozen=True, slots=True)
class Result:
    """One check, such as `dkim=pass header.d=home.test`."""

    method: str
    verdict: str
    properties: dict[str, str]


def results_of(headers: Headers, receiver: Receiver) -> list[Result]:
    """Return the receiver's results. Each method counts only from the first header to name it."""
    results: list[Result] = []
    settled: set[str] = set()
    for found in _top_block(headers, receiver):
        results += [result for result in found if result.method not in settled]
        settled.update(result.method for result in found)
    return results


def _top_block(headers: Headers, receiver: Receiver) -> Iterator[list[Result]]:
    """Yield the receiver's own headers.

    All above the Received line of the mail's arrival is the receiver's. Some servers write one
    result just under that line instead. All further down may be the sender's.
    """
    arrived = found = False
    for name, value in headers:
        if name == "from" or (name == "received" and arrived):
            return
        if name == "received" and not _is_inner_hop(value.lower(), receiver, found):
            if found:
                return
            arrived = True
        elif name == "authentication-results":
            authserv_id, results = _parse(value)
            if _matches(authserv_id, receiver._authserv_ids):
                found = True
                yield results
            elif not (arrived or receiver._writes_one_header):
                continue
            if arrived or receiver._writes_one_header:
                return


def _is_inner_hop(received: str, receiver: Receiver, below_a_result: bool) -> bool:
    """Tell a hand-over within the receiver from the mail's arrival."""
    if not received.startswith("from"):
        return True
    hop = _HOP.match(received[:2000])
    if hop is None:
        return False
    if _matches(hop[1], receiver._relays):
        return True
    # A sender chooses the name that it greets with, but not the address that is noted beside it.
    addresses = _IP.findall(hop[1] + hop[2])
    if not addresses:
        names = receiver._authserv_ids
        return _matches(hop[1], ("localhost", *names, *(f"*.{name}" for name in names if name)))
    # Behind a container's NAT every sender has a private address.
    return all(
        _LOOPBACK.match(ip) or (_PRIVATE.match(ip) and not below_a_result) for ip in addresses
    )


def _parse(value: str) -> tuple[str, list[Result]]:
    """Comments and quoted strings hold the sender's text, so nothing in them is a result."""
    pieces = []
    for token in tokens(value.lower()):
        if token[0] == '"':
            pieces.append(re.sub(r"[\s;=]", "?", token.strip('"')))
        else:
            pieces.append(" " if token[0] == "(" else token)
    clauses = "".join(pieces).split(";")
    authserv_id = "" if "=" in clauses[0] else next(iter(clauses[0].split()), "?")
    results = []
    for clause in clauses:
        if pairs := _PAIR.findall(clause):
            (method, verdict), *properties = pairs
            results.append(Result(method, verdict, dict(reversed(properties))))
    return authserv_id, results


def _matches(name: str, patterns: tuple[str, ...]) -> bool:
    return len(name) < 256 and any(fnmatchcase(name, pattern) for pattern in patterns)
