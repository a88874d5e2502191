"""Signing in at Google and Microsoft. Their libraries are an extra, imported on first use."""

import json
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Protocol

from steward.adapters.mailboxes.errors import one_line
from steward.core.errors import TryLater

Grant = Mapping[str, Any]
"""A token server's answer (RFC 6749, section 5): tokens, or `error` and `error_description`."""

_TIMEOUT_SECONDS = 30


class OAuthApp(Protocol):
    """The registration under which a person lets us into a mailbox."""

    why_grants_end: str
    """The likely cause of `invalid_grant`, leading up to the words "run `steward login`"."""

    @property
    def client_id(self) -> str: ...

    def check(self) -> None:
        """Raise `TryLater` for what is amiss, without connecting."""

    def sign_in(self, username: str, tell: Callable[[str], None]) -> Grant: ...

    def refresh(self, refresh_token: str) -> Grant: ...


class GoogleApp:
    """Signs in by a redirect to this machine, since Google's device flow has no mail scope."""

    why_grants_end = (
        "Google ends sign-ins after 7 days while the app is in Testing, and when the password "
        "changes. Publish the app under Audience in the Google Cloud console, then"
    )

    def __init__(self, client_file: Path, table: str) -> None:
        self._client_file = client_file
        self._setting = f"{table}.oauth_client_file"

    @property
    def client_id(self) -> str:
        return self._client()["client_id"]

    def check(self) -> None:
        _require("google_auth_oauthlib", self._setting)
        self._client()

    def sign_in(self, username: str, tell: Callable[[str], None]) -> Grant:
        from steward.adapters.mailboxes.oauth_redirect import RedirectCatcher

        flow = self._flow()
        with RedirectCatcher() as catcher:
            flow.redirect_uri = catcher.address
            # Without the prompt, a second sign-in gets no refresh token.
            url, state = flow.authorization_url(prompt="consent", login_hint=username)
            answer = catcher.lead(username, url, state, tell)
        if "code" not in answer:
            return _declined(answer)
        return self._ask(lambda: flow.fetch_token(code=answer["code"], timeout=_TIMEOUT_SECONDS))

    def refresh(self, refresh_token: str) -> Grant:
        session, client = self._flow().oauth2session, self._client()
        session.scope = None  # Ask for whatever was granted.
        return self._ask(
            lambda: session.refresh_token(
                client["token_uri"],
                refresh_token,
                client_id=client["client_id"],
                client_secret=client["client_secret"],
                timeout=_TIMEOUT_SECONDS,
            )
        )

    def _flow(self) -> Any:
        self.check()
        from google_auth_oauthlib.flow import Flow

        return Flow.from_client_config(
            {"installed": self._client()},
            scopes=["https://mail.google.com/"],
            autogenerate_code_verifier=True,
        )

    def _ask(self, request: Callable[[], Grant]) -> Grant:
        from oauthlib.oauth2 import OAuth2Error  # type: ignore[import-untyped,unused-ignore]

        with _reaching("Google"):
            try:
                return request()
            except OAuth2Error as error:
                return {"error": error.error, "error_description": error.description}
            except Warning:  # This is how oauthlib says that other scopes were granted.
                return {"error": "access to mail was not granted"}

    def _client(self) -> dict[str, str]:
        try:
            client = json.loads(self._client_file.read_bytes())["installed"]
            keys = ("client_id", "client_secret", "auth_uri", "token_uri")
            return {key: str(client[key]) for key in keys}
        except OSError as error:
            fault = f"cannot read {self._client_file} ({error.strerror})"
        except (ValueError, KeyError, TypeError):
            fault = f"{self._client_file} does not describe a Desktop app"
        raise TryLater(
            f"{self._setting}: {fault}; download the JSON of an OAuth client "
            'of type "Desktop app" from the Google Cloud console'
        )


class MicrosoftApp:
    """Signs in by authorization code and PKCE, since new tenants block the device flow."""

    why_grants_end = (
        "Microsoft ends a sign-in after 90 days without use, when the password changes, and when "
        "an administrator withdraws it;"
    )

    def __init__(self, client_id: str, authority: str, table: str, scopes: Sequence[str]) -> None:
        self._scopes = scopes
        self.client_id = client_id
        self._authority = authority
        self._table = table

    def check(self) -> None:
        _require("msal", f"{self._table}.oauth_client_id")

    def sign_in(self, username: str, tell: Callable[[str], None]) -> Grant:
        from steward.adapters.mailboxes.oauth_redirect import RedirectCatcher

        # The Entra admin center registers http://localhost, which then stands for any port.
        with RedirectCatcher("localhost") as catcher:
            with _reaching("Microsoft"), warnings.catch_warnings():
                # MSAL advises a posted form, which could not be pasted from another machine.
                warnings.filterwarnings("ignore", message=".*form_post")
                application = self._application()
                flow = application.initiate_auth_code_flow(
                    list(self._scopes), redirect_uri=catcher.address, login_hint=username
                )
            answer = catcher.lead(username, flow["auth_uri"], flow["state"], tell)
        if "code" not in answer:
            return _declined(answer)
        with _reaching("Microsoft"):
            return dict(application.acquire_token_by_auth_code_flow(flow, answer))

    def refresh(self, refresh_token: str) -> Grant:
        with _reaching("Microsoft"):
            renew = self._application().acquire_token_by_refresh_token
            return dict(renew(refresh_token, list(self._scopes)))

    def _application(self) -> Any:
        self.check()
        from msal import PublicClientApplication

        # Discovery would ask Microsoft's public cloud about the authority, whichever is set.
        return PublicClientApplication(
            self.client_id,
            authority=self._authority,
            instance_discovery=False,
            timeout=_TIMEOUT_SECONDS,
        )


def _declined(answer: Mapping[str, str]) -> Grant:
    return {key: answer.get(key) for key in ("error", "error_description")}


def _require(library: str, setting: str) -> None:
    if find_spec(library) is None:
        raise TryLater(
            f"{setting}: OAuth needs an extra; run: pip install '.[oauth]' in Steward's clone"
        )


@contextmanager
def _reaching(provider: str) -> Iterator[None]:
    try:
        yield
    except (
        OSError,
        ValueError,
        RuntimeError,
    ) as error:  # The network, or an answer that is no JSON.
        raise TryLater(f"{provider}'s sign-in service failed ({one_line(error)})") from error
