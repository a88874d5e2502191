"""What `import`, `list`, `doctor` and `restore` do at a library desk."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import Any, ClassVar

from steward.core.checks import Check
from steward.core.matters import Action
from steward.runtime.records import DeskContext, FileKind, FilePart, Load, Records
from steward.store import records
from steward.store.database import Connection
from steward.tables import Column, read_table

from ..desk import Book, LibraryDesk

_COLUMNS = (Column("title", required=True), Column("shelf", required=True))


class LibraryRecords(Records):
    file_kinds: ClassVar = {"books": FileKind("Titles and their shelves.", named_by="title")}

    def __init__(self, context: DeskContext) -> None:
        super().__init__(context, LibraryDesk(context.settings))
        self.listers = {"books": self.books}

    def books(self) -> list[dict[str, Any]]:
        with self.view() as view:
            return [asdict(book) for book in view.records(Book)]

    def read(self, file: Path, parts: Sequence[FilePart], today: date) -> Load:
        context, (_, hints) = self.context, parts[0]
        books = [Book(**row.values) for row in read_table(file, _COLUMNS, None, hints).rows]

        def store() -> str:
            with context.database.transaction() as connection:
                records.replace_all(connection, context.name, context.mode, Book, books)
            return f"Books: {len(books)} loaded."

        return Load(store)

    def checks(self, *, is_watched: bool) -> Iterator[Check]:
        count = len(self.books())
        yield Check("books", count > 0, f"{count} on file")

    def after_restore(self, connection: Connection) -> tuple[list[str], list[Action]]:
        return ["import the books again if any have moved since the backup."], []
