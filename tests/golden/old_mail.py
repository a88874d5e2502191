"""Years of an office's mail, with the right label of each."""

import json
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from itertools import count
from unittest.mock import patch

from typer.testing import CliRunner

from steward.cli.app import app
from steward.golden.grading import record_verdict, shown
from steward.golden.labels import Action
from steward.golden.sets import GoldenSet
from tests.office import ADDRESS
from tests.servers.mail import letter

START = datetime(2025, 11, 3, 15, tzinfo=UTC)
BULK = {"List_Id": "<news.shop.example>", "List_Unsubscribe": "<mailto:stop@shop.example>"}
_numbers = count(1)


def mail(sender, text, subject="Hello", *, day=0, to=ADDRESS, id=None, answers=None, **headers):
    """As it lies in a mailbox, with its server's verdict."""
    verdict = f"mx.home.example; dmarc=pass header.from={sender.partition('@')[2]}"
    usual = {
        "Date": format_datetime(START + timedelta(days=day)),
        "Message_ID": f"<{id or next(_numbers)}@past.example>",
        "In_Reply_To": answers and f"<{answers}@past.example>",
        "Authentication_Results": verdict,
    }
    return letter(text, sender=sender, to=to, subject=subject, **(usual | headers))


def mbox(path, raws):
    """As Google Takeout writes one."""
    separator = b"From 1780000000000000000@xxx Mon Nov 03 15:00:00 +0000 2025\r\n"
    escaped = (raw.replace(b"\nFrom ", b"\n>From ") for raw in raws)
    path.write_bytes(b"".join(separator + raw + b"\r\n" for raw in escaped))
    return path


def golden(path, *arguments, typed=None, exits=0):
    """Runs `steward golden`. A refusal is raised, as it is before `main` prints it."""
    line = ["--home", str(path), "golden", *map(str, arguments)]
    with patch("steward.cli.app.log_to_stderr"):  # Its handler would outlive the run's streams.
        done = CliRunner().invoke(app, line, input=typed, catch_exceptions=False)
    assert done.exit_code == exits, done.output
    if "--json" in arguments:
        return [json.loads(row) for row in done.stdout.splitlines()]
    return done.output


def set_of(stage):
    return GoldenSet.of(stage.path, "home")


def draw(stage, raws, *options):
    """Sweeps and samples, and returns the cases by their words."""
    golden(stage.path, "sweep", "home", mbox(stage.path / "old.mbox", raws))
    golden(stage.path, "sample", "home", *options)
    return by_words(stage)


def by_words(stage):
    return {shown(set_of(stage), case, ADDRESS).words: case for case in set_of(stage).cases()}


def grade(stage, case, intent, action="reply"):
    record_verdict(stage.home, "home", case.id, intent, Action(action))
