"""A mailbox from which nothing leaves the machine."""

import hashlib
import os
import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from pathlib import Path
from threading import Event

from steward.adapters.mailboxes.atomic_files import locked, write_whole
from steward.adapters.mailboxes.base import Bookmark, Intake
from steward.adapters.mailboxes.fingerprints import split
from steward.core.errors import BadInput, TryLater
from steward.mail import identify

_OUR_FILE = re.compile(r"^(\d{8})-[0-9a-f]{20}\.eml$", re.MULTILINE)


class FolderMailbox:
    """Each mail is a file named by its place in the order of sending and by its Message-ID."""

    def __init__(self, path: Path, desk: str) -> None:
        self._path = path
        self._setting = f"desks.{desk}.mailbox.path"

    def check_settings(self) -> None:
        nearest = next(path for path in (self._path, *self._path.parents) if os.path.lexists(path))
        if not nearest.is_dir() or not os.access(nearest, os.R_OK | os.W_OK | os.X_OK):
            raise BadInput(f"{self._setting}: {nearest} is no folder to write in; choose another")

    def watch(self, intake: Intake, stop: Event) -> None:
        intake.watching()
        if intake.junk:
            intake.junk.watching()
        stop.wait()

    def send(
        self, raw: bytes, recipients: Sequence[str], about_to_send: Callable[[], None]
    ) -> Mapping[str, str]:
        identity = identify(raw)
        about_to_send()
        self.keep_copy(identity.message_id or identity.digest, raw)
        return {}

    def has_sent(self, message_id: str) -> bool:
        try:
            return _ending(message_id) in self._listing()
        except FileNotFoundError:
            return False
        except OSError as error:
            raise self._trouble(error) from error

    def keep_copy(self, message_id: str, raw: bytes) -> None:
        ending = _ending(message_id)
        try:
            with locked(self._path):
                listing = self._listing()
                if ending not in listing:
                    number = int(max(_OUR_FILE.findall(listing), default=0)) + 1
                    write_whole(self._path / f"{number:08}{ending}", raw)
        except OSError as error:
            raise self._trouble(error) from error

    def newly_sent(self, bookmark: Bookmark | None) -> tuple[Sequence[bytes], Bookmark | None]:
        """The .eml files that somebody else has put in the folder."""
        seen = bookmark["files"] if bookmark else []
        try:
            names = _OUR_FILE.sub("", self._listing()).splitlines()
            theirs = sorted(name for name in names if name.lower().endswith(".eml"))
            new = sorted(set(theirs) - set(seen))
            return [(self._path / name).read_bytes() for name in new], {"files": theirs}
        except FileNotFoundError:
            return [], bookmark
        except OSError as error:
            raise self._trouble(error) from error

    def sent_since(self, day: date) -> Sequence[bytes]:
        try:
            return [split(file.read_bytes())[0] for file in sorted(self._path.glob("*.eml"))]
        except OSError as error:
            raise self._trouble(error) from error

    def close(self) -> None:
        """Nothing stays open."""

    def _listing(self) -> str:
        return "\n".join(os.listdir(self._path))  # noqa: PTH208 (a Path each costs ten times more)

    def _trouble(self, error: OSError) -> TryLater:
        return TryLater(f"{self._setting}: cannot use {self._path}: {error.strerror}")


def _ending(message_id: str) -> str:
    digest = hashlib.sha256(message_id.encode(errors="backslashreplace")).hexdigest()
    return f"-{digest[:20]}.eml"
