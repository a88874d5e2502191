"""One logged-in IMAP connection. It has no way to delete a mail or to change a flag."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime

from imapclient.exceptions import IMAPClientError, LoginError

from steward.adapters.mailboxes.account import MailAccount
from steward.adapters.mailboxes.errors import LoginRefused, one_line
from steward.adapters.mailboxes.imap_client import WakefulClient
from steward.adapters.mailboxes.providers import PROVIDERS
from steward.core.errors import TryLater

_PASSING_TROUBLE = re.compile(r"\[(UNAVAILABLE|LIMIT|INUSE)\]|too many|socket error", re.IGNORECASE)
_WRONG_PASSWORD = "[AUTHENTICATIONFAILED]"
_MOST_FOLDERS_NAMED = 40


@dataclass(frozen=True, slots=True)
class OpenFolder:
    """A folder at the moment when it was opened."""

    uidvalidity: int
    last_uid: int
    """Whatever arrives later has a higher UID."""
    count: int


@dataclass(frozen=True, slots=True)
class Fetched:
    content: bytes
    size: int
    """Of the whole mail, by the server's word. Exchange only estimates it."""
    arrived_at: datetime | None


class ImapConnection:
    """Every failure is `TryLater`, with its cause."""

    def __init__(self, account: MailAccount, user: str | None = None) -> None:
        """`user` names another mailbox than the one in the settings."""
        self._account = account
        self._user = user or account.username
        with self._explained():
            self._client = account.log_in(self._connect)
            self._client.normalise_times = False  # Or it gives bare times of this machine's zone.
            self._capabilities = self._client.capabilities()

    @property
    def can_idle(self) -> bool:
        return b"IDLE" in self._capabilities

    @property
    def is_gmail(self) -> bool:
        return b"X-GM-EXT-1" in self._capabilities

    def folders(self) -> dict[str, set[bytes]]:
        """Each folder that can hold mail, with its flags in lower case."""
        with self._explained():
            listed = self._client.list_folders()
        folders = {name: {flag.lower() for flag in flags} for flags, _, name in listed}
        hollow = {rb"\noselect", rb"\nonexistent"}
        return {name: flags for name, flags in folders.items() if not flags & hollow}

    def watched_folder(self) -> str:
        """The server's spelling of the `folder` setting."""
        self._refuse_a_delegates_mailbox()
        wanted = self._account.settings.folder
        if wanted.upper() == "INBOX":
            return "INBOX"
        names = sorted(self.folders())
        if found := spelled_like(wanted, names):
            return found
        raise no_such_folder(self._account.table, wanted, names)

    def open(self, folder: str) -> OpenFolder:
        """Select a folder, read-only."""
        with self._explained():
            facts = self._client.select_folder(folder, readonly=True)
        uidnext = facts.get(b"UIDNEXT") or max(self.search("ALL"), default=0) + 1
        return OpenFolder(facts[b"UIDVALIDITY"], uidnext - 1, facts[b"EXISTS"])

    def search(self, criteria: str) -> list[int]:
        with self._explained():
            return sorted(self._client.search(criteria))

    def newest(self, folder: OpenFolder, most: int) -> list[int]:
        return self.search(f"{max(1, folder.count - most + 1)}:*") if folder.count else []

    def uids_after(self, uid: int) -> list[int]:
        """Mail that arrives once this has begun ends the next `wait_for_news`."""
        self._client.forget_news()
        # A range up to * holds the newest mail even if its UID is lower (RFC 3501, 6.4.8).
        return [found for found in self.search(f"UID {uid + 1}:*") if found > uid]

    def wait_for_news(self, seconds: float) -> bool:
        with self._explained():
            return self._client.wait_for_news(seconds)

    def fetch(self, uids: Sequence[int], section: str) -> dict[int, Fetched]:
        """A section, such as `[]<0.1024>`, of each of these mails that the server gives."""
        with self._explained():
            answers = self._client.fetch(
                uids, ["RFC822.SIZE", "INTERNALDATE", f"BODY.PEEK{section}"]
            )
        # Servers echo the section's name in spellings of their own.
        return {
            uid: Fetched(value, items.get(b"RFC822.SIZE", 0), _known(items.get(b"INTERNALDATE")))
            for uid, items in answers.items()
            for name, value in items.items()
            if name.startswith(b"BODY[") and isinstance(value, bytes)
        }

    def create(self, name: str) -> str:
        """Make a folder where the server keeps a person's own, and return its whole name."""
        with self._explained():
            if b"NAMESPACE" in self._capabilities and (own := self._client.namespace().personal):
                prefix = own[0][0]
                name = prefix + name.removeprefix(prefix)
            self._client.create_folder(name)
            self._client.subscribe_folder(name)
        return name

    def append(self, folder: str, raw: bytes) -> None:
        with self._explained():
            self._client.append(folder, raw, flags=[rb"\Seen"])

    def is_alive(self) -> bool:
        try:
            with self._explained():
                self._client.noop()
        except TryLater:
            return False
        return True

    def cut(self) -> None:
        self._client.cut()

    def close(self) -> None:
        _hang_up(self._client)

    def _refuse_a_delegates_mailbox(self) -> None:
        """At Microsoft, a `username` that is a person's opens that person's own inbox.

        Only the server knows whether the desk's address is an alias of it, or a mailbox apart.
        """
        account, settings = self._account, self._account.settings
        is_own = account.username.lower() == account.address.lower()
        if not settings.oauth_client_id or settings.smtp_username or is_own:
            return
        try:
            with closing(ImapConnection(account, account.address)) as shared:
                desks_inbox = shared.open("INBOX")
        except TryLater:
            return
        if desks_inbox != self.open("INBOX"):
            raise TryLater(
                f"{account.table}.username: {account.address} is a shared mailbox, and this "
                f"setting would have the own mail of {account.username} answered; "
                "rename it to smtp_username"
            )

    def _connect(self, secret: str) -> WakefulClient:
        user, settings = self._user, self._account.settings
        tried_plain = False

        def authenticate(client: WakefulClient) -> None:
            nonlocal tried_plain
            if self._account.tokens:
                # After a refusal the server waits for an empty line before it says no.
                answers = iter([f"user={user}\1auth=Bearer {secret}\1\1"])
                client.sasl_login("XOAUTH2", lambda _: next(answers, ""))
            elif client.has_capability("AUTH=PLAIN") or not _fits_login(user, secret):
                tried_plain = True
                client.plain_login(user, secret)
            else:
                client.login(user, secret)

        try:
            return self._logged_in(authenticate, secret)
        except LoginRefused as refusal:
            # iCloud offers PLAIN and then turns it down. Elsewhere a password that is called
            # wrong is not repeated, since each try counts towards locking the account.
            is_icloud = settings.provider == "icloud" or (
                settings.imap_host.lower() == PROVIDERS["icloud"].imap_host
            )
            is_hopeless = _WRONG_PASSWORD in str(refusal) and not is_icloud
            if is_hopeless or not (tried_plain and _fits_login(user, secret)):
                raise
        return self._logged_in(lambda client: client.login(user, secret), secret)

    def _logged_in(self, log_in: Callable[[WakefulClient], None], secret: str) -> WakefulClient:
        account, settings = self._account, self._account.settings
        client = WakefulClient(
            settings.imap_host,
            settings.imap_port,
            ssl_context=account.tls,
            timeout=settings.timeout_seconds,
        )
        try:
            log_in(client)
        except BaseException as error:
            _hang_up(client)
            if not isinstance(error, LoginError):
                raise
            if passing := _PASSING_TROUBLE.search(str(error)):
                raise TryLater(
                    f"{settings.imap_host} takes no login just now ({passing[0]}); "
                    "if it lasts, close other programs that use this mailbox"
                ) from None
            raise account.refusal(settings.imap_host, self._user, str(error), secret) from None
        return client

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, IMAPClientError, ValueError) as error:
            raise TryLater(self._account.explain(error, "imap")) from error


