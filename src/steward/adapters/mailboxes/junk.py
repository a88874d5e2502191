"""Watching the junk folder, on a connection of its own so that spam holds up no other mail."""

from contextlib import suppress
from threading import Event

from steward.adapters.mailboxes import fingerprints
from steward.adapters.mailboxes.account import MailAccount
from steward.adapters.mailboxes.base import Intake
from steward.adapters.mailboxes.imap import ImapConnection, OpenFolder, first_named
from steward.adapters.mailboxes.imap_reader import ImapReader, bookmark_of
from steward.adapters.mailboxes.imap_watcher import ImapWatcher
from steward.adapters.mailboxes.watcher import Watcher
from steward.core.errors import TryLater
from steward.mail import Unreadable, read

_USUAL_NAMES = (
    *("Junk", "Spam", "Junk Email", "Junk E-mail", "Junk Mail", "Bulk", "Bulk Mail"),
    *("Junk-E-Mail", "Spamverdacht", "Courrier indésirable", "Indésirables", "Correo no deseado"),
    *("Posta indesiderata", "Ongewenste e-mail", "Lixo Eletrônico", "Skräppost", "Спам"),
)
_LOOK_AGAIN_SECONDS = 5


def find_junk(connection: ImapConnection, account: MailAccount) -> str | None:
    folders = connection.folders()
    if chosen := account.settings.junk_folder:
        if found := first_named([chosen], list(folders)):
            return found
        raise TryLater(
            f'{account.table}.junk_folder: there is no folder "{chosen}"; '
            "create it, or remove the setting"
        )
    flagged = [name for name, flags in folders.items() if rb"\junk" in flags]
    return first_named(_USUAL_NAMES, flagged or list(folders)) or next(iter(flagged), None)


def is_for_the_desk(raw: bytes, watched_folder: str, address: str) -> bool:
    """A desk that watches one folder of an account shares the junk with the rest of it."""
    if watched_folder.upper() == "INBOX":
        return True
    with suppress(Unreadable):
        mail = read(fingerprints.split(raw)[0])
        return address in (*mail.to, *mail.cc, mail.header("Delivered-To").lower())
    return False


class JunkWatcher(ImapWatcher):
    def __init__(self, account: MailAccount, intake: Intake, stop: Event, leader: Watcher) -> None:
        super().__init__(account, intake, stop, leader)
        # Its name is left out, so that a folder which comes into being later is read whole.
        self._junk_place = self._place(account.settings.junk_folder or "the junk folder")

    def _folder(self, connection: ImapConnection) -> str | None:
        """Some servers make the folder only for the first junk."""
        while (name := find_junk(connection, self._account)) is None:
            if (self._intake.bookmark() or {}).get("place") != self._junk_place:
                self._intake.begin(bookmark_of(self._junk_place, uidvalidity=0, uid=0), ())
            self._report_watching()
            if self._stop.wait(self._account.settings.poll_seconds or _LOOK_AGAIN_SECONDS):
                return None
        return name

    def _new_reader(self, name: str, folder: OpenFolder) -> ImapReader:
        return ImapReader(self._intake, self._junk_place, folder, self._is_for_the_desk)

    def _is_for_the_desk(self, raw: bytes) -> bool:
        return is_for_the_desk(raw, self._account.settings.folder, self._account.address)
