"""What is known of a mailed file, and what can come of reading it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, ClassVar

from steward.core.matters import Call, State
from steward.core.records import Record
from steward.core.replies import Origin
from steward.mail.document import Block

RECORDS = "records"
"""The intent of a mail that brings records, or answers a question about such a file."""

TAKING, QUESTION, READ_BACK, REPORT = "files", "file-question", "file-read-back", "report"
"""The kinds of matter."""

KINDS = "kinds"
"""Among the answers about a layout, the kinds of records that it holds."""


@dataclass(frozen=True, slots=True)
class Option:
    word: str
    meaning: str
    answers: dict[str, Any]
    """The answers that choosing it gives, in the form in which they are kept for the layout."""


IGNORE = Option("ignore", "I leave it, and other files with these columns, alone", {KINDS: []})


@dataclass(frozen=True, slots=True)
class FileQuestion:
    text: str
    options: tuple[Option, ...]
    """The options to choose from. `IGNORE` is always offered as well."""
    doubt: str = ""
    """A sentence that says what in the file is ambiguous."""

    @property
    def choices(self) -> tuple[Option, ...]:
        return (*self.options, IGNORE)


@dataclass(frozen=True, slots=True)
class Holding:
    """The kinds of records that a file holds, as its columns and values show."""

    layout: str
    """A fingerprint that is the same for every file that the same program exports."""
    kinds: tuple[str, ...] = ()
    """The kinds of records, in the order in which they are loaded."""
    sheets: dict[str, str] = field(default_factory=dict)
    """For a kind, the one sheet that holds it, where the file has several."""
    question: FileQuestion | None = None
    exported: date | None = None
    problem: str = ""
    """Why the file cannot be opened, if it cannot."""


@dataclass(frozen=True, slots=True)
class Concern:
    """A reason to ask a person before a file is imported."""

    key: str
    """Identifies the concern, and stays the same when its figures change from night to night."""
    line: str
    is_settled_once: bool = False
    """Whether a yes also holds for this sender's later files of the same layout."""


@dataclass(frozen=True, slots=True)
class MailedFile:
    """A file attached to a mail. Its bytes stay in the stored mail, and are erased with that."""

    mail_id: int
    place: int
    name: str
    sender: str
    written_at: datetime
    holding: Holding
    is_report: bool
    """Whether a program sent it, in which case its sender gets no reply."""
    concerns: tuple[Concern, ...] = ()
    """The concerns that the mail itself raises, whatever the file holds."""
    answers: dict[str, Any] = field(default_factory=dict)
    agreed: tuple[Concern, ...] = ()

    @property
    def kinds(self) -> tuple[str, ...]:
        return tuple(self.answers.get(KINDS, self.holding.kinds))

    @property
    def topic(self) -> str:
        return f"{self.sender} {self.holding.layout}"


@dataclass(frozen=True, slots=True)
class Feed(Record):
    """Remembers what people were told about one sender's files of one layout, to say it once."""

    topic: str
    newest: MailedFile | None = None
    """A later file to which the open question applies word for word."""
    passed_over: tuple[MailedFile, ...] = ()
    """All such files, where a newer one does not hold what they do."""
    refused: tuple[Concern, ...] = ()
    settled: tuple[str, ...] = ()
    """The keys of the concerns that a yes has settled for good."""
    failing_since: datetime | None = None
    """When a person was last told that its files cannot be read."""

    @property
    def key(self) -> str:
        return self.topic


@dataclass(frozen=True, slots=True)
class TakeFile(Call):
    """A call to import a file. The records are stored in the same commit as its result."""

    file: MailedFile


@dataclass(frozen=True, slots=True)
class Taken:
    summary: str


@dataclass(frozen=True, slots=True)
class Outdated:
    """The file was not imported, because the records on file are newer."""


@dataclass(frozen=True, slots=True)
class Ignored:
    """A person has said that files of this layout hold no records."""


@dataclass(frozen=True, slots=True)
class Faulty:
    problem: str


@dataclass(frozen=True, slots=True)
class Concerning:
    concerns: tuple[Concern, ...]


@dataclass(frozen=True, slots=True)
class Audience:
    """Who is told the result of an import. Nobody is told about a report that loads well."""

    to: tuple[str, ...] = ()
    origin: Origin | None = None
    follows: int | None = None


@dataclass(frozen=True, slots=True)
class Taking(State):
    files: tuple[MailedFile, ...]
    """The files that remain. The first is being read."""
    audience: Audience
    said: tuple[Block, ...] = ()
    closing: tuple[Block, ...] = ()
    has_words: bool = False
    """Whether the mail also has a request, and so is decided again after the import."""


@dataclass(frozen=True, slots=True)
class Done(State):
    is_open: ClassVar[bool] = False


@dataclass(frozen=True, slots=True)
class Asked(State):
    file: MailedFile
    question: FileQuestion
    until: datetime

    @property
    def due_at(self) -> datetime:
        return self.until


@dataclass(frozen=True, slots=True)
class WasAsked(State):
    """The question is closed. It is kept, since a later answer may correct the first."""

    is_open: ClassVar[bool] = False

    file: MailedFile
    question: FileQuestion


@dataclass(frozen=True, slots=True)
class Chose:
    origin: Origin
    option: Option | None
    """None if the reply names no one option."""


@dataclass(frozen=True, slots=True)
class Proposal:
    file: MailedFile
    concerns: tuple[Concern, ...]


def with_answers(earlier: Mapping[str, Any], later: Mapping[str, Any]) -> dict[str, Any]:
    """Merges two sets of answers. Those about columns add up, as each names one column."""
    columns = {**earlier.get("column", {}), **later.get("column", {})}
    return {**earlier, **later, **({"column": columns} if columns else {})}
