"""The `alerts` and `monitoring` tables. Their URLs are secrets, which no error repeats."""

import os
import re
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, SecretStr, model_validator

from steward.core.errors import TryLater
from steward.core.settings import Settings, as_list

Kind = Literal["alerts", "pages"]


def _url(url: object) -> object:
    if not isinstance(url, str) or not re.fullmatch(r"[A-Za-z][\w+.-]*://\S.*", url):
        raise ValueError('write one URL in quotes, like "SERVICE://..."')
    return url


def _variable(name: object) -> object:
    if not isinstance(name, str) or not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
        raise ValueError("give the name of an environment variable, and not the URL itself")
    return name


_Url = Annotated[SecretStr, BeforeValidator(_url)]
_Variable = Annotated[str, BeforeValidator(_variable)]


class ChannelSettings(Settings):
    """One way to reach a person: a push service, SMS or a chat."""

    url: _Url | None = None
    """An Apprise URL, like `ntfys://ntfy.example.org/TOPIC`. It is a secret."""

    url_env: _Variable | None = None
    """The environment variable that holds the URL, in place of `url`."""

    desks: Annotated[tuple[str, ...], BeforeValidator(as_list), Field(min_length=1)] | None = None
    """The desks that it hears from. Unset, it hears from all."""

    hears: Annotated[tuple[Kind, ...], BeforeValidator(as_list), Field(min_length=1)] = (
        "alerts",
        "pages",
    )
    """`alerts` tell that Steward needs mending, and `pages` that a building needs on-call."""

    def takes(self, kind: Kind, desk: str) -> bool:
        return kind in self.hears and (self.desks is None or desk in self.desks)

    def secret_url(self) -> str:
        return _revealed(self.url, self.url_env)

    @model_validator(mode="after")
    def _has_one_url(self) -> Self:
        if (self.url is None) == (self.url_env is None):
            raise ValueError("set exactly one of url and url_env")
        return self


class MonitoringSettings(Settings):
    """What an outside monitor gets."""

    heartbeat_url: _Url | None = None
    """It is fetched once a minute, and by each `steward tick`, while all is well. A secret."""

    heartbeat_url_env: _Variable | None = None
    """The environment variable that holds that URL, in place of `heartbeat_url`."""

    enabled: bool = True
    """Whether `steward run` serves `/health` and `/metrics`."""

    host: str = Field(default="127.0.0.1", min_length=1)
    """The address that they are served on. They ask for no login, and hold no personal data."""

    port: int = Field(default=8738, ge=0, le=65535)
    """Their port. With 0, any free one is used, and the log names it."""

    @property
    def has_heartbeat(self) -> bool:
        return bool(self.heartbeat_url or self.heartbeat_url_env)

    def secret_url(self) -> str:
        return _revealed(self.heartbeat_url, self.heartbeat_url_env)

    @model_validator(mode="after")
    def _has_one_url_at_most(self) -> Self:
        if self.heartbeat_url and self.heartbeat_url_env:
            raise ValueError("set only one of heartbeat_url and heartbeat_url_env")
        return self


def _revealed(url: SecretStr | None, variable: str | None) -> str:
    if found := url.get_secret_value() if url else os.environ.get(variable or "", "").strip():
        return found
    raise TryLater(f"the variable {variable} is not set; set it to the URL")
