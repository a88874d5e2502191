"""What the hosted services are reported to do to the mail that passes through them."""

import re
import secrets
from dataclasses import dataclass
from email.utils import formatdate


@dataclass(frozen=True)
class Habits:
    verdict_headers: tuple[str, ...] = (
        "mx.test; dkim={verdict} header.d={domain}; dmarc={verdict} header.from={domain}",
    )
    """The Authentication-Results that it puts on top of arriving mail."""

    hops_above: tuple[str, ...] = ()
    """The Received lines that stand above its verdict, newest first and without their dates."""

    hops_below: tuple[str, ...] = ()
    """Those under its verdict, down to the mail's arrival from outside."""

    files_sent_after: float | None = None
    """Seconds until it files a copy of its own in Sent; None if it never does."""

    original_id_header: str | None = None
    """If set, it replaces the Message-ID and keeps the sender's in this header."""

    def stamp(self, raw, verdict):
        sender = re.search(rb"(?im)^From:.*@([\w.-]+)", raw)
        domain = sender[1].decode() if sender else "unknown.test"
        now = formatdate()
        lines = (
            *(f"Received: {hop}; {now}\r\n" for hop in self.hops_above),
            *(f"Authentication-Results: {header}\r\n" for header in self.verdict_headers),
            *(f"Received: {hop}; {now}\r\n" for hop in self.hops_below),
        )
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
        hops_above=(
            "by 2002:a05:7300:a48c:b0:15e:4b2a:91c7 with SMTP id q12csp401877dyb",
            "from out.{domain} (out.{domain}. [192.0.2.1])\r\n by mx.google.com with ESMTPS id d9",
        ),
        files_sent_after=0,
    ),
    "microsoft": Habits(
        (
            "spf={verdict} (sender IP is 192.0.2.1) smtp.mailfrom={domain};\r\n dkim={verdict}"
            " header.d={domain};dmarc={verdict} action=none header.from={domain};"
            "compauth={verdict} reason=100",
        ),
        hops_above=(
            "from CO1PR01MB6601.prod.exchangelabs.com (2603:10b6:303:d8::14)\r\n"
            " by BL3PR01MB7044.prod.exchangelabs.com with HTTPS",
            "from MW4PR04CA0188.namprd04.prod.outlook.com (2603:10b6:303:86::13)\r\n"
            " by CO1PR01MB6601.prod.exchangelabs.com (2603:10b6:303:d8::14) with Microsoft SMTP"
            " Server\r\n (version=TLS1_2, cipher=TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384)",
            "from CO1PEPF000042AB.namprd03.prod.outlook.com (2603:10b6:303:86:cafe::5e)\r\n"
            " by MW4PR04CA0188.outlook.office365.com (2603:10b6:303:86::13) with Microsoft SMTP"
            " Server\r\n id 15.20.8114.20 via Frontend Transport",
        ),
        hops_below=(
            "from out.{domain} (192.0.2.1)\r\n by CO1PEPF000042AB.mail.protection.outlook.com"
            " (10.167.243.40) with Microsoft SMTP Server",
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
        ),
        hops_above=(
            "from compute2.internal (compute2.internal [10.202.2.42])\r\n"
            " by sloti41n12 (Cyrus 3.11) with LMTPA",
            "from mx4 ([10.202.2.203])\r\n by compute2.internal (LMTPProxy)",
            "from mx4.messagingengine.com (localhost [127.0.0.1])\r\n"
            " by mailmx.internal (Postfix) with ESMTP id 4B1C",
        ),
        hops_below=(
            "from out.{domain} (out.{domain} [192.0.2.1])\r\n"
            " by mx4.messagingengine.com (Postfix) with ESMTPS id 9F2E",
        ),
    ),
    "icloud": Habits(
        (
            "bimi.icloud.com; bimi=skipped",
            "dmarc.icloud.com; dmarc={verdict} header.from={domain}",
            "dkim-verifier.icloud.com; dkim={verdict} header.d={domain}",
            "spf.icloud.com; spf={verdict} smtp.mailfrom=someone@{domain}",
        ),
        hops_above=(
            "from p00-icloudmta-smtpin-us-west-1a-10-percent-2 by p59-mailgateway-smtp-7c9\r\n"
            " (mailgateway 2428B80) with SMTP id 5e1d",
        ),
        hops_below=(
            "from out.{domain} (out.{domain} [192.0.2.1])\r\n"
            " by p00-icloudmta-smtpin-us-west-1a-10-percent-2 (Postfix) with ESMTPS id 77AC",
        ),
    ),
    "agentmail": Habits(()),
}
