"""The console as the commands serve it."""

import os
import pty
import re
import signal
import socket
import subprocess
import sys
from contextlib import closing, contextmanager

from tests.console.support import Client
from tests.household import NOOR
from tests.servers.mail import eventually


def line(home, *arguments):
    return [sys.executable, "-m", "steward", "--home", str(home.path), *arguments]


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
            process.send_signal(signal.SIGTERM)
            assert process.wait(timeout=60) == 0
        finally:
            process.kill()


def test_the_service_serves_it_though_its_port_is_taken_and_obeys_its_pause(home):
    settings, log = home.path / "steward.toml", home.path / "log"
    taken = socket.create_server(("127.0.0.1", 0))
    settings.write_text(f"{settings.read_text()}\n[console]\nport = {taken.getsockname()[1]}\n")
    with taken, log.open("w") as errors, running(line(home, "run"), stderr=errors):
        eventually(lambda: "ready" in log.read_text(), seconds=90)
        link = subprocess.check_output(line(home, "console"), text=True, timeout=60).strip()
        as_noor = subprocess.check_output(
            line(home, "console", "--as", NOOR), text=True, timeout=60
        )
        with closing(Client(as_noor.strip())) as client:
            assert f"Signed in as {NOOR}" in client.read("/me")
        with closing(Client(link)) as client:
            assert "running and watching" in client.submit("/pause")
            assert home.send(NOOR, "How much is in Dining?") == []
            client.submit("/resume")
            assert "$350.00" in eventually(home.collect, seconds=30)[0].text

        settings.write_text(f"{settings.read_text()}enabled = false\n")
        eventually(lambda: log.read_text().count("ready") == 2)
        with socket.socket() as probe:
            assert probe.connect_ex(("127.0.0.1", client.base_url.port)) != 0
    assert "is taken" in log.read_text()
    assert link.rpartition("=")[2] not in log.read_text()


def test_with_no_service_the_command_serves_it_and_follows_the_settings(home):
    settings = home.path / "steward.toml"
    settings.write_text(f"{settings.read_text()}\n[console]\nport = 0\n")
    with (
        running(line(home, "console"), stdout=subprocess.PIPE) as process,
        closing(Client(process.stdout.readline().strip())) as client,
    ):
        assert "Dining" in client.read("/envelopes")
        home.restart(mode="shadow")
        eventually(lambda: client.says("/", "is in shadow"), seconds=30)


def test_the_web_libraries_load_only_for_a_browser():
    check = (
        "import sys, steward.cli.app, steward.cli.demo, steward.cli.console;"
        "print({'fastapi', 'uvicorn', 'starlette'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "set()\n"


def test_on_a_terminal_the_demo_ends_in_the_console():
    ours, theirs = pty.openpty()
    screenless = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    command = [sys.executable, "-m", "steward", "demo"]
    with (
        open(ours, errors="replace") as terminal,  # noqa: PTH123 (it is a descriptor)
        running(command, stdin=theirs, stdout=theirs, env=screenless | {"BROWSER": "true"}),
    ):
        os.close(theirs)
        link = next(found[0] for said in terminal if (found := re.search(r"http://127\S+", said)))
        with closing(Client(link)) as client:
            asked = {"sender": "rafa@tenants.example", "text": "What is my balance?"}
            assert "$140.00" in client.submit("/write?desk=Property", **asked)
            assert "Rainy Day" in client.read("/envelopes", desk="Budget")
