import pytest
import tomlkit

from steward.runtime.home import Home
from tests.servers.llm import LlmServer


@pytest.fixture
def server():
    with LlmServer() as running:
        yield running


@pytest.fixture
def connect(server):
    """Starts a home again, with an LLM at the stand-in."""

    def with_an_llm(stage, **settings):
        file = stage.home.settings_file
        table = {"kind": "openai", "model": "small", "url": server.url} | settings
        document = tomlkit.parse(file.read_text())
        document.setdefault("llm", {})[table.pop("name", "local")] = table
        file.write_text(tomlkit.dumps(document))
        stage.home.close()
        stage.home = Home(stage.path, clock=lambda: stage.now)
        return stage

    return with_an_llm
