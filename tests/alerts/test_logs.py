"""Bodies and secrets are planted wherever an error could carry them into the log."""

import ast
import subprocess
import sys
from pathlib import Path

import steward
from tests.alerts.support import SECRET
from tests.household import ENVELOPES
from tests.installation import Installation
from tests.servers.mail import ANA, DESK, MailServer, eventually, letter

PRIVATE = "zanzibar"

# Each stage fails once, with an error that quotes the mail in hand and the password.
SABOTAGED = f"""
import logging, os, threading, warnings
from steward.cli import main
from steward.desks.budget.desk import BudgetDesk
from steward.runtime import effects, service
from steward.runtime.commit import Commit

def fail(*about):
    secret = os.environ[{MailServer.PASSWORD_ENV!r}]
    try:
        raise KeyError(about, secret)
    except KeyError as cause:
        error = ValueError(about, secret)
        error.add_note(str(about))
        raise error from cause

def sabotage(owner, name, when=lambda *_: True):
    sound = getattr(owner, name)
    def once(*arguments, **options):
        if not when(*arguments):
            return sound(*arguments, **options)
        setattr(owner, name, sound)
        words = {PRIVATE!r}
        warnings.warn(words)
        for library in ("dbos", "uvicorn.error", "urllib3"):
            logging.getLogger(library).error("about %s", words, exc_info=OSError(words))
        threading.Thread(target=fail, args=(words,)).start()
        fail(words, *arguments)
    setattr(owner, name, once)

sabotage(BudgetDesk, "decide")
sabotage(BudgetDesk, "survey")
sabotage(effects, "carry_out")
sabotage(effects.sending, "keep_copy")
sabotage(Commit, "tell", lambda commit, matter, event: "Read" in type(event).__name__)
sabotage(service.Service, "_announce", lambda service: (service.home.path / "crash").exists())
main()
"""


class Sabotaged(Installation):
    def _line(self, *arguments):
        command = super()._line(*arguments)
        if arguments == ("run",):
            (self.path / "sabotaged.py").write_text(SABOTAGED)
            command[1:3] = [self.path / "sabotaged.py"]
        return command


def test_no_body_or_secret_reaches_the_log_whatever_fails(tmp_path, phone, monkeypatch):
    monkeypatch.setenv(MailServer.PASSWORD_ENV, MailServer.PASSWORD)
    phone.status = 500
    desk = {"kind": "budget", "address": DESK, "owners": [ANA]}
    settings = {
        "alerts": {"phone": {"url": phone.url}},
        "monitoring": {"heartbeat_url": phone.ping_url, "port": 0},
    }
    signs = (
        "mail 1 was set aside",
        "is stuck",
        "new transactions could not be taken in",
        "dbos reports a problem",
        "UserWarning",
        "its thread",
        "alerts.phone: JSON answered HTTP 500",
        "the heartbeat failed: the monitor answered HTTP 500",
    )
    with (
        MailServer() as server,
        Sabotaged(tmp_path, server, desk, {"envelopes": ENVELOPES}, **settings) as service,
    ):
        service.start()
        for _ in range(2):
            server.deliver(letter(f"How much is in Dining? {PRIVATE}", subject=PRIVATE))
        eventually(lambda: all(sign in service.log for sign in signs), seconds=90)
        (tmp_path / "crash").touch()
        assert service.process.wait(timeout=90) == 1
    assert "the command has ended" in service.log
    assert all(trace in service.log for trace in ("in _decide", "ValueError", "KeyError"))
    assert [word for word in (PRIVATE, SECRET, server.PASSWORD) if word in service.log] == []


def test_a_servers_words_cannot_start_a_line_of_the_log():
    script = (
        "from steward.cli.logs import log, log_to_stderr; log_to_stderr(0);"
        "log.warning('%s', 'busy\\n2026-03-02 INFO ready\\x1b[2J')"
    )
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert said.endswith("WARNING busy\\n2026-03-02 INFO ready\\x1b[2J\n")


def test_no_log_call_is_handed_text_or_a_secret():
    risky = {"raw", "text", "words", "subject", "html", "payload", "question", "describe"}
    risky |= {"secret", "password", "token", "url", "secret_url"}
    calls = [
        (file.name, call)
        for file in Path(steward.__file__).parent.rglob("*.py")
        if "log." in (source := file.read_text())
        for call in ast.walk(ast.parse(source))
        if isinstance(call, ast.Call) and ast.unparse(call.func).startswith("log.")
    ]
    found = [
        f"{name}:{call.lineno}"
        for name, call in calls
        for node in ast.walk(call)
        if getattr(node, "attr", getattr(node, "id", None)) in risky
    ]
    assert len(calls) > 30
    assert found == []
