"""A home: its settings, database, clock and desks, put together."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any, Self
from zoneinfo import ZoneInfo

from steward.adapters.llm.client import Llm
from steward.adapters.mailboxes import Mailbox, MailboxSettings, open_mailbox
from steward.core.desk import Desk
from steward.core.errors import BadInput
from steward.core.registration import Registration, desk_kinds, registration_of
from steward.core.settings import DeskSettings, Mode
from steward.models.local import LocalModel
from steward.runtime.llm import CappedLlm
from steward.runtime.mail_reader import MailReader
from steward.runtime.presence import Presence
from steward.runtime.records import DeskContext, Records
from steward.runtime.settings import FILE_NAME, HomeSettings, read_toml, suggestion, validated
from steward.store.database import Connection, Database
from steward.store.view import StoreView

Clock = Callable[[], datetime]


@dataclass(frozen=True, slots=True)
class HostedDesk:
    """One desk as a home runs it, together with its mailbox and its records."""

    name: str
    registration: Registration
    desk: Desk
    records: Records
    mailbox_settings: MailboxSettings
    mailbox: Mailbox

    @property
    def mode(self) -> Mode:
        """Shadow or live. Review counts as live here; only the settings tell those two apart."""
        return self.desk.settings.working_mode

    def view(self, connection: Connection, mode: Mode | None = None) -> StoreView:
        """The desk's matters and records, in its own mode unless another is given."""
        return StoreView(connection, self.name, mode or self.mode, self.desk.kinds)


def place_of(database: str, home: Path) -> Path | str:
    """Returns the SQLite path or the PostgreSQL URL that the `database` setting names."""
    return database if "://" in database else home / Path(database).expanduser()


class Home:
    """Reads the settings at once, and touches nothing else until it is used."""

    def __init__(self, path: Path, clock: Clock | None = None) -> None:
        self.path = path
        self.settings_file = path / FILE_NAME
        settings: HomeSettings = validated(
            HomeSettings, read_toml(self.settings_file), self.settings_file
        )
        if not settings.desks:
            raise BadInput(f"{self.settings_file} has no desk. Run `steward init` to add one.")
        self.zone = ZoneInfo(settings.timezone)
        self.database = self._open_database(place_of(settings.database, path))
        self.reader = MailReader()
        self.presence = Presence(self.database)
        self.model = LocalModel(settings.model_in(path))
        self.llms = {
            name: CappedLlm(Llm(name, table), self.database, self.now, self.today)
            for name, table in settings.llm.items()
        }
        self.hosted_desks: Mapping[str, HostedDesk] = {
            name: self._open_desk(name, table) for name, table in settings.desks.items()
        }
        self._refuse_a_shared_mailbox()
        self.settings = settings
        self._clock = clock or self._clock_from_environment()
        self.on_queued: Callable[[Connection, int], None] = lambda connection, effect_id: None
        """Called inside the commit that adds an effect. The service enqueues it there."""

    def now(self) -> datetime:
        """In UTC, like every instant."""
        return self._clock().astimezone(UTC)

    def local_now(self) -> datetime:
        """The current time in the home's zone. Never add a duration to it."""
        return self.now().astimezone(self.zone)

    def today(self) -> date:
        return self.local_now().date()

    def hosted(self, name: str) -> HostedDesk:
        if name not in self.hosted_desks:
            hint = (
                suggestion(name, self.hosted_desks)
                or f"Its desks are: {', '.join(self.hosted_desks)}."
            )
            raise BadInput(f"{self.settings_file} has no desk named {name!r}. {hint}")
        return self.hosted_desks[name]

    def check(self, *, watching: bool = False) -> None:
        """Raises `BadInput` for a setting that conflicts with the stored data or the machine."""
        for hosted in self.hosted_desks.values():
            hosted.records.check()
            if watching or hosted.mode is Mode.LIVE:
                hosted.mailbox.check_settings()

    def close(self) -> None:
        for hosted in self.hosted_desks.values():
            hosted.mailbox.close()
        self.presence.close()
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _open_database(self, place: Path | str) -> Database:
        return Database(place)

    def _open_desk(self, name: str, table: dict[str, Any]) -> HostedDesk:
        file, place = self.settings_file, f"desks.{name}"
        table = dict(table)
        kind, mailbox_table = table.pop("kind", None), table.pop("mailbox", None)
        if kind not in (kinds := desk_kinds()):
            found = "missing" if kind is None else repr(kind)
            raise BadInput(f"{file}: {place}.kind is {found}. Use one of: {', '.join(kinds)}.")
        registration = registration_of(kind)
        own: DeskSettings = validated(registration.load(registration.settings), table, file, place)
        records: Records = registration.load(registration.records)(self._context_of(name, own))
        if mailbox_table is None:
            raise BadInput(f"{file}: [{place}.mailbox] is missing. Add that table.")
        settings: MailboxSettings = validated(
            MailboxSettings, mailbox_table, file, place, "mailbox"
        )
        mailbox = open_mailbox(settings, home=self.path, desk=name, address=own.address)
        return HostedDesk(name, registration, records.desk, records, settings, mailbox)

    def _context_of(self, name: str, settings: DeskSettings) -> DeskContext:
        llm = next(iter(self.llms.values()), None)
        clock = (self.zone, self.now, self.today)
        return DeskContext(name, settings, self.path, self.database, *clock, self.model, llm)

    def _refuse_a_shared_mailbox(self) -> None:
        watched: dict[object, str] = {}
        for name, hosted in self.hosted_desks.items():
            box = hosted.mailbox_settings
            address = hosted.desk.settings.address
            if box.kind == "imap":
                place: object = (box.imap_host, box.imap_port, box.username or address, box.folder)
            elif box.kind == "graph":
                place = (box.graph_url, box.principal_name or address, box.folder.lower())
            else:
                continue
            if (first := watched.setdefault(place, name)) != name:
                raise BadInput(
                    f"{self.settings_file}: desks.{first} and desks.{name} would both answer "
                    "the same mail. Give each its own account or folder."
                )

    def _clock_from_environment(self) -> Clock:
        text = os.environ.get("STEWARD_NOW")
        if not text:
            return lambda: datetime.now(UTC)
        for hosted in self.hosted_desks.values():
            if hosted.mailbox_settings.kind != "folder":
                raise BadInput(
                    f"STEWARD_NOW is set, but {hosted.name} has a real mailbox. Unset it."
                )
            if hosted.records.outside_ledger:
                raise BadInput(
                    f"STEWARD_NOW is set, but {hosted.name} has a real ledger. Unset it."
                )
        try:
            now = datetime.fromisoformat(text)
        except ValueError:
            now = None
        if now is None or now.tzinfo is None:
            cure = "Write a time with its offset, like 2026-03-02T09:00:00-06:00."
            raise BadInput(f"STEWARD_NOW is {text!r}. {cure}")
        return lambda: now
