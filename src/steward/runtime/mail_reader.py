"""All that is done to a mail's bytes. Replay puts one in its place that has worked ahead."""

from collections.abc import Sequence

from steward.mail import Identity, Mail, Proof, Receiver, identify, prove, read


class MailReader:
    def identify(self, raw: bytes) -> Identity:
        return identify(raw)

    def read(self, raw: bytes, sent: Sequence[str] = ()) -> Mail:
        return read(raw, sent=sent)

    def prove(self, mail: Mail, receiver: Receiver | None) -> Proof:
        """It may ask DNS."""
        return prove(mail, receiver)
