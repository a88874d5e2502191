"""Read the verdicts that the receiving server wrote into a mail (RFC 8601)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from fnmatch import fnmatchcase

from steward.mail.headers import Headers, tokens

_HOP = re.compile(r"from\s++(\S++)(.*)\sby\s", re.DOTALL)
_IP = re.compile(r"(?<![\w.-])\d{1,3}(?:\.\d{1,3}){3}(?![\w.-])|(?<=[\[(])[\w]*+:[0-9a-f:.]++")
_LOOPBACK = re.compile(r"127\.|(?:ipv6:)?::1$")
_PRIVATE = re.compile(r"10\.|192\.168\.|172\.(?:1[6-9]|2\d|3[01])\.|(?:ipv6:)?f[cde]\w\w:")
_ESCAPED = re.compile(r"\\.")
_PAIR = re.compile(r"(?<!\S)([\w.-]++)(?:\s?/\s?\d++)?\s*+=\s*+(\S*+)")


@dataclass(frozen=True, slots=True)
class Receiver:
    """The server whose Authentication-Results are believed. Names may hold a `*`."""

    _authserv_ids: tuple[str, ...]
    _relays: tuple[str, ...] = ()
    _writes_one_header: bool = False
    _last_method: str = ""
    """For a provider that writes a run of headers: the check whose header ends the run."""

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
    ("", "mx.microsoft.com"),
    ("*.outlook.com", "*.office365.com", "*.exchangelabs.com"),
    _writes_one_header=True,
)
FASTMAIL = Receiver(
    ("*.messagingengine.com",), ("*.internal", "*.messagingengine.com"), _last_method="dmarc"
)
ICLOUD = Receiver(
    ("*.icloud.com",),
    ("*.icloud.com", "*.me.com", "*.apple.com", "*icloudmta*"),
    _last_method="spf",
)


@dataclass(frozen=True, slots=True)
class AuthResult:
    """One check, such as `dkim=pass header.d=home.test`."""

    method: str
    verdict: str
    properties: dict[str, str]


class _Hop(Enum):
    INNER = auto()
    UNSURE = auto()
    """Perhaps the arrival, since a sender can choose its name or stand behind the same NAT."""
    ARRIVAL = auto()


def results_of(headers: Headers, receiver: Receiver) -> list[AuthResult]:
    """Return the receiver's results. Each method counts only from the first header to name it."""
    results: list[AuthResult] = []
    settled: set[str] = set()
    for found in _top_block(headers, receiver):
        results += [result for result in found if result.method not in settled]
        settled.update(result.method for result in found)
    return results


def _top_block(headers: Headers, receiver: Receiver) -> Iterator[list[AuthResult]]:
    """Yield the receiver's own headers.

    All above the Received line of the mail's arrival is the receiver's. Some servers write just
    under that line instead, where nothing but their habit tells their headers from the sender's.
    """
    arrived = unsure = found = False
    for name, value in headers:
        if name == "from" and (arrived or found or not _has_lone_verdict(headers, receiver)):
            return
        if name == "received":
            hop = _hop(value.lower(), receiver)
            if arrived or (found and hop is not _Hop.INNER):
                return
            arrived, unsure = hop is _Hop.ARRIVAL, unsure or hop is _Hop.UNSURE
        elif name == "authentication-results":
            authserv_id, results = _parse(value)
            if _matches(authserv_id, receiver._authserv_ids):
                found = True
                yield results
                if _ends_the_block(results, receiver, may_have_arrived=arrived or unsure):
                    return
            elif arrived or receiver._writes_one_header:
                return


def _ends_the_block(
    results: list[AuthResult], receiver: Receiver, *, may_have_arrived: bool
) -> bool:
    if receiver._last_method:
        return any(result.method == receiver._last_method for result in results)
    return may_have_arrived or receiver._writes_one_header


def _has_lone_verdict(headers: Headers, receiver: Receiver) -> bool:
    """A named server may write below From, but then no second header may bear its name."""
    if receiver._writes_one_header or receiver._last_method:
        return False
    ids = (_parse(value)[0] for value in headers.get_all("authentication-results"))
    return sum(_matches(authserv_id, receiver._authserv_ids) for authserv_id in ids) == 1


def _hop(received: str, receiver: Receiver) -> _Hop:
    """Tell a hand-over within the receiver from the mail's arrival."""
    if not received.startswith("from"):
        return _Hop.INNER
    hop = _HOP.match(received[:2000])
    if hop is None:
        return _Hop.ARRIVAL
    # A sender chooses the name that it greets with, but not the address that is noted beside it.
    addresses = _IP.findall(hop[1] + hop[2])
    if addresses and all(map(_LOOPBACK.match, addresses)):
        return _Hop.INNER
    ids = receiver._authserv_ids
    names = (*receiver._relays, *ids, *(f"*.{name}" for name in ids if name))
    if not addresses and _matches(hop[1], ("localhost", *names)):
        return _Hop.INNER
    is_private = addresses and all(_LOOPBACK.match(ip) or _PRIVATE.match(ip) for ip in addresses)
    return _Hop.UNSURE if is_private or _matches(hop[1], names) else _Hop.ARRIVAL


def _parse(value: str) -> tuple[str, list[AuthResult]]:
    """Comments and quoted strings hold the sender's text, so nothing in them is a result."""
    pieces, is_sound = [], True
    for token in tokens(value.lower()):
        is_sound = is_sound and _is_sound(token)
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
            # A pass that cannot be believed is as good as a check that could not be made.
            verdict = "temperror" if verdict == "pass" and not is_sound else verdict
            results.append(AuthResult(method, verdict, dict(reversed(properties))))
    return authserv_id, results


def _is_sound(token: str) -> bool:
    """Servers copy the envelope's address into a comment, which a ")" in it breaks out of."""
    token = _ESCAPED.sub("", token)
    if token.count('"') % 2:
        return False
    return token.startswith('"') or token.count("(") == token.count(")")


def _matches(name: str, patterns: tuple[str, ...]) -> bool:
    return len(name) < 256 and any(fnmatchcase(name, pattern) for pattern in patterns)
