"""Logging in with a password at a server that offers AUTHENTICATE PLAIN and turns it down."""

import socket
import ssl
from contextlib import closing, contextmanager, suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Thread

import pytest

from steward.adapters.mailboxes import ImapSettings
from steward.adapters.mailboxes.account import MailAccount
from steward.adapters.mailboxes.imap import ImapConnection
from steward.core.errors import TryLater
from tests.servers.mail import DESK

WRONG = "NO [AUTHENTICATIONFAILED] Authentication failed."


@contextmanager
def refusing_plain(server, answer):
    """A front for Dovecot that answers AUTHENTICATE itself. Gives its port and the logins tried."""
    tried, tls = [], ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(server.directory / "tls.pem")
    trust = ssl.create_default_context(cafile=server.ca_file)

    class Front(StreamRequestHandler):
        def handle(self):
            plain = socket.create_connection(("127.0.0.1", server.dovecot.imap_port))
            secure = trust.wrap_socket(plain, server_hostname="127.0.0.1")
            with secure, secure.makefile("rb") as answers, suppress(OSError):
                self.wfile.write(answers.readline())
                for line in self.rfile:
                    tag, command = line.split()[:2]
                    if command in (b"AUTHENTICATE", b"LOGIN"):
                        tried.append(command.decode())
                    if command == b"AUTHENTICATE":
                        self.wfile.write(b"%s %s\r\n" % (tag, answer.encode()))
                        continue
                    secure.sendall(line)
                    for said in answers:
                        self.wfile.write(said)
                        if said.startswith(tag):
                            break

    with ThreadingTCPServer(("127.0.0.1", 0), Front) as front:
        front.socket = tls.wrap_socket(front.socket, server_side=True)
        Thread(target=front.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield front.server_address[1], tried
        finally:
            front.shutdown()


def connect(server, home, **changes):
    settings = ImapSettings(**server.settings(**changes))
    return closing(ImapConnection(MailAccount(settings, home, "home", DESK)))


@pytest.mark.parametrize(("provider", "answer"), [("icloud", WRONG), (None, "BAD Parse Error")])
def test_login_is_tried_when_plain_is_turned_down(server, tmp_path, provider, answer):
    with (
        refusing_plain(server, answer) as (port, tried),
        connect(server, tmp_path, imap_port=port, provider=provider) as connection,
    ):
        assert "INBOX" in connection.folders()
    assert tried == ["AUTHENTICATE", "LOGIN"]


@pytest.mark.parametrize(
    ("provider", "answer", "told", "tries"),
    [
        ("icloud", WRONG, "app-specific password", 2),
        ("icloud", "NO [UNAVAILABLE] Busy", "takes no login just now", 1),
        (None, WRONG, "refused the login", 1),
    ],
)
def test_a_wrong_password_is_not_tried_more_than_it_must_be(
    server, tmp_path, monkeypatch, provider, answer, told, tries
):
    monkeypatch.setenv(server.PASSWORD_ENV, "mistyped")
    with refusing_plain(server, answer) as (port, tried), pytest.raises(TryLater, match=told):
        connect(server, tmp_path, imap_port=port, provider=provider)
    assert len(tried) == tries
