"""A whole mail service on loopback: Dovecot for IMAP, and submission over TLS.

    from tests.servers.mail import MailServer

    @pytest.fixture
    def server(monkeypatch):
        with MailServer() as server:
            monkeypatch.setenv(server.PASSWORD_ENV, server.PASSWORD)
            yield server

Any number can run side by side. Mail for an address that is no user goes nowhere.
"""

import re
import shutil
import smtplib
import ssl
import tempfile
import threading
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import formatdate, getaddresses, make_msgid
from pathlib import Path

import trustme
from imapclient import IMAPClient

from tests.servers.dovecot import Dovecot, require_dovecot
from tests.servers.habits import Habits
from tests.servers.submission import Submission

DESK, ANA, BEN = "budget@home.test", "ana@home.test", "ben@home.test"


def letter(text="Hello", *, sender=ANA, to=DESK, subject="Groceries", **headers):
    """A mail as a person's program makes it. `Message_ID=None` leaves that header out."""
    usual = {"From": sender, "To": to, "Subject": subject, "Date": formatdate()}
    usual["Message-ID"] = make_msgid(domain="home.test")
    message = EmailMessage(policy.SMTP)
    for name, value in (usual | {k.replace("_", "-"): v for k, v in headers.items()}).items():
        if value is not None:
            message[name] = value
    message.set_content(text)
    return message.as_bytes()


