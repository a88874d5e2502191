"""Where mail comes from and goes to."""

from pathlib import Path

from steward.adapters.mailboxes.base import Bookmark, Intake, Mailbox
from steward.adapters.mailboxes.folder import FolderMailbox
from steward.adapters.mailboxes.providers import PROVIDER_NAMES, guess_provider
from steward.adapters.mailboxes.settings import (
    FolderSettings,
    GraphSettings,
    ImapSettings,
    MailboxSettings,
)

__all__ = [
    "PROVIDER_NAMES",
    "Bookmark",
    "FolderSettings",
    "GraphSettings",
    "ImapSettings",
    "Intake",
    "Mailbox",
    "MailboxSettings",
    "guess_provider",
    "open_mailbox",
]


def open_mailbox(settings: MailboxSettings, *, home: Path, desk: str, address: str) -> Mailbox:
    """A desk's mailbox. It connects to nothing until it is used."""
    if isinstance(settings, FolderSettings):
        return FolderMailbox(home / settings.path.expanduser(), desk)
    if isinstance(settings, GraphSettings):
        from steward.adapters.mailboxes.graph.client import GraphClient
        from steward.adapters.mailboxes.graph.mailbox import GraphMailbox

        return GraphMailbox(GraphClient(settings, home, desk, address))

    from steward.adapters.mailboxes.account import MailAccount
    from steward.adapters.mailboxes.imap_mailbox import RemoteMailbox

    return RemoteMailbox(MailAccount(settings, home, desk, address))
