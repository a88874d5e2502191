"""Where old mail lies: in files, or on the desk's IMAP server. Neither is ever changed."""

import os
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from steward.adapters.mailboxes import ImapSettings
from steward.adapters.mailboxes.account import MailAccount
from steward.adapters.mailboxes.errors import LoginRefused, one_line
from steward.adapters.mailboxes.fetcher import Fetcher
from steward.adapters.mailboxes.imap import Fetched, ImapConnection, OpenFolder, spelled_like
from steward.adapters.mailboxes.sent import USUAL_NAMES, find_sent
from steward.core.errors import BadInput, TryLater
from steward.golden.archives import ArchiveLocation, never_reaches_a_desk, places_in
from steward.mail import MAX_BYTES
from steward.runtime.home import Home, HostedDesk

OPENING = 128 * 1024
"""A mail's words come before its attachments, so a sweep reads no further."""

_AT_ONCE = 100
_PAUSES = (0, 0, 0, 1, 2, 5)
"""Seconds before each new connection. The first few only find the mail that a server chokes on."""
_SENT = frozenset(name.casefold() for name in USUAL_NAMES)
_SERVER = "imap:"


@dataclass(frozen=True, slots=True)
class MailLocation:
    box: str
    """A file, or `imap:` and a folder."""
    stamp: str
    """With another stamp, the box's numbers mean other mails."""
    start: int
    """An offset, or a UID."""
    end: int | None = None

    @property
    def is_on_server(self) -> bool:
        return self.box.startswith(_SERVER)


@dataclass(frozen=True, slots=True)
class FoundMail:
    spot: MailLocation
    opening: bytes | None
    """None if it could not be had, so that the next sweep tries again."""
    is_sent: bool = False


def is_sent(names: Sequence[str]) -> bool:
    """`names` are of folders, or are Gmail's labels."""
    return any(name.strip().casefold() in _SENT for name in names)


class Files:
    def __init__(self, path: Path) -> None:
        self._path = path.expanduser().absolute()
        self.name = str(self._path)

    def spots(self) -> Iterator[MailLocation]:
        file, stamp = "", ""
        for place in places_in(self._path):
            if place.file != file:
                file, stamp = place.file, _stamp_of(place.file)
            if not never_reaches_a_desk(self._folders_of(file)):
                yield MailLocation(file, stamp, place.start, place.end)

    def openings(self, spots: Sequence[MailLocation]) -> Iterator[FoundMail]:
        for spot in spots:
            yield FoundMail(spot, from_file(spot, OPENING), is_sent(self._folders_of(spot.box)))

    def close(self) -> None:
        """Nothing stays open."""

    def _folders_of(self, file: str) -> list[str]:
        """Maildir writes `.INBOX.Sent`, and Apple Mail `Sent.mbox/mbox`."""
        below = file.removeprefix(str(self._path.parent))
        folders = below.rpartition(os.sep)[0] if below.lower().endswith(".eml") else below
        return folders.replace(os.sep, ".").split(".")


def from_file(spot: MailLocation, most: int = MAX_BYTES + 1) -> bytes | None:
    try:
        is_same = _stamp_of(spot.box) == spot.stamp
        return ArchiveLocation(spot.box, spot.start, spot.end).read(most) if is_same else None
    except BadInput:
        return None


def _stamp_of(file: str) -> str:
    try:
        facts = os.stat(file)  # noqa: PTH116 (a Path each costs more than this)
    except OSError:
        return ""
    return f"{facts.st_size} {facts.st_mtime_ns}"


