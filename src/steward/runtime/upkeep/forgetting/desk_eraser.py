"""What `steward forget` asks of a desk whose records or matters need special care.

It works on the stored JSON, and every kind of desk is asked about every row, since the database may
still hold the rows of a desk that steward.toml no longer has.
"""

from collections.abc import Iterable
from typing import Any, ClassVar, TypeAlias

from steward.core.registration import registrations
from steward.runtime.home import Home
from steward.runtime.upkeep.person import ForgottenPerson
from steward.store.database import Connection, Row

Data: TypeAlias = dict[str, Any]


class DeskEraser:
    people: ClassVar[tuple[str, ...]] = ()
    """The kinds of record that give a person's `name` beside their `email`."""
    always_read: ClassVar[tuple[str, ...]] = ()
    """The kinds of record that may hold a person's words without their name or address."""
    shared_matters: ClassVar[tuple[str, ...]] = ()
    """The kinds of matter that go on, even if the person started them."""

    def __init__(self, connection: Connection, home: Home, address: str) -> None:
        self.connection, self.home, self.address = connection, home, address

    def other_names(self) -> Iterable[str]:
        """The names of things, which must not be erased as the person's."""
        return ()

    def deletes(self, record: Row) -> bool:
        """Whether the record is the person's own, though it has no field for their `email`."""
        return False

    def note_deleted(self, record: Row) -> None:
        """Called for each record that is deleted as the person's own."""

    def record_without(self, record: Row, person: ForgottenPerson) -> Data | None:
        """The record's new data. With None, the person's address and name are taken out."""
        return None

    def ends(self, matter: Row, is_asked_by_them: bool) -> bool | None:
        """Whether the matter ends with the person. With None, the usual rules decide."""
        return None

    def check_can_end(self, matter: Row) -> None:
        """Raises `TryLater` if the matter must not be ended yet."""

    def part_without(self, part: Data, desk: str, is_theirs: bool) -> Data:
        """Called for each object in the state of a matter that goes on."""
        return part

    def concerns(self, matter: Row) -> bool:
        """Whether a matter that goes on was about the person, so that its mails are erased."""
        return False

    def cautions(self) -> Iterable[str]:
        """What to tell whoever runs the command, once the records have been erased."""
        return ()


def erasers_for(connection: Connection, home: Home, address: str) -> list[DeskEraser]:
    classes = (desk.load(desk.eraser) for desk in registrations() if desk.eraser)
    return [eraser(connection, home, address) for eraser in classes]
