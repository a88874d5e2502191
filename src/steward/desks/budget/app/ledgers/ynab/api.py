"""Requests to YNAB, and what its failures mean."""

import re
import ssl
from functools import cache
from typing import Any, TypeVar

import httpx
from pydantic import BaseModel

from steward.adapters.mailboxes.errors import one_line
from steward.core.errors import InDoubt, Refused, TryLater
from steward.desks.budget.app.ledgers.notebook import Notebook
from steward.desks.budget.app.ledgers.ynab.rate_limit import USED_UP, RateLimit
from steward.desks.budget.ledger import NeedsMending
from steward.desks.budget.ledger_settings import secret_in

T = TypeVar("T", bound=BaseModel)

_TIMEOUT = httpx.Timeout(45, connect=10)
"""YNAB itself gives up on a slow request, with a 503."""
_PAUSE_SECONDS = 300

_FORBIDDEN = {
    "403.1": "The YNAB subscription has lapsed. Renew it.",
    "403.2": "The YNAB trial is over. Subscribe to go on.",
    "403.3": "The YNAB token may only read. Replace it with a personal access token.",
    "403.4": "The YNAB plan has reached its data limit. YNAB's support can raise it.",
}


class YnabApi:
    """Without a notebook, requests are not counted."""

    def __init__(self, url: str, token_env: str, notebook: Notebook | None = None) -> None:
        self._url = url
        self._token_env = token_env
        self._token = secret_in(token_env)
        if not re.fullmatch(r"[!-~]+", self._token):
            raise NeedsMending(f"{token_env} holds more than a token. Put only the token in it.")
        self._allowance = RateLimit(notebook, self._token) if notebook else None

    def expect(self, requests: int) -> None:
        if self._allowance:
            self._allowance.expect(requests)

    def get(self, shape: type[T], path: str, **query: object) -> T:
        given = {name: str(value) for name, value in query.items() if value is not None}
        return self._request(shape, "GET", path, params=given)

    def patch(self, shape: type[T], path: str, body: dict[str, Any]) -> T:
        return self._request(shape, "PATCH", path, json=body)

    def _request(self, shape: type[T], method: str, path: str, **content: Any) -> T:
        if self._allowance:
            self._allowance.spend()
        headers = {"Authorization": f"Bearer {self._token}"}
        try:
            reply = httpx.request(
                method,
                self._url + path,
                headers=headers,
                timeout=_TIMEOUT,
                verify=_tls(),
                **content,
            )
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise TryLater(f"YNAB cannot be reached ({one_line(error)}).") from None
        except httpx.HTTPError as error:
            raise InDoubt(f"YNAB does not answer ({one_line(error).rstrip('.')}).") from None
        if not reply.is_success:
            raise self._failure(reply)
        try:
            return shape.model_validate(reply.json()["data"])
        except (ValueError, KeyError, TypeError):
            raise InDoubt("YNAB's answer is not in the form that I know.") from None

    def _failure(self, reply: httpx.Response) -> Exception:
        status = reply.status_code
        if status == 429:
            wait = reply.headers.get("Retry-After", "")
            if self._allowance:
                is_seconds = re.fullmatch(r"[0-9]{1,6}", wait)
                self._allowance.pause(int(wait) if is_seconds else _PAUSE_SECONDS)
            return TryLater(USED_UP)
        if status == 401:
            return NeedsMending(
                "YNAB does not accept the token. Make a new one under Developer Settings in YNAB, "
                f"put it in {self._token_env}, and start Steward again."
            )
        try:
            error = reply.json()["error"]
            id_, detail = str(error["id"]), one_line(error["detail"]).rstrip(".")
        except (ValueError, KeyError, TypeError):  # Something on the way answered, and not YNAB.
            return InDoubt(f"YNAB is not available (status {status}).")
        if status >= 500:
            return InDoubt(f"YNAB is not available (status {status}).")
        if status == 403:
            return NeedsMending(_FORBIDDEN.get(id_, f"YNAB forbids access: {detail}."))
        if reply.request.method != "GET":
            return Refused(f"YNAB says: {detail}.")
        if id_ == "404.2":
            return NeedsMending(
                "YNAB has no such plan for this token. Check `plan` in steward.toml."
            )
        return NeedsMending(f"YNAB refuses to be read: {detail}. Check `url` in steward.toml.")


@cache
def _tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()
