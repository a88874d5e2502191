"""Try it: a dry run of a mail that is written or pasted."""

from copy import copy
from email import policy
from email.message import EmailMessage
from email.utils import format_datetime, make_msgid

from fastapi import APIRouter, Response

from steward.console.forms import address_in
from steward.console.mail_details import MailDetails, told
from steward.console.page_context import Visit
from steward.core.errors import BadInput
from steward.mail import Mail, Proof, Receiver, identify
from steward.mail.compose import header_text
from steward.runtime import work
from steward.runtime.mail_reader import MailReader

router = APIRouter()


class _Assuming(MailReader):
    """A typed mail has passed no server, and a pasted one may have lost its signature's bytes."""

    def __init__(self, is_verified: bool) -> None:
        self._is_verified = is_verified

    def prove(self, mail: Mail, receiver: Receiver | None) -> Proof:
        return Proof(self._is_verified, "That is assumed for this try.")


@router.get("/try")
def form(visit: Visit) -> Response:
    return _page(visit, is_verified=True)


@router.post("/try")
def dry_run(visit: Visit) -> Response:
    is_verified = bool(visit.field("verified"))
    try:
        raw = _pasted(visit.field("raw")) if visit.field("pasted") else _written(visit)
    except BadInput as error:
        return _page(visit, is_verified, error=str(error))
    home = copy(visit.home)
    home.reader, home.on_queued = _Assuming(is_verified), lambda connection, effect_id: None
    if visit.hosted.desk.settings.is_public:
        _ = home.model.caution  # Loads the model now: a rehearsal keeps every writer waiting.
    with work.rehearsing(home, visit.hosted, raw) as taken:
        story = told(home, taken.mail_id, pretend=taken.is_new)
    return _page(visit, is_verified, story, is_known=not taken.is_new)


def _pasted(source: str) -> bytes:
    raw = source.lstrip().replace("\n", "\r\n").encode()
    if identify(raw).sender is None:
        raise BadInput("That has no From header with one address. Paste the mail's whole source.")
    return raw


def _written(visit: Visit) -> bytes:
    mail = EmailMessage(policy.SMTPUTF8.clone(max_line_length=998))
    mail["From"] = address_in(visit.field("sender"))
    mail["To"] = visit.hosted.desk.settings.address
    mail["Subject"] = header_text(visit.field("subject"))
    mail["Date"] = format_datetime(visit.home.local_now())
    mail["Message-ID"] = make_msgid(domain="try.example")
    mail.set_content(visit.field("text"))
    return mail.as_bytes()


def _page(
    visit: Visit,
    is_verified: bool,
    story: MailDetails | None = None,
    *,
    is_known: bool = False,
    error: str = "",
) -> Response:
    return visit.page(
        "try",
        400 if error else 200,
        people=visit.seat.pages.sample_senders(),
        typed=visit.field,
        is_verified=is_verified,
        told=story,
        is_known=is_known,
        error=error,
    )
