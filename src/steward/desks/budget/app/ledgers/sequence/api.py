"""Sequence's Platform API.

Its answers hold unmasked bank numbers. Only the fields named here leave this module, and no
error quotes an answer.
"""

import re
import time
from collections.abc import Iterator
from datetime import datetime
from functools import cached_property
from typing import Annotated, Any, TypeVar
from urllib.parse import quote

import httpx
from pydantic import (
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    StrictInt,
    ValidationError,
)
from pydantic.alias_generators import to_camel

from steward.core.errors import TryLater
from steward.desks.budget.ledger import NeedsMending
from steward.desks.budget.ledger_settings import SequenceSettings, secret_in

_PAGE = 100
_LONGEST_WAIT = 61
"""The limit is 100 requests a minute, and each pod's balance takes one."""
_GARBLED = "Sequence answers in a way that I cannot read."


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, frozen=True)


class SequenceObject(_Part):
    id: str | None = None


class PodBalance(_Part):
    balance_in_cents: StrictInt | None = None
    available_balance_in_cents: StrictInt | None = None
    error: Annotated[bool, BeforeValidator(bool)] = False


class SequenceAccount(_Part):
    id: str
    name: str
    type: str
    can_be_source: bool = True
    can_be_destination: bool = True
    balance: PodBalance | None = None
    savings_target_in_cents: StrictInt | None = None


class SequenceTransfer(_Part):
    id: str
    amount_in_cents: StrictInt
    status: str
    created_at: AwareDatetime
    source: SequenceObject | None = None
    destination: SequenceObject | None = None
    execution_mode: str = "LIVE"
    rule_id: str | None = None
    error_code: str | None = None


class TransferDeclined(Exception):
    """Sequence understood the request, and said no."""

    def __init__(self, status: int, code: str) -> None:
        super().__init__(code)
        self.status, self.code = status, code


P = TypeVar("P", bound=_Part)


def code_in(text: object) -> str:
    return text if isinstance(text, str) and re.fullmatch(r"[A-Z_]{1,60}", text) else "UNKNOWN"


class SequenceApi:
    def __init__(self, settings: SequenceSettings) -> None:
        self._settings = settings

    def accounts(self) -> list[SequenceAccount]:
        """Without their balances."""
        return [
            one
            for page in self._pages("/accounts", SequenceAccount, "READ_ACCOUNTS")
            for one in page
        ]

    def account(self, id_: str) -> SequenceAccount | None:
        """None for one that is gone, or that the key is not meant to see."""
        try:
            return _parsed(
                SequenceAccount, self._request("GET", f"/accounts/{quote(id_, safe='')}")
            )
        except TransferDeclined as declined:
            if declined.code in ("ACCESS_DENIED", "ACCOUNT_NOT_FOUND"):
                return None
            raise _unexpected(declined, "READ_ACCOUNTS") from None

    def transfer(self, id_: str) -> SequenceTransfer | None:
        """None while one that was just made is not to be found."""
        try:
            return _parsed(
                SequenceTransfer, self._request("GET", f"/transfers/{quote(id_, safe='')}")
            )
        except TransferDeclined as declined:
            if declined.code == "TRANSFER_NOT_FOUND":
                return None
            raise _unexpected(declined, "READ_TRANSFERS") from None

    def history(self, account: str, since: datetime) -> list[SequenceTransfer]:
        found: list[SequenceTransfer] = []
        path = f"/accounts/{quote(account, safe='')}/transfers"
        for page in self._pages(path, SequenceTransfer, "READ_TRANSFERS"):
            found += [one for one in page if one.created_at >= since]
            if page and page[-1].created_at < since:
                break
        return found

    def start(self, source: str, target: str, cents: int, key: str) -> SequenceTransfer:
        """The body never varies, for another one under the same key is an error."""
        body = {
            "sourceAccountId": source,
            "destinationAccountId": target,
            "amountInCents": cents,
            "description": "Steward",
            "simulation": False,
        }
        return _parsed(SequenceTransfer, self._request("POST", "/transfers", key=key, json=body))

    def _pages(self, path: str, kind: type[P], permission: str) -> Iterator[list[P]]:
        number, before = 1, None
        while True:
            try:
                data = self._request("GET", path, params={"page": number, "pageSize": _PAGE})
            except TransferDeclined as declined:
                raise _unexpected(declined, permission) from None
            items, paging = data.get("items"), data.get("pagination") or {}
            if not isinstance(items, list) or not isinstance(paging, dict) or items == before:
                raise TryLater(_GARBLED)
            yield [_parsed(kind, item) for item in items]
            if not (items and paging.get("hasNextPage", len(items) == _PAGE)):
                return
            number, before = number + 1, items

    def _request(self, method: str, path: str, key: str = "", **more: Any) -> dict[str, Any]:
        variable = self._settings.token_env
        if not re.fullmatch(r"[!-~]+", token := secret_in(variable)):
            raise NeedsMending(f"{variable} holds more than a key. Copy the key from Sequence.")
        headers = {"Authorization": f"Bearer {token}"} | ({"idempotency-key": key} if key else {})
        try:
            response = self._http.request(method, path, headers=headers, **more)
            if response.status_code == 429 and (wait := _short_wait(response)) is not None:
                time.sleep(wait)
                response = self._http.request(method, path, headers=headers, **more)
        except httpx.HTTPError:
            raise TryLater("Sequence does not answer.") from None
        status = response.status_code
        if status == 401:
            raise NeedsMending(
                f"Sequence no longer takes the key in {variable}. Put a new one there, and start "
                "Steward again."
            )
        if status == 429:
            raise TryLater("Sequence asks me to slow down.")
        if status >= 500 or status in (408, 409):
            raise TryLater(f"Sequence answers with error {status}.")
        try:
            answer = response.json()
            if response.is_success:
                return dict(answer["data"])
            code = code_in(answer["error"]["code"])
        except (ValueError, KeyError, TypeError):
            raise TryLater(_GARBLED) from None
        raise TransferDeclined(status, code)

    @cached_property
    def _http(self) -> httpx.Client:
        return httpx.Client(base_url=self._settings.url, timeout=httpx.Timeout(60, connect=10))


def _parsed(kind: type[P], data: object) -> P:
    try:
        return kind.model_validate(data)
    except ValidationError:
        raise TryLater(_GARBLED) from None


def _short_wait(response: httpx.Response) -> int | None:
    seconds = response.headers.get("Retry-After", "")
    return int(seconds) if seconds.isdecimal() and int(seconds) <= _LONGEST_WAIT else None


def _unexpected(declined: TransferDeclined, permission: str) -> NeedsMending:
    if declined.status == 403:
        return NeedsMending(f"Sequence's key lacks {permission}. Grant it for the pods.")
    return NeedsMending(f"Sequence refuses a request to read, with {declined.code}.")
