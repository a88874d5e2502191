"""`steward run`."""

import signal
import threading
from pathlib import Path


def run_service(path: Path) -> None:
    stop = stopped_by_signal()

    from steward.console.serving import beside
    from steward.runtime.service import serve

    serve(path, stop, beside)


def stopped_by_signal() -> threading.Event:
    stop = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        # From another thread, since the handler may have interrupted this one inside `stop.wait`.
        signal.signal(number, lambda *_: threading.Thread(target=stop.set).start())
    return stop
