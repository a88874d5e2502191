"""Moves a home's tables from SQLite to PostgreSQL."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import tomlkit

from steward.adapters.mailboxes.atomic_files import write_whole
from steward.core.errors import BadInput, TryLater
from steward.runtime import effects
from steward.runtime.home import Home
from steward.runtime.presence import SERVICE
from steward.runtime.upkeep import archive
from steward.store import copying, erasing
from steward.store.database import Database


@dataclass(frozen=True, slots=True)
class Moved:
    to: str
    rows: int
    replaced: Path


def move(home: Home, url: str) -> Moved:
    """Until steward.toml names the new database, a failure leaves the home as it was."""
    if not url.startswith(("postgresql://", "postgres://")):
        raise BadInput("Name the database like postgresql://steward@localhost:5432/steward.")
    if home.database.is_shared:
        raise BadInput(
            f"This home is on {home.database.name} already. To move it again, back it up, change "
            "`database`, and restore it."
        )
    if not home.presence.locks.hold(SERVICE):
        raise BadInput(f"Steward is running on {home.path}. Stop it for the move.")
    with closing(Database(url)) as target, home.database.transaction() as source:
        if any(effects.is_leased(home, effect) for effect in effects.due(home)):
            raise TryLater("Another command is sending mail just now. Try again in a moment.")
        with target.transaction() as connection:
            if any(copying.counts(connection).values()):
                raise BadInput(f"{target.name} holds a home already. Name an empty database.")
            with archive.put_by(home, source, "move") as (replaced, _):
                copying.replace_all(source, connection)
            rows = sum(copying.counts(connection).values())
        _name_in_settings(home, url)
        # A command that read the settings a moment ago must fail, not store mail where none looks.
        copying.drop_all(source)
    erasing.compact(home.database)
    return Moved(target.name, rows, replaced)


def _name_in_settings(home: Home, url: str) -> None:
    settings = archive.settings_of(home)
    settings["database"] = url
    try:
        write_whole(home.settings_file.resolve(), tomlkit.dumps(settings).encode())
    except OSError as error:
        raise BadInput(
            f"The tables are copied, but {home.settings_file} cannot be written "
            f"({error.strerror}). Set `database` there yourself before Steward runs again."
        ) from None
