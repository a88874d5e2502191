"""A live copy of one desk that touches nothing real, on a clock of its own."""

import copy
import tempfile
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import tomlkit

from steward.core.errors import BadInput
from steward.core.settings import DeskSettings
from steward.golden.desk_labels import labels_of
from steward.golden.prefetched_mail import PrefetchedReader
from steward.golden.temporary import TemporaryDatabase, TemporaryMailbox
from steward.models.labels import Model
from steward.runtime.home import Home, HostedDesk
from steward.runtime.records import DeskContext
from steward.runtime.settings import FILE_NAME, read_toml


@dataclass(frozen=True, slots=True)
class ReplayOptions:
    """How a replay differs from the desk as it is set up."""

    changes: Sequence[str] = ()
    """Each like `team_monitored=false` or `lanes.lead="off"`."""
    asks_llm: bool = False


AS_SET_UP = ReplayOptions()


class Scratch(Home):
    """Every lane that is not off is live, and no other system is connected."""

    database: TemporaryDatabase
    reader: PrefetchedReader

    def __init__(
        self, real: Home, desk: str, trial: ReplayOptions = AS_SET_UP, cache: Model | None = None
    ) -> None:
        self.clock = datetime.now(UTC)
        self.mailbox = TemporaryMailbox()
        self._real, self._cache = real.hosted(desk), cache
        settings = read_toml(real.settings_file)
        self._table = _as_if_live(settings["desks"][desk], trial.changes)
        for outside in self._real.records.outside_tables:
            self._table.pop(outside, None)
        kept = {"timezone", "llm"} if trial.asks_llm else {"timezone"}
        settings = {key: settings[key] for key in kept & settings.keys()}
        self._folder = tempfile.TemporaryDirectory(prefix="steward-replay-")
        file = Path(self._folder.name, FILE_NAME)
        file.write_text(tomlkit.dumps(settings | {"desks": {desk: self._table}}), encoding="utf-8")
        try:
            super().__init__(file.parent, lambda: self.clock)
        except BadInput as error:
            self._folder.cleanup()
            raise BadInput(str(error).replace(str(file), "--set")) from None
        self.reader = PrefetchedReader()

    @property
    def its_post(self) -> HostedDesk:
        return self.hosted_desks[self._real.name]

    @contextmanager
    def trusting(self, address: str) -> Iterator[None]:
        """For someone who has since left the team."""
        name, hosted_desks = self._real.name, self.hosted_desks
        key = labels_of(self._real).team_setting
        named = self._table.get(key, [])
        people = [named, address] if isinstance(named, str) else [*named, address]
        self.hosted_desks = {name: self._open_desk(name, self._table | {key: people})}
        try:
            yield
        finally:
            self.hosted_desks = hosted_desks

    def close(self) -> None:
        super().close()
        self._folder.cleanup()

    def _open_database(self, place: Path | str) -> TemporaryDatabase:
        return TemporaryDatabase(place)

    def _open_desk(self, name: str, table: dict[str, Any]) -> HostedDesk:
        hosted = super()._open_desk(name, table)
        return replace(hosted, mailbox_settings=self._real.mailbox_settings, mailbox=self.mailbox)

    def _context_of(self, name: str, settings: DeskSettings) -> DeskContext:
        original = self._real.records
        self.model = original.context.model  # It may be loaded already.
        context = super()._context_of(name, settings)
        return replace(context, original=original, reader=self._cache or original.model)


def _as_if_live(table: Mapping[str, Any], changes: Sequence[str]) -> dict[str, Any]:
    live = copy.deepcopy(dict(table))
    for change in changes:
        _merge(live, _parsed(change))
    if isinstance(lanes := live.get("lanes"), dict):
        live["lanes"] = {lane: switch for lane, switch in lanes.items() if switch == "off"}
    return live | {"kind": table["kind"], "mode": "live", "mailbox": {"kind": "folder"}}


def _parsed(change: str) -> dict[str, Any]:
    """A shell eats the quotes round a text, so what is no other value is taken as one."""
    key, equals, value = change.partition("=")
    for line in (change, f"{key}={tomlkit.string(value.strip()).as_string()}") if equals else ():
        try:
            return tomllib.loads(line)
        except tomllib.TOMLDecodeError:
            continue
    raise BadInput(f"--set {change} is no setting. Write it like --set team_monitored=false.")


def _merge(table: dict[str, Any], changes: Mapping[str, Any]) -> None:
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(table.get(key), dict):
            _merge(table[key], value)
        else:
            table[key] = value
