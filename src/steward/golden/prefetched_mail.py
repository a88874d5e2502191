"""A mail that is read before its turn, perhaps in another process, and never with DNS."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from steward.golden.archives import ArchiveLocation
from steward.mail import (
    MAX_BYTES,
    Identity,
    Mail,
    Proof,
    Receiver,
    identify,
    prove,
    read,
    readable,
)
from steward.runtime.mail_reader import MailReader

_WELL_PAST = 1_000_000
_NO_DNS = Proof(
    False, "It has no verdict from the receiving server, and replay looks up no DKIM key."
)
_AS_THEN = {
    True: Proof(True, "The sender was verified at the time."),
    False: Proof(False, "The sender was not verified at the time."),
}


@dataclass(frozen=True, slots=True)
class PrefetchedMail:
    raw: bytes
    identity: Identity
    mail: Mail | None
    """None if it is unreadable."""
    proof: Proof | None = None

    @classmethod
    def of(cls, raw: bytes) -> Self:
        return cls(raw, identify(raw), readable(raw))

    @classmethod
    def at(cls, place: ArchiveLocation) -> Self:
        """Of a mail past the limit, only enough is loaded for it to be refused."""
        return cls.of(place.read(MAX_BYTES + _WELL_PAST))

    def as_then(self, *, verified: bool) -> Self:
        return replace(self, proof=_AS_THEN[verified])


def prove_offline(mail: Mail, receiver: Receiver | None) -> Proof:
    proof = prove(mail, receiver, dns=_refuse)
    return _NO_DNS if proof.temporary else proof


def _refuse(name: str) -> bytes:
    raise OSError("Replay asks no DNS server.")


class PrefetchedReader(MailReader):
    """Gives out what is known of the mail in hand, and reads any other afresh."""

    def __init__(self) -> None:
        self.in_hand = PrefetchedMail.of(b"")

    def identify(self, raw: bytes) -> Identity:
        return self.in_hand.identity if raw == self.in_hand.raw else identify(raw)

    def read(self, raw: bytes, sent: Sequence[str] = ()) -> Mail:
        if self.in_hand.mail is not None and not sent and raw == self.in_hand.raw:
            return self.in_hand.mail
        return read(raw, sent=sent)

    def prove(self, mail: Mail, receiver: Receiver | None) -> Proof:
        known = self.in_hand.identity
        is_in_hand = (mail.message_id, mail.sender) == (known.message_id, known.sender)
        return (is_in_hand and self.in_hand.proof) or prove_offline(mail, receiver)
