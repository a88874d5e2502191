"""One logged-in SMTP connection, which knows after a failure whether the mail could have left."""

import base64
import re
import smtplib
import socket
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from steward.adapters.mailboxes import fingerprints
from steward.adapters.mailboxes.account import MailAccount
from steward.adapters.mailboxes.errors import one_line
from steward.core.errors import InDoubt, Refused, TryLater

IMPLICIT_TLS_PORT = 465

# Permanent by their first digit, yet about the account and not the mail: a login is wanted
# (RFC 4954), Microsoft has turned passwords off, or Gmail's daily limit is reached.
_ABOUT_THE_ACCOUNT = re.compile(r"53[0458] |\d{3} 5\.(7\.30|7\.57|7\.139|4\.5)\b")
# Microsoft's limits on sending, and its refusal to send from a full mailbox, pass as well.
_OVER_A_LIMIT = re.compile(rb"QuotaExceeded|OutboundSpamException")
_FULL_MAILBOX = "554 5.2.2"
_WRITABLE_ADDRESS = re.compile(r'("[^"\\\x00-\x1f]+"|[^\s<>@"\x00-\x1f]+)@[^\s<>@"\x00-\x1f]+')


class SmtpReply(NamedTuple):
    code: int
    text: bytes

    def __str__(self) -> str:
        return f"{self.code} {one_line(self.text)}"

    @property
    def is_yes(self) -> bool:
        return 200 <= self.code < 300

    @property
    def is_final_no(self) -> bool:
        passes = _ABOUT_THE_ACCOUNT.match(str(self)) or _OVER_A_LIMIT.search(self.text)
        return 500 <= self.code < 600 and not passes


