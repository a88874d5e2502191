"""A mailbox on a server: read over IMAP, sending over SMTP."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from threading import Event

from steward.adapters.mailboxes.account import MailAccount
from steward.adapters.mailboxes.base import Bookmark, Intake
from steward.adapters.mailboxes.imap_watcher import ImapWatcher
from steward.adapters.mailboxes.junk import JunkWatcher
from steward.adapters.mailboxes.pool import Pool
from steward.adapters.mailboxes.sent import SentFolder
from steward.adapters.mailboxes.smtp import SmtpConnection
from steward.adapters.mailboxes.watcher import Watcher, watch_until
from steward.core.errors import BadInput, TryLater


class RemoteMailbox:
    """Holds at most three IMAP and two SMTP connections; Microsoft allows three of the latter."""

    def __init__(self, account: MailAccount) -> None:
        self._account = account
        self._senders = Pool(lambda: SmtpConnection(account), size=2)
        self._sent = SentFolder(account)

    def check_settings(self) -> None:
        try:
            self._account.check()
        except TryLater as error:
            raise BadInput(str(error)) from error

    def watch(self, intake: Intake, stop: Event) -> None:
        watchers: list[Watcher] = [ImapWatcher(self._account, intake, stop)]
        if intake.junk:
            watchers.append(JunkWatcher(self._account, intake.junk, stop, watchers[0]))
        watch_until(stop, watchers)

    def send(
        self, raw: bytes, recipients: Sequence[str], about_to_send: Callable[[], None]
    ) -> Mapping[str, str]:
        with self._senders.borrow() as connection:
            return connection.send(raw, recipients, about_to_send)

    def has_sent(self, message_id: str) -> bool:
        return self._sent.has(message_id)

    def keep_copy(self, message_id: str, raw: bytes) -> None:
        self._sent.keep(message_id, raw)

    def newly_sent(self, bookmark: Bookmark | None) -> tuple[Sequence[bytes], Bookmark | None]:
        return self._sent.since(bookmark)

    def sent_since(self, day: date) -> Sequence[bytes]:
        return self._sent.from_day(day)

    def close(self) -> None:
        self._senders.close()
        self._sent.close()
