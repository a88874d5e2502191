"""Requests to Microsoft Graph for one mailbox, and what their failures mean."""

import re
import ssl
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Lock
from typing import Any
from urllib.parse import quote

import httpx

from steward.adapters.mailboxes.account import trusting
from steward.adapters.mailboxes.errors import LoginRefused, Throttled, one_line
from steward.adapters.mailboxes.oauth import MicrosoftApp
from steward.adapters.mailboxes.settings import GraphSettings
from steward.adapters.mailboxes.tokens import Tokens
from steward.core.errors import TryLater

_MOST_AT_ONCE = 4
"""Outlook's limit on one app's concurrent requests to one mailbox."""
_USUAL_PAUSE_SECONDS = 30
_LONGEST_PAUSE_SECONDS = 3600
# Both hold only for the request that carries them, so every request does.
_PREFER = 'IdType="ImmutableId", odata.maxpagesize=500'


class GraphError(TryLater):
    """Graph answered with an error. It is taken to pass unless the caller knows better."""

    def __init__(self, message: str, status: int, code: str) -> None:
        super().__init__(message)
        self.status = status
        self.code = code

    @property
    def is_lasting(self) -> bool:
        """False for the statuses that tell of a busy service, whatever was asked of it."""
        return self.status not in (502, 503, 504)


class GraphClient:
    """Every failure is `TryLater`. It connects to nothing until it is used."""

    def __init__(self, settings: GraphSettings, home: Path, desk: str, address: str) -> None:
        self.settings = settings
        self.address = address
        self.table = f"desks.{desk}.mailbox"
        self.mailbox = settings.principal_name or address
        self.username = settings.username or self.mailbox
        self.is_shared = self.username != self.mailbox
        # Never /me: if the wrong person signed in, their own mail would be answered.
        self._root = f"{settings.graph_url}/v1.0/users/{quote(self.mailbox, safe='@')}"
        self._origin = httpx.URL(settings.graph_url)
        self.host = self._origin.host
        self._home = home
        self._desk = desk
        shared = ("Mail.Read.Shared", "Mail.Send.Shared") if self.is_shared else ()
        scopes = [f"{settings.graph_url}/{name}" for name in ("Mail.Read", "Mail.Send", *shared)]
        app = MicrosoftApp(settings.oauth_client_id, settings.oauth_authority, self.table, scopes)
        self.tokens = Tokens(home, app, self.username, desk)
        self._http: httpx.Client | None = None
        self._opening = Lock()
        self._paused_until = 0.0

    def check(self) -> None:
        """Find what is amiss without connecting."""
        self._client()
        self.tokens.check()

    def url(self, path: str, query: Mapping[str, object] | None = None) -> str:
        pairs = (f"{name}={quote(str(value), safe=',')}" for name, value in (query or {}).items())
        return f"{self._root}/{path}?{'&'.join(pairs)}".removesuffix("?")

    def get(self, url: str) -> httpx.Response:
        with self.stream(url) as response:
            response.read()
        return response

    @contextmanager
    def stream(self, url: str) -> Iterator[httpx.Response]:
        """A successful answer, whose body the caller reads as far as it likes."""
        response = self.tokens.use(lambda token: self.request("GET", url, token))
        with self._explained(), closing(response):
            yield response

    def request(
        self, method: str, url: str, token: str, headers: Mapping[str, str] = {}, body: Any = None
    ) -> httpx.Response:
        """One try. The caller closes the answer. A redirect is never followed."""
        if (left := self._paused_until - time.monotonic()) > 0:
            # A request during the pause would count against the limit, and prolong it.
            raise self._throttled(left)
        headers = {"Authorization": f"Bearer {token}", "Prefer": _PREFER, **headers}
        with self._explained():
            self.refuse_another_host(url)
            request = self._client().build_request(method, url, headers=headers, content=body)
            response = self._client().send(request, stream=True)
            if response.is_success:
                return response
            with closing(response):
                response.read()
        raise self._failure(response, token)

    def close(self) -> None:
        with self._opening:
            if self._http:
                self._http.close()
            self._http = None

    def _client(self) -> httpx.Client:
        with self._opening:
            self._http = self._http or httpx.Client(
                verify=trusting(self.settings.ca_file, self._home, self.table),
                timeout=self.settings.timeout_seconds,
                limits=httpx.Limits(max_connections=_MOST_AT_ONCE),
            )
            return self._http

    def refuse_another_host(self, link: str) -> None:
        """Links come in answers, and whoever is asked gets the token."""
        url, ours = httpx.URL(link), self._origin
        if (url.scheme, url.host, url.port, url.userinfo) != ("https", ours.host, ours.port, b""):
            raise TryLater(
                f"{self.host} gave a link to {one_line(url.host) or 'no host'}, which is not "
                f"followed; check {self.table}.graph_url and any proxy on the way"
            )

    def _failure(self, response: httpx.Response, token: str) -> TryLater:
        status = response.status_code
        try:
            error = response.json()["error"]
            code, message = one_line(error["code"]), str(error.get("message", ""))
        except (ValueError, KeyError, TypeError):  # Something on the way answered, and not Graph.
            code = message = ""
        said = one_line(f"{status} {code}: {message}".replace(token, "...")).rstrip(":.")
        asked = re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", response.headers.get("Retry-After", ""))
        if asked or status == httpx.codes.TOO_MANY_REQUESTS:
            pause = min(float(asked[0]) if asked else _USUAL_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS)
            self._paused_until = max(self._paused_until, time.monotonic() + pause)
            if status == httpx.codes.TOO_MANY_REQUESTS:
                return self._throttled(pause)
        if status == httpx.codes.UNAUTHORIZED:
            return LoginRefused(
                f"{self.host} refused the sign-in of {self.username} ({said}); {self._cure()}"
            )
        is_unknown = code in ("ErrorInvalidUser", "MailboxNotEnabledForRESTAPI")
        cure = f"; {self._cure()}" if is_unknown or status == httpx.codes.FORBIDDEN else ""
        return GraphError(f"{self.host} answered {said}{cure}", status, code)

    def _cure(self) -> str:
        rights = f", that {self.username} has Full Access and Send As on it" * self.is_shared
        return (
            f"check that {self.mailbox} is the mailbox's principal name{rights} and that the app "
            f"has its permissions, then run `steward login {self._desk}` as {self.username}"
        )

    def _throttled(self, seconds: float) -> Throttled:
        return Throttled(f"{self.host} has asked for a pause in requests", seconds)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except httpx.TimeoutException as error:
            raise TryLater(f"{self.host} did not answer in time") from error
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            if _is_distrust(error):
                raise TryLater(
                    f"the certificate of {self.host} is not trusted; check {self.table}.graph_url, "
                    "or set ca_file if a proxy with a private CA is on the way"
                ) from error
            raise TryLater(f"the connection to {self.host} failed ({one_line(error)})") from error


def _is_distrust(error: BaseException | None) -> bool:
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    return error is not None
