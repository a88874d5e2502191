"""`steward run` and `steward tick`."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from steward.runtime.service import Service


def run_service(path: Path) -> None:
    stop = stopped_by_signal()

    from steward.runtime.alerting import monitor
    from steward.runtime.service import serve

    # At boot, PostgreSQL may come up a moment after we do.
    with monitor.starting(path, patience=monitor.ALARM_SECONDS):
        serve(path, stop, monitoring_and_console)


@contextmanager
def monitoring_and_console(service: "Service") -> Iterator[None]:
    from steward.console import server as console
    from steward.runtime.alerting import routes
    from steward.runtime.alerting.monitor import Monitor

    monitor = Monitor(service)
    with monitor.keeping_watch(), routes.serving(monitor), console.serving_with(service):
        yield


def tick_once(path: Path) -> None:
    from steward.runtime.alerting import monitor
    from steward.runtime.home import Home

    with Home(path) as home:
        with monitor.starting(path, patience=0):
            home.check()
        monitor.tick(home)


def stopped_by_signal() -> threading.Event:
    stop = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        # From another thread, since the handler may have interrupted this one inside `stop.wait`.
        signal.signal(number, lambda *_: threading.Thread(target=stop.set).start())
    return stop
