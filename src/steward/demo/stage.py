"""A scratch home with its own clock, and people who write to it as mail clients do."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import format_datetime, make_msgid
from pathlib import Path
from typing import Any

import tomlkit

from steward.mail import base_subject
from steward.runtime import work
from steward.runtime.home import Home, HostedDesk
from steward.runtime.outcomes import Outcome
from steward.runtime.polling import start_routine
from steward.runtime.settings import FILE_NAME
from steward.tables import Hints

DESK = "home"
START = datetime.fromisoformat("2026-03-02T09:00:00-06:00")
_SERVER = "mx.home.example"


@dataclass(frozen=True, slots=True)
class InboxMail:
    """A mail of Steward's, as it lies in its recipient's inbox."""

    message: EmailMessage

    @property
    def to(self) -> list[str]:
        return [address.addr_spec for address in self.message["To"].addresses]

    @property
    def subject(self) -> str:
        return str(self.message["Subject"])

    @property
    def text(self) -> str:
        body = self.message.get_body(("plain",))
        return str(body.get_content()).replace("\r\n", "\n").strip() if body else ""


class Stage:
    def __init__(self, path: Path, desk: Mapping[str, Any], **home: Any) -> None:
        self.path = path
        self._settings = {"timezone": "America/Chicago", **home}
        self.now = START
        self._desk = dict(desk)
        self._seen: set[Path] = set()
        self.home = self._open()

    @property
    def hosted(self) -> HostedDesk:
        return self.home.hosted(DESK)

    def restart(self, **settings: Any) -> None:
        self.home.close()
        self._desk |= settings
        self.home = self._open()

    def load(self, kind: str, text: str) -> str:
        file = self.path / f"{kind}.csv"
        file.write_text(text, encoding="utf-8")
        start_routine(self.home, self.hosted)
        return self.hosted.records.importers[kind](file, self.now.date(), Hints())

    def write(
        self,
        sender: str,
        text: str,
        subject: str = "",
        *,
        answering: InboxMail | None = None,
        forged: bool = False,
        headers: Mapping[str, str] | None = None,
    ) -> EmailMessage:
        """A mail as it looks on arrival. An answer quotes the mail that it answers."""
        domain, verdict = sender.partition("@")[2], "fail" if forged else "pass"
        fields = {
            "Authentication-Results": f"{_SERVER}; dmarc={verdict} header.from={domain}",
            "From": sender,
            "To": self._desk["address"],
            "Date": format_datetime(self.now),
            "Message-ID": make_msgid(domain=domain),
            "Subject": subject,
        }
        if answering is not None:
            ours = answering.message
            fields["Subject"] = f"Re: {base_subject(answering.subject)}"
            fields["In-Reply-To"] = ours["Message-ID"]
            fields["References"] = f"{ours['References'] or ''} {ours['Message-ID']}".strip()
            quote = "".join(f"> {line}\n" for line in answering.text.splitlines())
            text += f"\n\nOn {self.now:%a, %b %d, %Y at %H:%M} {ours['From']} wrote:\n{quote}"
        mail = EmailMessage(policy.SMTP.clone(max_line_length=998))
        for name, value in (fields | dict(headers or {})).items():
            mail[name] = value
        mail.set_content(text)
        return mail

    def deliver(self, mail: EmailMessage) -> Outcome:
        outcome = work.receive(self.home, self.hosted, mail.as_bytes())
        self.now += timedelta(minutes=3)
        return outcome

    def pass_time(self, span: timedelta) -> None:
        self.now += span
        work.tick(self.home)

    def collect(self) -> list[InboxMail]:
        """What Steward has sent since this was last asked."""
        files = sorted(set((self.path / "sent").glob("*.eml")) - self._seen)
        self._seen.update(files)
        return [InboxMail(message_from_bytes(f.read_bytes(), policy=policy.default)) for f in files]

    def _open(self) -> Home:
        mailbox = {"kind": "folder", "path": "sent", "authserv_id": _SERVER}
        desks = {DESK: {"mailbox": mailbox} | self._desk}
        settings = tomlkit.dumps(self._settings | {"desks": desks})
        (self.path / FILE_NAME).write_text(settings, encoding="utf-8")
        return Home(self.path, clock=lambda: self.now)
