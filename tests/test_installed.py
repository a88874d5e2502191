"""Steward outside its checkout.

By itself this unpacks a fresh wheel over the test environment's libraries. `scripts/check-install`
names a command in an environment of its own, which also proves the list of dependencies.
"""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from tests.household import ENVELOPES
from tests.installation import Installation
from tests.office import RECORDS
from tests.servers.mail import ANA, BEN, DESK, MailServer, letter

ROOT = Path(__file__).parent.parent
INSTALLED = os.environ.get("STEWARD_INSTALLED")


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


@pytest.fixture
def command(unpacked, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if INSTALLED:
        monkeypatch.delenv("PYTHONPATH", raising=False)
        return [INSTALLED]
    monkeypatch.setenv("PYTHONPATH", str(unpacked))
    assert str(unpacked) in run(sys.executable, "-c", "import steward; print(steward.__file__)")
    return [sys.executable, "-c", "from steward.cli.app import app; app(prog_name='steward')"]


def run(*line, typed="", **variables):
    environment = os.environ | variables
    done = subprocess.run(
        line, input=typed, env=environment, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def files_in(folder):
    found = (file.relative_to(folder) for file in folder.rglob("*") if file.is_file())
    return {file for file in found if "__pycache__" not in file.parts}


def test_the_wheel_holds_every_file_of_the_package(unpacked):
    packed = files_in(unpacked / "steward")
    assert packed == files_in(ROOT / "src" / "steward")
    assert {".npz", ".html", ".toml", ".css"} <= {file.suffix for file in packed}


def test_the_demo_plays(command):
    played = run(*command, "demo")
    assert ("APPLY A" in played, "WO-1001" in played) == (True, True)


def test_a_shell_completes_commands_and_desks(command, tmp_path):
    def completions(typed):
        asking = {"COMP_WORDS": typed, "COMP_CWORD": str(typed.count(" "))}
        return run(*command, _STEWARD_COMPLETE="complete_bash", **asking).split()

    (tmp_path / "steward.toml").write_text("[desks.maple]\n[desks.home]\n")
    assert completions("steward back") == ["backup", "backtest"]
    assert completions("steward --home . list m") == ["maple"]
    assert completions("steward --home nowhere list m") == []


BUDGET = {"kind": "budget", "owners": [ANA]}, {"envelopes": ENVELOPES}
PROPERTY = {"kind": "property", "escalate_to": BEN}, {"units": RECORDS["units"]}
EXCHANGES = {
    "budget": (*BUDGET, "Groceries came up $80 short", "APPLY A"),
    "property": (*PROPERTY, "Is the two bedroom still available?", "$1,690.00"),
}


@pytest.mark.parametrize("kind", EXCHANGES if INSTALLED else ["budget"])
def test_a_desk_answers_on_a_real_mailbox(command, kind, tmp_path, monkeypatch):
    desk, records, asking, expected = EXCHANGES[kind]

    def line(self, *arguments):
        return [*command, "--home", self.path, *arguments]

    monkeypatch.setattr(Installation, "_line", line)
    with MailServer() as server:
        monkeypatch.setenv(server.PASSWORD_ENV, server.PASSWORD)
        with Installation(tmp_path, server, desk | {"address": DESK}, records) as steward:
            steward.start()
            server.submit(letter(asking))
            (answer,) = server.wait_for_mails(ANA, 1)
            assert expected in answer.message.get_body(("plain",)).get_content()
            steward.command("backup", tmp_path)
            assert steward.stop() == 0
            assert "Traceback" not in steward.log
