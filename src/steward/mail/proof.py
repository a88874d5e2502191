"""Decide whether a mail really comes from its From address."""

from collections.abc import Callable
from dataclasses import dataclass

from steward.mail.headers import tokens
from steward.mail.message import Mail
from steward.mail.receivers import Receiver


@dataclass(frozen=True, slots=True)
class Proof:
    verified: bool
    reason: str
    temporary: bool = False


def prove(
    mail: Mail, receiver: Receiver | None, *, dns: Callable[[str], bytes | None] | None = None
) -> Proof:
    field = "".join(t for t in tokens(mail.header("Authentication-Results")) if t[0] not in '("')
    server, *results = (piece.split() for piece in field.lower().split(";"))
    if mail.sender and receiver and server and server[0] in receiver.authserv_ids:
        domain = mail.sender.partition("@")[2]
        if any(r[:1] == ["dmarc=pass"] and f"header.from={domain}" in r for r in results):
            return Proof(True, "The receiving server confirmed the sender.")
    return Proof(False, "The receiving server did not confirm the sender.")
