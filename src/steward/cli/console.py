"""`steward console`."""

from pathlib import Path
from threading import Event

from steward.cli.output import say
from steward.cli.run import stopped_by_signal
from steward.console.access import link
from steward.console.members import link_for, seats_of
from steward.console.server import port_of_service, serving
from steward.console.site import Site
from steward.core.errors import BadInput
from steward.runtime.home import Home
from steward.runtime.settings import FILE_NAME


def open_console(path: Path, member: str | None = None) -> None:
    member = member if member is None else member.strip().lower()
    with Home(path) as home:
        if member is not None and not seats_of(Site.of(home), member):
            raise BadInput(
                f"{member!r} is on no desk's team and owns none. {FILE_NAME} names those."
            )
        if port := port_of_service(home):
            return say(_link(home, port, member))
    stop, port = stopped_by_signal(), None
    while not stop.is_set():
        port = _serve_until_changed(path, port, stop, member)
    return None


def _link(home: Home, port: int, member: str | None) -> str:
    return link_for(Site.of(home), port, member) if member else link(home.path, port)


def _serve_until_changed(path: Path, earlier: int | None, stop: Event, member: str | None) -> int:
    """A desk that is put in shadow must not stay live in this process."""
    settings = _settings(path)
    with (
        Home(path) as home,
        serving(Site.of(home), earlier or home.settings.console.port) as port,
    ):
        if port != earlier:
            say(_link(home, port, member))
            say("No service has the console, so this command serves it. Ctrl-C ends that.")
        while not stop.wait(0.5) and _settings(path) == settings:
            pass
    return port


def _settings(path: Path) -> bytes | None:
    try:
        return (path / FILE_NAME).read_bytes()
    except OSError:
        return None
