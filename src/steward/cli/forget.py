"""`steward forget`."""

import sys
from collections.abc import Iterator
from pathlib import Path

import typer
from pydantic import TypeAdapter, ValidationError

from steward.cli.output import say
from steward.core.errors import BadInput, TryLater
from steward.core.settings import Address
from steward.core.wording import counted
from steward.golden.erasing import Traces, concerns, erase_traces, find_traces
from steward.runtime.home import Home
from steward.runtime.upkeep.forgetting.counts import ErasureCounts
from steward.runtime.upkeep.forgetting.erasure import Erasure
from steward.runtime.upkeep.permissions import copies_in, sweep_home
from steward.runtime.upkeep.person import NOBODY, ForgottenPerson
from steward.runtime.upkeep.restoring import OTHER_SETTINGS
from steward.store import erasing

_BEYOND = (
    "Out of Steward's reach: the mailbox on its server, your backups and logs, the files that you "
    "imported, and an outside ledger."
)


def forget_person(home: Home, given: str, *, is_sure: bool, dry_run: bool) -> None:
    erasure = Erasure(home, _address(given))
    if not dry_run:
        sweep_home(home.path)
    person, tally = erasure.person, erasure.rehearse()
    traces = find_traces(home.path, person, tally.our_mails)
    files = _sent_files(home, person, tally)
    found = list(_findings(tally, traces, files))
    known_as = f" ({', '.join(person.names)})" if person.names else ""
    if not found and not _copies(home):
        say(f"Nothing is stored about {person.address}.")
        if not dry_run:
            _compact(home)  # An earlier run may have been cut off just before this.
        return
    say(f"Forgetting {person.address}{known_as} erases:")
    for line in (*found, *_side_effects(home, traces)):
        say(f"  - {line}")
    for line in _cautions(tally):
        say(line)
    if dry_run:
        return
    if not is_sure:
        if not sys.stdin.isatty():
            raise BadInput("Nothing was erased, since there is nobody to ask. Pass --yes.")
        if not typer.confirm("This cannot be undone. Erase it?"):
            say("Nothing was erased.")
            raise typer.Exit(1)
    # The files go first: once the tables have forgotten, a second run could not find them all.
    _erase_files(home, person, tally)
    if (final := erasure.carry_out()) != tally:
        _erase_files(home, person, final)
    _compact(home)
    say(f"Erased. {_BEYOND}")


def _address(given: str) -> str:
    try:
        address: str = TypeAdapter(Address).validate_python(given)
    except ValidationError:
        address = NOBODY
    if address == NOBODY:
        raise BadInput(f"{given!r} is not a mail address. Write one like ana@example.org.")
    return address


def _sent_files(home: Home, person: ForgottenPerson, tally: ErasureCounts) -> list[Path]:
    boxes = [hosted.mailbox_settings for hosted in home.hosted_desks.values()]
    folders = {home.path / box.path.expanduser() for box in boxes if box.kind == "folder"}
    ours = set(tally.our_mails)
    return [f for folder in folders for f in folder.glob("*.eml") if concerns(f, person, ours)]


def _copies(home: Home) -> list[Path]:
    return [*copies_in(home.path), *home.path.glob(OTHER_SETTINGS)]


def _erase_files(home: Home, person: ForgottenPerson, tally: ErasureCounts) -> None:
    erase_traces(home.path, person, tally.our_mails)
    for file in (*_sent_files(home, person, tally), *_copies(home)):
        file.unlink(missing_ok=True)


def _compact(home: Home) -> None:
    if not erasing.compact(home.database):
        raise TryLater(
            "Another program is reading the database, so its log still holds what was erased. "
            "Close that program, and run this again."
        )


def _findings(tally: ErasureCounts, traces: Traces, files: list[Path]) -> Iterator[str]:
    if tally.their_mails:
        yield f"{counted(tally.their_mails, 'mail')} from them, and what was decided"
    if tally.other_mails:
        yield f"the text of {counted(tally.other_mails, 'mail')} that others wrote about them"
    if tally.our_mails:
        unsent = f" ({tally.unsent} not sent yet, and now never)" if tally.unsent else ""
        yield f"{counted(len(tally.our_mails), 'mail')} of Steward's to or about them{unsent}"
    if tally.matters:
        yield f"{counted(tally.matters, 'conversation')}, {tally.open_matters} still open"
    if tally.records:
        kinds = ", ".join(f"{kind} ({count})" for kind, count in sorted(tally.records.items()))
        yield f"their part in these records: {kinds}"
    if tally.mentions:
        yield f"{counted(tally.mentions, 'other mention')} of them"
    if traces.cases or traces.to_rewrite or any(f.suffix == ".eml" for f in traces.to_delete):
        yield f"{counted(traces.cases, 'golden case')}, and all else on them in golden sets"
    elif any(file.parent.name == "runs" for file in traces.to_delete) or traces.is_swept:
        yield "what the golden sets' reports and caches hold on them"
    if files:
        yield f"{counted(len(files), 'file')} in the folder of sent mail"


def _side_effects(home: Home, traces: Traces) -> Iterator[str]:
    if traces.is_taught:
        yield "the lessons that were taught from them; `steward golden teach` makes new ones"
    if copies := _copies(home):
        yield f"{counted(len(copies), 'file')} that a restore or a move put by, which may hold them"


def _cautions(tally: ErasureCounts) -> Iterator[str]:
    yield from tally.cautions
    if tally.unread_mails:
        mails = counted(tally.unread_mails, "mail")
        yield f"Left for now, since it is not handled yet: {mails} from others. Run this again."
