"""Sending a mail as MIME, and knowing after a failure whether it could have left."""

import base64
import re
from collections.abc import Callable, Iterator, Sequence
from email.parser import HeaderParser
from email.utils import getaddresses

from steward.adapters.mailboxes import fingerprints
from steward.adapters.mailboxes.errors import LoginRefused, Throttled, one_line
from steward.adapters.mailboxes.graph.client import GraphClient, GraphError
from steward.core.errors import InDoubt, Refused, TryLater

_ABOUT_THE_MAIL = (400, 413, 422)
_ABOUT_THE_ACCOUNT = re.compile(r"Quota|MessageLimit|Suspend|SubmissionBlocked", re.IGNORECASE)
_MAILBOX_FULL = 507


class Submission:
    """One mail. Graph takes its recipients from its headers, and tells of a bad one by a bounce."""

    def __init__(self, client: GraphClient, raw: bytes, about_to_send: Callable[[], None]) -> None:
        self._client = client
        self._raw = re.sub(rb"\r\n|\r|\n", b"\r\n", raw)
        self._about_to_send = about_to_send
        self._has_warned = self._is_handed_over = False

    def send(self, recipients: Sequence[str]) -> None:
        self._refuse_other_recipients(recipients)
        try:
            self._client.tokens.use(self._post)
        except (Throttled, LoginRefused):
            raise
        except GraphError as error:
            if error.status == _MAILBOX_FULL or _ABOUT_THE_ACCOUNT.search(error.code):
                raise
            if error.status in _ABOUT_THE_MAIL:
                raise Refused(str(error)) from error
            if error.status >= 500 and self._is_handed_over:
                raise InDoubt(f"the mail was handed over, but {error}") from error
            raise
        except TryLater as error:
            if self._is_handed_over:
                raise InDoubt(f"the mail was handed over, but then {error}") from error
            raise

    def _post(self, token: str) -> None:
        """By the mailbox's own path, which files the copy in its Sent whoever has signed in."""
        body = base64.b64encode(self._raw)
        headers = {"Content-Type": "text/plain", "Content-Length": str(len(body))}
        url = self._client.url("sendMail")
        try:
            self._client.request("POST", url, token, headers, self._pieces(body)).close()
        except LoginRefused:
            self._is_handed_over = False
            raise

    def _pieces(self, body: bytes) -> Iterator[bytes]:
        yield body[:-1]
        if not self._has_warned:
            self._about_to_send()  # As late as can be: a death after this leaves the fate unknown.
        self._has_warned = self._is_handed_over = True
        yield body[-1:]  # With this byte the request is whole, and Graph may deliver.

    def _refuse_other_recipients(self, recipients: Sequence[str]) -> None:
        headers = HeaderParser().parsestr(fingerprints.split(self._raw)[0].decode(errors="replace"))
        lines = [line for name in ("To", "Cc", "Bcc") for line in headers.get_all(name, [])]
        named = {_plain(address) for _, address in getaddresses(lines) if address}
        if not recipients or named != set(map(_plain, recipients)):
            wanted = one_line(", ".join(recipients)) or "nobody"
            raise Refused(f"{self._client.host} cannot be told to send this to just {wanted}")


def _plain(address: str) -> str:
    return address.replace('"', "").lower()
