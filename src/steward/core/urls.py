"""Validates secret URLs in the settings without repeating them in an error message."""

import os
import re
from typing import Annotated, Self

from pydantic import BeforeValidator, SecretStr, model_validator

from steward.core.errors import TryLater
from steward.core.settings import Settings


def _url(url: object) -> object:
    if not isinstance(url, str) or not re.fullmatch(r"[A-Za-z][\w+.-]*://\S.*", url):
        raise ValueError('write one URL in quotes, like "SERVICE://..."')
    return url


def _variable(name: object) -> object:
    if not isinstance(name, str) or not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
        raise ValueError("give the name of an environment variable, and not the URL itself")
    return name


SecretUrl = Annotated[SecretStr, BeforeValidator(_url)]
UrlVariable = Annotated[str, BeforeValidator(_variable)]


def revealed(url: SecretStr | None, variable: str | None) -> str:
    if found := url.get_secret_value() if url else os.environ.get(variable or "", "").strip():
        return found
    raise TryLater(f"the variable {variable} is not set; set it to the URL")


class WithSecretUrl(Settings):
    """A table that gives a secret URL either directly or through an environment variable."""

    url: SecretUrl | None = None
    """The URL. It is a secret."""

    url_env: UrlVariable | None = None
    """The environment variable that holds the URL, in place of `url`."""

    def secret_url(self) -> str:
        return revealed(self.url, self.url_env)

    @model_validator(mode="after")
    def _has_one_url(self) -> Self:
        if (self.url is None) == (self.url_env is None):
            raise ValueError("set exactly one of url and url_env")
        return self
