"""`steward run`."""

import signal
import threading
from pathlib import Path


def run_service(path: Path) -> None:
    stop = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        # From another thread, since the handler may have interrupted this one inside `stop.wait`.
        signal.signal(number, lambda *_: threading.Thread(target=stop.set).start())

    from steward.runtime.service import serve

    serve(path, stop)
