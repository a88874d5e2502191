"""Puts a property desk together with its records."""

from collections.abc import Callable, Sequence
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from steward.core.files.states import Holding
from steward.desks.property.app import imports
from steward.desks.property.app.lists import Lists
from steward.desks.property.desk import PropertyDesk
from steward.desks.property.settings import PropertySettings
from steward.models.asking import Picker
from steward.models.labels import Model
from steward.runtime.records import Load, Part
from steward.runtime.settings import validated
from steward.store.database import Database

if TYPE_CHECKING:
    from steward.tables import Hints


class PropertyRecords:
    def __init__(
        self, name: str, desk: PropertyDesk, database: Database, now: Callable[[], datetime]
    ) -> None:
        lists = Lists(name, desk, database, now)
        self._office = imports.Office(database, name, desk.settings.currency)
        self.importers = imports.importers(database, name, desk.settings.currency)
        self.listers = lists.listers
        self.calendars = {"tours": lists.tours_calendar}

    def read(self, file: Path, parts: Sequence[Part], today: date) -> Load:
        return self._office.read(file, parts, today)

    def recognise(
        self, file: Path, hints: "Hints", today: date, *, is_report: bool
    ) -> Holding | None:
        from steward.desks.property.files.detection import recognise

        shelves = self._office.shelves({"units", "tenants"})
        units = {one.name for one in shelves["units"]} | {one.unit for one in shelves["tenants"]}
        return recognise(file, hints, units, today, is_report=is_report)

    def check(self) -> None:
        """No setting of this desk depends on what is stored."""


def open_property_desk(
    name: str,
    table: dict[str, Any],
    file: Path,
    database: Database,
    now: Callable[[], datetime],
    model: Model,
    llm: Picker | None,
) -> tuple[PropertyDesk, PropertyRecords]:
    desk = PropertyDesk(validated(PropertySettings, table, file, "desks", name), model, llm)
    return desk, PropertyRecords(name, desk, database, now)
