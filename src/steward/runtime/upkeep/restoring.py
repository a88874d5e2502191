"""Puts a backup's tables and files in place, beside a running service or in an empty folder."""

import secrets
import shutil
import sqlite3
import time
from contextlib import closing
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from steward.core.errors import BadInput
from steward.runtime import effects
from steward.runtime.home import Clock, Home
from steward.runtime.presence import SERVICE
from steward.runtime.settings import FILE_NAME, read_toml
from steward.runtime.upkeep import archive
from steward.runtime.upkeep.forgetting.erasure import forgotten_so_far
from steward.runtime.upkeep.permissions import REPLACED
from steward.runtime.upkeep.reconciling import Reconciled, reconcile
from steward.store import copying, key_values

OTHER_SETTINGS = f"{FILE_NAME}.from-backup"

_PATIENCE_SECONDS = 15


@dataclass(slots=True)
class Restored:
    made_at: datetime
    replaced: Path | None = None
    """A backup of what was there."""
    damaged: Path | None = None
    """Where a database that could not be read has been put."""
    has_other_settings: bool = False
    desks: dict[str, Reconciled] = field(default_factory=dict)
    forgotten_since: int = 0


def restore(path: Path, file: Path, clock: Clock | None = None) -> Restored:
    """Restores a backup, but keeps the home's own settings, which name its database and mode."""
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}. Name another folder with --home.") from None
    with archive.unpacked(file, path) as backup:
        if not (path / FILE_NAME).exists():
            shutil.copy(backup.folder / FILE_NAME, path / FILE_NAME)
        with Home(path, clock) as home:
            done = Restored(backup.made_at.astimezone(home.zone), damaged=_clear_if_damaged(home))
            _replace_tables(home, backup, done)
            done.has_other_settings = _replace_files(home, backup.folder)
        return done


def _replace_tables(home: Home, backup: archive.Backup, done: Restored) -> None:
    _let_effects_finish(home)
    with home.database.transaction() as connection, backup.database.reading() as source:
        is_used = any(copying.counts(connection).values()) or any(
            (home.path / folder).exists() for folder in archive.FOLDERS
        )
        if not is_used:
            copying.replace_all(source, connection)
            done.desks = reconcile(connection, home, backup.made_at, None)
        else:
            with archive.put_by(home, connection, "restore") as (done.replaced, replaced):
                forgotten = forgotten_so_far(connection)
                copying.replace_all(source, connection)
                done.forgotten_since = forgotten - forgotten_so_far(connection)
                with replaced.reading() as later:
                    done.desks = reconcile(connection, home, backup.made_at, later)
        key_values.remember(connection, "", "epoch", secrets.token_hex(8))


def _let_effects_finish(home: Home) -> None:
    """Waits briefly for running effects, so that fewer mails are in doubt after the restore."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        if not any(effects.is_leased(home, effect) for effect in effects.due(home)):
            return
        time.sleep(0.1)


def _clear_if_damaged(home: Home) -> Path | None:
    file = home.database.place
    if not isinstance(file, Path) or not file.exists() or _is_sound(file):
        return None
    if home.presence.is_alive(SERVICE):
        raise BadInput(f"{file} is damaged, and Steward has it open. Stop `steward run` first.")
    folder = home.path / REPLACED
    folder.mkdir(mode=0o700, exist_ok=True)
    kept = folder / f"damaged-{secrets.token_hex(4)}.db"
    for ending in ("-shm", "-wal", ""):
        if (part := Path(f"{file}{ending}")).exists():
            shutil.move(part, f"{kept}{ending}")
    return kept


def _is_sound(file: Path) -> bool:
    try:
        with closing(sqlite3.connect(file, timeout=30)) as database:
            return bool(database.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok")
    except sqlite3.OperationalError:
        return True  # It is locked or out of reach, which opening it will tell.
    except sqlite3.DatabaseError:
        return False


def _replace_files(home: Home, source: Path) -> bool:
    """True if the backup's settings differ, and were left beside the home's."""
    for folder in archive.FOLDERS:
        if (home.path / folder).is_symlink():
            shutil.rmtree(target := (home.path / folder).resolve(), ignore_errors=True)
        else:
            shutil.rmtree(target := home.path / folder, ignore_errors=True)
        if (source / folder).exists():
            shutil.move(source / folder, target)
    # A token that is here is newer than the backup's, which the provider may have revoked.
    for file in [one for one in source.rglob("*") if one.is_file()]:
        if not (target := home.path / file.relative_to(source)).exists():
            target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            shutil.move(file, target)
    ours = read_toml(home.settings_file)
    ours.pop("database", None)
    if differ := ours != read_toml(source / FILE_NAME):
        shutil.move(source / FILE_NAME, home.path / OTHER_SETTINGS)
    return differ
