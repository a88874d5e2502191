"""Folders and their messages as Graph lists them, and a message's MIME."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, TypeVar
from urllib.parse import quote

from pydantic import AliasPath, AwareDatetime, BaseModel, Field, ValidationError

from steward.adapters.mailboxes import fingerprints
from steward.adapters.mailboxes.graph.client import GraphClient, GraphError
from steward.adapters.mailboxes.imap import no_such_folder, spelled_like
from steward.core.errors import TryLater
from steward.mail import MAX_BYTES

INBOX, JUNK, SENT, DRAFTS = "inbox", "junkemail", "sentitems", "drafts"
"""Graph's well-known names, which hold in every language."""

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_GONE = "ErrorItemNotFound"
_LONGEST_HEADERS = 2**20

Shape = TypeVar("Shape", bound=BaseModel)


class GraphMessage(BaseModel):
    """A row of a list. A delta row for a changed flag or a removal may hold the id alone."""

    id: str
    received_at: AwareDatetime | None = Field(None, alias="receivedDateTime")
    sent_at: AwareDatetime | None = Field(None, alias="sentDateTime")
    message_id: str | None = Field(None, alias="internetMessageId")
    subject: str | None = None
    sender: str | None = Field(None, validation_alias=AliasPath("from", "emailAddress", "address"))
    preview: str | None = Field(None, alias="bodyPreview")
    is_draft: bool | None = Field(None, alias="isDraft")
    removed: Any = Field(None, alias="@removed")

    @property
    def arrival(self) -> datetime:
        return self.received_at or EPOCH


class Folder(BaseModel):
    id: str
    name: str = Field(alias="displayName")
    count: int = Field(0, alias="totalItemCount")


class _Page(BaseModel):
    value: list[dict[str, Any]]
    next_link: str | None = Field(None, alias="@odata.nextLink")
    delta_link: str | None = Field(None, alias="@odata.deltaLink")


class Changes:
    """What has come into a folder, by delta query. A round that fails goes on where it stopped."""

    def __init__(self, client: GraphClient, first_url: str, link: str | None) -> None:
        self._client = client
        self._first_url = first_url
        self.link = link
        """Where the last whole round ended."""
        self.first_answered_at: datetime | None = None
        self.last_answered_at: datetime | None = None
        """Both are by Graph's clock."""
        self.found: dict[str, GraphMessage] = {}
        """By id. The caller takes out what it has dealt with."""
        self.has_started_over = self._is_starting_over = False
        self._next = link or first_url

    def turn_page(self) -> bool:
        """True if that has ended a round. With an expired token, the whole folder comes again."""
        try:
            response = self._client.get(self._next)
        except GraphError as error:
            is_expired = error.status in (400, 404, 410) or "syncstate" in error.code.lower()
            if self._next == self._first_url or not is_expired:
                raise
            if self._is_starting_over:  # Or a server that takes no link is asked without end.
                self._next, self._is_starting_over = self._first_url, False
                raise
            self._is_starting_over = True
            self._next, self.has_started_over = self._first_url, True
            return False
        page = _parsed(_Page, response.content)
        if not (link := page.next_link or page.delta_link):
            raise TryLater(f"{self._client.host} gave a list of changes with no link to go on from")
        self._client.refuse_another_host(link)
        self.last_answered_at = _date(response.headers.get("Date", ""))
        self.first_answered_at = self.first_answered_at or self.last_answered_at
        for message in (_parsed(GraphMessage, row) for row in page.value):
            is_bare_repeat = message.id in self.found and message.received_at is None
            if message.removed is None and not message.is_draft and not is_bare_repeat:
                self.found[message.id] = message
        self._next = link
        if page.next_link is None:
            self.link, self._is_starting_over = link, False
        return page.next_link is None


def delta_url(client: GraphClient, folder: str, query: dict[str, object]) -> str:
    return client.url(f"mailFolders/{quote(folder, safe='')}/messages/delta", query)


def newest(
    client: GraphClient, folder: str, since: datetime = EPOCH, condition: str = ""
) -> Iterator[GraphMessage]:
    """A folder's messages, newest first. Pages are fetched as they are needed."""
    # Graph wants the property that it sorts by to come first in the filter.
    wanted = " and ".join(filter(None, (received_since(since), condition)))
    query = {"$filter": wanted, "$orderby": "receivedDateTime desc", "$top": 50}
    query |= {"$select": "receivedDateTime,internetMessageId"}
    path = f"mailFolders/{quote(folder, safe='')}/messages"
    return _rows(client, GraphMessage, client.url(path, query))


def received_since(instant: datetime) -> str:
    return f"receivedDateTime ge {instant.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


def equals(name: str, text: str) -> str:
    """An OData condition in which the text stays text."""
    return "{} eq '{}'".format(name, text.replace("'", "''"))


def folder_called(client: GraphClient, well_known: str) -> Folder:
    return _parsed(Folder, client.get(client.url(f"mailFolders/{well_known}")).content)


def watched_folder(client: GraphClient) -> Folder:
    """The folder that the `folder` setting names, such as Inbox/Leasing."""
    top, *below = client.settings.folder.split("/")
    is_inbox = top.upper() == "INBOX"
    folder = folder_called(client, INBOX) if is_inbox else _child(client, "mailFolders", top)
    for name in below:
        folder = _child(client, f"mailFolders/{quote(folder.id, safe='')}/childFolders", name)
    return folder


def mime(client: GraphClient, message: GraphMessage, *, headers_only: bool = False) -> bytes | None:
    """None if it has been deleted. The download ends once it is past the limit."""
    content = bytearray()
    try:
        with client.stream(client.url(f"messages/{quote(message.id, safe='')}/$value")) as response:
            for piece in response.iter_bytes():
                content += piece
                if len(content) > (_LONGEST_HEADERS if headers_only else MAX_BYTES):
                    break
                if headers_only and fingerprints.split(bytes(content))[1]:
                    break
    except GraphError as error:
        if error.code == _GONE:
            return None
        raise
    return fingerprints.split(bytes(content))[0] if headers_only else bytes(content)


def _child(client: GraphClient, path: str, name: str) -> Folder:
    folders = {one.name: one for one in _rows(client, Folder, client.url(path, {"$top": 100}))}
    if found := spelled_like(name, list(folders)):
        return folders[found]
    raise no_such_folder(client.table, client.settings.folder, sorted(folders))


def _rows(client: GraphClient, shape: type[Shape], url: str | None) -> Iterator[Shape]:
    while url:
        page = _parsed(_Page, client.get(url).content)
        yield from (_parsed(shape, row) for row in page.value)
        url = page.next_link


def _parsed(shape: type[Shape], given: bytes | dict[str, Any]) -> Shape:
    try:
        if isinstance(given, bytes):
            return shape.model_validate_json(given)
        return shape.model_validate(given)
    except ValidationError:  # Its text would quote people's mail.
        raise TryLater("Microsoft Graph's answer is not in the form that it documents") from None


def _date(header: str) -> datetime:
    with suppress(ValueError):
        return parsedate_to_datetime(header).astimezone(UTC)
    return datetime.now(UTC)
