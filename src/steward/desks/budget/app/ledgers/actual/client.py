"""Actual's sync protocol, through actualpy.

Its `Actual` class is not used: that misses edits which arrive late, signs as another device,
and leaves the budget on disk. Nothing here can start a bank sync.
"""

import json
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from functools import partial
from typing import Any

import httpx
from actual.api import ActualServer
from actual.api.models import RemoteFileListDTO as File
from actual.crypto import create_key_buffer, decrypt, decrypt_from_meta
from actual.protobuf_models import EncryptedData, HULC_Client, Message, SyncRequest, SyncResponse

from steward.desks.budget.app.ledgers.actual.local_copy import (
    BudgetCopy,
    CellEdit,
    Stamp,
    build,
    time_of,
)
from steward.desks.budget.ledger import NeedsMending

_THE_BEGINNING = "1970-01-01T00:00:00.000Z-0000-0000000000000000"
_THE_END = "9999-12-31T23:59:59.999Z-FFFF-FFFFFFFFFFFFFFFF"
_Message, _Sealed = Message.pb(), EncryptedData.pb()
_DRIFT = timedelta(minutes=4)
"""Actual's apps stop syncing at an edit that is dated five minutes ahead."""


class Client(ActualServer):
    def __init__(self, url: str, password: str) -> None:
        super().__init__(url, password=password, timeout=httpx.Timeout(120, connect=10))
        self._clock_lead = timedelta(0)
        self._requests_session.event_hooks["response"].append(self._compare_clocks)

    def files(self) -> list[File]:
        return [file for file in self.list_user_files().data if not file.deleted]

    def key_for(self, file: File, password: str) -> bytes:
        return create_key_buffer(password, self.user_get_key(file.file_id).data.salt or "")

    def mark(self, file: File) -> str:
        """Changes with every edit, whatever its date, and costs one small request."""
        digest = json.loads(self.sync_sync(_request(file, _THE_END)).merkle).get("hash")
        return f"{file.group_id}:{digest}"

    def download(self, file: File, key: bytes | None) -> BudgetCopy:
        content = self.download_user_file(file.file_id)
        if key is not None and (how := self.get_user_file_info(file.file_id).data.encrypt_meta):
            content = decrypt_from_meta(key, content, how)
        envelopes = SyncResponse.pb(self.sync_sync(_request(file, _THE_BEGINNING))).messages
        log = {one.timestamp: partial(_edit, one, key) for one in envelopes}
        return build(content, log, self.newest_migration())

    def newest_migration(self) -> int:
        names = (path.rpartition("/")[2].partition("_")[0] for path in self.data_file_index())
        return max((int(name) for name in names if name.isdecimal()), default=0)

    def send(
        self, file: File, key: bytes | None, edits: Sequence[CellEdit], device: str, after: Stamp
    ) -> None:
        """The server takes all of them or none."""
        if self._clock_lead > _DRIFT:
            raise NeedsMending(
                "My clock is ahead of Actual's server, and a change dated by it would stop your "
                "apps from syncing. Set both clocks right."
            )
        messages = []
        for table, row, column, value in edits:
            messages.append(Message(dataset=table, row=row, column=column))
            messages[-1].value = "0:" if value is None else messages[-1].set_value(value)
        # An edit stands only if it is dated later than the one that it replaces.
        latest = time_of(after or _THE_BEGINNING).replace(tzinfo=None) + timedelta(milliseconds=1)
        request = _request(file, _THE_END)
        request.set_messages(messages, HULC_Client(device, ts=latest), key)
        self.sync_sync(request)

    def _compare_clocks(self, response: httpx.Response) -> None:
        if date := response.headers.get("Date"):
            self._clock_lead = datetime.now(UTC) - parsedate_to_datetime(date)


def _request(file: File, since: Stamp) -> SyncRequest:
    return SyncRequest(
        fileId=file.file_id, groupId=file.group_id, keyId=file.encrypt_key_id, since=since
    )


def _edit(envelope: Any, key: bytes | None) -> CellEdit:
    """From the bare protobuf classes, as actualpy's wrappers take most of a long log's time."""
    content = envelope.content
    if envelope.isEncrypted:
        sealed = _Sealed.FromString(content)
        content = decrypt(key or b"", sealed.iv, sealed.data, sealed.authTag)
    message = _Message.FromString(content)
    return CellEdit(message.dataset, message.row, message.column, Message.get_value(message))
