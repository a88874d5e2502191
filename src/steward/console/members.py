"""Who may sign in, which desks they see, and the mail that brings them their link."""

import logging
import time
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from threading import Lock

from steward.console.sign_in_tokens import (
    ADMINISTRATOR,
    ALL_THEIRS,
    LINK_MINUTES,
    Pass,
    Passes,
    Purpose,
)
from steward.console.site import Seat, Site
from steward.core.errors import BadInput, InDoubt, Refused, TryLater
from steward.core.grounds import FixedText
from steward.core.replies import Send, reply
from steward.core.settings import Mode
from steward.mail.document import Block, note, paragraph
from steward.runtime.sending import send_at_once

log = logging.getLogger(__name__)

LINKS_AN_HOUR = 5


@dataclass(frozen=True, slots=True)
class Member:
    address: str | None
    """None for the administrator, who has the home's token."""
    seats: Mapping[str, Seat]


def seats_of(site: Site, address: str) -> dict[str, Seat]:
    """A desk's own address is nobody's: others can read what is mailed to it."""
    settings = {name: seat.hosted.desk.settings for name, seat in site.seats.items()}
    if any(address in (one.address, *one.groups) for one in settings.values()):
        return {}
    return {name: site.seats[name] for name, one in settings.items() if address in one.trusted}


def holder_of(site: Site, passes: Passes, shown: Pass | None) -> Member | None:
    """Looked up in the settings each time, so whoever leaves a team loses its desk at once."""
    if shown is None:
        return None
    if shown.holder == ADMINISTRATOR:
        return Member(None, site.seats)
    everybody = (one for seat in site.seats.values() for one in seat.hosted.desk.settings.trusted)
    address = next((one for one in everybody if passes.mark(one) == shown.holder), "")
    seats = {
        name: seat
        for name, seat in seats_of(site, address).items()
        if shown.desks & {ALL_THEIRS, passes.mark(name)}
    }
    return Member(address, seats) if seats else None


def link_for(site: Site, port: int, address: str, only_desk: str | None = None) -> str:
    """Its start is from the settings and never from a request, which could name another host."""
    passes = Passes(site.path)
    desks = [passes.mark(only_desk) if only_desk else ALL_THEIRS]
    key = passes.issue(Purpose.LINK, passes.mark(address), desks)
    return f"{site.public_url or f'http://127.0.0.1:{port}'}/enter?key={key}"


def mail_links(site: Site, port: int, address: str) -> None:
    """Some providers keep every mail in Sent. So a link from an inbox that a team reads opens
    only that desk, and a mailbox that nobody else reads is used if there is one.
    """
    seats = seats_of(site, address)
    sending = {name: seat for name, seat in seats.items() if seat.hosted.mode is not Mode.SHADOW}
    private = [seat for seat in sending.values() if not seat.hosted.desk.settings.is_monitored]
    if private:
        _mail(min(private, key=lambda seat: seat.kind), address, link_for(site, port, address))
        return
    for name, seat in sending.items():
        _mail(seat, address, link_for(site, port, address, name))


class LinkLimit:
    """Keeps a stranger from filling a member's inbox with links."""

    def __init__(self) -> None:
        self._asked: defaultdict[str, list[float]] = defaultdict(list)
        self._lock = Lock()

    def take(self, address: str) -> bool:
        with self._lock:
            now = time.monotonic()
            lately = self._asked[address] = [at for at in self._asked[address] if now - at < 3600]
            if len(lately) >= LINKS_AN_HOUR:
                return False
            lately.append(now)
            return True


def _mail(seat: Seat, address: str, link: str) -> None:
    """It does not go through the outbox, where it would be stored and shown to colleagues."""
    letter = reply(
        FixedText.SIGN_IN,
        f"Sign in to {seat.title}",
        paragraph(f"Open this link to sign in. It works once, within {LINK_MINUTES} minutes."),
        Block("link", (link,)),
        note("If you did not ask for it, you can ignore this mail. Do not forward it."),
    )
    try:
        send_at_once(seat.home, seat.hosted, Send((address,), letter))
    except (BadInput, InDoubt, Refused, TryLater) as error:
        log.warning("%s: a sign-in link could not be sent: %s", seat.hosted.name, error)
