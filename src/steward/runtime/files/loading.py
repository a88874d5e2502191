"""Carries out `TakeFile`. The file is read with no lock held, and stored in one commit."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import Any

from steward.core.errors import BadInput
from steward.core.files.states import (
    KINDS,
    Concerning,
    Faulty,
    Feed,
    Ignored,
    MailedFile,
    Outdated,
    Taken,
    with_answers,
)
from steward.core.settings import Mode
from steward.runtime.file_history import (
    earlier_answers,
    newer_on_file,
    note_dates,
    remember_answers,
)
from steward.runtime.files.questions import question_for
from steward.runtime.home import Home, HostedDesk
from steward.runtime.records import Load
from steward.store import mails, records
from steward.tables import Hints
from steward.tables.hints import Unsettled
from steward.tables.previews import PreviewRecorder

Storing = Callable[[], object | None]
"""Runs inside the commit, and gives the call's event. None if the file must be read again."""

_GONE = "Its mail has been erased since. Please send the file again."


def read_file(
    home: Home, hosted: HostedDesk, file: MailedFile, mode: Mode, *, pretend: bool
) -> Storing:
    taking = _Taking(home, hosted, file, mode, PreviewRecorder())
    result = taking.read()

    def store() -> object | None:
        if not pretend:
            return taking.store(result)
        with home.database.rehearsal():
            return taking.store(result)

    return store


@dataclass(frozen=True)
class _Taking:
    home: Home
    hosted: HostedDesk
    file: MailedFile
    mode: Mode
    keeper: PreviewRecorder

    def read(self) -> object:
        """A `Load`, or the event that ends the call."""
        file, holding = self.file, self.file.holding
        if holding.problem:
            return Faulty(holding.problem)
        if not file.kinds:
            return holding.question if holding.question and KINDS not in file.answers else Ignored()
        with self.home.database.reading() as connection:
            raw = mails.raw(connection, file.mail_id)
        files = self.home.reader.read(raw).files if raw else ()
        if len(files) <= file.place:
            return Faulty(_GONE)
        try:
            return self._read(files[file.place].content, file.kinds)
        except Unsettled as error:
            return question_for(error, self.keeper.found, file.answers) or Faulty(error.problem)
        except BadInput as error:
            return Faulty(str(error))

    def store(self, result: object) -> object | None:
        database, desk, file = self.home.database, self.hosted.name, self.file
        if isinstance(result, Load) and (not result.is_current() or self._older_kinds(result)):
            return None
        if file.answers and isinstance(result, Load | Concerning | Outdated | Ignored):
            for layout in {file.holding.layout, *self._layouts()}:
                remember_answers(database, desk, layout, self._answers(layout))
        if not isinstance(result, Load):
            return result
        try:
            with database.transaction():
                note_dates(database, desk, self._days(result), file.written_at)
                said = [result.store(), *self.keeper.table.notes]
                return Taken(" ".join(said + self.hosted.records.remarks_after_import(file.kinds)))
        except BadInput as error:
            return Faulty(str(error))

    def _read(self, content: bytes, kinds: Sequence[str]) -> object:
        file = self.file
        parts = [(kind, self._hints(kind, content)) for kind in kinds]
        load = self.hosted.records.read(
            Path(file.name), parts, file.holding.exported or self._sent_on
        )
        if older := self._older_kinds(load):
            # Last night's rent roll may still be the newest word on who lives where.
            rest = [kind for kind in kinds if kind not in older]
            return self._read(content, rest) if rest else Outdated()
        with self.home.database.reading() as connection:
            feeds = records.find(connection, self.hosted.name, self.mode, Feed, key=file.topic)
        settled = {key for feed in feeds for key in feed.settled}
        concerns = tuple(
            one for one in (*file.concerns, *load.concerns()) if one.key not in settled
        )
        return load if set(concerns) <= set(file.agreed) else Concerning(concerns)

    def _hints(self, kind: str, content: bytes) -> Hints:
        """Returns the hints for reading. Answers about this very file override what it seems to
        show.
        """
        layout, given = self.file.holding.layout, self.file.answers
        answers = self._answers(layout)
        earlier = earlier_answers(self.home.database, self.hosted.name) | {layout: answers}
        hints = Hints(earlier=earlier, witness=self.keeper, content=content)
        own = {name: given[name] for name in ("date_order", "spending") if name in given}
        return replace(
            hints, sheet=self.file.holding.sheets.get(kind) or answers.get("sheet"), **own
        )

    def _answers(self, layout: str) -> dict[str, Any]:
        earlier = earlier_answers(self.home.database, self.hosted.name).get(layout, {})
        return with_answers(earlier, self.file.answers)

    def _layouts(self) -> list[str]:
        table = getattr(self.keeper, "table", None)
        return [table.grid.layout] if table and not self.file.holding.sheets else []

    @property
    def _sent_on(self) -> date:
        return self.file.written_at.astimezone(self.home.zone).date()

    def _days(self, load: Load) -> Mapping[str, date]:
        """Returns the report's dates, capped so that a future date cannot block later reports."""
        return {kind: min(day, self._sent_on) for kind, day in load.days.items()}

    def _older_kinds(self, load: Load) -> set[str]:
        database, sent_at = self.home.database, self.file.written_at
        return newer_on_file(database, self.hosted.name, self._days(load), sent_at)
