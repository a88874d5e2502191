"""The `ledger` table of a budget desk."""

import os
import re
from abc import abstractmethod
from datetime import timedelta
from typing import Annotated, ClassVar, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field

from steward.core.settings import Amount, Settings
from steward.desks.budget.ledger import NeedsMending


def _name_of_a_variable(name: str) -> str:
    # Some tokens are letters and digits too, but none is in capitals alone.
    if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", name):
        raise ValueError(
            "give the name of an environment variable, in capitals like STEWARD_LEDGER_TOKEN, "
            "and not the secret itself"
        )
    return name


def _web_address(url: str) -> str:
    parts = urlsplit(url)
    is_plain = re.fullmatch(r"[!-~]+", url) and not (parts.username or parts.query)
    if parts.scheme not in ("http", "https") or not parts.hostname or not is_plain:
        raise ValueError("write it like https://ledger.example.org, with no password in it")
    if parts.port == 0:  # Reading the port is what refuses one that is no number.
        raise ValueError("0 is no port")
    return url.rstrip("/")


def _private_on_the_way(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme != "https" and parts.hostname not in ("localhost", "127.0.0.1", "::1"):
        raise ValueError("use https://, or the token would travel in the clear")
    return url


def _id_of_a_plan(text: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", text.lower()):
        raise ValueError("give the plan's id, as it stands in the plan's address in YNAB's web app")
    return text.lower()


Variable = Annotated[str, AfterValidator(_name_of_a_variable)]
Url = Annotated[str, AfterValidator(_web_address)]
SecureUrl = Annotated[Url, AfterValidator(_private_on_the_way)]


def secret_in(variable: str) -> str:
    if secret := os.environ.get(variable, "").strip():
        return secret
    raise NeedsMending(
        f"{variable} is not set. Put the ledger's secret in it, and start Steward again."
    )


class BuiltInSettings(Settings):
    """Steward keeps the budget itself."""

    kind: Literal["builtin"]


class OutsideSettings(Settings):
    """What every ledger that is kept elsewhere has."""

    title: ClassVar[str]
    """What its owners call it."""

    rest: ClassVar[timedelta] = timedelta(0)
    """How long after a reading the service wants no poll, whatever `poll_seconds` says."""

    poll_seconds: float = Field(default=300, gt=0, le=86_400)
    """How often to look for new transactions and envelopes."""

    @property
    @abstractmethod
    def identity(self) -> str:
        """Tells one budget from another, so that what is noted of one is never used for another."""


class YnabSettings(OutsideSettings):
    title = "YNAB"

    kind: Literal["ynab"]

    plan: Annotated[str, AfterValidator(_id_of_a_plan)]
    """The plan's id. "last-used" is refused: it follows whatever was opened last."""

    token_env: Variable
    """The environment variable that holds a personal access token."""

    url: SecureUrl = "https://api.ynab.com/v1"
    """Where the API is."""

    @property
    def identity(self) -> str:
        return f"ynab:{self.plan}"


class ActualSettings(OutsideSettings):
    title = "Actual"

    kind: Literal["actual"]

    url: Url
    """The address of the server."""

    plan: Annotated[str, Field(pattern=r"^[\w-]{8,128}$")]
    """The budget's file id, or the Sync ID from its advanced settings."""

    password_env: Variable
    """The environment variable that holds the server's password."""

    encryption_password_env: Variable | None = None
    """The one that holds the budget's own password, if it is encrypted end to end."""

    @property
    def identity(self) -> str:
        return f"actual:{self.plan}"


class SequenceSettings(OutsideSettings):
    title = "Sequence"
    rest = timedelta(hours=6)

    kind: Literal["sequence"]

    token_env: Variable
    """The environment variable that holds a Platform API key."""

    transfer_cap: Annotated[Amount, Field(ge=1, decimal_places=2)] | None = None
    """The most dollars that one approval may move. Without it, real transfers are off."""

    url: SecureUrl = "https://api.getsequence.io/platform/v1"
    """Where the API is."""

    @property
    def identity(self) -> str:
        return "sequence"


LedgerSettings = Annotated[
    BuiltInSettings | YnabSettings | ActualSettings | SequenceSettings, Field(discriminator="kind")
]
