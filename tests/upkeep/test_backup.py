"""What a backup holds, and what a restore does with files and tables."""

import resource
import sqlite3
import subprocess
import sys
import tomllib
import zipfile
from contextlib import closing

import pytest

from steward.core.errors import BadInput
from steward.runtime.home import Home
from steward.runtime.upkeep.archive import back_up
from steward.runtime.upkeep.restoring import restore
from tests.household import NOOR, approval
from tests.upkeep.helpers import backed_up, restored, tables

FILES = ("golden/home/cases.jsonl", "golden/home/mail/a.eml", "classifier/taught-1.npz")
NOT_BACKED_UP = ("golden/home/sweep.db", "tokens/home.json", "run/console-token", "notes.txt")


def furnish(path, names, text="kept"):
    for name in names:
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_text(text)


def repacked(file, change):
    with zipfile.ZipFile(file) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    change(members)
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file


def test_an_empty_folder_gets_the_whole_home_and_a_database_of_its_own(home, tmp_path):
    home.ask(approval(offer := home.ask("Groceries came up $80 short")), offer)
    furnish(home.path, (*FILES, *NOT_BACKED_UP))
    file, new = backed_up(home), tmp_path / "new" / "home"
    assert restore(new, file).replaced is None
    assert "database" not in tomllib.loads((new / "steward.toml").read_text())
    assert [name for name in (*FILES, *NOT_BACKED_UP) if (new / name).exists()] == [*FILES]
    assert [path for path in (file, new, *new.rglob("*")) if path.stat().st_mode & 0o077] == []
    with Home(new) as copy:
        theirs, ours = tables(copy.database), tables(home.home.database)
    assert set(map(str, theirs.pop("memory"))) > set(map(str, ours.pop("memory")))
    assert theirs == ours


@pytest.mark.sqlite
def test_tokens_go_along_only_if_asked_for_and_never_replace_newer_ones(home, tmp_path):
    furnish(home.path, ["tokens/home.json"], "old")
    file = backed_up(home, with_tokens=True)
    furnish(home.path, ["tokens/home.json"], "new")
    restored(home, file)
    restore(tmp_path / "new", file)
    assert (home.path / "tokens/home.json").read_text() == "new"
    assert (tmp_path / "new/tokens/home.json").read_text() == "old"


def test_a_restore_can_be_undone_and_keeps_the_homes_settings(home):
    file, before = backed_up(home), home.balances()
    home.deposit()
    furnish(home.path, FILES)
    after = home.balances()
    home.restart(mode="shadow")
    done = restore(home.path, file)
    assert (home.balances(), (home.path / "golden").exists()) == (before, False)
    assert 'mode = "shadow"' in (home.path / "steward.toml").read_text()
    assert 'mode = "live"' in (home.path / "steward.toml.from-backup").read_text()
    restore(home.path, done.replaced)
    assert (home.balances(), (home.path / FILES[0]).read_text()) == (after, "kept")


@pytest.mark.sqlite
def test_a_damaged_database_is_put_aside(home):
    file, before = backed_up(home), home.balances()
    home.home.close()
    (home.path / "steward.db").write_bytes(b"scrambled" * 500)
    assert restored(home, file).damaged.read_bytes() == b"scrambled" * 500
    assert home.balances() == before


def from_a_newer_steward(file):
    def change(members):
        copy = file.with_suffix(".db")
        copy.write_bytes(members["steward.db"])
        with closing(sqlite3.connect(copy)) as database, database:
            database.execute("UPDATE alembic_version SET version_num = '9999'")
        members["steward.db"] = copy.read_bytes()

    repacked(file, change)


def with_a_flipped_byte(file):
    content = bytearray(repacked(file, lambda _: None).read_bytes())
    content[len(content) // 2] ^= 0xFF
    file.write_bytes(content)


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda file: file.unlink(), "No such file"),
        (lambda file: file.write_bytes(file.read_bytes()[:-200]), "cut short"),
        (lambda file: repacked(file, lambda members: members.pop("steward.db")), "is damaged"),
        (with_a_flipped_byte, "is damaged"),
        (from_a_newer_steward, r"backup\.zip was written by a newer Steward"),
    ],
)
def test_a_bad_backup_changes_nothing(home, spoil, words):
    file = backed_up(home)
    home.send(NOOR, "help")
    before = tables(home.home.database)
    spoil(file)
    with pytest.raises(BadInput, match=words):
        restore(home.path, file)
    assert tables(home.home.database) == before
    assert list(home.path.glob(".steward-*")) == []


@pytest.mark.sqlite
def test_a_backup_overwrites_only_a_backup(home):
    assert backed_up(home) == backed_up(home)
    assert back_up(home.home, home.path) != back_up(home.home, home.path)
    with pytest.raises(BadInput, match="is no backup"):
        back_up(home.home, home.path / "steward.db")
    with pytest.raises(BadInput, match="Check that the folder exists"):
        back_up(home.home, home.path / "nowhere" / "backup.zip")


@pytest.mark.sqlite
@pytest.mark.parametrize("room", [100_000, 1_000_000], ids=["at once", "halfway"])
def test_a_full_disk_is_named_and_the_last_backup_stays(home, room):
    before = backed_up(home).read_bytes()
    home.send("eve@elsewhere.example", "filler\n" * 300_000)
    home.home.close()
    done = subprocess.run(
        [sys.executable, "-m", "steward", "--home", home.path, "backup", home.path / "backup.zip"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (done.returncode, "has room" in done.stderr) == (2, True), done.stderr
    assert (home.path / "backup.zip").read_bytes() == before
    assert list(home.path.glob(".steward-*")) == []
