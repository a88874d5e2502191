"""The second mailbox, from which scenarios are sent and in which replies are looked for."""

from contextlib import ExitStack
from pathlib import Path
from typing import Self

from steward.adapters.mailboxes import ImapSettings
from steward.adapters.mailboxes.account import MailAccount
from steward.adapters.mailboxes.imap import ImapConnection
from steward.adapters.mailboxes.imap_mailbox import RemoteMailbox
from steward.core.settings import Address, Settings
from steward.mail import Mail, readable
from steward.runtime.settings import read_toml, validated

_OPENING = "[]<0.131072>"


class SecondSettings(Settings):
    address: Address
    mailbox: ImapSettings


def read_second(file: Path) -> SecondSettings:
    settings: SecondSettings = validated(SecondSettings, read_toml(file), file)
    return settings


class SecondMailbox:
    """It can write to the bench desk's address, and to no other."""

    def __init__(self, settings: SecondSettings, folder: Path, bench: str) -> None:
        self.address, self._bench = settings.address, bench
        self.received: list[Mail] = []
        """What the bench desk has sent here since this was opened."""
        self._account = MailAccount(settings.mailbox, folder, "second", settings.address)
        self._account.table = "the second mailbox's [mailbox]"
        self._outgoing = RemoteMailbox(self._account)
        self._open = ExitStack()

    def __enter__(self) -> Self:
        self._outgoing.check_settings()
        with ExitStack() as stack:
            stack.callback(self._outgoing.close)
            self._inbox = ImapConnection(self._account)
            stack.callback(self._inbox.close)
            self._folder = self._inbox.watched_folder()
            self._uid = self._inbox.open(self._folder).last_uid
            self._open = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    def send(self, raw: bytes) -> None:
        self._outgoing.send(raw, [self._bench], lambda: None)

    def look(self) -> None:
        self._inbox.open(self._folder)
        if uids := self._inbox.uids_after(self._uid):
            self._uid = uids[-1]
            for _, fetched in sorted(self._inbox.fetch(uids, _OPENING).items()):
                if (mail := readable(fetched.content)) is None:
                    continue
                if mail.sender == self._bench:
                    self.received.append(mail)