def no_such_folder(table: str, wanted: str, names: Sequence[str]) -> TryLater:
    named = ", ".join(f'"{one_line(name)}"' for name in names[:_MOST_FOLDERS_NAMED])
    more = " and more" if len(names) > _MOST_FOLDERS_NAMED else ""
    choice = f", or choose from {named}{more}" if names else ""
    return TryLater(f'{table}.folder: there is no folder "{wanted}"; create it{choice}')


def spelled_like(wanted: str, names: Sequence[str]) -> str | None:
    """The folder of this name, forgiving letter case and how accents are encoded."""

    def plain(name: str) -> str:
        return unicodedata.normalize("NFC", name).casefold()

    if wanted in names:
        return wanted
    return next((name for name in names if plain(name) == plain(wanted)), None)


def first_named(wanted: Sequence[str], names: Sequence[str]) -> str | None:
    """The first of these folders that exists, at the top or inside INBOX."""
    spellings = (f"{parent}{name}" for name in wanted for parent in ("", "INBOX.", "INBOX/"))
    return next(filter(None, (spelled_like(spelling, names) for spelling in spellings)), None)


def search_term(text: str) -> str:
    """The longest part of `text` that is safe in a search, quoted. Check what it finds."""
    part = max(re.split(r'[^!-~]|["\\]', text), key=len)
    return f'"{part}"'


def _known(internal_date: datetime | None) -> datetime | None:
    """A server that has lost the date gives the start of 1970."""
    is_known = internal_date and internal_date.tzinfo and internal_date.year > 1970
    return internal_date if is_known else None


def _fits_login(*words: str) -> bool:
    """The LOGIN command carries printable ASCII only."""
    return all(word.isascii() and word.isprintable() for word in words)


def _hang_up(client: WakefulClient) -> None:
    # LOGOUT would wait for an answer, and nothing of ours is left unfinished without it.
    with suppress(OSError):
        client.shutdown()
