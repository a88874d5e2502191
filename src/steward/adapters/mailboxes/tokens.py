"""A desk's OAuth tokens: kept private, and refreshed by one thread of one process at a time."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, TypeVar
from urllib.parse import quote

from pydantic import BaseModel, Field, ValidationError

from steward.adapters.mailboxes.atomic_files import locked, write_whole
from steward.adapters.mailboxes.errors import LoginRefused, one_line
from steward.adapters.mailboxes.oauth import Grant, OAuthApp
from steward.core.errors import BadInput, TryLater

_MARGIN_SECONDS = 120

Result = TypeVar("Result")


class _Stored(BaseModel):
    version: Literal[1] = 1
    username: str
    client_id: str
    refresh_token: str = Field(repr=False)
    access_token: str = Field(repr=False)
    expires_at: float


class Tokens:
    def __init__(self, home: Path, app: OAuthApp, username: str, desk: str) -> None:
        self.path = home / "tokens" / f"{quote(desk, safe='')}.json"
        self._app = app
        self._username = username.lower()
        self._log_in = f"run `steward login {desk}`"
        self._table = f"desks.{desk}.mailbox"

    def check(self) -> None:
        self._app.check()
        self._load()

    def obtain(self, tell: Callable[[str], None]) -> None:
        """Lead a person through signing in. Earlier tokens stay unless that succeeds."""
        try:
            self._app.check()
        except TryLater as error:
            raise BadInput(str(error)) from error
        grant = self._app.sign_in(self._username, tell)
        if "access_token" not in grant:
            raise TryLater(f"the sign-in failed ({_fault(grant)}); {self._log_in} again")
        if "refresh_token" not in grant:
            raise TryLater(
                "the sign-in gave no lasting access; remove the app's access in the account's "
                f"security settings and {self._log_in} again"
            )
        with self._alone():
            self._store(grant, grant["refresh_token"])

    def use(self, attempt: Callable[[str], Result]) -> Result:
        """Call `attempt` with an access token, and once more with a new one if it is refused."""
        token = self.access()
        try:
            return attempt(token)
        except LoginRefused:  # A token can be withdrawn before its time.
            return attempt(self.access(instead_of=token))

    def access(self, instead_of: str | None = None) -> str:
        """A live access token, and a newer one than that which a server has turned down."""
        with self._alone():
            stored = self._load()
            lasts = stored.expires_at - time.time() > _MARGIN_SECONDS
            if lasts and stored.access_token != instead_of:
                return stored.access_token
            grant = self._app.refresh(stored.refresh_token)
            if "access_token" not in grant:
                raise self._failure(grant)
            # Microsoft replaces the refresh token each time; Google does not.
            self._store(grant, grant.get("refresh_token") or stored.refresh_token)
            return str(grant["access_token"])

    def _failure(self, grant: Grant) -> TryLater:
        what = f"the sign-in of {self._username} could not be renewed ({_fault(grant)})"
        match grant.get("error"):
            case "invalid_grant" | "interaction_required":
                return LoginRefused(f"{what}. {self._app.why_grants_end} {self._log_in}")
            case "invalid_client" | "unauthorized_client" | "deleted_client":
                return LoginRefused(f"{what}; check the app in {self._table} and {self._log_in}")
            case _:
                return TryLater(what)

    def _load(self) -> _Stored:
        try:
            stored = _Stored.model_validate_json(self.path.read_bytes())
        except FileNotFoundError:
            raise TryLater(f"{self._table}: nobody has signed in yet; {self._log_in}") from None
        except OSError as error:
            raise TryLater(f"cannot read {self.path}: {error.strerror}; {self._log_in}") from error
        except ValidationError:  # Its text would quote the tokens.
            raise TryLater(f"{self.path} is damaged; {self._log_in}") from None
        if (stored.username, stored.client_id) != (self._username, self._app.client_id):
            raise TryLater(f"{self._table}: the sign-in is for another user or app; {self._log_in}")
        return stored

    def _store(self, grant: Grant, refresh_token: str) -> None:
        stored = _Stored(
            username=self._username,
            client_id=self._app.client_id,
            refresh_token=refresh_token,
            access_token=grant["access_token"],
            expires_at=time.time() + float(grant.get("expires_in", 3600)),
        )
        self.path.parent.chmod(0o700)
        write_whole(self.path, stored.model_dump_json().encode())

    @contextmanager
    def _alone(self) -> Iterator[None]:
        try:
            with locked(self.path.parent):
                yield
        except OSError as error:
            raise TryLater(f"cannot keep tokens in {self.path.parent}: {error.strerror}") from error


def _fault(grant: Grant) -> str:
    said = (grant.get("error"), grant.get("error_description"))
    return one_line(": ".join(str(part) for part in said if part) or "no reason was given")
