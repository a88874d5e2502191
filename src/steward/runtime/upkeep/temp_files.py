"""Temporary files for a backup or a restore, which must not outlast a killed process."""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

_PREFIX = ".steward-"
_LOCK = "lock"
_DRAFT = "draft.zip"
UNPACKED = "home"

_DATABASE = ("steward.db", "steward.db-wal", "steward.db-shm", "steward.db-journal", "run")
_CONTENTS = {_LOCK, _DRAFT, UNPACKED, *_DATABASE}
"""Steward used to keep a copy of the tables there too."""


@contextmanager
def scratch_in(within: Path) -> Iterator[Path]:
    """Yields a temporary folder on the target's disk. If we are killed, `sweep` removes it."""
    sweep(within)
    while True:
        folder = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=within))
        with _locked(folder) as is_ours:  # Another process may have swept it up already.
            if is_ours:
                try:
                    yield folder
                finally:
                    shutil.rmtree(folder, ignore_errors=True)
                return


def sweep(within: Path) -> None:
    """Remove the scratch folders that no living process holds, and nothing that is not ours."""
    for folder in within.glob(f"{_PREFIX}*/"):
        with suppress(OSError):
            if not folder.is_symlink() and {one.name for one in folder.iterdir()} <= _CONTENTS:
                with _locked(folder) as is_abandoned:
                    if is_abandoned:
                        shutil.rmtree(folder)


@contextmanager
def written_whole(target: Path) -> Iterator[IO[bytes]]:
    """A private file that has no name until it is complete, and then replaces `target`."""
    with _unnamed_file(target.parent) as file:
        yield file
        file.flush()
        with scratch_in(target.parent) as folder:
            draft = folder / _DRAFT
            _give_a_name(file, draft)
            with draft.open("r+b") as named:
                os.fsync(named.fileno())
            draft.replace(target)


def _unnamed_file(folder: Path) -> IO[bytes]:
    """Opens a file with no name yet. Unlike one from `tempfile`, it can be given a name later."""
    try:
        return os.fdopen(os.open(folder, os.O_TMPFILE | os.O_RDWR, 0o600), "r+b")
    except (AttributeError, OSError):
        return tempfile.TemporaryFile(dir=folder)


def _give_a_name(file: IO[bytes], path: Path) -> None:
    """Links an unnamed file into its folder. Where the system cannot do that, it is copied."""
    os.fsync(file.fileno())
    try:
        # Given a descriptor, which an absolute path ignores, Python follows the link in /proc.
        os.link(f"/proc/self/fd/{file.fileno()}", path, src_dir_fd=file.fileno())
    except OSError:
        path.touch(mode=0o600)
        file.seek(0)
        with path.open("wb") as copy:
            shutil.copyfileobj(file, copy)


@contextmanager
def _locked(folder: Path) -> Iterator[bool]:
    path = folder / _LOCK
    try:
        lock = path.open("a")
    except FileNotFoundError:
        yield False
        return
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            yield False
        else:
            yield path.exists()
