"""Puts a property desk together with its records."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any

from steward.desks.property.desk import PropertyDesk
from steward.desks.property.settings import PropertySettings
from steward.models.asking import Picker
from steward.models.labels import Model
from steward.runtime.property import imports
from steward.runtime.property.lists import Lists
from steward.runtime.settings import validated
from steward.store.database import Database


class PropertyRecords:
    def __init__(
        self, name: str, desk: PropertyDesk, database: Database, now: Callable[[], datetime]
    ) -> None:
        lists = Lists(name, desk, database, now)
        self.importers = imports.importers(database, name, desk.settings.currency)
        self.listers = lists.listers
        self.calendars = {"tours": lists.tours_calendar}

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
