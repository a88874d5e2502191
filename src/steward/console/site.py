"""What one console shows: desks, each in its home."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Self

from steward.console.desk_pages import DeskPages
from steward.console.uploads import Uploads
from steward.runtime.home import Home, HostedDesk

if TYPE_CHECKING:
    from steward.console.sandbox import Sandbox
    from steward.runtime.service import Service


@dataclass(frozen=True, slots=True)
class Seat:
    home: Home
    hosted: HostedDesk
    service: "Service | None" = None
    """Set if this process is the service."""
    sandbox: "Sandbox | None" = None
    """Set on a sample desk, which a visitor may write to."""
    uploads: Uploads = field(default_factory=Uploads, compare=False)

    @property
    def kind(self) -> str:
        return self.hosted.registration.kind

    @property
    def pages(self) -> DeskPages:
        registration = self.hosted.registration
        pages: DeskPages = registration.load(registration.pages)(self.hosted)
        return pages

    @property
    def title(self) -> str:
        """The name on the desk's mail."""
        return self.hosted.desk.settings.name

    @property
    def is_served(self) -> bool:
        """Whether anything is there to do the desk's work as it falls due."""
        return bool(self.service or self.sandbox) or self.home.presence.is_alive("service")


@dataclass(frozen=True, slots=True)
class Site:
    path: Path
    """The home that keeps the login token."""
    seats: Mapping[str, Seat]
    front_page: str = "/"
    public_url: str | None = None
    """Where a proxy serves it over HTTPS."""
    listen: str = "127.0.0.1"

    @classmethod
    def of(cls, home: Home, service: "Service | None" = None) -> Self:
        seats = {name: Seat(home, one, service) for name, one in home.hosted_desks.items()}
        console = home.settings.console
        return cls(home.path, seats, public_url=console.public_url, listen=console.listen)
