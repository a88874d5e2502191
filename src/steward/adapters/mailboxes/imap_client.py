"""IMAPClient with an IDLE that cannot miss a mail. All use of its insides is in this file.

Its own IDLE watches only the socket, so it sleeps through news that is buffered already. It also
takes a closed connection for silence, and fails on news that comes before the go-ahead.
"""

import imaplib
import selectors
import socket
import ssl
from contextlib import suppress

from imapclient import IMAPClient

# One line lists every UID that a search found; this is room for a million and more.
_LONGEST_LINE = 16 * 2**20


class _Wire(imaplib.IMAP4_SSL):
    """Reads through a buffer of its own, because imaplib's differs between Python versions."""

    def open(self, host: str = "", port: int | None = 993, timeout: float | None = None) -> None:
        super().open(host, port, timeout)
        # A command leaves in several writes, and Nagle's algorithm would hold the last for 40 ms.
        self.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self._incoming = self.sock.makefile("rb")

    def read(self, size: int) -> bytes:
        return self._incoming.read(size)

    def readline(self) -> bytes:
        return self._incoming.readline(_LONGEST_LINE)

    def shutdown(self) -> None:
        self._incoming.close()
        super().shutdown()

    def wait_for_data(self, seconds: float) -> bool:
        """Whether there is something to read, or the connection has ended."""
        timeout = self.sock.gettimeout()
        self.sock.setblocking(False)
        try:
            with suppress(ssl.SSLWantReadError):
                self._incoming.peek(1)
                return True
        finally:
            self.sock.settimeout(timeout)
        with selectors.DefaultSelector() as selector:
            selector.register(self.sock, selectors.EVENT_READ)
            return bool(selector.select(seconds))


class WakefulClient(IMAPClient):  # type: ignore[misc]
    def __init__(self, host: str, port: int, ssl_context: ssl.SSLContext, timeout: float) -> None:
        super().__init__(host, port, ssl_context=ssl_context, timeout=timeout)
        self._imap.debug = 0  # IMAPClient has every line formatted for a log that is not kept.

    def _create_IMAP4(self) -> _Wire:
        timeout = self._timeout.connect
        return _Wire(self.host, self.port, ssl_context=self.ssl_context, timeout=timeout)

    def forget_news(self) -> None:
        """Call this just before looking for mail: what was announced so far will be found."""
        self._imap.untagged_responses.clear()

    def wait_for_news(self, seconds: float) -> bool:
        """Idle until the server says something. False if it said nothing of mail in that time."""
        wire = self._imap
        if "EXISTS" in wire.untagged_responses:
            return True
        tag = wire._command("IDLE")
        while wire._get_response() is not None:  # None is the go-ahead.
            if wire.tagged_commands[tag]:
                raise wire.error(f"IDLE was refused: {wire.tagged_commands[tag]}")
        if "EXISTS" not in wire.untagged_responses:
            wire.wait_for_data(seconds)
        wire.send(b"DONE\r\n")
        wire._command_complete("IDLE", tag)
        return "EXISTS" in wire.untagged_responses

    def cut(self) -> None:
        """Make whatever another thread is waiting for on this connection fail at once."""
        with suppress(OSError):
            # The TLS socket's own shutdown would let that thread go on without encryption.
            socket.socket.shutdown(self.socket(), socket.SHUT_RDWR)
