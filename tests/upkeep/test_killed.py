"""A backup or a restore that is killed leaves no copy of the tables, and its scraps are swept."""

import os
import signal
import subprocess
import sys
import zipfile

import pytest

from steward.runtime.upkeep.archive import back_up
from steward.runtime.upkeep.temp_files import scratch_in, sweep
from tests.household import NOOR
from tests.upkeep.helpers import backed_up, tables

pytestmark = pytest.mark.sqlite

KILLED = """
import os, signal, sys
from steward.runtime.upkeep import archive, restoring
from steward.runtime.home import Home
from pathlib import Path

module, name, command, home, file = sys.argv[1:]
setattr(globals()[module], name, lambda *_: os.kill(os.getpid(), signal.SIGKILL))
if command == "backup":
    archive.back_up(Home(Path(home)), Path(file))
else:
    restoring.restore(Path(home), Path(file))
"""


def kill_at(place, command, home, file):
    home.home.close()
    line = [sys.executable, "-c", KILLED, *place.split("."), command, home.path, file]
    assert subprocess.run(line, timeout=120).returncode == -signal.SIGKILL


def hidden_in(folder):
    return sorted(one.name for one in folder.rglob(".steward-*"))


@pytest.mark.parametrize("place", ["archive._pack", "archive._files"])
def test_a_killed_backup_leaves_nothing(home, tmp_path_factory, place):
    folder = tmp_path_factory.mktemp("backups")
    kill_at(place, "backup", home, folder)
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize("place", ["restoring._replace_tables", "archive._files"])
def test_a_killed_restore_leaves_no_tables_and_the_next_tick_clears_the_rest(home, place):
    home.send(NOOR, "Add $20 to Hobbies for my theremin")
    file, before = backed_up(home), tables(home.home.database)
    kill_at(place, "restore", home, file)
    files = (one for one in home.path.rglob("*") if one.is_file() and one.parent.name != "sent")
    copies = {one for one in files if b"theremin" in one.read_bytes()}
    assert copies - {home.path / "steward.db", home.path / "steward.db-wal"} == set()
    assert tables(home.home.database) == before
    home.wait(minutes=1)
    assert hidden_in(home.path) == []


def test_a_backup_clears_what_was_abandoned_beside_it_and_nothing_else(home, tmp_path_factory):
    folder = tmp_path_factory.mktemp("backups")
    with scratch_in(folder) as in_use:
        for name in ("abandon/steward.db", "abandon/draft.zip", "personal/steward.toml"):
            (file := folder / f".steward-{name}").parent.mkdir(exist_ok=True)
            file.touch()
        back_up(home.home, folder)
        assert hidden_in(folder) == sorted([in_use.name, ".steward-personal"])
    sweep(folder)
    assert hidden_in(folder) == [".steward-personal"]


def test_a_backup_is_written_where_a_file_cannot_be_given_a_name(home, monkeypatch):
    def refuse(*_, **__):
        raise OSError("Operation not supported")

    monkeypatch.setattr(os, "link", refuse)
    with zipfile.ZipFile(file := backed_up(home)) as archive:
        assert (archive.testzip(), "steward.db" in archive.namelist()) == (None, True)
    assert (file.stat().st_mode & 0o077, hidden_in(home.path)) == (0, [])
