"""Who we are to the mail servers, and how to tell a person what went wrong with them."""

import os
import socket
import ssl
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Literal, TypeVar

from steward.adapters.mailboxes.errors import LoginRefused, one_line
from steward.adapters.mailboxes.oauth import GoogleApp, MicrosoftApp, OAuthApp
from steward.adapters.mailboxes.settings import ImapSettings
from steward.adapters.mailboxes.tokens import Tokens
from steward.core.errors import TryLater

Connected = TypeVar("Connected")

_MICROSOFT_SCOPES = (
    "https://outlook.office.com/IMAP.AccessAsUser.All",
    "https://outlook.office.com/SMTP.Send",
)


def trusting(ca_file: Path | None, home: Path, table: str) -> ssl.SSLContext:
    if ca_file is None:
        return ssl.create_default_context()
    path = home / ca_file.expanduser()
    try:
        return ssl.create_default_context(cafile=path)
    except OSError as error:
        fault = "it holds no certificate" if isinstance(error, ssl.SSLError) else error.strerror
        raise TryLater(
            f"{table}.ca_file: cannot read {path} ({fault}); name a PEM file, or remove the setting"
        ) from error


class MailAccount:
    """Whatever is amiss here is `TryLater`, since a person can mend it while mail waits."""

    def __init__(self, settings: ImapSettings, home: Path, desk: str, address: str) -> None:
        self.settings = settings
        self.address = address
        self.username = settings.username or address
        self.smtp_username = settings.smtp_username or self.username
        """Also whose tokens we hold: a shared mailbox has no sign-in of its own."""
        self.table = f"desks.{desk}.mailbox"
        self._home = home
        self._desk = desk
        self.tokens: Tokens | None = None
        if app := self._oauth_app():
            self.tokens = Tokens(home, app, self.smtp_username, desk)

    def check(self) -> None:
        """Find what is amiss without connecting."""
        _ = self.tls
        if self.tokens:
            self.tokens.check()
        else:
            self._password()

    @cached_property
    def tls(self) -> ssl.SSLContext:
        return trusting(self.settings.ca_file, self._home, self.table)

    def log_in(self, connect: Callable[[str], Connected]) -> Connected:
        """Call `connect` with the password or an access token."""
        return self.tokens.use(connect) if self.tokens else connect(self._password())

    def refusal(self, host: str, user: str, answer: str, secret: str) -> LoginRefused:
        if self.tokens:
            shared = "" if user == self.smtp_username else f" and has Full Access to {user}"
            cure = (
                f"check that the account may use IMAP and SMTP{shared}, and run "
                f"`steward login {self._desk}` as {self.smtp_username}"
            )
        else:
            key = "username" if user == self.username else "smtp_username"
            cure = f"check {self.table}.{key} and the password in {self.settings.password_env}"
            if preset := self.settings.preset:
                cure += f" ({preset.login_advice})"
        answer = one_line(answer.replace(secret, "..."))
        return LoginRefused(f"{host} refused the login of {user} ({answer}); {cure}")

    def explain(self, error: Exception, protocol: Literal["imap", "smtp"]) -> str:
        """The cause and the cure of a connection's failure."""
        host = getattr(self.settings, f"{protocol}_host")
        port = getattr(self.settings, f"{protocol}_port")
        server, keys = f"{host}:{port}", f"{self.table}.{protocol}"
        match error:
            case ssl.SSLCertVerificationError():
                return (
                    f"the certificate of {server} is not trusted ({error.verify_message}); "
                    f"check {keys}_host, or set ca_file if the server has a private CA"
                )
            case ssl.SSLError() if error.reason in ("WRONG_VERSION_NUMBER", "RECORD_LAYER_FAILURE"):
                return f"{server} does not start with TLS; check {keys}_port"
            case socket.gaierror():
                return f"cannot find {host}; check the network and {keys}_host"
            case ConnectionRefusedError():
                return f"nothing answers at {server}; check the server, {keys}_host and {keys}_port"
            case _ if isinstance(error, TimeoutError) or isinstance(
                error.__context__, TimeoutError
            ):
                return f"{server} did not answer in time; if it lasts, check {keys}_port"
            case _:
                return f"the connection to {server} failed ({one_line(error)})"

    def _password(self) -> str:
        variable = self.settings.password_env or ""
        # A line end, left by a file saved on Windows or by `echo`, is no part of a password.
        if password := os.environ.get(variable, "").rstrip("\r\n"):
            return password
        raise TryLater(
            f"{self.table}.password_env: the variable {variable} is not set; "
            f"set it to the password of {self.username}"
        )

    def _oauth_app(self) -> OAuthApp | None:
        if path := self.settings.oauth_client_file:
            return GoogleApp(self._home / path.expanduser(), self.table)
        if client_id := self.settings.oauth_client_id:
            return MicrosoftApp(
                client_id, self.settings.oauth_authority, self.table, _MICROSOFT_SCOPES
            )
        return None
