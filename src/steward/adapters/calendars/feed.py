"""The process that fetches one feed. It takes a request as JSON, and answers in JSON."""

import json
import re
import signal
import sys
from datetime import datetime
from zoneinfo import ZoneInfo

import httpx

from steward.adapters.calendars import LONGEST_SECONDS
from steward.adapters.calendars.events import busy_times
from steward.core.errors import TryLater

MOST_BYTES = 10 * 2**20
_SILENCE_SECONDS = 10


def fetch(url: str) -> bytes:
    url = re.sub(r"(?i)^webcals?://", "https://", url)
    if not url.lower().startswith(("https://", "http://")):
        raise TryLater("its URL must begin with https://, webcal:// or http://")
    content = bytearray()
    try:
        with httpx.stream("GET", url, timeout=_SILENCE_SECONDS, follow_redirects=True) as answer:
            if not answer.is_success:
                raise TryLater(f"its server answered HTTP {answer.status_code}")
            for piece in answer.iter_bytes():
                content += piece
                if len(content) > MOST_BYTES:
                    raise TryLater(f"it is larger than the limit of {MOST_BYTES // 2**20} MiB")
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
        raise TryLater(f"its server could not be reached ({type(error).__name__})") from None
    return bytes(content)


def main() -> None:
    signal.alarm(2 * LONGEST_SECONDS)  # It must end even if its parent has been killed.
    request = json.load(sys.stdin)
    start, end = (datetime.fromisoformat(request[key]) for key in ("start", "end"))
    try:
        spans = busy_times(fetch(request["url"]), start, end, ZoneInfo(request["zone"]))
        json.dump({"busy": spans}, sys.stdout, default=datetime.isoformat)
    except TryLater as error:
        json.dump({"error": str(error)}, sys.stdout)


if __name__ == "__main__":
    main()
