"""Read the verdicts that the receiving server wrote into a mail (RFC 8601)."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Receiver:
    """The server whose Authentication-Results are believed."""

    authserv_ids: tuple[str, ...]

    @classmethod
    def named(cls, authserv_id: str) -> "Receiver":
        return cls((authserv_id.lower(),))


GMAIL = Receiver(("mx.google.com",))
MICROSOFT = Receiver(("",))
FASTMAIL = Receiver(("*.messagingengine.com",))
ICLOUD = Receiver(("*.icloud.com",))
