"""One request through pydantic-ai. Importing this takes seconds, and needs the `llm` extra."""

import asyncio
import threading
from collections.abc import AsyncIterator
from concurrent.futures import Future
from contextlib import asynccontextmanager
from typing import Any

import anthropic
import openai
import pydantic_ai
from pydantic_ai import Agent, ModelProfile, ModelSettings, NativeOutput
from pydantic_ai.exceptions import ModelAPIError, ModelHTTPError, UnexpectedModelBehavior
from pydantic_ai.models import Model
from pydantic_ai.models.anthropic import AnthropicModel
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers import Provider
from pydantic_ai.providers.anthropic import AnthropicProvider
from pydantic_ai.providers.ollama import OllamaProvider
from pydantic_ai.providers.openai import OpenAIProvider
from pydantic_ai.providers.openai_compatible import OpenAICompatibleProvider

from steward.adapters.llm.settings import LlmSettings
from steward.models.asking import Form, LlmOutage, NoPick

pydantic_ai.BANNER_ENABLED = False

_MOST_TOKENS = 2048
"""A reading takes a few hundred, and some models think first."""
_ABOUT_THIS_QUESTION = (400, 413, 422)
_CURES = {
    400: "it may not take a JSON schema, or a text this long",
    401: "check the key",
    403: "check the key",
    404: "check url and model",
    429: "it is busy, or the account is out of credit",
}


def ask(settings: LlmSettings, key: str, instructions: str, text: str, form: type[Form]) -> Form:
    """In a thread of its own, as nothing can cancel a name lookup that hangs."""
    outcome: Future[Form] = Future()

    async def request() -> None:
        try:
            async with asyncio.timeout(settings.timeout_seconds):
                outcome.set_result(await _filled(settings, key, instructions, text, form))
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=lambda: asyncio.run(request()), name="llm", daemon=True).start()
    try:
        return outcome.result(settings.timeout_seconds)
    except Exception as error:  # Whatever went wrong, the mail must still be decided.
        raise _explained(error, settings) from None


async def _filled(
    settings: LlmSettings, key: str, instructions: str, text: str, form: type[Form]
) -> Form:
    # A local server holds even a small model to a schema, but cannot make it call a tool.
    output: Any = form if settings.kind == "anthropic" else NativeOutput(form)
    options = ModelSettings(max_tokens=_MOST_TOKENS)
    if settings.kind != "anthropic" and not settings.is_hosted_by_its_maker:
        options["temperature"] = 0  # The makers' newer models refuse one.
    async with _model(settings, key) as model:
        agent = Agent(model, output_type=output, instructions=instructions, retries=0)
        result = await agent.run(text, model_settings=options)
    filled: Form = result.output
    return filled


@asynccontextmanager
async def _model(settings: LlmSettings, key: str) -> AsyncIterator[Model]:
    """A retry would slip past the cap, and a redirect take the mail to another server."""
    options: dict[str, Any] = {"base_url": settings.endpoint, "api_key": key, "max_retries": 0}
    if settings.kind == "anthropic":
        http = anthropic.DefaultAsyncHttpxClient(follow_redirects=False)
        async with anthropic.AsyncAnthropic(http_client=http, **options) as client:
            yield AnthropicModel(
                settings.model, provider=AnthropicProvider(anthropic_client=client)
            )
        return
    http = openai.DefaultAsyncHttpxClient(follow_redirects=False)
    async with openai.AsyncOpenAI(http_client=http, **options) as chat:
        yield OpenAIChatModel(settings.model, provider=_provider(settings, chat))


def _provider(settings: LlmSettings, client: openai.AsyncOpenAI) -> Provider[openai.AsyncOpenAI]:
    if settings.kind == "ollama":
        return OllamaProvider(openai_client=client)
    if settings.is_hosted_by_its_maker:
        return OpenAIProvider(openai_client=client)
    takes_a_schema = ModelProfile(supports_json_schema_output=True)
    return OpenAICompatibleProvider("compatible", openai_client=client, profile=takes_a_schema)


def _explained(error: Exception, settings: LlmSettings) -> NoPick:
    """A server's own words may repeat the mail or the key, and reasons are stored and mailed."""
    match error:
        case TimeoutError():
            return LlmOutage(f"it gave no answer within {settings.timeout_seconds:g} s")
        case ModelHTTPError(status_code=status):
            cure = f"; {_CURES[status]}" if status in _CURES else ""
            kind = NoPick if status in _ABOUT_THIS_QUESTION else LlmOutage
            return kind(f"its server answered with HTTP {status}{cure}")
        case UnexpectedModelBehavior():
            return NoPick("its answer was not on the list")
        case ModelAPIError():
            return LlmOutage(f"no model answers at {settings.endpoint}")
    return LlmOutage(f"asking it raised {type(error).__name__}")
