"""Keeps a home's files private to their owner, and finds leftover copies of its data."""

import os
from contextlib import suppress
from pathlib import Path

from steward.runtime.settings import FILE_NAME
from steward.runtime.upkeep.temp_files import sweep

REPLACED = "replaced"
"""The folder for what a restore or a move has put out of use."""

_OURS = (FILE_NAME, f"{FILE_NAME}.*", "*.db", "*.db-wal", "*.db-shm", ".*.lock")
_FOLDERS = ("golden", "classifier", "tokens", "run", REPLACED)


def copies_in(home: Path) -> list[Path]:
    """Files that hold people's mail, and that nothing uses."""
    return [file for file in home.glob(f"{REPLACED}/**/*") if file.is_file()]


def sweep_home(home: Path) -> None:
    """Remove what a killed backup, restore or move has left in it."""
    for folder in (home, home / REPLACED):
        sweep(folder)


def make_private(home: Path) -> None:
    """Restricts access to Steward's own files. Other people's files in the home are left alone."""
    for pattern in (*_OURS, *_FOLDERS):
        for path in home.glob(pattern):
            with suppress(OSError):  # Such as a settings file that is mounted read-only.
                found = path.lstat()
                if found.st_mode & 0o077 and found.st_uid == os.getuid() and not path.is_symlink():
                    path.chmod(found.st_mode & 0o700)