class Server:
    """It connects when it is first used, and again whenever the connection is lost."""

    def __init__(self, home: Home, hosted: HostedDesk, folders: Sequence[str] = ()) -> None:
        if not isinstance(hosted.mailbox_settings, ImapSettings):
            raise BadInput(
                f"{hosted.name} has no IMAP mailbox. Name an mbox, a Maildir or a folder of .eml "
                f"files: steward golden sweep {hosted.name} PATH"
            )
        hosted.mailbox.check_settings()
        address = hosted.desk.settings.address
        self._account = MailAccount(hosted.mailbox_settings, home.path, hosted.name, address)
        self.name, self._named = _SERVER, folders
        self._connection: ImapConnection | None = None
        self._opened: tuple[str, str] | None = None
        self._sent: str | None = None
        self._fetchers: dict[str, Fetcher] = {}

    def spots(self) -> Iterator[MailLocation]:
        connection = self._connected()
        self._sent = find_sent(connection, self._account)
        for name in self._folders(connection):
            opened = self._open(name)
            for uid in connection.search("ALL") if opened.count else ():
                yield MailLocation(f"{_SERVER}{name}", str(opened.uidvalidity), uid)

    def openings(self, spots: Sequence[MailLocation]) -> Iterator[FoundMail]:
        """The spots are of one folder."""
        name = spots[0].box.removeprefix(_SERVER)
        was_sent = name == self._sent or is_sent(_parts(name))
        for spot, content in self._contents(spots, OPENING, _AT_ONCE):
            yield FoundMail(spot, content, was_sent)

    def whole(self, spot: MailLocation) -> bytes | None:
        return dict(self._contents([spot], MAX_BYTES + 1, 1)).get(spot)

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = self._opened = None

    def _contents(
        self, spots: Sequence[MailLocation], most: int, batch: int
    ) -> Iterator[tuple[MailLocation, bytes | None]]:
        left, pauses = {spot.start: spot for spot in spots}, iter(_PAUSES)
        while left:
            try:
                for uid, fetched in self._fetch(spots[0], list(left), most, batch):
                    yield left.pop(uid), fetched.content if fetched else None
                    pauses = iter(_PAUSES)
                return
            except TryLater as trouble:
                self.close()
                if isinstance(trouble, LoginRefused) or (pause := next(pauses, None)) is None:
                    raise
                time.sleep(pause)

    def _fetch(
        self, first: MailLocation, uids: Sequence[int], most: int, batch: int
    ) -> Iterator[tuple[int, Fetched | None]]:
        connection, name = self._connected(), first.box.removeprefix(_SERVER)
        if self._opened != (name, first.stamp) and name in connection.folders():
            self._open(name)
        if self._opened != (name, first.stamp):
            return iter(())
        fetcher = self._fetchers.setdefault(name, Fetcher())
        witness = uids[-1] if len(uids) > 1 else None
        return fetcher.each(connection, uids, f"[]<0.{most}>", batch=batch, witness=witness)

    def _open(self, name: str) -> OpenFolder:
        opened = self._connected().open(name)
        self._opened = (name, str(opened.uidvalidity))
        return opened

    def _connected(self) -> ImapConnection:
        self._connection = self._connection or ImapConnection(self._account)
        return self._connection

    def _folders(self, connection: ImapConnection) -> list[str]:
        flags = connection.folders()
        if self._named:
            chosen = [_spelled(name, list(flags)) for name in self._named]
        elif (watched := connection.watched_folder()) != "INBOX":
            chosen = [watched]  # The rest of the account is not this desk's.
        elif connection.is_gmail and any(rb"\all" in each for each in flags.values()):
            chosen = [name for name in flags if flags[name] & {rb"\all", rb"\trash"}]
        else:
            chosen = [
                name
                for name in flags
                if not flags[name] & {rb"\junk", rb"\drafts"}
                and not never_reaches_a_desk(_parts(name))
            ]
        return list(dict.fromkeys([*sorted(chosen), *filter(None, [self._sent])]))


def _parts(folder: str) -> list[str]:
    return folder.replace("/", ".").split(".")


def _spelled(wanted: str, names: Sequence[str]) -> str:
    if found := spelled_like(wanted, names):
        return found
    known = ", ".join(f'"{one_line(name)}"' for name in sorted(names)[:40])
    raise BadInput(f'--folder: there is no folder "{wanted}". Choose from {known}.')
