"""Pushes through Apprise, in a process of its own.

Its plugins would add 40 MB to the service for good, some of them can hang, and what they log may
hold their URL. A process gives the memory back, can be killed, and says only what we let it.
"""

import json
import re
import subprocess
import sys

from steward.core.errors import TryLater

TIMEOUT_SECONDS = 45


def push(url: str, title: str, text: str, tone: str) -> None:
    """`tone` is one of Apprise's types. Every failure is `TryLater`, and none quotes the URL."""
    _ask({"url": url, "title": title, "text": text, "tone": tone})


def service_of(url: str) -> str:
    """The name of the service that a URL is for. It sends nothing."""
    return _ask({"url": url})


def _ask(request: dict[str, str]) -> str:
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=json.dumps(request),  # Not as arguments, which every user can list.
            capture_output=True,
            text=True,
            timeout=TIMEOUT_SECONDS,
        )
        answer: dict[str, str] = json.loads(done.stdout.splitlines()[-1])
    except subprocess.TimeoutExpired:
        raise TryLater(f"it did not answer in {TIMEOUT_SECONDS} seconds") from None
    except OSError as error:
        raise TryLater(f"Apprise could not be started ({error.strerror})") from None
    except (IndexError, ValueError):
        raise TryLater("Apprise ended without an answer; check that it is installed") from None
    if "error" in answer:
        raise TryLater(answer["error"])
    return answer["service"]


def _answer(request: dict[str, str]) -> dict[str, str]:
    import logging

    import apprise

    asset = apprise.AppriseAsset(app_id="Steward", app_desc="Steward", async_mode=False)
    channel = apprise.Apprise(asset=asset)
    if not channel.add(request["url"]):
        return {"error": "Apprise does not understand its URL; compare it with Apprise's manual"}
    if len(channel) > 1:  # Or a retry for one would reach the others again.
        return {"error": "it holds several URLs; give each a table of its own"}
    service = str(channel[0].service_name)
    if "text" not in request:
        return {"service": service}
    with apprise.LogCapture(level=logging.WARNING) as log:  # type: ignore[no-untyped-call]
        message = request["text"], request["title"], request["tone"]
        if channel.notify(*message, body_format="text"):
            return {"service": service}
        said = log.getvalue()
    if status := re.search(r"error=([1-5]\d\d)\b", said):
        return {"error": f"{service} answered HTTP {status[1]}"}
    is_unreached = "connection error" in said.lower()
    return {"error": f"{service} {'could not be reached' if is_unreached else 'did not take it'}"}


if __name__ == "__main__":
    print(f"\n{json.dumps(_answer(json.load(sys.stdin)))}")
