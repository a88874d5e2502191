"""An SMTP submission server (aiosmtpd) that can be told to misbehave."""

import asyncio
import base64
import re
from collections import deque
from contextlib import suppress
from dataclasses import dataclass

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import SMTP, AuthResult

from tests.servers.ports import free_port

STALL = "deliver, and never answer"
DROP = "deliver, and hang up"
LOSE = "deliver nothing, and hang up"


@dataclass(frozen=True)
class Submitted:
    user: str
    recipients: list[str]
    raw: bytes


class Submission:
    def __init__(self, passwords, tls, on_mail, *, owner_of_token, implicit_tls, options):
        self.accepted = []
        """Each mail that was delivered."""
        self.after_body = deque()
        """Fates of the next mails: STALL, DROP, LOSE, or a reply such as "451 4.3.0 Busy"."""
        self.replies_to = {}
        """Replies to MAIL FROM or RCPT TO, by address, in place of the usual."""
        self.fate_of = lambda mail, envelope: self.after_body.popleft() if self.after_body else None
        self.on_recipient = lambda envelope: None
        """It may return a reply, in place of the usual."""
        self.logins = 0
        self.port = self._controller = None
        self._passwords, self._on_mail, self._owner_of_token = passwords, on_mail, owner_of_token
        self._sessions = []
        if implicit_tls:
            self._options = {"ssl_context": tls, "auth_require_tls": False}
        else:
            self._options = {"tls_context": tls, "require_starttls": True, "auth_required": True}
        self._options |= {"authenticator": self._check_password, "data_size_limit": 0} | options

    def start(self):
        for tries_left in reversed(range(5)):
            port = self.port or free_port()
            controller = _Controller(
                self,
                "127.0.0.1",
                port,
                server_hostname="mx.test",
                ready_timeout=30,
                **self._options,
            )
            try:
                controller.start()
            except OSError:
                if not tries_left:
                    raise
            else:
                self.port, self._controller = port, controller
                return

    def stop(self):
        if self._controller:
            self.kick()
            self._controller.stop()
            self._controller = None

    def kick(self):
        async def hang_up():
            while self._sessions:
                # In early Python 3.11, a TLS transport that is closed already raises this.
                with suppress(AttributeError):
                    if transport := self._sessions.pop().transport:
                        transport.abort()
            await asyncio.sleep(0.01)

        asyncio.run_coroutine_threadsafe(hang_up(), self._controller.loop).result()

    async def auth_XOAUTH2(self, server, arguments):
        user, token = re.fullmatch(
            "user=(.*)\1auth=Bearer (.*)\1\1", base64.b64decode(arguments[1]).decode()
        ).groups()
        if self._owner_of_token(token) != user:
            await server.challenge_auth('{"status":"401"}')
            return AuthResult(success=False, handled=False)
        self.logins += 1
        return AuthResult(success=True, auth_data=user)

    async def handle_MAIL(self, server, session, envelope, address, options):
        if address in self.replies_to:
            return self.replies_to[address]
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.replies_to:
            return self.replies_to[address]
        if reply := self.on_recipient(envelope):
            return reply
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        mail = Submitted(session.auth_data, envelope.rcpt_tos, envelope.original_content)
        fate = self.fate_of(mail, envelope)
        if fate in (None, STALL, DROP):
            self.accepted.append(mail)
            await asyncio.to_thread(self._on_mail, mail)
        if fate in (DROP, LOSE):
            server.transport.abort()
        if fate in (STALL, DROP, LOSE):
            await asyncio.Event().wait()
        return fate or "250 OK"

    def _check_password(self, server, session, envelope, mechanism, login):
        user = login.login.decode()
        success = self._passwords.get(user) == login.password.decode()
        self.logins += success
        return AuthResult(success=success, handled=False, auth_data=user)


class _Controller(Controller):
    def factory(self):
        session = SMTP(self.handler, **self.SMTP_kwargs)
        self.handler._sessions.append(session)
        return session
