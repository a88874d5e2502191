"""Posts one event, signed by the Standard Webhooks scheme. No error quotes the URL or the key."""

import base64
import re
from contextlib import suppress
from datetime import UTC, datetime

from steward.core.errors import TryLater

TIMEOUT_SECONDS = 15
_SHORTEST_KEY = 24


class EventDeclined(TryLater):
    """The endpoint answered, and did not take this event."""


class Endpoint:
    """Every failure is `TryLater`."""

    def __init__(self, url: str, secret: str) -> None:
        if not url.lower().startswith(("https://", "http://")):
            raise TryLater("its URL must begin with https:// or http://")
        self._url, self._key = url, b""
        if found := re.fullmatch(r"whsec_([A-Za-z0-9+/]+)=*", secret):
            with suppress(ValueError):
                self._key = base64.b64decode(f"{found[1]}==")
        if len(self._key) < _SHORTEST_KEY:
            raise TryLater(
                f"its secret must be whsec_ and then at least {_SHORTEST_KEY} bytes in base64; "
                'make one with: echo "whsec_$(openssl rand -base64 32)"'
            )

    def post(self, event_id: str, body: str) -> None:
        """A redirect is a failure, since it would lead people's data somewhere else."""
        import httpx
        from standardwebhooks import Webhook

        now = datetime.now(UTC)  # The receiver checks it against its own clock.
        headers = {
            "Content-Type": "application/json",
            "webhook-id": event_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": Webhook(self._key).sign(event_id, now, body),
        }
        try:
            with httpx.stream(
                "POST", self._url, headers=headers, content=body, timeout=TIMEOUT_SECONDS
            ) as answer:
                if not answer.is_success:
                    raise EventDeclined(f"the endpoint answered HTTP {answer.status_code}")
        except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
            raise TryLater(f"the endpoint could not be reached ({type(error).__name__})") from None
