"""`steward backup`, `restore` and `move`."""

from collections.abc import Iterator
from pathlib import Path

from steward.cli.output import say
from steward.core.wording import counted
from steward.runtime.home import Home
from steward.runtime.upkeep.archive import back_up
from steward.runtime.upkeep.moving import move
from steward.runtime.upkeep.restoring import OTHER_SETTINGS, Restored, restore


def make_backup(home: Home, target: Path, with_tokens: bool) -> None:
    file = back_up(home, target.expanduser(), with_tokens=with_tokens)
    say(f"Wrote {file}. It holds people's mail, so keep it private.")
    if not with_tokens and any(home.path.glob("tokens/*.json")):
        say("It holds no sign-in tokens: in a new home, run `steward login` again.")


def restore_backup(path: Path, file: Path) -> None:
    for line in _account_of(restore(path, file.expanduser()), path):
        say(line)


def move_home(home: Home, url: str) -> None:
    old, moved = home.database.name, move(home, url)
    say(f"Moved {counted(moved.rows, 'row')} to {moved.to}, and set `database` to it.")
    say(f"{old} is empty now, and can be deleted. What it held is in {moved.replaced}.")


def _account_of(done: Restored, path: Path) -> Iterator[str]:
    yield f"Restored {path} to {done.made_at:%Y-%m-%d %H:%M}."
    if done.replaced:
        yield f"What was there is in {done.replaced}."
    if done.damaged:
        yield f"The database that was there is damaged. It is now {done.damaged}."
    if done.has_other_settings:
        yield f"Your settings stay. The backup's differ, and are in {OTHER_SETTINGS}."
    if done.forgotten_since > 0:
        times = counted(done.forgotten_since, "time")
        yield f"`steward forget` has run {times} since the backup. They are back: repeat it."
    for name, desk in done.desks.items():
        if desk.carried:
            yield f"{name}: kept {counted(desk.carried, 'mail')} that came since."
        if desk.in_doubt:
            mails = counted(desk.in_doubt, "mail")
            yield f"{name}: set aside {mails} handled since. See `steward list {name} set-aside`."
        yield from (f"{name}: {remark}" for remark in desk.remarks)
    yield (
        "Steward reads Sent before it goes on, and sets aside whatever it may have handled since "
        "the backup. Rules, records and the built-in ledger are as they were then."
    )
