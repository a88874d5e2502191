"""What the hosted services are reported to do to the mail that passes through them."""

import re
import secrets
from dataclasses import dataclass


@dataclass(frozen=True)
class Habits:
    verdict_headers: tuple[str, ...] = (
        "mx.test; dkim={verdict} header.d={domain}; dmarc={verdict} header.from={domain}",
    )
    """The Authentication-Results that it puts on top of arriving mail."""

    files_sent_after: float | None = None
    """Seconds until it files a copy of its own in Sent; None if it never does."""

    original_id_header: str | None = None
    """If set, it replaces the Message-ID and keeps the sender's in this header."""

    def stamp(self, raw, verdict):
        sender = re.search(rb"(?im)^From:.*@([\w.-]+)", raw)
        domain = sender[1].decode() if sender else "unknown.test"
        lines = (f"Authentication-Results: {header}\r\n" for header in self.verdict_headers)
        return "".join(lines).format(verdict=verdict, domain=domain).encode() + raw

    def rewrite(self, raw):
        if not self.original_id_header:
            return raw
        theirs = f"Message-ID: <{secrets.token_hex(8)}@provider.test>\r\n{self.original_id_header}:"
        return re.sub(rb"(?im)^Message-ID:", theirs.encode(), raw, count=1)


HABITS = {
    "gmail": Habits(
        (
            "mx.google.com;\r\n dkim={verdict} header.i=@{domain} header.s=s1;\r\n"
            " dmarc={verdict} (p=NONE sp=NONE dis=NONE) header.from={domain}",
        ),
        files_sent_after=0,
    ),
    "microsoft": Habits(
        (
            "spf={verdict} (sender IP is 192.0.2.1) smtp.mailfrom={domain};\r\n dkim={verdict}"
            " header.d={domain};dmarc={verdict} action=none header.from={domain};"
            "compauth={verdict} reason=100",
        ),
        files_sent_after=0.2,
        original_id_header="X-Microsoft-Original-Message-ID",
    ),
    "fastmail": Habits(
        (
            "mx4.messagingengine.com; x-csa=none; x-ptr=pass smtp.helo=out.{domain}",
            "mx4.messagingengine.com; bimi=skipped",
            "mx4.messagingengine.com; arc=none",
            "mx4.messagingengine.com; dkim={verdict} header.d={domain};\r\n"
            " dmarc={verdict} header.from={domain}",
        )
    ),
    "icloud": Habits(
        (
            "bimi.icloud.com; bimi=skipped",
            "dmarc.icloud.com; dmarc={verdict} header.from={domain}",
            "dkim-verifier.icloud.com; dkim={verdict} header.d={domain}",
            "spf.icloud.com; spf={verdict} smtp.mailfrom=someone@{domain}",
        )
    ),
    "agentmail": Habits(()),
}
