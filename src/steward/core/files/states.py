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
    """What choosing it settles, in the form in which answers about a layout are remembered."""


IGNORE = Option("ignore", "I leave it, and other files with these columns, alone", {KINDS: []})


@dataclass(frozen=True, slots=True)
class FileQuestion:
    text: str
    options: tuple[Option, ...]
    """`IGNORE` is offered besides."""
    doubt: str = ""
    """What in the file leaves it open."""

    @property
    def choices(self) -> tuple[Option, ...]:
        return (*self.options, IGNORE)


@dataclass(frozen=True, slots=True)
class Holding:
    """What a file's columns and values show it to hold."""

    layout: str
    """The same for every file that the same program exports."""
    kinds: tuple[str, ...] = ()
    """In the order in which they are loaded."""
    sheets: dict[str, str] = field(default_factory=dict)
    """For a kind, the one sheet that holds it, where the file has several."""
    question: FileQuestion | None = None
    exported: date | None = None
    problem: str = ""
    """Why it does not open."""


@dataclass(frozen=True, slots=True)
class Concern:
    """A reason to read a file back before it is taken."""

    key: str
    """The same for the same concern, though its figures change from night to night."""
    line: str
    is_settled_once: bool = False
    """A yes holds for this sender's later files of the same layout too."""


@dataclass(frozen=True, slots=True)
class MailedFile:
    """Its bytes stay in the stored mail, so they are erased with that."""

    mail_id: int
    place: int
    name: str
    sender: str
    written_at: datetime
    holding: Holding
    is_report: bool
    """No person sent it, so its sender is told nothing."""
    concerns: tuple[Concern, ...] = ()
    """Those that the mail raises, whatever the file holds."""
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
    """What has been said about one sender's files of one layout, so that it is said once."""

    topic: str
    newest: MailedFile | None = None
    """A later file to which the open question applies word for word."""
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
    """The runtime carries it out. It stores the records in the commit that tells of them."""

    file: MailedFile


@dataclass(frozen=True, slots=True)
class Taken:
    summary: str


@dataclass(frozen=True, slots=True)
class Outdated:
    """The records on file are newer."""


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
    """Who hears what came of some files. Nobody does for a report that is fine."""

    to: tuple[str, ...] = ()
    origin: Origin | None = None
    follows: int | None = None


@dataclass(frozen=True, slots=True)
class Taking(State):
    files: tuple[MailedFile, ...]
    """The first is being read."""
    audience: Audience
    said: tuple[Block, ...] = ()
    closing: tuple[Block, ...] = ()
    has_words: bool = False
    """Their mail asks for something too, and is decided again once the files are in."""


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
    """It keeps the question, since a later answer corrects the first."""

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
    """Columns are named one at a time, so those answers add up."""
    columns = {**earlier.get("column", {}), **later.get("column", {})}
    return {**earlier, **later, **({"column": columns} if columns else {})}
