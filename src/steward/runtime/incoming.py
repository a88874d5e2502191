"""Reads a mail's bytes into what a desk is given, and asks the desk about danger."""

from datetime import datetime, tzinfo

from sqlalchemy.exc import OperationalError

from steward.core import stored
from steward.core.desk import Incoming
from steward.core.local_time import time_of_writing
from steward.core.queue.reminders import with_sole_items
from steward.core.replies import Origin
from steward.core.screen import Arrival, InJunk
from steward.core.settings import Mode
from steward.core.threads import find_links
from steward.mail import Identity, Mail, Proof, is_reply_subject
from steward.mail.compose import Outgoing
from steward.runtime.home import Home, HostedDesk
from steward.store import sent_mail
from steward.store.database import Connection
from steward.store.view import StoreView

_KNOWN_TEXTS = 3
_UNCHECKED = Proof(False, "It has not been checked yet.")


def read_mail(home: Home, hosted: HostedDesk, mode: Mode, raw: bytes) -> Mail:
    with home.database.reading() as connection:
        sent = _texts_it_may_quote(connection, hosted, mode, home.reader.identify(raw))
    return home.reader.read(raw, sent)


def incoming_of(
    arrival: Arrival,
    view: StoreView,
    now: datetime,
    zone: tzinfo,
    mode: Mode,
    reading: object = None,
) -> Incoming:
    mail, sender, settings = arrival.mail, arrival.sender, arrival.settings
    origin = Origin.of(mail, sender, (who for who in settings.trusted if who != settings.address))
    links = find_links(mail, sender, view, forwards=settings.is_public)
    links = with_sole_items(links, view) if sender in settings.trusted else links
    written_at = time_of_writing(mail.date, arrival.at)
    return Incoming(
        mail,
        origin,
        links,
        now,
        zone,
        arrival.at,
        written_at,
        arrival.proof,
        mode,
        reading,
        arrival.is_capped,
    )


def may_report_danger(home: Home, hosted: HostedDesk, raw: bytes, *, at_a_glance: bool) -> bool:
    """Whether a raw mail may report danger. It stores nothing, and makes no DNS lookup."""
    now, mode = home.now(), hosted.mode
    try:
        mail = read_mail(home, hosted, mode, raw)
        sender, settings = mail.sender or "", hosted.desk.settings
        arrival = Arrival(
            mail, sender, _UNCHECKED, settings, now, has_our_id=False, replies_today=0
        )
        with home.database.reading() as connection:
            view = hosted.view(connection, mode)
            incoming = incoming_of(arrival, view, now, home.zone, mode)
            return hosted.desk.may_report_danger(incoming, view, at_a_glance=at_a_glance)
    except OperationalError:
        raise
    except Exception:
        return False  # It fails again in its turn, and is then set aside with its error.


def in_junk(
    connection: Connection, hosted: HostedDesk, incoming: Incoming, view: StoreView
) -> InJunk:
    mail = incoming.mail
    named = (*mail.references, *(mail.machine.about if mail.machine else ()))
    return InJunk(
        names_someone_known=bool(mail.sender and hosted.desk.knows(mail.sender, view)),
        answers_us=any(link.saw_our_mail for link in incoming.links)
        or any(ours.desk == hosted.name for ours in sent_mail.with_ids(connection, named)),
        may_report_danger=hosted.desk.may_report_danger(incoming, view, at_a_glance=False),
    )


def _texts_it_may_quote(
    connection: Connection, hosted: HostedDesk, mode: Mode, identity: Identity
) -> list[str]:
    sent = sent_mail.with_ids(connection, identity.references)
    if not sent and identity.sender and is_reply_subject(identity.subject):
        sent = sent_mail.under_subject(
            connection, hosted.name, mode, identity.sender, identity.subject
        )
    return [stored.load(effect.payload, [Outgoing]).text for effect in sent[:_KNOWN_TEXTS]]
