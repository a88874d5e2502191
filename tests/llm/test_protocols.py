"""One question, in each protocol, to a server that behaves and to one that does not."""

import sys

import pytest

from steward.adapters.llm import settings as llm_settings
from steward.adapters.llm.client import Llm
from steward.adapters.llm.settings import LlmSettings
from steward.models.asking import LlmOutage, NoPick
from tests.servers.llm import HANG_UP, STALL, TRICKLE, LlmServer, Prose, Raw

CHOICES = ["Pets", 'Café "Ünï" 🐕', "none"]


@pytest.fixture(params=["openai", "ollama", "anthropic"])
def pick(request, server):
    def picking(text="kibble", **settings):
        table = {"kind": request.param, "model": "small", "url": server.url} | settings
        return Llm("local", LlmSettings(**table)).pick("Which category?", text, CHOICES)

    return picking


def test_it_picks_from_the_list_that_it_was_sent(server, pick, capsys):
    server.will(CHOICES[1])
    assert pick() == CHOICES[1]
    (question,) = server.questions
    assert (question.choices, question.text, question.body["model"]) == (CHOICES, "kibble", "small")
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("kind", "model"),
    [("openai", "gpt-4o-mini"), ("anthropic", "claude-haiku-4-5")],
)
def test_a_makers_own_model_gets_no_option_that_it_may_refuse(server, monkeypatch, kind, model):
    usual = LlmSettings(kind=kind, model=model, url=server.url).endpoint
    monkeypatch.setitem(llm_settings._USUAL_URLS, kind, usual)
    monkeypatch.setenv("KEY", "a-key")
    server.will("Pets")
    llm = Llm("hosted", LlmSettings(kind=kind, model=model, key_env="KEY"))
    assert llm.pick("Which category?", "kibble", CHOICES) == "Pets"
    assert "temperature" not in server.questions[0].body


@pytest.mark.parametrize("answer", ["Pet Stuff", "pets", ["Pets"], None, Prose("Pets"), Prose("")])
def test_an_answer_off_the_list_is_no_pick_and_is_not_asked_again(server, pick, answer):
    server.will(answer)
    with pytest.raises(NoPick, match=r"^its answer was not on the list$") as raised:
        pick()
    assert (type(raised.value), len(server.questions)) == (NoPick, 1)


@pytest.mark.parametrize("status", [400, 401, 404, 429, 500, 529])
def test_a_refusal_gives_its_status_and_none_of_its_words(server, pick, status):
    server.will(Raw(status, '{"error": {"message": "kibble is bad"}}'))
    with pytest.raises(NoPick, match=f"HTTP {status}") as raised:
        pick()
    assert "kibble" not in str(raised.value)
    assert (isinstance(raised.value, LlmOutage), len(server.questions)) == (status != 400, 1)


@pytest.mark.parametrize("answer", [HANG_UP, Raw(200, "<html>Sign in</html>"), Raw(200, "{}")])
def test_a_server_that_is_no_llm_is_no_pick(server, pick, answer):
    server.will(answer)
    with pytest.raises(NoPick):
        pick()


@pytest.mark.parametrize("answer", [STALL, TRICKLE])
def test_the_timeout_is_for_the_whole_answer(server, pick, answer):
    server.will(answer)
    with pytest.raises(LlmOutage, match=r"no answer within 0\.4 s"):
        pick(timeout_seconds=0.4)


def test_a_redirect_is_not_followed(server, pick):
    with LlmServer() as other:
        server.will(Raw(307, location=f"{other.url}/chat/completions"))
        with pytest.raises(LlmOutage):
            pick()
        assert other.questions == []


def test_only_the_named_key_is_sent(server, pick, monkeypatch):
    for name in ("OPENAI_API_KEY", "OLLAMA_API_KEY", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"):
        monkeypatch.setenv(name, "not-for-steward")
    monkeypatch.setenv("STEWARD_LLM_KEY", "key-for-steward\n")
    server.will("Pets")
    pick()
    pick(key_env="STEWARD_LLM_KEY")
    without, named = (str(question.headers) for question in server.questions)
    assert "for-steward" not in without
    assert "key-for-steward" in named
    assert "not-for-steward" not in named


@pytest.mark.parametrize(("key", "fault"), [("", "is not set"), ("a b", "holds more than a key")])
def test_nothing_is_sent_without_its_key(server, pick, monkeypatch, key, fault):
    monkeypatch.setenv("STEWARD_LLM_KEY", key)
    with pytest.raises(LlmOutage, match=f"^STEWARD_LLM_KEY {fault}$"):
        pick(key_env="STEWARD_LLM_KEY")
    assert server.questions == []


def test_a_huge_or_broken_text_is_cut_and_mended(server, pick):
    server.will("Pets")
    assert pick("\ud800 kibble " * 100_000) == "Pets"
    assert len(server.questions[0].text) < 10_000


def test_without_the_extra_it_says_what_to_install(pick, monkeypatch):
    monkeypatch.delitem(sys.modules, "steward.adapters.llm.request", raising=False)
    monkeypatch.setitem(sys.modules, "anthropic", None)
    with pytest.raises(LlmOutage, match=r"steward-mail\[llm\]"):
        pick()
