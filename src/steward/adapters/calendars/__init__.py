"""Reads the busy times of an iCalendar feed.

That runs in a process of its own, which can be ended: a server may trickle its answer, and one
recurrence rule can take hours to expand. It also keeps one feed's time zones from another's.
"""

import json
import subprocess
import sys
from datetime import datetime

from steward.core.errors import TryLater

LONGEST_SECONDS = 60


def read_feed(
    url: str, start: datetime, end: datetime, zone: str
) -> list[tuple[datetime, datetime, str]]:
    """Each busy span, with the UID of a tour. Every failure is `TryLater`; none quotes the URL."""
    # Through a pipe, since anybody on the machine can read a command's arguments.
    request = {"url": url, "start": start.isoformat(), "end": end.isoformat(), "zone": zone}
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", "steward.adapters.calendars.feed"],
            input=json.dumps(request).encode(),
            capture_output=True,
            timeout=LONGEST_SECONDS,
            check=True,
        )
    except subprocess.TimeoutExpired:
        raise TryLater(f"it could not be read within {LONGEST_SECONDS} seconds") from None
    except subprocess.CalledProcessError as error:
        raise TryLater(f"its reader ended with status {error.returncode}") from None
    answer = json.loads(done.stdout)
    if "error" in answer:
        raise TryLater(answer["error"])
    when = datetime.fromisoformat
    return [(when(begins), when(ends), uid) for begins, ends, uid in answer["busy"]]
