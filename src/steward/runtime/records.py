"""What the runtime asks of a desk besides decisions: imports, lists, checks and upkeep."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias
from zoneinfo import ZoneInfo

from steward.core.checks import Check
from steward.core.desk import Desk
from steward.core.files.states import Concern, Holding
from steward.core.matters import Action
from steward.core.records import Record as StoredRecord
from steward.core.records import RecordReader
from steward.core.settings import Mode
from steward.models.asking import Picker
from steward.models.labels import Model
from steward.models.local import LocalModel
from steward.runtime.alerting.problems import HealthProblem
from steward.runtime.file_history import note_dates
from steward.store.database import Connection, Database
from steward.store.view import StoreView

if TYPE_CHECKING:
    from steward.tables import Hints

Record: TypeAlias = Mapping[str, object]
Lister: TypeAlias = Callable[[], Iterable[Record]]
Importer: TypeAlias = Callable[[Path, date, "Hints"], str]
"""Takes a file and today's date, loads it wholly or not at all, and says what it loaded."""
Calendar: TypeAlias = Callable[[], bytes]

FilePart: TypeAlias = tuple[str, "Hints"]
"""A kind of records in a file, and how to read it."""


@dataclass(frozen=True, slots=True)
class Load:
    """A file that has been read, with no lock held, and is not stored yet."""

    store: Callable[[], str]
    """Stores the records, and returns a sentence that says what was loaded."""
    days: Mapping[str, date] = field(default_factory=dict)
    """For each kind that replaces what is on file, the day that it is true for."""
    is_current: Callable[[], bool] = lambda: True
    """Whether the records on file are unchanged since the file was read against them."""
    concerns: Callable[[], Sequence[Concern]] = tuple


Reader: TypeAlias = Callable[[Path, Sequence[FilePart], date], Load]


@dataclass(frozen=True, slots=True)
class FileKind:
    """A kind of file that a desk imports."""

    about: str
    """What such a file holds, for the console."""
    named_by: str = ""
    """If an import replaces all records of the kind, the list's field by which people know one."""
    is_dated: bool = False
    """Its figures are true for one day, which a person may give."""
    has_spending: bool = False
    """It has amounts whose sign a person may have to explain."""
    needs_the_model: bool = False
    page: str = ""
    """The console's page to show after an import, if not the import page."""


@dataclass(frozen=True, slots=True)
class RecordEvent:
    """What a webhook tells of a record that has changed."""

    topic: str
    verb: str
    data: dict[str, Any]


@dataclass(frozen=True, slots=True)
class DeskContext:
    """What a home gives each of its desks."""

    name: str
    settings: Any
    """An instance of the class that the desk has registered."""
    home: Path
    database: Database
    zone: ZoneInfo
    now: Callable[[], datetime]
    today: Callable[[], date]
    model: LocalModel
    llm: Picker | None
    original: "Records | None" = None
    """Set in a replay: the records of the real desk, of which this is a scratch copy."""
    reader: Model | None = None
    """Set in a replay: what to read mail with, in place of `model`."""

    @property
    def mode(self) -> Mode:
        mode: Mode = self.settings.working_mode
        return mode


class Records:
    """A subclass takes only the context, builds its desk, and overrides what it needs."""

    file_kinds: ClassVar[Mapping[str, FileKind]] = {}
    outside_tables: ClassVar[tuple[str, ...]] = ()
    """The tables of its settings that reach other systems. A replay leaves them out."""
    outside_ledger: str | None = None
    """The name of the service that its calls change, if they change anything outside Steward."""

    def __init__(self, context: DeskContext, desk: Desk) -> None:
        self.context, self.desk = context, desk
        self.model: Model = context.model
        """What the desk reads mail with."""
        self.importers = importers_of(self.read, self.file_kinds, context.database, context.name)
        self.listers: Mapping[str, Lister] = {}
        self.calendars: Mapping[str, Calendar] = {}
        """The lists that it also offers as an iCalendar file."""

    @property
    def edition(self) -> str:
        """Changes whenever `model` would read differently. Asking loads no model."""
        return self.context.model.edition

    @contextmanager
    def view(self) -> Iterator[StoreView]:
        """The desk's matters and records, for reading."""
        with self.context.database.reading() as connection:
            yield StoreView(connection, self.context.name, self.context.mode, self.desk.kinds)

    def read(self, file: Path, parts: Sequence[FilePart], today: date) -> Load:
        """Reads a file of the `file_kinds`, and stores nothing yet."""
        raise NotImplementedError

    def recognise(
        self, file: Path, hints: "Hints", today: date, *, is_report: bool
    ) -> Holding | None:
        """What a mailed file holds, or None if it is no file of records."""
        return None

    def remarks_after_import(self, kinds: Sequence[str]) -> list[str]:
        """Sentences to add to an import's summary, once its records are stored."""
        return []

    def check(self) -> None:
        """Raise `BadInput` if the settings disagree with what is stored."""

    def checks(self, *, is_watched: bool) -> Iterable[Check]:
        """For `steward doctor`. `is_watched` if a channel or a heartbeat would tell of trouble."""
        return ()

    def problems(self, connection: Connection) -> Iterable[HealthProblem]:
        """What is wrong with the systems that the desk relies on, for alerts. It calls none."""
        return ()

    def event_for(self, record: StoredRecord, before: RecordReader) -> RecordEvent | None:
        """What webhooks hear when this record is stored."""
        return None

    def is_stale(self) -> bool:
        """Whether `refresh` must run before the next mail is decided."""
        return False

    def refresh(self, *, in_background: bool = False) -> None:
        """Fetches and stores the outside data that is due, such as calendar feeds."""

    def prefetch(self) -> Callable[[], None]:
        """For a dry run: fetches what is stale, and returns the function that stores it."""
        return lambda: None

    def after_restore(self, connection: Connection) -> tuple[list[str], list[Action]]:
        """Makes restored matters safe. Returns sentences for the person, and actions to commit."""
        return [], []

    def after_reading_sent(self, connection: Connection, subjects: Sequence[str]) -> None:
        """After a restore, these are the subjects of its mails that the backup does not have."""


def importers_of(
    read: Reader, kinds: Iterable[str], database: Database, desk: str
) -> dict[str, Importer]:
    def import_file(kind: str, file: Path, today: date, hints: "Hints") -> str:
        while True:
            load = read(file, [(kind, hints)], today)
            with database.transaction():
                if load.is_current():
                    note_dates(database, desk, {k: min(day, today) for k, day in load.days.items()})
                    return load.store()

    return {kind: partial(import_file, kind) for kind in kinds}
