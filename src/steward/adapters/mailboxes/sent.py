"""The Sent folder, which holds one copy of each mail, whether we or the provider put it there."""

import re
import time
from datetime import date
from email.parser import HeaderParser

from imapclient.datetime_util import format_criteria_date

from steward.adapters.mailboxes.account import MailAccount
from steward.adapters.mailboxes.base import Bookmark
from steward.adapters.mailboxes.imap import ImapConnection, first_named, search_term
from steward.adapters.mailboxes.pool import Pool
from steward.adapters.mailboxes.providers import files_sent_mail
from steward.mail.compose import OUR_HEADER

PATIENCE_SECONDS = 3.0
"""How long a provider of unknown habits gets to file its own copy."""

_PATIENCE_WITH_A_SLOW_PROVIDER = 30.0
_LOOK_AGAIN_SECONDS = 0.5
_NEWEST_READ = 50
_READ_AT_FIRST = 500

# Some providers that replace a Message-ID keep ours in a header of their own, and some do not.
_ID_HEADERS = (
    *("Message-ID", OUR_HEADER),
    *("X-Microsoft-Original-Message-ID", "X-Google-Original-Message-ID"),
)
USUAL_NAMES = (
    *("Sent", "Sent Items", "Sent Messages", "Sent Mail", "Gesendet", "Gesendete Elemente"),
    *("Envoyés", "Éléments envoyés", "Enviados", "Elementos enviados", "Posta inviata"),
    *("Verzonden", "Verzonden items", "Itens Enviados", "Skickat", "Wysłane", "Отправленные"),
)


class SentFolder:
    def __init__(self, account: MailAccount) -> None:
        self._account = account
        # Having just one connection makes looking and appending a single step among threads.
        self._pool = Pool(lambda: ImapConnection(account), size=1)
        self._patience = PATIENCE_SECONDS
        self._appended_in_haste: str | None = None

    def has(self, message_id: str) -> bool:
        """A provider that may be filing its copy just now is given a moment."""
        deadline = time.monotonic() + self._patience
        while True:
            with self._pool.borrow() as connection:
                if self._copies(connection, message_id, read_newest=True):
                    return True
            if time.monotonic() >= deadline:
                return False
            time.sleep(_LOOK_AGAIN_SECONDS)

    def keep(self, message_id: str, raw: bytes) -> None:
        """Waits for the provider's copy only until it has shown that it files none."""
        began = time.monotonic()
        while True:
            with self._pool.borrow() as connection:
                if provider_files_copies(connection, self._account):
                    return
                self._reconsider(connection)
                if self._copies(connection, message_id):
                    return
                if time.monotonic() - began >= self._patience:
                    folder = find_sent(connection, self._account)
                    name = self._account.settings.sent_folder or "Sent"
                    connection.append(folder or connection.create(name), raw)
                    self._patience = 0
                    self._appended_in_haste = message_id
                    return
            time.sleep(_LOOK_AGAIN_SECONDS)

    def since(self, bookmark: Bookmark | None) -> tuple[list[bytes], Bookmark | None]:
        """Without a bookmark that still holds, only the newest are read."""
        with self._pool.borrow() as connection:
            name = find_sent(connection, self._account)
            if name is None:
                return [], None
            folder = connection.open(name)
            place = {"folder": name, "uidvalidity": folder.uidvalidity}
            if bookmark and bookmark["place"] == place:
                is_current = bookmark["uid"] >= folder.last_uid
                uids = [] if is_current else connection.uids_after(bookmark["uid"])
            else:
                uids = connection.newest(folder, _READ_AT_FIRST)
            found = connection.fetch(uids, "[HEADER]").values() if uids else ()
        after = {"place": place, "uid": max([folder.last_uid, *uids])}
        return [headers.content for headers in found], after

    def from_day(self, day: date) -> list[bytes]:
        with self._pool.borrow() as connection:
            name = find_sent(connection, self._account)
            if name is None:
                return []
            connection.open(name)
            uids = connection.search(f"SINCE {format_criteria_date(day).decode()}")
            return [
                headers.content
                for at in range(0, len(uids), _READ_AT_FIRST)
                for headers in connection.fetch(uids[at : at + _READ_AT_FIRST], "[HEADER]").values()
            ]

    def close(self) -> None:
        self._pool.close()

    def _reconsider(self, connection: ImapConnection) -> None:
        """A twin of our last copy shows that the provider does file its own, but late."""
        if self._appended_in_haste and self._copies(connection, self._appended_in_haste) > 1:
            self._patience = _PATIENCE_WITH_A_SLOW_PROVIDER
        self._appended_in_haste = None

    def _copies(
        self, connection: ImapConnection, message_id: str, read_newest: bool = False
    ) -> int:
        name = find_sent(connection, self._account)
        if name is None:
            return 0
        folder = connection.open(name)
        terms = " ".join(f"HEADER {header} {search_term(message_id)}" for header in _ID_HEADERS)
        uids = connection.search("OR " * (len(_ID_HEADERS) - 1) + terms)[-_NEWEST_READ:]
        if read_newest:  # A hosted search index lags, and may leave out unusual headers.
            uids = sorted({*uids, *connection.newest(folder, _NEWEST_READ)})
        found = connection.fetch(uids, f"[HEADER.FIELDS ({' '.join(_ID_HEADERS)})]")
        return sum(carries_id(headers.content, message_id) for headers in found.values())


def carries_id(headers: bytes, message_id: str) -> bool:
    """Whether these are the headers of the mail that we gave this id, and not of a reply to it."""
    fields = HeaderParser().parsestr(headers.decode(errors="replace"))
    values = (str(value) for name in _ID_HEADERS for value in fields.get_all(name, []))
    return any(message_id in re.split(r"[\s<>]", value) for value in values)


def provider_files_copies(connection: ImapConnection, account: MailAccount) -> bool:
    if account.smtp_username != account.username:
        return False  # A shared mailbox's mail is filed with whoever sends it.
    settings = account.settings
    provider = "gmail" if connection.is_gmail else settings.provider
    return files_sent_mail(provider, settings.imap_host, settings.smtp_host)


def find_sent(connection: ImapConnection, account: MailAccount) -> str | None:
    folders = connection.folders()
    flagged = [name for name, flags in folders.items() if rb"\sent" in flags]
    chosen = account.settings.sent_folder
    found = first_named([chosen] if chosen else USUAL_NAMES, flagged or list(folders))
    return found or next(iter(flagged), None)
