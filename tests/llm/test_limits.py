"""The cap, the rest after a failure, the settings and `doctor`."""

import json
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from steward.adapters.llm.settings import LlmSettings
from steward.cli.doctor import examine
from steward.core.errors import BadInput
from steward.models.asking import NoPick
from steward.runtime.home import Home
from tests.household import NOOR
from tests.servers.llm import STALL, Raw, reading
from tests.test_docs import unmentioned

MUSING = "<other> anything I ought to lose sleep over"
SCAN = reading("anything I ought to lose sleep over", "scan")


def reason_for(home, text=MUSING):
    home.ask(text)
    return home.outcome.reason


def test_the_cap_outlasts_a_restart_and_ends_with_the_day(home, server, connect):
    server.will(SCAN)
    connect(home, daily_cap=2)
    assert all("guessed: scan" in reason_for(home) for _ in range(2))
    connect(home, daily_cap=2)
    assert "was not used: its daily cap of 2 is reached." in reason_for(home)
    assert (home.outcome.intent, len(server.questions)) == ("help", 2)
    home.wait(hours=15)
    assert "guessed: scan" in reason_for(home)


def test_homes_that_ask_at_once_share_one_cap(home, server, connect):
    server.will("a")
    connect(home, daily_cap=3)

    def is_answered(_):
        with Home(home.path, clock=lambda: home.now) as own:
            try:
                return own.llms["local"].pick("Which?", "text", ["a", "b"]) == "a"
            except NoPick:
                return False

    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(is_answered, range(6))) == len(server.questions) == 3


def test_a_dry_run_asks_nothing_and_says_so(home, server, connect):
    outcome = connect(home).preview(home.write(NOOR, MUSING))
    assert (outcome.intent, server.questions) == ("help", [])
    assert "was not used: it is never asked in a dry run." in outcome.reason


@pytest.mark.sqlite
def test_the_database_is_free_while_it_is_asked(home, server, connect):
    def write():
        with closing(sqlite3.connect(home.home.database.place, timeout=0)) as other:
            other.execute("BEGIN IMMEDIATE")

    server.will(SCAN)
    server.meanwhile = write
    assert "guessed: scan" in reason_for(connect(home))


def test_after_a_timeout_later_mail_does_not_wait_for_it(home, server, connect):
    server.will(STALL)
    assert "not used: it gave no answer within 0.3 s" in reason_for(
        connect(home, timeout_seconds=0.3)
    )
    assert home.outcome.intent == "help"
    server.will(SCAN)
    assert "it rests after a failure (it gave no answer" in reason_for(connect(home))
    assert server.questions == []
    assert "guessed: scan" in reason_for(home)


def test_only_the_first_model_serves_the_desks(home, server, connect):
    server.will(SCAN)
    connect(connect(home, name="zeta", model="first"), name="alpha", model="second")
    assert 'The LLM "zeta" was asked' in reason_for(home)
    assert [question.body["model"] for question in server.questions] == ["first"]


def test_doctor_tries_each_model(home, server, connect, capsys):
    server.will(SCAN, "fruit", Raw(401))
    reason_for(connect(connect(home), name="spare", kind="anthropic"))
    assert not examine(home.home, None, as_json=True)
    local, spare = [json.loads(line) for line in capsys.readouterr().out.splitlines()][-2:]
    assert (local["check"], local["ok"], spare["ok"]) == ("llm.local", True, False)
    assert "1 of today's 100 questions" in local["detail"]
    assert "HTTP 401; check the key" in spare["detail"]


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"kind": "gemini"}, "llm.local.kind is 'gemini'"),
        ({"url": "localhost:8080"}, "llm.local.url: write it like"),
        ({"url": "https://me:hunter2@llm.example"}, "no key or password"),
        ({"key_env": "sk-hunter2"}, "not the key"),
        ({"url": "http://llm.example/v1", "key_env": "KEY"}, "in the clear"),
        ({"url": "https://api.openai.com/v1/"}, "add key_env"),
        ({"timeout_second": 5}, "Did you mean timeout_seconds?"),
        ({"timeout_seconds": float("nan")}, "timeout_seconds is nan"),
        ({"daily_cap": -1}, "daily_cap is -1"),
    ],
)
def test_a_wrong_setting_is_named_and_no_secret_is_repeated(home, connect, settings, complaint):
    with pytest.raises(BadInput) as raised:
        connect(home, **settings)
    assert complaint in str(raised.value)
    assert "hunter2" not in str(raised.value)


def test_its_libraries_load_only_for_a_question(home, connect):
    code = (
        "import pathlib, sys; from steward.runtime.home import Home; "
        "Home(pathlib.Path(sys.argv[1])); sys.exit('pydantic_ai' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code, connect(home).path], check=True)


def test_every_setting_is_described():
    assert unmentioned(LlmSettings.model_fields, "settings.md") == []
