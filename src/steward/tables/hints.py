"""A person's answers to what a file leaves open, and their view of the reading."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal, TypeAlias, TypeVar

from steward.core.errors import BadInput
from steward.tables.cells import Line
from steward.tables.columns import Column, Header

T = TypeVar("T")
Answers: TypeAlias = Mapping[str, Any]
"""The hints that hold for every file of one layout, by their names, as plain data."""


class Unsettled(BadInput):
    """The file leaves open what `hint` settles. The cure names its command-line option."""

    def __init__(
        self, problem: str, cure: str, hint: str, column: tuple[str, str] | None = None
    ) -> None:
        super().__init__(f"{problem}. {cure}.")
        self.problem, self.hint = f"{problem}.", hint
        self.column = column
        """A name and a header that probably belong together."""


@dataclass(frozen=True, slots=True)
class TableLocation:
    """Where a file's table seems to be, before any of it is checked."""

    sheets: Sequence[str]
    sheet: str
    header: Header
    columns: Sequence[Column]
    given: Mapping[str, str]
    """The columns that a person has chosen, now or for an earlier file."""
    sample: Sequence[Line]

    @property
    def names(self) -> dict[int, str]:
        """What each column is read as, by its place."""
        names = {at: name for name, at in self.header.places.items()}
        return names | {at: one.name for one in self.columns for at in self.header.repeats_of(one)}


class ReadObserver:
    """Follows a reading. This one looks away; a command shows progress."""

    def track(self, items: Iterable[T], stage: str, total: int) -> Iterable[T]:
        return items

    def saw_header(self, found: TableLocation) -> None:
        pass


@dataclass(frozen=True, slots=True)
class Hints:
    """Each is named after its command-line option. None leaves the matter to the file."""

    date_order: Literal["dmy", "mdy", "ymd"] | None = None
    decimal: Literal["point", "comma"] | None = None
    spending: Literal["negative", "positive"] | None = None
    column: Mapping[str, str] = field(default_factory=dict)
    """For a column's name, its header in the file or, where there is none, its number."""
    sheet: str | None = None
    as_of: date | None = None
    earlier: Mapping[str, Answers] = field(default_factory=dict)
    """By layout. Two banks can share a header, so these yield to what a file itself proves."""
    witness: ReadObserver = field(default_factory=ReadObserver)
    content: bytes | None = field(default=None, repr=False)
    """The bytes of a file that came by mail, whose path only names it."""

    @property
    def answers(self) -> Answers:
        lasting = ("date_order", "decimal", "spending", "column")
        return {name: getattr(self, name) for name in lasting if getattr(self, name)}


NO_HINTS = Hints()
