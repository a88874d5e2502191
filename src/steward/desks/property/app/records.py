"""Puts a property desk together with its records."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from steward.core.checks import Check
from steward.core.files.states import Holding
from steward.core.records import Record, RecordReader
from steward.core.settings import Mode
from steward.desks.property.app import imports
from steward.desks.property.app.calendars import Feeds
from steward.desks.property.app.checkup import check_records, check_settings
from steward.desks.property.app.corrections import CorrectedModel
from steward.desks.property.app.events import news_of
from steward.desks.property.app.lists import Lists
from steward.desks.property.desk import PropertyDesk
from steward.desks.property.duplicate_policies import unsettled_repeats
from steward.desks.property.files.loaded import remark
from steward.desks.property.repairs.work_orders import Tally, ids_in
from steward.desks.property.settings import PropertySettings
from steward.runtime.alerting.problems import HealthProblem
from steward.runtime.records import DeskContext, FilePart, Load, RecordEvent, Records
from steward.store import records
from steward.store.database import Connection

if TYPE_CHECKING:
    from steward.tables import Hints


_BEFORE_THE_FIRST_ORDER = 1000


class PropertyRecords(Records):
    file_kinds = imports.FILE_KINDS
    outside_tables = ("calendars",)

    def __init__(self, context: DeskContext) -> None:
        settings: PropertySettings = context.settings
        self._corrected = CorrectedModel(context.model, context.home)
        model = context.reader or self._corrected
        super().__init__(context, PropertyDesk(settings, model, context.llm))
        self.model = model
        self.feeds = Feeds(context, settings.calendars)
        self._office = imports.Office(context.database, context.name, settings.currency)
        lists = Lists(self.view, settings)
        self.listers, self.calendars = lists.listers, {"tours": lists.tours_calendar}

    @property
    def edition(self) -> str:
        return self._corrected.edition

    def read(self, file: Path, parts: Sequence[FilePart], today: date) -> Load:
        return self._office.read(file, parts, today)

    def recognise(
        self, file: Path, hints: "Hints", today: date, *, is_report: bool
    ) -> Holding | None:
        from steward.desks.property.files.detection import recognise

        by_kind = self._office.by_kind({"units", "tenants"})
        units = {one.name for one in by_kind["units"]} | {one.unit for one in by_kind["tenants"]}
        return recognise(file, hints, units, today, is_report=is_report)

    def remarks_after_import(self, kinds: Sequence[str]) -> list[str]:
        """Names the policies that nearly repeat each other."""
        if "policies" not in kinds:
            return []
        with self.view() as view:
            pairs = unsettled_repeats(view, self.context.model)
        found = remark("Nearly the same", [f'"{a.question}" and "{b.question}"' for a, b in pairs])
        return [*found, "Choose which to keep on the console's Policies page."] if found else []

    def checks(self, *, is_watched: bool) -> Iterator[Check]:
        yield from check_records(self)
        yield from check_settings(self.context.settings, is_watched=is_watched)
        yield from self.feeds.checks()

    def problems(self, connection: Connection) -> Iterable[HealthProblem]:
        return self.feeds.problems(connection)

    def event_for(self, record: Record, before: RecordReader) -> RecordEvent | None:
        return news_of(record, before)

    def is_stale(self) -> bool:
        return self.feeds.is_stale()

    def refresh(self, *, in_background: bool = False) -> None:
        if in_background:
            self.feeds.refresh_in_background()
        else:
            self.feeds.refresh()

    def prefetch(self) -> Callable[[], None]:
        return partial(self.feeds.keep, self.feeds.fetch_due())

    def after_reading_sent(self, connection: Connection, subjects: Sequence[str]) -> None:
        """A vendor who has been sent WO-1042 must never get another job under that number."""
        counted = records.find(connection, self.context.name, Mode.LIVE, Tally, key="orders")
        named = (id_ for subject in subjects for id_ in ids_in(subject))
        used = [int(id_.removeprefix("WO-")) - _BEFORE_THE_FIRST_ORDER for id_ in named]
        count = max((tally.count for tally in counted), default=0)
        # People's own subjects come back in our replies, and may name any number.
        highest = max((one for one in used if one <= count + len(subjects)), default=0)
        if highest > count:
            records.keep(connection, self.context.name, Mode.LIVE, [Tally("orders", highest)])
