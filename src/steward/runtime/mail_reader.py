"""Parses and verifies raw mail. Replay substitutes a reader that has done this in advance."""

from collections.abc import Sequence

from steward.mail import Identity, Mail, Proof, Receiver, identify, prove, read


class MailReader:
    def identify(self, raw: bytes) -> Identity:
        return identify(raw)

    def read(self, raw: bytes, sent: Sequence[str] = ()) -> Mail:
        return read(raw, sent=sent)

    def prove(self, mail: Mail, receiver: Receiver | None) -> Proof:
        """Verifies the sender, which may take a DNS lookup."""
        return prove(mail, receiver)
