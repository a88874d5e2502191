"""`steward console`."""

from pathlib import Path
from threading import Event

from steward.cli.output import say
from steward.cli.run import stopped_by_signal
from steward.console.access import link
from steward.console.serving import port_of_service, serving
from steward.console.site import Site
from steward.runtime.home import Home
from steward.runtime.settings import FILE_NAME


def open_console(path: Path) -> None:
    with Home(path) as home:
        if port := port_of_service(home):
            return say(link(path, port))
    stop, port = stopped_by_signal(), None
    while not stop.is_set():
        port = _serve_until_changed(path, port, stop)
    return None


def _serve_until_changed(path: Path, earlier: int | None, stop: Event) -> int:
    """A desk that is put in shadow must not stay live in this process."""
    settings = _settings(path)
    with (
        Home(path) as home,
        serving(Site.of(home), earlier or home.settings.console.port) as port,
    ):
        if port != earlier:
            say(link(path, port))
            say("No service has the console, so this command serves it. Ctrl-C ends that.")
        while not stop.wait(0.5) and _settings(path) == settings:
            pass
    return port


def _settings(path: Path) -> bytes | None:
    try:
        return (path / FILE_NAME).read_bytes()
    except OSError:
        return None
