"""The index of swept mail: who wrote when, in which thread, and where it lies. No body is kept."""

import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, Self

from steward.core.errors import BadInput, TryLater
from steward.golden.sets import GoldenSet
from steward.golden.sweep.entries import Author, SweepEntry
from steward.golden.sweep.sources import MailLocation

FILE_NAME = "sweep.db"

_VERSION = 1
_SUBJECT_HOLDS = int(timedelta(days=30).total_seconds())
_TABLES = f"""
CREATE TABLE mails (
    id INTEGER PRIMARY KEY, key TEXT UNIQUE, at INTEGER, author, sender, recipients, subject,
    guess, thread INTEGER, is_loose_reply, case_id
);
CREATE INDEX mails_by_thread ON mails (thread, at);
CREATE INDEX mails_by_subject ON mails (subject, at);
CREATE INDEX mails_by_time ON mails (at);
CREATE TABLE ids (id TEXT PRIMARY KEY, thread INTEGER) WITHOUT ROWID;
CREATE INDEX ids_by_thread ON ids (thread);
CREATE TABLE spots (box BLOB, stamp, start, end, mail INTEGER, PRIMARY KEY (box, stamp, start))
    WITHOUT ROWID;
CREATE INDEX spots_by_mail ON spots (mail);
CREATE TABLE unfinished (source PRIMARY KEY);
PRAGMA user_version = {_VERSION};
"""
_COLUMNS = "id, key, at, author, sender, recipients, guess, thread, case_id"


@dataclass(frozen=True, slots=True)
class Swept:
    id: int
    key: str
    at: datetime | None
    author: Author
    sender: str
    recipients: tuple[str, ...]
    guess: str
    thread: int
    case_id: str | None

    @classmethod
    def of(cls, row: tuple[Any, ...]) -> Self:
        id_, key, at, author, sender, recipients, *rest = row
        when = None if at is None else datetime.fromtimestamp(at, UTC)
        return cls(id_, key, when, Author(author), sender, tuple(recipients.split()), *rest)


