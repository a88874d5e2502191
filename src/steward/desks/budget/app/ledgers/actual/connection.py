"""Stays signed in to one budget, and says in the owners' words what goes wrong."""

import hashlib
from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import TYPE_CHECKING, TypeVar

import httpx

from steward.core.errors import TryLater
from steward.desks.budget.app.ledgers.actual.local_copy import (
    KNOWN_RELEASE,
    BudgetCopy,
    CellEdit,
    Stamp,
    UnreadableBudget,
)
from steward.desks.budget.app.ledgers.base import BudgetChoice
from steward.desks.budget.app.ledgers.notebook import Notebook
from steward.desks.budget.ledger import NeedsMending
from steward.desks.budget.ledger_settings import ActualSettings, secret_in

if TYPE_CHECKING:
    from actual.api.models import RemoteFileListDTO as File

    from steward.desks.budget.app.ledgers.actual.client import Client

T = TypeVar("T")

_LOCKOUT = timedelta(minutes=15)
"""Five wrong passwords in this time lock out the household's own apps too."""


class Connection:
    def __init__(self, settings: ActualSettings, notebook: Notebook | None = None) -> None:
        self._settings, self._notebook = settings, notebook
        self._client: Client | None = None

    def choices(self) -> list[BudgetChoice]:
        files = self._call(lambda client: client.files())
        return [BudgetChoice(f.file_id, f.name, is_encrypted=bool(f.encrypt_key_id)) for f in files]

    def name(self) -> str:
        return self._call(lambda client: self._file(client).name)

    def mark(self) -> str:
        """The same for as long as neither the budget nor the server's release changes."""
        return self._call(lambda c: f"{c.mark(self._file(c))}:{c.newest_migration()}")

    def download(self) -> BudgetCopy:
        return self._call(lambda client: client.download(*self._unlocked(client)))

    def send(self, edits: Sequence[CellEdit], device: str, after: Stamp) -> None:
        self._call(lambda client: client.send(*self._unlocked(client), edits, device, after))

    def _file(self, client: "Client") -> "File":
        for file in client.files():
            if self._settings.plan in (file.file_id, file.group_id):
                return file
        raise NeedsMending(
            f"Actual's server has no budget with the id {self._settings.plan}. Put the Sync ID "
            "from Actual's advanced settings under `plan` in steward.toml."
        )

    def _unlocked(self, client: "Client") -> tuple["File", bytes | None]:
        file, variable = self._file(client), self._settings.encryption_password_env
        if not file.encrypt_key_id:
            return file, None
        if variable is None:
            raise NeedsMending(
                "The budget in Actual is encrypted. Put its password in an environment variable, "
                "and name that under `encryption_password_env` in steward.toml."
            )
        return file, client.key_for(file, secret_in(variable))

    def _call(self, ask: Callable[["Client"], T]) -> T:
        try:
            from actual.exceptions import ActualDecryptionError
            from google.protobuf.message import DecodeError  # type: ignore[import-untyped]
        except ImportError:
            raise NeedsMending(
                "Actual needs an extra. In Steward's folder, run: pip install '.[actual]'"
            ) from None
        url = self._settings.url
        try:
            return self._signed_in(ask)
        except ActualDecryptionError:
            raise NeedsMending(
                f"The password in {self._settings.encryption_password_env} does not open the "
                "encrypted budget. Correct it, and start Steward again."
            ) from None
        except UnreadableBudget as error:
            raise NeedsMending(
                f"I cannot read the budget in Actual ({error}), so I change nothing in it. I know "
                f"release {KNOWN_RELEASE}: upgrade whichever is older, Actual or Steward."
            ) from None
        except httpx.HTTPStatusError as error:
            status = error.response.status_code
            trouble = TryLater if status >= 500 or status in (400, 408, 429) else NeedsMending
            raise trouble(f"Actual's server at {url} answers with error {status}.") from None
        except httpx.HTTPError as error:
            why = "has no certificate that I trust" if "CERTIFICATE" in str(error) else ""
            raise TryLater(f"Actual's server at {url} {why or 'does not answer'}.") from None
        except (ValueError, KeyError, TypeError, DecodeError):
            raise TryLater(f"What answers at {url} is not Actual's server.") from None

    def _signed_in(self, ask: Callable[["Client"], T]) -> T:
        if self._client is not None:
            try:
                return ask(self._client)
            except httpx.HTTPStatusError as error:
                if error.response.status_code != httpx.codes.UNAUTHORIZED:
                    raise
                self._client = None  # The session has ended.
        self._client = self._sign_in()
        return ask(self._client)

    def _sign_in(self) -> "Client":
        from actual.exceptions import AuthorizationError

        from steward.desks.budget.app.ledgers.actual.client import Client

        url, variable = self._settings.url, self._settings.password_env
        password = secret_in(variable)
        wrong = NeedsMending(
            f"Actual refuses the password in {variable}. Correct it, and start Steward again."
        )
        # Enough to see that it was corrected, and far too little to guess it by.
        hint, notebook = hashlib.sha256(password.encode()).hexdigest()[:4], self._notebook
        refused = notebook.recall("refused") if notebook else None
        if (
            notebook
            and refused
            and refused["hint"] == hint
            and (0 <= notebook.now().timestamp() - refused["at"] < _LOCKOUT.total_seconds())
        ):
            raise wrong
        try:
            return Client(url, password)
        except AuthorizationError as error:
            if "'429'" in str(error):
                raise TryLater(
                    "Actual's server takes no password for 15 minutes after five wrong ones."
                ) from None
            if "HTTP error" in str(error):
                raise TryLater(f"Actual's server at {url} does not let me sign in.") from None
            if notebook:
                notebook.remember("refused", {"hint": hint, "at": notebook.now().timestamp()})
            raise wrong from None
