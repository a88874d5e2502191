"""Held mail that a person has released from the queue."""

from steward.core.queue.records import Release
from steward.core.settings import Mode
from steward.mail import Proof
from steward.runtime.home import Home, HostedDesk
from steward.store import records
from steward.store.mails import StoredMail


def proof_by_release(home: Home, hosted: HostedDesk, mail_id: int) -> Proof | None:
    """Treats a released mail as verified, since its releaser could have given the same orders."""
    with home.database.reading() as connection:
        found = records.find(connection, hosted.name, hosted.mode, Release, key=str(mail_id))
    by = next((one.vouched_by for one in found), None)
    return Proof(True, f"It could not be verified, and {by} released it.") if by else None


def released_by(home: Home, mail: StoredMail) -> list[int]:
    """Returns the held mails that this mail released. Their work is finished along with its own."""
    with home.database.reading() as connection:
        found = records.find(connection, mail.desk, Mode(mail.mode), Release, group=str(mail.id))
    return [one.mail_id for one in found]