def eventually(condition, seconds=60):
    """Wait for `condition()` to be true, and return its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "It did not happen in time."
        time.sleep(0.02)
    return value


@dataclass(frozen=True)
class Stored:
    uid: int
    flags: frozenset[str]
    raw: bytes

    @property
    def message(self):
        return message_from_bytes(self.raw, policy=policy.default)


class MailServer:
    PASSWORD = "correct horse"
    PASSWORD_ENV = "STEWARD_TEST_PASSWORD"

    def __init__(
        self,
        users=(DESK, ANA, BEN),
        *,
        password=PASSWORD,
        habits=None,
        sent_folder="Sent",
        tokens=None,
        dovecot_config="",
        implicit_tls=False,
        smtp_options=None,
    ):
        """`sent_folder` is flagged as such; `tokens` is a TokenServer whose tokens are taken."""
        require_dovecot()
        self.habits = habits or Habits()
        self._passwords = dict.fromkeys(users, password)
        self._sent_folder = sent_folder
        self._timers = []
        # Not under pytest's folders: Dovecot's own users must get in, and socket paths be short.
        self.directory = Path(tempfile.mkdtemp(prefix="steward-mail-", dir="/tmp"))
        self.directory.chmod(0o755)
        self.ca_file = self.directory / "ca.pem"
        self.dovecot = Dovecot(
            self.directory,
            self._passwords,
            sent_folder=sent_folder,
            introspection_url=tokens and tokens.introspection_url,
            config=dovecot_config,
        )
        self.smtp = Submission(
            self._passwords,
            self._make_certificates(),
            self._pass_on,
            owner_of_token=tokens.owner_of if tokens else lambda token: None,
            implicit_tls=implicit_tls,
            options=smtp_options or {},
        )

    def __enter__(self):
        with ExitStack() as stack:
            stack.push(self)
            self.dovecot.start()
            self.smtp.start()
            stack.pop_all()
        return self

    def __exit__(self, *error):
        try:
            self.smtp.stop()
            self.settle()
        finally:
            self.dovecot.kill()
            shutil.rmtree(self.directory, ignore_errors=True)

    def settings(self, user=DESK, **changes):
        """A desk's `mailbox` table. A change to None removes the key."""
        table = {
            "kind": "imap",
            "imap_host": "127.0.0.1",
            "imap_port": self.dovecot.imap_port,
            "smtp_host": "127.0.0.1",
            "smtp_port": self.smtp.port,
            "username": user,
            "password_env": self.PASSWORD_ENV,
            "ca_file": str(self.ca_file),
            "authserv_id": "mx.test",
        }
        return {key: value for key, value in (table | changes).items() if value is not None}

    def deliver(self, raw, to=DESK, *, verdict="pass"):
        """Let a mail arrive from outside, stamped with a verdict unless that is None."""
        with smtplib.LMTP("127.0.0.1", self.dovecot.lmtp_port, "mx.test") as lmtp:
            lmtp.sendmail(
                "sender@elsewhere.test", [to], self.habits.stamp(raw, verdict) if verdict else raw
            )

    def submit(self, raw, user=ANA):
        """Send a mail as a person does, through STARTTLS, to those in its To and Cc."""
        message = message_from_bytes(raw)
        named = getaddresses(message.get_all("To", []) + message.get_all("Cc", []))
        with smtplib.SMTP("127.0.0.1", self.smtp.port, "client.test") as smtp:
            smtp.starttls(context=self._trust)
            smtp.login(user, self._passwords[user])
            smtp.sendmail(user, [address for _, address in named], raw)

    @contextmanager
    def client(self, user=DESK):
        """An IMAPClient, to do what a person might."""
        with IMAPClient("127.0.0.1", self.dovecot.imap_port, ssl_context=self._trust) as client:
            client.plain_login(user, self._passwords[user])
            yield client

    def mails(self, user=DESK, folder="INBOX"):
        """What a folder holds, oldest first. Looking changes no flag."""
        with self.client(user) as client:
            client.select_folder(folder, readonly=True)
            fetched = client.fetch(client.search(), ["FLAGS", "BODY.PEEK[]"])
        return [
            Stored(uid, frozenset(map(bytes.decode, got[b"FLAGS"])) - {r"\Recent"}, got[b"BODY[]"])
            for uid, got in sorted(fetched.items())
        ]

    def wait_for_mails(self, user, count, folder="INBOX"):
        eventually(lambda: len(self.mails(user, folder)) >= count)
        return self.mails(user, folder)

    def fill(self, raws, user=DESK):
        """Put mail straight into INBOX's files, which is quick enough for thousands."""
        self.mails(user)
        for number, raw in enumerate(raws):
            path = self.dovecot.maildir(user) / "cur" / f"{time.time_ns()}.M{number}.mx:2,"
            path.write_bytes(raw)
            self.dovecot.give_away(path)
        self.dovecot.doveadm("force-resync", "-u", user, "INBOX")

    def rebuild(self, raws, user=DESK, *, uidvalidity=None):
        """Replace INBOX, as a move to a new server does: UIDs start at 1, arrival is now."""
        self.dovecot.doveadm("kick", user, check=False)
        self.dovecot.stop()
        maildir = self.dovecot.maildir(user)
        for path in [*maildir.glob("dovecot.*"), *maildir.glob("cur/*"), *maildir.glob("new/*")]:
            path.unlink()
        uids = maildir / "dovecot-uidlist"
        lines = [f"3 V{uidvalidity or time.time_ns() % 10**9 + 1} N{len(raws) + 1}\n"]
        for uid, raw in enumerate(raws, 1):
            name = f"{time.time_ns()}.M{uid}.mx"
            (maildir / "cur" / f"{name}:2,").write_bytes(raw)
            self.dovecot.give_away(maildir / "cur" / f"{name}:2,")
            lines.append(f"{uid} :{name}\n")
        uids.write_text("".join(lines))
        self.dovecot.give_away(uids)
        self.dovecot.start()

    def change_uidvalidity(self, uidvalidity, user=DESK, folder="INBOX"):
        update = ("mailbox", "update", "-u", user, "--uid-validity", str(uidvalidity), folder)
        self.dovecot.doveadm(*update)

    def kick(self, user=DESK):
        """Cut a user's IMAP connections."""
        self.dovecot.doveadm("kick", user, check=False)

    def imap_logins(self, user=DESK):
        log = (self.directory / "log").read_text()
        return len(re.findall(f"Login: user=<{re.escape(user)}>", log))

    def settle(self):
        """Wait until the provider has filed every copy that it is going to."""
        while self._timers:
            self._timers.pop().join()

    def _pass_on(self, mail):
        raw = self.habits.rewrite(mail.raw)
        for recipient in mail.recipients:
            if recipient in self._passwords:
                self.deliver(raw, recipient)
        if self.habits.files_sent_after is not None:
            timer = threading.Timer(
                self.habits.files_sent_after, self.file_in_sent, (mail.user, raw)
            )
            timer.start()
            self._timers.append(timer)

    def file_in_sent(self, user, raw):
        with self.client(user) as client:
            client.append(self._sent_folder, raw, [r"\Seen"])

    def _make_certificates(self):
        authority = trustme.CA()
        authority.cert_pem.write_to_path(self.ca_file)
        certificate = authority.issue_cert("localhost", "127.0.0.1")
        certificate.private_key_and_cert_chain_pem.write_to_path(self.directory / "tls.pem")
        self._trust = ssl.create_default_context(cafile=self.ca_file)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        certificate.configure_cert(tls)
        return tls
