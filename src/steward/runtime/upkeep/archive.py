"""A backup: one zip file with the settings, an SQLite copy of the tables, and the home's files.

No copy of the tables has a name on the disk until it is a whole backup, so a kill leaves none.
"""

import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import IO

import tomlkit
from pydantic import AwareDatetime, BaseModel, ValidationError
from sqlalchemy.exc import OperationalError

from steward.core.errors import BadInput
from steward.runtime.home import Home
from steward.runtime.settings import FILE_NAME, read_toml
from steward.runtime.upkeep.permissions import REPLACED
from steward.runtime.upkeep.temp_files import UNPACKED, scratch_in, written_whole
from steward.store import copying
from steward.store.anonymous_file import unnamed_database
from steward.store.database import Connection, Database

FOLDERS = ("golden", "classifier")

_FORMAT = 1
_MANIFEST = "backup.json"
_DATABASE = "steward.db"
_NO_ROOM = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE", "SQLITE_IOERR_TRUNCATE")
_CACHES = ("readings.db", "sweep.db")


class _Manifest(BaseModel):
    format: int
    made_at: AwareDatetime


@dataclass(frozen=True, slots=True)
class Backup:
    """An unpacked backup. Its `folder` holds only the files that belong in a home."""

    made_at: datetime
    database: Database
    folder: Path


def back_up(home: Home, target: Path, *, with_tokens: bool = False) -> Path:
    """Writes a backup without blocking other work. In a folder, the file is named by the time."""
    if target.is_dir():
        target = _unused(target, "steward", home.now())
    elif target.exists() and not _is_a_backup(target):
        raise BadInput(f"{target} exists and is no backup of Steward's. Name another file.")
    made_at = home.now()
    with _room_in(target.parent), unnamed_database(target.parent, str(target)) as (copy, tables):
        with home.database.reading() as connection:
            _snapshot(connection, copy)
        _pack(home, tables, target, made_at, with_tokens)
    return target


@contextmanager
def put_by(home: Home, connection: Connection, occasion: str) -> Iterator[tuple[Path, Database]]:
    """Backs up what is about to be replaced, and keeps that copy's tables open during the block."""
    folder = home.path / REPLACED
    folder.mkdir(mode=0o700, exist_ok=True)
    target = _unused(folder, f"before-{occasion}", home.now())
    with _room_in(folder), unnamed_database(folder, str(target)) as (copy, tables):
        _snapshot(connection, copy)
        _pack(home, tables, target, home.now(), with_tokens=False)
        yield target, copy


@contextmanager
def unpacked(file: Path, within: Path) -> Iterator[Backup]:
    """Unpacks a backup, checks all of it and migrates its tables before yielding it."""
    manifest = _manifest_of(file)
    if manifest.format > _FORMAT:
        raise BadInput(f"{file} was written by a newer Steward. Upgrade Steward to restore it.")
    with _room_in(within), scratch_in(within) as scratch, ExitStack() as stack:
        folder = scratch / UNPACKED
        try:
            with zipfile.ZipFile(file) as archive:
                archive.getinfo(FILE_NAME)
                with archive.open(_DATABASE) as tables:
                    database, _ = stack.enter_context(unnamed_database(within, str(file), tables))
                archive.extractall(folder, set(archive.namelist()) - {_MANIFEST, _DATABASE})
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError) as error:
            raise BadInput(f"{file} is damaged ({error}). Use another backup.") from None
        for path in folder.rglob("*"):
            path.chmod(0o700 if path.is_dir() else 0o600)
        database.engine  # noqa: B018
        yield Backup(manifest.made_at, database, folder)


def settings_of(home: Home) -> tomlkit.TOMLDocument:
    """Reads steward.toml for editing. Its comments are preserved if the file is in UTF-8."""
    try:
        return tomlkit.parse(home.settings_file.read_text(encoding="utf-8-sig"))
    except ValueError:
        return tomlkit.parse(tomlkit.dumps(read_toml(home.settings_file)))


def _snapshot(source: Connection, copy: Database) -> None:
    try:
        with copy.transaction() as target:
            copying.replace_all(source, target)
    except (BadInput, OperationalError) as error:
        cause = getattr(error.__cause__, "orig", error.__cause__)
        if getattr(cause, "sqlite_errorname", "").startswith(_NO_ROOM):
            raise OSError(f"the copy could not be written ({cause})") from error
        raise


def _pack(
    home: Home, tables: IO[bytes], target: Path, made_at: datetime, with_tokens: bool
) -> None:
    # Restored elsewhere, it must not take over the database that it came from.
    settings = settings_of(home)
    settings.pop("database", None)
    with (
        written_whole(target) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        manifest = _Manifest(format=_FORMAT, made_at=made_at)
        archive.writestr(_MANIFEST, manifest.model_dump_json())
        archive.writestr(FILE_NAME, tomlkit.dumps(settings))
        with archive.open(_DATABASE, "w", force_zip64=True) as member:
            tables.seek(0)
            shutil.copyfileobj(tables, member)
        for path in dict.fromkeys(_files(home, with_tokens)):
            archive.write(path, path.relative_to(home.path))


def _files(home: Home, with_tokens: bool) -> Iterator[Path]:
    for folder in (*FOLDERS, "tokens") if with_tokens else FOLDERS:
        for path in sorted((home.path / folder).rglob("*")):
            if path.is_file() and not path.name.startswith((".", *_CACHES)):
                yield path
    for hosted in home.hosted_desks.values():
        if (box := hosted.mailbox_settings).kind != "folder":
            client = box.oauth_client_file if with_tokens and box.kind == "imap" else None
            for named in filter(None, (box.ca_file, client)):
                is_inside = not named.is_absolute() and ".." not in named.parts
                if is_inside and (home.path / named).is_file():
                    yield home.path / named


def _manifest_of(file: Path) -> _Manifest:
    try:
        with zipfile.ZipFile(file) as archive:
            return _Manifest.model_validate_json(archive.read(_MANIFEST))
    except OSError as error:
        raise BadInput(f"{file}: {error.strerror}. Name a file from `steward backup`.") from None
    except (zipfile.BadZipFile, zlib.error, KeyError, ValidationError):
        raise BadInput(f"{file} is no backup of Steward's, or it is cut short.") from None


def _is_a_backup(file: Path) -> bool:
    try:
        return file.is_file() and bool(_manifest_of(file))
    except BadInput:
        return False


def _unused(folder: Path, stem: str, now: datetime) -> Path:
    name = f"{stem}-{now.astimezone(UTC):%Y%m%dT%H%M%SZ}"
    taken = len(list(folder.glob(f"{name}*.zip")))
    return folder / (f"{name}-{taken + 1}.zip" if taken else f"{name}.zip")


@contextmanager
def _room_in(within: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cure = "Check that the folder exists, is yours, and has room."
        raise BadInput(f"{within}: {error.strerror or error}. {cure}") from None
