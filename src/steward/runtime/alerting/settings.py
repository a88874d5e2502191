"""The `alerts` and `monitoring` tables. Their URLs are secrets, which no error repeats."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from steward.core.settings import Settings, as_list
from steward.core.urls import SecretUrl, UrlVariable, WithSecretUrl, revealed

PushKind = Literal["alerts", "pages"]


class ChannelSettings(WithSecretUrl):
    """One way to reach a person: a push service, SMS or a chat."""

    url: SecretUrl | None = None
    """An Apprise URL, like `ntfys://ntfy.example.org/TOPIC`. It is a secret."""

    desks: Annotated[tuple[str, ...], BeforeValidator(as_list), Field(min_length=1)] | None = None
    """The desks that it hears from. Unset, it hears from all."""

    hears: Annotated[tuple[PushKind, ...], BeforeValidator(as_list), Field(min_length=1)] = (
        "alerts",
        "pages",
    )
    """`alerts` tell that Steward needs mending, and `pages` that a building needs on-call."""

    def takes(self, kind: PushKind, desk: str) -> bool:
        return kind in self.hears and (self.desks is None or desk in self.desks)


class MonitoringSettings(Settings):
    """What an outside monitor gets."""

    heartbeat_url: SecretUrl | None = None
    """It is fetched once a minute, and by each `steward tick`, while all is well. A secret."""

    heartbeat_url_env: UrlVariable | None = None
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
        return revealed(self.heartbeat_url, self.heartbeat_url_env)

    @model_validator(mode="after")
    def _has_one_url_at_most(self) -> Self:
        if self.heartbeat_url and self.heartbeat_url_env:
            raise ValueError("set only one of heartbeat_url and heartbeat_url_env")
        return self
