"""Trying everything that a desk needs of its mailbox, while changing and sending nothing."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import islice
from pathlib import Path

from steward.adapters.mailboxes import open_mailbox
from steward.adapters.mailboxes.account import MailAccount
from steward.adapters.mailboxes.graph import messages
from steward.adapters.mailboxes.graph.client import GraphClient
from steward.adapters.mailboxes.imap import ImapConnection, search_term
from steward.adapters.mailboxes.junk import find_junk
from steward.adapters.mailboxes.providers import PROVIDERS
from steward.adapters.mailboxes.sent import find_sent, provider_files_copies
from steward.adapters.mailboxes.settings import FolderSettings, GraphSettings, MailboxSettings
from steward.adapters.mailboxes.smtp import SmtpConnection
from steward.core.checks import Check
from steward.core.errors import BadInput, Refused, TryLater
from steward.mail import MAX_BYTES, MICROSOFT, Mail, Receiver, Unreadable, identify, prove, read

_MOST_MAILS_CONSIDERED = 20


class _Failed(Exception):
    """A check ran to its end and found something wrong."""


def check_mailbox(
    settings: MailboxSettings, *, home: Path, desk: str, address: str, trusted: Sequence[str]
) -> Iterator[Check]:
    """Yield each check as it ends. Those that depend on a failed one are left out."""
    try:
        with closing(open_mailbox(settings, home=home, desk=desk, address=address)) as mailbox:
            mailbox.check_settings()
    except BadInput as error:
        yield Check("settings", False, str(error))
        return
    if isinstance(settings, FolderSettings):
        detail = f"mail is written to {home / settings.path.expanduser()}; no server is used"
        yield Check("settings", True, detail)
        return
    yield Check("settings", True, "nothing is missing")
    if isinstance(settings, GraphSettings):
        with closing(GraphClient(settings, home, desk, address)) as client:
            yield from _check_graph(client, trusted)
        return
    account = MailAccount(settings, home, desk, address)
    yield from _check_imap(account, trusted)
    yield _check("sending", partial(_sending, account))


def _check_imap(account: MailAccount, trusted: Sequence[str]) -> Iterator[Check]:
    try:
        connection = ImapConnection(account)
    except TryLater as error:
        yield Check("login", False, str(error))
        return
    with closing(connection):
        yield Check("login", True, f"{account.username} at {account.settings.imap_host}")
        yield (folder := _check("folder", partial(_folder, connection)))
        for person in trusted if folder.ok else ():
            yield _check(
                f"mail from {person}",
                partial(_sender, partial(_newest_from, connection), account, person),
            )
        yield _check("junk folder", partial(_junk_folder, connection, account))
        yield _check("sent folder", partial(_sent_folder, connection, account))


def _check_graph(client: GraphClient, trusted: Sequence[str]) -> Iterator[Check]:
    """Graph has no way to try sending that sends nothing."""

    def login() -> str:
        messages.folder_called(client, messages.INBOX)
        return f"{client.username} opens the mailbox of {client.mailbox} at {client.host}"

    def watched() -> str:
        folder = messages.watched_folder(client)
        return f"{_holding(folder.name, folder.count)}; it will be polled"

    def newest_from(person: str) -> Mail | None:
        theirs = messages.equals("from/emailAddress/address", person)
        listed = messages.newest(client, messages.watched_folder(client).id, condition=theirs)
        raws = (messages.mime(client, one) for one in islice(listed, _MOST_MAILS_CONSIDERED))
        return next((read(raw) for raw in raws if raw and len(raw) <= MAX_BYTES), None)

    def junk() -> str:
        return f'"{messages.folder_called(client, messages.JUNK).name}" is watched too'

    def sent() -> str:
        name = messages.folder_called(client, messages.SENT).name
        return f'Microsoft puts its copies in "{name}"; the right to send shows with the first mail'

    yield (entered := _check("login", login))
    if entered.ok:
        yield (folder := _check("folder", watched))
        for person in trusted if folder.ok else ():
            yield _check(f"mail from {person}", partial(_sender, newest_from, client, person))
        yield _check("junk folder", junk)
        yield _check("sent folder", sent)


def _check(name: str, attempt: Callable[[], str]) -> Check:
    try:
        return Check(name, True, attempt())
    except (_Failed, TryLater, Unreadable) as error:
        return Check(name, False, str(error))


def _folder(connection: ImapConnection) -> str:
    name = connection.watched_folder()
    count = connection.open(name).count
    way = "the server announces new mail" if connection.can_idle else "it will be polled"
    return f"{_holding(name, count)}; {way}"


def _holding(folder: str, count: int) -> str:
    return f'"{folder}" holds {count:,} {"mail" if count == 1 else "mails"}'


def _junk_folder(connection: ImapConnection, account: MailAccount) -> str:
    if name := find_junk(connection, account):
        connection.open(name)
        return f'"{name}" is watched too'
    if connection.is_gmail:
        raise _Failed("it is hidden, so mail filed there is never seen; show Spam in IMAP")
    return f"there is none yet; if spam goes to an unusual one, set {account.table}.junk_folder"


def _sent_folder(connection: ImapConnection, account: MailAccount) -> str:
    name = find_sent(connection, account)
    if not provider_files_copies(connection, account):
        return f'copies go to "{name}"' if name else "it will be made for the first mail"
    if name is None:
        raise _Failed(
            "it is hidden, so a mail whose fate is in doubt cannot be looked up; "
            f"let the provider show it in IMAP, or set {account.table}.sent_folder"
        )
    return f'the provider puts its own copies in "{name}"'


def _sending(account: MailAccount) -> str:
    with closing(SmtpConnection(account)) as connection:
        try:
            connection.address(b"", [account.address])
        except Refused as error:
            cure = f"check that {account.smtp_username} may send as the desk's address"
            raise _Failed(f"{error}; {cure}") from error
    return f"{account.settings.smtp_host} would take mail from {account.address}; none was sent"


def _sender(
    newest_from: Callable[[str], Mail | None], account: MailAccount | GraphClient, person: str
) -> str:
    """Judges the person's newest mail in the watched folder."""
    mail = newest_from(person)
    if mail is None:
        raise _Failed(
            f'"{account.settings.folder}" holds none to judge by; '
            f"ask them to write to {account.address}, then check again"
        )
    proof = prove(mail, account.settings.receiver())
    if proof.verified:
        return proof.reason
    raise _Failed(f"{proof.reason} {_better_setting(mail, account)}".strip())


