"""Pings an outside monitor while all is well. Only a missing ping can reveal a dead machine."""

import logging

from steward.core.errors import TryLater
from steward.runtime.alerting.settings import MonitoringSettings

log = logging.getLogger(__name__)

_TIMEOUT_SECONDS = 10


def checked_url(settings: MonitoringSettings) -> str:
    url = settings.secret_url()
    if not url.lower().startswith(("https://", "http://")):
        raise TryLater("the heartbeat's URL must begin with https:// or http://")
    return url


def ping(settings: MonitoringSettings) -> None:
    """Sends one ping. Any failure raises `TryLater`, with a message that omits the URL."""
    import httpx

    try:
        url = checked_url(settings)
        with httpx.stream("GET", url, timeout=_TIMEOUT_SECONDS, follow_redirects=True) as answer:
            if not answer.is_success:
                raise TryLater(f"the monitor answered HTTP {answer.status_code}")
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
        raise TryLater(f"the monitor could not be reached ({type(error).__name__})") from None


class Heartbeat:
    def __init__(self, settings: MonitoringSettings) -> None:
        self._settings = settings
        self._failure: str | None = None

    def beat(self) -> None:
        """A failure is only logged: the monitor will miss the beat, and say so."""
        try:
            if self._settings.has_heartbeat:
                ping(self._settings)
            self._failure = None
        except TryLater as error:
            if str(error) != self._failure:
                log.warning("the heartbeat failed: %s", error)
            self._failure = str(error)