class Index:
    """What is added lasts once `commit` is called. It is only a cache of the mailbox."""

    def __init__(self, golden: GoldenSet) -> None:
        self._file = golden.path / FILE_NAME
        golden.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._file.touch(mode=0o600)
        self._db = sqlite3.connect(self._file, timeout=20)

    def __enter__(self) -> Self:
        try:
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA synchronous = NORMAL")
            if version == 0:
                self._db.executescript(f"BEGIN; {_TABLES} COMMIT;")
            elif version != _VERSION:
                raise sqlite3.DatabaseError("another version of Steward wrote it")
        except sqlite3.DatabaseError as error:
            self.__exit__(None, error)
        return self

    def __exit__(self, _: object, error: BaseException | None, *__: object) -> None:
        self._db.close()
        if isinstance(error, sqlite3.OperationalError):
            cure = "Is another sweep running, or the disk full? Running it again goes on from here."
            raise TryLater(f"{self._file}: {error}. {cure}") from None
        if isinstance(error, sqlite3.DatabaseError):
            raise BadInput(
                f"{self._file} cannot be read ({error}). Delete it and sweep again. Cases stay."
            ) from None

    def commit(self) -> None:
        self._db.commit()

    def begin(self, source: str) -> None:
        self._db.execute("INSERT OR IGNORE INTO unfinished VALUES (?)", [ascii(source)])

    def has(self, spot: MailLocation) -> bool:
        query = "SELECT 1 FROM spots WHERE box = ? AND stamp = ? AND start = ?"
        return bool(self._db.execute(query, [_packed(spot.box), spot.stamp, spot.start]).fetchone())

    def add(self, spot: MailLocation, entry: SweepEntry | None) -> bool:
        """Whether the mail is new. A spot without an entry is only marked as seen."""
        known = entry and self._one("SELECT id FROM mails WHERE key = ?", entry.key)
        mail = known or (entry and self._insert(entry))
        if known and entry and entry.author is Author.OURS:  # Only one copy lies in Sent.
            update = "UPDATE mails SET author = ?, guess = ? WHERE id = ?"
            self._db.execute(update, [entry.author, entry.guess, known])
        row = [_packed(spot.box), spot.stamp, spot.start, spot.end, mail]
        self._db.execute("INSERT OR REPLACE INTO spots VALUES (?, ?, ?, ?, ?)", row)
        return entry is not None and not known

    def finish(self, source: str, stamps: Iterable[tuple[str, str]]) -> None:
        """Forgets what a rewritten box held, and threads the replies that name no mail."""
        self._db.executemany(
            "DELETE FROM spots WHERE box = ?1 AND (stamp < ?2 OR stamp > ?2)",
            ((_packed(box), stamp) for box, stamp in stamps),
        )
        self._db.execute("DELETE FROM mails WHERE NOT EXISTS (SELECT 1 FROM spots WHERE mail = id)")
        loose = "SELECT id FROM mails WHERE is_loose_reply AND subject != '' AND at IS NOT NULL"
        for (mail,) in self._db.execute(loose).fetchall():
            self._merge(set(self._db.execute(_LOOSE_PARENT, [mail]).fetchone() or ()))
        self._db.execute("DELETE FROM unfinished WHERE source = ?", [ascii(source)])
        self.commit()

    @property
    def is_unfinished(self) -> bool:
        return self._one("SELECT 1 FROM unfinished") is not None

    def mails(self) -> Iterator[Swept]:
        return self._select("ORDER BY id")

    def mail(self, mail: int) -> Swept:
        return next(self._select("WHERE id = ?", mail))

    def before(self, mail: Swept, most: int) -> list[Swept]:
        """In its thread, newest first."""
        order = "WHERE thread = ? AND at < ? ORDER BY at DESC LIMIT ?"
        return list(self._select(order, mail.thread, _seconds(mail.at), most))

    def after(self, mail: Swept, span: timedelta) -> list[Swept]:
        """In its thread, oldest first."""
        order = "WHERE thread = ? AND id != ? AND at BETWEEN ?3 AND ?3 + ? ORDER BY at LIMIT 50"
        return list(self._select(order, mail.thread, mail.id, _seconds(mail.at), span.days * 86400))

    def ours_between(self, start: datetime, end: datetime, recipient: str = "") -> bool:
        query = (
            "SELECT 1 FROM mails WHERE at BETWEEN ? AND ? AND author = ? AND instr(recipients, ?)"
        )
        to = f" {recipient} " if recipient else " "
        return bool(self._one(query, _seconds(start), _seconds(end), Author.OURS, to))

    def first_mails(self) -> dict[str, datetime]:
        query = "SELECT sender, min(at) FROM mails WHERE author = ? AND at IS NOT NULL GROUP BY 1"
        rows = self._db.execute(query, [Author.PERSON])
        return {sender: datetime.fromtimestamp(at, UTC) for sender, at in rows}

    def ends(self) -> datetime:
        return datetime.fromtimestamp(self._one("SELECT max(at) FROM mails") or 0, UTC)

    def threads(self) -> int:
        return int(self._one("SELECT count(DISTINCT thread) FROM mails"))

    def spots(self, mail: Swept) -> list[MailLocation]:
        rows = self._db.execute(
            "SELECT box, stamp, start, end FROM spots WHERE mail = ?", [mail.id]
        )
        return [MailLocation(box.decode(errors="surrogateescape"), *rest) for box, *rest in rows]

    def note_case(self, mail: Swept, case_id: str) -> None:
        self._db.execute("UPDATE mails SET case_id = ? WHERE id = ?", [case_id, mail.id])

    def _insert(self, entry: SweepEntry) -> int:
        ids = [_packed(id_) for id_ in entry.ids]
        threads = {self._one("SELECT thread FROM ids WHERE id = ?", id_) for id_ in ids} - {None}
        # Not the next row's number, which is given out again once the last row is deleted.
        thread = self._merge(threads) or int(entry.key[:15], 16) + 1
        texts = (entry.sender, f" {' '.join(entry.recipients)} ", entry.subject)
        added = self._db.execute(
            "INSERT INTO mails VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)",
            [
                *(entry.key, _seconds(entry.at), entry.author),
                *(text.encode(errors="replace").decode() for text in texts),
                *(entry.guess, thread, entry.is_loose_reply),
            ],
        )
        self._db.executemany("INSERT OR IGNORE INTO ids VALUES (?, ?)", [(i, thread) for i in ids])
        return added.lastrowid or 0

    def _merge(self, threads: set[int]) -> int | None:
        kept = min(threads, default=None)
        for thread in threads - {kept}:
            self._db.execute("UPDATE mails SET thread = ? WHERE thread = ?", [kept, thread])
            self._db.execute("UPDATE ids SET thread = ? WHERE thread = ?", [kept, thread])
        return kept

    def _one(self, query: str, *values: object) -> Any:
        return (self._db.execute(query, values).fetchone() or [None])[0]

    def _select(self, rest: str, *values: object) -> Iterator[Swept]:
        return map(Swept.of, self._db.execute(f"SELECT {_COLUMNS} FROM mails {rest}", values))


# The latest mail of that subject that the reply's writer got, or else wrote.
_LOOSE_PARENT = f"""
SELECT reply.thread, earlier.thread FROM mails reply JOIN mails earlier
ON earlier.subject = reply.subject AND earlier.at < reply.at
    AND earlier.at > reply.at - {_SUBJECT_HOLDS}
WHERE reply.id = ? AND CASE WHEN reply.author IN ('ours', 'steward')
    THEN instr(reply.recipients, ' ' || earlier.sender || ' ')
    ELSE earlier.sender = reply.sender OR instr(earlier.recipients, ' ' || reply.sender || ' ') END
ORDER BY earlier.at DESC LIMIT 1
"""


def _seconds(at: datetime | None) -> int | None:
    return None if at is None else int(at.timestamp())


def _packed(text: str) -> bytes:
    """A file's name need not be UTF-8."""
    return text.encode(errors="surrogateescape")