def _newest_from(connection: ImapConnection, person: str) -> Mail | None:
    uids = connection.search(f"FROM {search_term(person)}")[-_MOST_MAILS_CONSIDERED:]
    for uid, headers in sorted(connection.fetch(uids, "[HEADER]").items(), reverse=True):
        if headers.size <= MAX_BYTES and identify(headers.content).sender == person:
            for whole in connection.fetch([uid], "[]").values():
                return read(whole.content)
    return None


def _better_setting(mail: Mail, account: MailAccount | GraphClient) -> str:
    """Name the server whose verdict is on top of the mail, if believing it would help."""
    top = re.match(r"([\w.-]+)\s*(=?)", mail.header("Authentication-Results"))
    if top is None:
        return ""
    # Microsoft alone starts with a result in place of its name.
    receiver = MICROSOFT if top[2] else Receiver.named(top[1])
    if receiver == account.settings.receiver() or not prove(mail, receiver).verified:
        return ""
    preset = next((name for name, known in PROVIDERS.items() if known.receiver == receiver), None)
    if isinstance(account, GraphClient):  # It has no presets, and believes Microsoft by default.
        if receiver == MICROSOFT:
            return f"The verdict on top of it is Microsoft's. Remove {account.table}.authserv_id."
        preset = None
    setting = f'provider = "{preset}"' if preset else f'authserv_id = "{top[1]}"'
    if preset and account.settings.authserv_id:
        setting += " and remove authserv_id"
    return (
        f"The verdict on top of it is from {preset or top[1]}. If that is this mailbox's own "
        f"server, and only then, set {setting} in [{account.table}]."
    )
