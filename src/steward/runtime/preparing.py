"""Does the slow work on a stored mail before its commit: parsing, verifying and running models."""

from dataclasses import dataclass, replace
from datetime import timedelta

from steward.core.group_senders import REWRITTEN, member_behind
from steward.core.screen import Arrival, StopReason, is_among, screen
from steward.core.settings import DeskSettings, Mode
from steward.mail import Mail, Proof, Unreadable
from steward.runtime import team_replies
from steward.runtime.files.incoming import Heard, hear
from steward.runtime.home import Home, HostedDesk
from steward.runtime.incoming import in_junk, incoming_of, read_mail
from steward.runtime.instructions.releases import proof_by_release
from steward.store import mails, sent_mail
from steward.store.mails import StoredMail


@dataclass(frozen=True, slots=True)
class PreparedMail:
    stored: StoredMail
    arrival: Arrival
    reading: object
    """What the desk's `study` returned."""
    is_approved: bool = False
    files: Heard | None = None
    """The attached files of records. They are removed from the mail that the desk sees."""


def prepare(
    home: Home,
    hosted: HostedDesk,
    stored: StoredMail,
    mode: Mode,
    *,
    out_of_turn: bool = False,
    proof: Proof | None = None,
) -> PreparedMail:
    """Prepares a mail. One in a draft passes its earlier `proof`, as DKIM keys may have changed."""
    settings = hosted.desk.settings
    with home.database.reading() as connection:
        raw = mails.raw(connection, stored.id)
    mail = read_mail(home, hosted, mode, raw)
    if mail.sender is None and mail.machine is None:
        raise Unreadable("It does not have exactly one sender in its From header.")
    sender = mail.sender or ""
    if not settings.is_public and (member := member_behind(mail, settings)):
        sender, proof = member.address, REWRITTEN
    proof = proof or _proof(home, hosted, mail, settings)
    if not proof.verified:
        proof = proof_by_release(home, hosted, stored.id) or proof

    if mail.machine is None and not out_of_turn:
        team_replies.try_to_catch_up(home, hosted)
    with home.database.reading() as connection:
        yesterday = home.now() - timedelta(hours=24)
        arrival = Arrival(
            mail,
            sender,
            proof,
            settings,
            at=stored.arrival,
            has_our_id=bool(sent_mail.with_ids(connection, [stored.message_id])),
            replies_today=sent_mail.answered_since(
                connection,
                hosted.name,
                mode,
                sender,
                yesterday,
                any_tag=not is_among(sender, settings.relays),
            ),
        )
        view = hosted.view(connection, mode)
        incoming = incoming_of(arrival, view, home.now(), home.zone, mode)
        if stored.in_junk:
            arrival = replace(arrival, junk=in_junk(connection, hosted, incoming, view))
        files = None if out_of_turn else hear(home, hosted, stored.id, arrival, incoming, view)
        if files is not None:
            arrival = replace(arrival, mail=files.rest_of(mail))
            incoming = replace(incoming, mail=arrival.mail)
        is_stopped = any(finding.stop is not StopReason.CAPPED for finding in screen(arrival))
        reading = None if out_of_turn or is_stopped else hosted.desk.study(incoming, view)
        must_refresh = reading is not None and hosted.records.is_stale()
        if must_refresh and hosted.desk.may_report_danger(incoming, view, at_a_glance=False):
            must_refresh = False  # Danger waits for no feed.
    if must_refresh:
        hosted.records.refresh()
    return PreparedMail(stored, arrival, reading, files=files)


def _proof(home: Home, hosted: HostedDesk, mail: Mail, settings: DeskSettings) -> Proof:
    sender = mail.sender or ""
    if (
        settings.is_public
        or sender in settings.trusted
        or is_among(sender, settings.record_senders)
    ):
        return home.reader.prove(mail, hosted.mailbox_settings.receiver())
    return Proof(False, "Nothing depends on who this is, so it was not checked.")
