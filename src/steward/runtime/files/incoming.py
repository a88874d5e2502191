"""Finds the files of records in a mail, or its answer about one, and decides on them."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from steward.core import readbacks
from steward.core.desk import Incoming
from steward.core.errors import BadInput
from steward.core.files.choices import option_in
from steward.core.files.states import (
    QUESTION,
    READ_BACK,
    TAKING,
    Asked,
    Chose,
    Concern,
    Holding,
    MailedFile,
    WasAsked,
)
from steward.core.matters import Tell, View
from steward.core.screen import RECORD_SENDER, Arrival, StopReason, is_a_notice, is_among, screen
from steward.core.threads import candidates
from steward.language.consent import Verdict
from steward.mail import Attachment, Mail
from steward.mail.unread import name_of
from steward.runtime.file_history import earlier_answers
from steward.runtime.home import Home, HostedDesk
from steward.store import matters

_TABLES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".ofx", ".qfx", ".qbo", ".zip")
_TABLE_TYPES = ("csv", "separated-values", "spreadsheet", "excel", "ofx", "qfx")
_MOST_FILES = 10


@dataclass(frozen=True, slots=True)
class Heard:
    """The files of records in a mail, or else its answer to a question about such a file."""

    files: tuple[MailedFile, ...] = ()
    answer: Tell | None = None
    are_taken: bool = False
    """Whether the files are already imported, so that only the mail's words are left to decide."""

    def rest_of(self, mail: Mail) -> Mail:
        """Returns the mail without its files of records, which is how the desk sees it."""
        return mail.without([mail.files[file.place] for file in self.files]) if self.files else mail


def hear(
    home: Home, hosted: HostedDesk, mail_id: int, arrival: Arrival, incoming: Incoming, view: View
) -> Heard | None:
    """Finds a mail's files or its answer. It opens files, so it is called before the commit."""
    mail, sender, settings = arrival.mail, arrival.sender, arrival.settings
    is_trusted = sender in settings.trusted
    if not (is_trusted or is_among(sender, settings.record_senders)) or not _is_sound(arrival):
        return None
    is_a_person = is_trusted and mail.machine is None
    tables = [(at, file) for at, file in enumerate(mail.files) if _may_be_a_table(file)]
    if tables and hosted.desk.takes_files_of(incoming, view):
        found = _holdings(home, hosted, tables[:_MOST_FILES], incoming, is_report=not is_a_person)
        order = list(hosted.records.importers)
        files = [
            MailedFile(
                mail_id,
                place,
                name_of(mail.files[place]) or "the attachment",
                sender,
                incoming.written_at,
                holding,
                is_report=not is_a_person,
                concerns=_forwarded(arrival),
            )
            for place, holding in found
        ]
        # Units come before the tenants in them, and those before what they owe.
        files.sort(key=lambda file: order.index(file.kinds[0]) if file.kinds else len(order))
        if files:
            with home.database.reading() as connection:
                turns = matters.turns_after(connection, mail_id)
            return Heard(tuple(files), are_taken=any(turn.kind == TAKING for turn in turns))
    answer = _answer(hosted, incoming, view) if is_a_person else None
    return Heard(answer=answer) if answer else None


def _is_sound(arrival: Arrival) -> bool:
    """Whether the mail is verified, and passes the screen apart from being sent by a program."""
    is_unasked = arrival.mail.machine is None or is_a_notice(arrival)
    expected = (RECORD_SENDER, "machine-mail", "unknown-sender")
    findings = (one for one in screen(arrival) if one.stop is not StopReason.CAPPED)
    return arrival.proof.verified and is_unasked and all(one.rule in expected for one in findings)


def _may_be_a_table(file: Attachment) -> bool:
    is_typed = any(word in file.content_type for word in _TABLE_TYPES)
    return is_typed or file.filename.lower().endswith(_TABLES)


def _holdings(
    home: Home,
    hosted: HostedDesk,
    tables: list[tuple[int, Attachment]],
    incoming: Incoming,
    *,
    is_report: bool,
) -> Iterator[tuple[int, Holding]]:
    from steward.tables import Hints

    earlier = earlier_answers(home.database, hosted.name)
    for place, file in tables:
        hints = Hints(earlier=earlier, content=file.content)
        name, written = Path(name_of(file) or "the attachment"), incoming.written.date()
        try:
            if not file.content.strip():
                raise BadInput(f"{name} is empty.")
            holding = hosted.records.recognise(name, hints, written, is_report=is_report)
        except BadInput as error:
            # A colleague's file that does not open is owned up to like any other attachment.
            is_meant = is_report and not file.filename.lower().endswith((".txt", ".zip"))
            holding = Holding("unreadable", problem=str(error)) if is_meant else None
        if holding and (holding.kinds or holding.question or is_report):
            yield place, holding


def _forwarded(arrival: Arrival) -> tuple[Concern, ...]:
    """Raises a concern about a forwarded file, since nothing proves who made it."""
    forward, settings = arrival.mail.forward, arrival.settings
    if forward is None or not settings.is_public:
        return ()
    if is_among(forward.sender or "", (*settings.trusted, *settings.record_senders)):
        return ()
    whose = forward.sender or "somebody else"
    return (Concern("forwarded", f"It is forwarded from {whose}, whose files I do not know."),)


def _answer(hosted: HostedDesk, incoming: Incoming, view: View) -> Tell | None:
    links = [link for link in candidates(incoming.links) if link.saw_our_mail]
    if len(links) != 1 or (matter := links[0].matter).kind not in (QUESTION, READ_BACK):
        return None
    mail, state = incoming.mail, matter.state
    # What cannot be read might take back what can.
    verdict = Verdict.UNCLEAR if mail.unread else hosted.desk.verdict_of(incoming, view)
    if isinstance(state, Asked | WasAsked):
        option = option_in(mail.words, state.question, verdict)
        is_told = option is not None or state.is_open
        return Tell(matter.id, Chose(incoming.origin, option)) if is_told else None
    is_told = verdict is not Verdict.UNCLEAR or readbacks.is_asking(state, incoming.now)
    return Tell(matter.id, readbacks.Answered(incoming.origin, verdict)) if is_told else None
