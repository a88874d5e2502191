"""Listens in a thread. The web libraries load when the first browser knocks."""

import logging
import select
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Event, Thread
from typing import TYPE_CHECKING

from steward.console.site import Site
from steward.runtime.home import Home

if TYPE_CHECKING:
    import uvicorn

    from steward.runtime.service import Service

log = logging.getLogger(__name__)

_GRACE_SECONDS = 3


@contextmanager
def serving(site: Site, port: int) -> Iterator[int]:
    """Yields the port, which is any free one if `port` cannot be had."""
    try:
        listener = socket.create_server((site.listen, port))
    except OSError:
        listener = socket.create_server((site.listen, 0))
    with listener:
        server = _Server(site, listener)
        server.start()
        try:
            yield listener.getsockname()[1]
        finally:
            server.stop()


@contextmanager
def serving_with(service: "Service") -> Iterator[None]:
    """Mail matters more: whatever goes wrong with the console, the service runs."""
    home, settings = service.home, service.home.settings.console
    with ExitStack() as stack:
        try:
            _port_file(home).unlink(missing_ok=True)
            if settings.enabled:
                port = stack.enter_context(serving(Site.of(home, service), settings.port))
                _port_file(home).write_text(f"{port}\n")
                stack.callback(_port_file(home).unlink, missing_ok=True)
                instead = "" if settings.port in (0, port) else f" ({settings.port} is taken)"
                log.info("the console is on port %d%s; `steward console` signs in", port, instead)
        except OSError as error:
            log.warning("the console is not served: %s", error)
        yield


def port_of_service(home: Home) -> int | None:
    """Where the running service has the console, if it does."""
    try:
        port = int(_port_file(home).read_text())
    except (OSError, ValueError):
        return None
    return port if home.presence.is_alive("service") else None


def _port_file(home: Home) -> Path:
    return home.path / "run" / "console-port"


class _Server(Thread):
    def __init__(self, site: Site, listener: socket.socket) -> None:
        super().__init__(name="console", daemon=True)
        self._site, self._listener = site, listener
        self._stopping = Event()
        self._server: uvicorn.Server | None = None

    def run(self) -> None:
        while not self._stopping.is_set():
            if select.select([self._listener], [], [], 0.2)[0]:
                try:
                    self._serve()
                except Exception:
                    log.exception("the console has stopped")
                    self._listener.close()
                return

    def stop(self) -> None:
        self._stopping.set()
        if self._server is not None:
            self._server.should_exit = True
        self.join(timeout=2 * _GRACE_SECONDS)

    def _serve(self) -> None:
        import uvicorn

        from steward.console.app import app_for

        config = uvicorn.Config(
            app_for(self._site),
            access_log=False,  # A sign-in link's address holds its key.
            log_config=None,
            log_level="error",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        self._server = uvicorn.Server(config)
        if not self._stopping.is_set():
            self._server.run([self._listener.dup()])
