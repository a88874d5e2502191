"""An `[llm.NAME]` table."""

import re
from typing import Literal, Self

from pydantic import Field, HttpUrl, ValidationError, field_validator, model_validator

from steward.core.settings import Settings

_USUAL_URLS = {
    "openai": "https://api.openai.com/v1",
    "ollama": "http://localhost:11434/v1",
    "anthropic": "https://api.anthropic.com",
}
_THIS_MACHINE = ("localhost", "127.0.0.1", "[::1]")


class LlmSettings(Settings):
    kind: Literal["openai", "ollama", "anthropic"]
    """The protocol. `openai` is for any server that is compatible with it."""

    model: str = Field(min_length=1)
    """The model's name on that server."""

    url: str | None = None
    """Where the server is, if not at the usual address of its kind."""

    key_env: str | None = None
    """The environment variable that holds the key."""

    timeout_seconds: float = Field(default=15, gt=0, le=120)
    """How long one question may take. Later mail waits meanwhile."""

    daily_cap: int = Field(default=100, ge=0)
    """The most questions in a day, from all desks together."""

    @property
    def is_on_this_machine(self) -> bool:
        return HttpUrl(self.endpoint).host in _THIS_MACHINE

    @property
    def endpoint(self) -> str:
        """Anthropic's client adds `/v1` itself, and Ollama's address is mostly given without."""
        url = (self.url or _USUAL_URLS[self.kind]).rstrip("/")
        if self.kind == "openai":
            return url
        return url.removesuffix("/v1") + ("/v1" if self.kind == "ollama" else "")

    @property
    def is_hosted_by_its_maker(self) -> bool:
        return self.kind != "ollama" and self.endpoint == _USUAL_URLS[self.kind]

    @field_validator("url")
    @classmethod
    def _is_a_web_address(cls, url: str) -> str:
        cure = "write it like http://localhost:8080/v1, with no key or password in it"
        try:
            parts = HttpUrl(url)
        except ValidationError:
            raise ValueError(cure) from None
        if parts.username or parts.password or parts.query or parts.fragment:
            raise ValueError(cure)
        return str(parts)

    @field_validator("key_env")
    @classmethod
    def _is_no_key(cls, name: str) -> str:
        if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", name):
            raise ValueError("name a variable, in capitals like STEWARD_LLM_KEY, and not the key")
        return name

    @model_validator(mode="after")
    def _key_fits_the_address(self) -> Self:
        if self.is_hosted_by_its_maker and not self.key_env:
            raise ValueError("add key_env, the variable that holds your key, or a server's url")
        parts = HttpUrl(self.endpoint)
        if self.key_env and parts.scheme != "https" and parts.host not in _THIS_MACHINE:
            raise ValueError("use an https:// url, or the key would travel in the clear")
        return self
