"""`steward receive` and `steward retry`."""

import json
import os
import sys
from collections.abc import Callable
from dataclasses import asdict
from functools import cache
from pathlib import Path

from steward.cli.output import complain, indented, say
from steward.core.errors import BadInput
from steward.runtime import work
from steward.runtime.commit import describe
from steward.runtime.history import find_mails
from steward.runtime.home import Home
from steward.runtime.intake import take
from steward.runtime.outcomes import Outcome

_STDIN = Path("-")


def receive_files(path: Path, desk: str, files: list[Path], dry_run: bool, as_json: bool) -> int:
    """Returns the exit code."""
    if files == [_STDIN] and not dry_run:
        return _receive_from_a_server(path, desk, as_json)
    with Home(path) as home:
        hosted = home.hosted(desk)
        (hosted.records if dry_run else home).check()
        for file in files:
            _check_readable(file)
        readers = [_reader(file) for file in files]
        outcomes = (
            (work.rehearse(home, hosted, read()) for read in readers)
            if dry_run
            else work.receive_all(home, hosted, readers)
        )
        for file, outcome in zip(files, outcomes, strict=True):
            _show(str(file), outcome, as_json)
    return 0


def retry_mail(home: Home, message_id: str, as_json: bool) -> None:
    _show(message_id, work.retry(home, find_mails(home, message_id)[-1]), as_json)


def _receive_from_a_server(path: Path, desk: str, as_json: bool) -> int:
    """The server bounces the mail on most exit codes, so only the storing decides ours."""
    is_stored = False
    try:
        with Home(path) as home:
            taken = take(home, home.hosted(desk), sys.stdin.buffer.read())
            is_stored = True
            home.check()
            _show("-", work.finish(home, taken), as_json)
    except Exception as error:
        cause = str(error) if isinstance(error, BadInput) else describe(error)
        state = "The mail is stored; `steward tick` will finish it" if is_stored else "Not stored"
        complain(f"{state}: {cause}")
    return 0 if is_stored else os.EX_TEMPFAIL


def _reader(file: Path) -> Callable[[], bytes]:
    """A mail is read more than once, so what comes through a pipe is kept."""
    if file == _STDIN:
        return cache(sys.stdin.buffer.read)
    return file.read_bytes if file.is_file() else cache(file.read_bytes)


def _check_readable(file: Path) -> None:
    if file == _STDIN:
        return
    if file.is_dir():
        raise BadInput(f"{file} is a folder. Name the .eml files in it.")
    if not os.access(file, os.R_OK):
        cause = "cannot be read. Check its permissions" if file.exists() else "does not exist"
        raise BadInput(f"{file} {cause}. No mail was taken.")


def _show(name: str, outcome: Outcome, as_json: bool) -> None:
    if as_json:
        print(json.dumps(asdict(outcome)), flush=True)
        return
    say(f"{name}: {outcome.intent}. {outcome.reason}")
    for letter in outcome.mails:
        say(f"  To {', '.join(letter.to)} ({letter.status}): {letter.subject}")
        say(indented(letter.text))
