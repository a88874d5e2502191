"""The `webhooks` tables."""

import os
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, field_validator

from steward.adapters.webhooks import Endpoint
from steward.core.errors import TryLater
from steward.core.settings import as_list
from steward.core.urls import SecretUrl, WithSecretUrl

Topic = Literal["work_order", "tour", "renewal"]


class WebhookSettings(WithSecretUrl):
    """Another system that hears of what a property desk has done."""

    url: SecretUrl | None = None
    """Where events are posted. It is a secret."""

    secret_env: str
    """The environment variable that holds the signing secret, which begins with `whsec_`."""

    desks: Annotated[tuple[str, ...], BeforeValidator(as_list), Field(min_length=1)] | None = None
    """The desks that it hears from. Unset, it hears from all."""

    events: Annotated[tuple[Topic, ...], BeforeValidator(as_list), Field(min_length=1)] = (
        "work_order",
        "tour",
        "renewal",
    )
    """What it hears of."""

    def hears(self, desk: str) -> bool:
        return self.desks is None or desk in self.desks

    def endpoint(self) -> Endpoint:
        """Raises `TryLater` for a URL or a secret that is unset or malformed."""
        if not (secret := os.environ.get(self.secret_env, "").strip()):
            raise TryLater(f"the variable {self.secret_env} is not set; set it to the secret")
        return Endpoint(self.secret_url(), secret)

    @field_validator("secret_env")
    @classmethod
    def _name_of_a_variable(cls, name: str) -> str:
        if not name.isidentifier() or name.startswith("whsec_"):
            raise ValueError("give the name of an environment variable, and not the secret itself")
        return name
