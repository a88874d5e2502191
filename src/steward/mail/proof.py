"""Decide whether a mail really comes from its From address."""

from collections.abc import Callable
from dataclasses import dataclass

from steward.mail.auth_results import MICROSOFT, AuthResult, Receiver, results_of
from steward.mail.dkim_check import DkimStatus, check_signatures
from steward.mail.domains import aligned, ascii_domain
from steward.mail.headers import Headers
from steward.mail.message import Mail


@dataclass(frozen=True, slots=True)
class Proof:
    """`reason` holds none of the sender's text. If `temporary`, asking later may succeed."""

    verified: bool
    reason: str
    temporary: bool = False


_NO_SENDER = Proof(False, "The mail does not name exactly one sender, so nobody can vouch for it.")
_DMARC_PASSED = Proof(True, "The receiving server confirmed the sender's domain (DMARC).")
_DMARC_FAILED = Proof(
    False,
    "The receiving server says that it did not come from the sender's domain (DMARC failed); "
    "if it is genuine, send it again directly from that address's own provider.",
)
_DKIM_PASSED = Proof(True, "The receiving server confirmed the signature of the sender's domain.")
_SPF_PASSED = Proof(True, "The receiving server confirmed that the sender's domain sent it (SPF).")
_INTERNAL = Proof(True, "Microsoft marked it as sent from within the same organisation.")
_UNCONFIRMED = Proof(
    False,
    "The receiving server found nothing that ties it to the sender's domain; "
    "turn on DKIM signing at the sender's provider.",
)
_OWN_CHECK = {
    DkimStatus.VALID: Proof(True, "It carries a valid signature of the sender's domain (DKIM)."),
    DkimStatus.ABSENT: Proof(
        False,
        "It has no verdict from the receiving server and no signature of the sender's domain; "
        "check the mailbox's authserv_id, or turn on DKIM signing at the sender's provider.",
    ),
    DkimStatus.WEAK: Proof(
        False,
        "Its DKIM signature is too weak to vouch for the whole mail; have the sender's provider "
        "sign the From header and the full body with SHA-256.",
    ),
    DkimStatus.BROKEN: Proof(
        False,
        "Its DKIM signature does not verify; if it is genuine, send it again directly, "
        "not through a list or a forwarder.",
    ),
    DkimStatus.UNKNOWN_FOR_NOW: Proof(
        False,
        "The sender's DKIM key could not be looked up just now; check this machine's DNS.",
        temporary=True,
    ),
}


def prove(
    mail: Mail, receiver: Receiver | None, *, dns: Callable[[str], bytes | None] | None = None
) -> Proof:
    """Believe the receiver's own verdict; where it gave none, verify DKIM.

    `dns` takes a name such as "s1._domainkey.home.test" and returns its TXT record, or None if
    there is none. It raises `OSError`, such as `TimeoutError`, if it cannot tell.
    """
    if mail.sender is None:
        return _NO_SENDER
    domain, headers = mail.sender.rpartition("@")[2], mail._root.headers
    results = results_of(headers, receiver) if receiver else []
    if proof := _by_dmarc(results, domain) or _by_aligned_pass(results, domain):
        return proof
    if receiver == MICROSOFT and _is_within_tenant(headers, results):
        return _INTERNAL
    if any(result.method == "dkim" and result.verdict != "temperror" for result in results):
        return _UNCONFIRMED
    signed = check_signatures(mail._raw, headers, domain, dns)
    return _UNCONFIRMED if results and signed is DkimStatus.ABSENT else _OWN_CHECK[signed]


def _by_dmarc(results: list[AuthResult], domain: str) -> Proof | None:
    verdicts = [result for result in results if result.method == "dmarc"]
    if any(result.verdict in ("fail", "quarantine", "reject") for result in verdicts):
        return _DMARC_FAILED
    if not verdicts or any(result.verdict != "pass" for result in verdicts):
        return None
    judged = {_domain(result.properties.get("header.from", "")) for result in verdicts}
    if judged == {""}:
        return None
    if judged == {ascii_domain(domain)}:
        return _DMARC_PASSED
    # A server may name the parent domain whose policy it applied. Then DKIM or SPF must tell.
    return None if all(aligned(other, domain) for other in judged) else _UNCONFIRMED


def _by_aligned_pass(results: list[AuthResult], domain: str) -> Proof | None:
    passes = [result for result in results if result.verdict == "pass"]
    for result in passes:
        signer = result.properties.get("header.d") or result.properties.get("header.i", "")
        if result.method == "dkim" and aligned(_domain(signer), domain):
            return _DKIM_PASSED
    for result in passes:
        envelope = result.properties.get("smtp.mailfrom", "")
        if result.method == "spf" and aligned(_domain(envelope), domain):
            return _SPF_PASSED
    return None


def _is_within_tenant(headers: Headers, results: list[AuthResult]) -> bool:
    """Exchange strips this header from outside mail, and always checks SPF on such mail."""
    marks = [mark.lower() for mark in headers.get_all("x-ms-exchange-organization-authas")]
    checked = any(result.method == "spf" or result.verdict != "none" for result in results)
    return marks == ["internal"] and not checked


def _domain(identity: str) -> str:
    return ascii_domain(identity.strip("<>").rpartition("@")[2])