class SmtpConnection:
    def __init__(self, account: MailAccount) -> None:
        self._account = account
        self._host = account.settings.smtp_host
        with self._explained():
            account.log_in(self._connect)

    def send(
        self, raw: bytes, recipients: Sequence[str], about_to_send: Callable[[], None]
    ) -> dict[str, str]:
        raw = re.sub(rb"\r\n|\r|\n", b"\r\n", raw).removesuffix(b"\r\n") + b"\r\n"
        refused = self.address(raw, recipients)
        if (reply := self._ask("DATA")).code != 354:
            raise self._failure(reply, "the mail")
        with self._explained():
            self._smtp.send(re.sub(rb"(?m)^\.", b"..", raw))
        about_to_send()  # As late as can be: a death after this leaves the mail's fate unknown.
        try:
            reply = SmtpReply(*self._smtp.docmd("."))  # With this line the server may deliver.
        except OSError as error:
            cause = self._account.explain(error, "smtp")
            raise InDoubt(f"the mail was handed over, but then {cause}") from error
        if reply.is_yes:
            return refused
        if 400 <= reply.code < 600:
            raise self._failure(reply, "the mail")
        raise InDoubt(f"the mail was handed over, but {self._host} answered {reply}")

    def address(self, raw: bytes, recipients: Sequence[str]) -> dict[str, str]:
        """Name the sender and the recipients, which sends nothing. Returns who was refused."""
        sender = self._on_the_wire(self._account.address)
        if sender is None:
            raise Refused(f"{self._host} cannot send from {self._account.address}")
        paths = {recipient: self._on_the_wire(recipient) for recipient in recipients}
        options = self._options(raw, [sender, *filter(None, paths.values())])
        if not (reply := self._ask(f"MAIL FROM:<{sender}>{options}")).is_yes:
            raise self._failure(reply, f"mail from {sender}")
        refused = {}
        for recipient, path in paths.items():
            if path is None:
                refused[recipient] = f"{self._host} cannot send to an address written like this"
            elif (reply := self._ask(f"RCPT TO:<{path}>")).is_final_no:
                refused[recipient] = str(reply)
            elif not reply.is_yes:  # All wait for one, or a retry would reach the others twice.
                raise self._failure(reply, f"mail to {recipient}")
        if len(refused) == len(paths):
            reasons = "; ".join(f"{one_line(who)}: {why}" for who, why in refused.items())
            raise Refused(f"no recipient was accepted ({reasons or 'none was named'})")
        return refused

    def is_alive(self) -> bool:
        try:
            return self._ask("RSET").is_yes
        except TryLater:
            return False

    def close(self) -> None:
        with suppress(OSError):
            self._smtp.putcmd("QUIT")
        self._smtp.close()

    def _connect(self, secret: str) -> None:
        settings, tls = self._account.settings, self._account.tls
        # Given no name to greet with, smtplib asks DNS for this machine's and gives it away.
        server = (self._host, settings.smtp_port, "[127.0.0.1]")
        implicit = settings.smtp_port == IMPLICIT_TLS_PORT
        if implicit:
            timeout = settings.timeout_seconds
            self._smtp: smtplib.SMTP = smtplib.SMTP_SSL(*server, timeout=timeout, context=tls)
        else:
            self._smtp = smtplib.SMTP(*server, timeout=settings.timeout_seconds)
        try:
            if self._smtp.sock:  # Or the line that ends a mail waits for the body's ACK.
                self._smtp.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            self._smtp.command_encoding = "utf-8"
            self._smtp.ehlo_or_helo_if_needed()
            if not implicit:
                self._start_tls()
            self._authenticate(secret)
        except BaseException:
            self._smtp.close()
            raise

    def _start_tls(self) -> None:
        if not self._smtp.has_extn("starttls"):
            raise TryLater(
                f"{self._host} offers no STARTTLS, and nothing is sent unencrypted; "
                f"check {self._account.table}.smtp_port (usually 587 or 465)"
            )
        self._smtp.starttls(context=self._account.tls)
        self._smtp.ehlo_or_helo_if_needed()

    def _authenticate(self, secret: str) -> None:
        """smtplib's own login takes ASCII only, and repeats a wrong password in each mechanism."""
        user = self._account.smtp_username
        offered = self._smtp.esmtp_features.get("auth", "").upper().split()
        if self._account.tokens:
            # After a refusal the server waits for an empty line before it says no.
            lines = ["AUTH XOAUTH2 " + _base64(f"user={user}\1auth=Bearer {secret}\1\1"), ""]
        elif "LOGIN" in offered and "PLAIN" not in offered:
            lines = ["AUTH LOGIN", _base64(user), _base64(secret)]
        else:
            lines = ["AUTH PLAIN " + _base64(f"\0{user}\0{secret}")]
        for line in lines:
            if (reply := self._ask(line)).code != 334:
                break
        if reply.is_yes:
            return
        answer = f"{reply.code} {reply.text.decode(errors='replace')}"
        for line in lines:  # A server may quote a command that it did not understand.
            answer = answer.replace(line.split()[-1], "...") if line else answer
        if reply.code < 500:
            raise TryLater(f"{self._host} takes no login just now ({one_line(answer)})")
        raise self._account.refusal(self._host, user, answer, secret)

    def _on_the_wire(self, address: str) -> str | None:
        """An address as this server takes it, if there is such a way."""
        if not _WRITABLE_ADDRESS.fullmatch(address) or not address.isprintable():
            return None
        if address.isascii() or self._smtp.has_extn("smtputf8"):
            return address
        local, _, domain = address.rpartition("@")
        with suppress(UnicodeError):
            encoded = domain.encode("idna")
            # Python's codec makes "ss" of "ß", and that is somebody else's domain.
            if local.isascii() and encoded.decode("idna") == domain.lower():
                return f"{local}@{encoded.decode()}"
        return None

    def _options(self, raw: bytes, paths: Sequence[str]) -> str:
        international = not ("".join(paths).isascii() and fingerprints.split(raw)[0].isascii())
        wanted = {
            "size": f" SIZE={len(raw)}",
            "8bitmime": "" if raw.isascii() else " BODY=8BITMIME",
            "smtputf8": " SMTPUTF8" if international else "",
        }
        return "".join(option for name, option in wanted.items() if self._smtp.has_extn(name))

    def _ask(self, command: str) -> SmtpReply:
        with self._explained():
            return SmtpReply(*self._smtp.docmd(command))

    def _failure(self, reply: SmtpReply, what: str) -> Exception:
        # A recipient's full mailbox never gets here, since it must not hold up the others.
        if reply.is_final_no and not str(reply).startswith(_FULL_MAILBOX):
            return Refused(f"{self._host} refused {what} ({reply})")
        return TryLater(f"{self._host} does not take {what} for now ({reply})")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:  # smtplib's errors are of this kind too.
            raise TryLater(self._account.explain(error, "smtp")) from error


def _base64(text: str) -> str:
    return base64.b64encode(text.encode(errors="surrogateescape")).decode()
