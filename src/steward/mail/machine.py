"""Recognise mail that no person is waiting to have answered."""

import re
from dataclasses import dataclass
from enum import StrEnum

from steward.mail import delivery_reports
from steward.mail.attributions import ADDRESS
from steward.mail.auto_replies import is_away_message
from steward.mail.headers import Headers
from steward.mail.mime import MimePart
from steward.mail.phrases import machines as phrases
from steward.mail.subjects import is_forward_subject, is_reply_subject

_SEPARATORS = re.compile(r"[\W_]+")
_SUBJECT_LABEL = re.compile(r"[\s*]*+[\[(【]?([^:：\])】]{1,60})([:：\])】]|$)")
_SUBJECT_SUFFIX = re.compile(r"[\[(]([^\[\]()]{1,40})[\])]$")
_GATEWAY_TAG = re.compile(r"^(?:[\[*]{1,3}(?:ext|spam)\w*+[\]*]{1,3}:?|external:) *+")
_AWAY_STARTS = ("auto:", *(f"{p} " for p in phrases.AUTO_REPLY_SUBJECTS | phrases.AWAY_SUBJECTS))
# Lotus Notes names the person, and may add the day of their return.
_IS_AWAY = re.compile(
    rf"(?:auto: )?[^:]{{1,60}} (?:{'|'.join(map(re.escape, sorted(phrases.IS_AWAY)))})"
    r"\.?(?: \(.*\d.*\))?$"
)
_REPORTED = re.compile(r"""(?:\b(?:wrote|says|said|saying|reads):? |["“'‘])$""")
_STATUS_CODE = re.compile(
    r"\b[45]\d\d[ -]#?[45]\.\d\.\d|\b55[0-4][ -](?!\d{4}\b)|\b[45]\.\d\.\d{1,3}\b"
)
_CALENDAR_RESPONSE = re.compile(r"^METHOD:(?:REPLY|COUNTER|DECLINECOUNTER|CANCEL)", re.MULTILINE)
_TAPBACK = re.compile(r"(?:liked|loved|disliked|laughed at|emphasized|reacted \S{1,8} to) [“\"]")
_SES_NOTICE = re.compile(r'notificationtype\\?" ?: ?\\?"(bounce|complaint|delivery)')


class MachineKind(StrEnum):
    BOUNCE = "bounce"
    DELAY = "delay"
    AUTO_REPLY = "auto_reply"
    RECEIPT = "receipt"
    FEEDBACK = "feedback"
    LIST = "list"
    NOTIFICATION = "notification"
    CALENDAR = "calendar"
    REACTION = "reaction"


@dataclass(frozen=True, slots=True)
class Machine:
    """`about` holds the ids of the mail that a report concerns; `failed`, whom it missed."""

    kind: MachineKind
    reason: str
    about: tuple[str, ...] = ()
    failed: tuple[str, ...] = ()


class _Clues:
    """What the rules look at, in lower case. `own` has no quoted or forwarded text."""

    def __init__(self, root: MimePart, body: str, own: str) -> None:
        self.root, self.headers, self.body = root, root.headers, body
        self.own = " ".join(own[:4000].lower().replace("’", "'").split())
        subject = self.headers.text("subject")[:300].lower().replace("’", "'")
        self.subject = _GATEWAY_TAG.sub("", subject)
        self.passed_on = is_reply_subject(self.subject) or is_forward_subject(self.subject)
        label = _SUBJECT_LABEL.match(self.subject)
        self.label = label[1].strip(" .!*") if label else ""
        self.types = {part.content_type for part in root.walk()}
        self.report = root.parameters.get("report-type", "").lower()
        author = self.headers.text("from")[:400].lower()
        address = self.headers.author().address or author.rpartition("<")[2]
        self.local, _, self.domain = address.partition("@")
        self.mailbox = _SEPARATORS.sub("", self.local.partition("+")[0])
        self.name = _SEPARATORS.sub("", author.partition("<")[0]) if "<" in author else ""
        path = self.headers.get("return-path").lower().replace(" ", "")
        self.no_return = path == "<>" or path.lstrip("<").startswith("mailer-daemon")
        self.automatic = self.headers.keyword("auto-submitted") not in ("", "no")

    def says(self, cues: frozenset[str]) -> int:
        return sum(cue in self.own for cue in cues)

    def declares(self, cues: frozenset[str], within: int = 4000) -> bool:
        """Tell whether it says so of itself, and is not just repeating another mail's words."""
        starts = (self.own.find(cue, 0, within) for cue in cues)
        return any(n >= 0 and not _REPORTED.search(self.own, max(n - 10, 0), n) for n in starts)

    def subject_says(self, cues: frozenset[str]) -> bool:
        return any(cue in self.subject for cue in cues)

    def report_of(self, kind: MachineKind, reason: str) -> Machine:
        is_bounce = kind is MachineKind.BOUNCE
        failed = delivery_reports.failed_recipients(self.root, self.body) if is_bounce else ()
        return Machine(kind, reason, delivery_reports.concerned_ids(self.root), failed)


def recognise(root: MimePart, body: str, own: str) -> Machine | None:
    """Return the finding of the strictest rule that applies."""
    clues = _Clues(root, body, own)
    return next((machine for rule in _RULES if (machine := rule(clues))), None)


def takes_no_replies(address: str) -> bool:
    local, _, domain = address.partition("@")
    mailbox = _SEPARATORS.sub("", local.partition("+")[0])
    subdomain = _SEPARATORS.sub("", domain.partition(".")[0])
    return any(cue in mailbox or cue == subdomain for cue in phrases.NO_REPLY)


def list_address(headers: Headers) -> str | None:
    """Return the address of the list or group that a mail came through."""
    for name in ("list-post", "mailing-list", "x-mailing-list", "x-beenthere"):
        if address := ADDRESS.search(headers.get(name)[:500]):
            return address[0].lower()
    # RFC 2919 ids are commonly the list's address with a dot for its "@".
    list_id = headers.get("list-id")[:500].rpartition("<")[2].rstrip("> ").lower()
    recipients = headers.addresses("to") + headers.addresses("cc") if list_id else ()
    return next((who for who in recipients if list_id in (who, who.replace("@", "."))), None)


def _abuse_report(mail: _Clues) -> Machine | None:
    ses = _SES_NOTICE.search(mail.own)
    if (
        "message/feedback-report" in mail.types
        or mail.report in ("feedback-report", "tlsrpt")
        or "x-hmxmroriginalrecipient" in mail.headers
        or (ses and ses[1] == "complaint")
        or (not mail.passed_on and mail.subject.startswith(tuple(phrases.FEEDBACK_SUBJECTS)))
    ):
        return mail.report_of(MachineKind.FEEDBACK, "It is a provider's report about mail sent.")
    return None


def _read_receipt(mail: _Clues) -> Machine | None:
    if (
        mail.report == "disposition-notification"
        or any(kind.endswith("disposition-notification") for kind in mail.types)
        or (mail.label in phrases.RECEIPT_SUBJECTS and mail.says(phrases.RECEIPT_TEXTS))
    ):
        return mail.report_of(MachineKind.RECEIPT, "It is a read or delivery receipt.")
    return None


def _delivery_report(mail: _Clues) -> Machine | None:
    if not _is_delivery_report(mail):
        return None
    actions = set(delivery_reports.actions(mail.root).values())
    if actions and actions <= {"delivered", "deliverable", "relayed", "expanded"}:
        return mail.report_of(MachineKind.RECEIPT, "A mail server reports a delivery.")
    warns = mail.says(phrases.DELAY_TEXTS) or any(
        cue in mail.subject.partition(":")[0] for cue in phrases.DELAY_SUBJECTS
    )
    failed = any(action.startswith("fail") for action in actions)
    if not failed and ("delayed" in actions or (warns and not actions)):
        return mail.report_of(MachineKind.DELAY, "A mail server is still trying to deliver.")
    return mail.report_of(MachineKind.BOUNCE, "A mail server reports a failed delivery.")


def _is_delivery_report(mail: _Clues) -> bool:
    has_status = any(kind.endswith("delivery-status") for kind in mail.types)
    if mail.report == "delivery-status" or "x-failed-recipients" in mail.headers:
        return True
    if (has_status and not mail.passed_on) or _SES_NOTICE.search(mail.own):
        return True
    if mail.name in phrases.DAEMONS or mail.mailbox in phrases.DAEMONS:
        return True
    titled = not mail.passed_on and mail.subject_says(phrases.BOUNCE_SUBJECTS)
    has_code = _STATUS_CODE.search(mail.own) is not None
    cues = mail.says(phrases.BOUNCE_TEXTS) + has_code
    if _is_auto_reply_subject(mail):
        return False  # It may have no return path either, and repeats any subject it answers.
    if _is_postmaster(mail):
        return titled or cues >= 1
    if mail.no_return or mail.automatic:
        return cues + titled >= 2 or mail.label in phrases.BOUNCE_TITLES
    if "user-agent" in mail.headers:
        return False
    # A person may write that a parcel "could not be delivered", but gives no status code.
    technical = has_code or "message/rfc822" in mail.types
    if titled and has_code and mail.label in phrases.BOUNCE_SUBJECTS:
        return True
    return mail.label in phrases.BOUNCE_TITLES or (titled and technical and cues >= 2)


def _auto_reply(mail: _Clues) -> Machine | None:
    """Never answer a robot: it may answer back, forever (RFC 3834, section 2)."""
    headers = mail.headers
    precedence = {headers.keyword("precedence"), headers.keyword("x-precedence")}
    if (
        headers.keyword("auto-submitted").startswith("auto-repl")
        or precedence & {"auto_reply", "auto-reply"}
        or headers.keyword("x-apple-action") == "vacation"
        or headers.keyword("x-autogenerated") == "reply"
        or headers.keyword("delivered-to") == "autoresponder"
        or headers.get("x-post-messageclass").lower().endswith("autoresponder")
        or any(n in headers and headers.keyword(n) != "no" for n in phrases.AUTO_REPLY_HEADERS)
    ):
        reason = "Its headers mark it as an automatic reply."
    elif _is_auto_reply_subject(mail):
        reason = "Its subject marks it as an automatic reply."
    elif mail.declares(phrases.AUTOMATIC_TEXTS, within=200):
        reason = "Its text says that it is an automatic reply."
    elif is_away_message(mail.own):
        reason = "Its text holds nothing but the stock phrases of an away message."
    elif (mail.automatic or mail.no_return) and "in-reply-to" in headers and mail.passed_on:
        reason = "A program sent it in answer to another mail."
    else:
        return None
    return Machine(MachineKind.AUTO_REPLY, reason, headers.references()[:1])


def _is_auto_reply_subject(mail: _Clues) -> bool:
    # Gmail and others put the owner's own title before "Re:".
    label = mail.label.removesuffix(" re").partition(" - ")[0]
    if label in phrases.AUTO_REPLY_SUBJECTS or label in phrases.AWAY_SUBJECTS:
        return True
    if mail.label.endswith(" re") and label in phrases.AWAY_TITLES:
        return True
    if label.removesuffix(" your message").removesuffix(" to") in phrases.AUTO_REPLY_SUBJECTS:
        return True
    answers = bool(mail.headers.references())
    if answers and mail.subject.startswith(_AWAY_STARTS):
        return True
    if not mail.passed_on and _IS_AWAY.match(mail.subject):
        return True
    suffix = _SUBJECT_SUFFIX.search(mail.subject)
    return bool(suffix and suffix[1] in phrases.AUTO_REPLY_SUBJECTS)


def _calendar_response(mail: _Clues) -> Machine | None:
    calendars = [
        part for part in mail.root.walk() if part.content_type.endswith(("/calendar", "/ics"))
    ]
    if any(_CALENDAR_RESPONSE.search(part.text()[:4000].upper()) for part in calendars) or (
        mail.label in phrases.CALENDAR_SUBJECTS
        and (calendars or "calendarmessage" in mail.headers.get("content-class"))
    ):
        return Machine(MachineKind.CALENDAR, "It is a calendar's response to an invitation.")
    return None


def _reaction(mail: _Clues) -> Machine | None:
    """Gmail has a part type for reactions, RFC 9078 a disposition, and Outlook only a phrase."""
    dispositions = {part.headers.keyword("content-disposition") for part in mail.root.walk()}
    said = mail.own.partition("<http")[0].rstrip(" :._")
    if (
        "text/vnd.google.email-reaction+json" in mail.types
        or "reaction" in dispositions
        or (len(said) < 120 and said.endswith(tuple(phrases.REACTION_TEXTS)))
        or (_TAPBACK.match(said) and said.endswith(("”", '"')))
    ):
        about = mail.headers.references()[:1]
        return Machine(MachineKind.REACTION, "It is an emoji reaction, not a reply.", about)
    return None


def _notification(mail: _Clues) -> Machine | None:
    headers = mail.headers
    if mail.automatic or any(name in headers for name in phrases.ROBOT_HEADERS):
        reason = "Its headers say that a program wrote it."
    elif takes_no_replies(f"{mail.local}@{mail.domain}"):
        reason = "It comes from an address that takes no replies."
    elif mail.mailbox in phrases.ROBOTS or mail.local.endswith(("-bounces", "-request")):
        reason = "It comes from a program's address."
    elif _is_postmaster(mail) and not (mail.passed_on or "user-agent" in headers):
        reason = "It comes from a mail server's own address."
    elif mail.no_return or headers.keyword("x-auto-response-suppress") == "all":
        reason = "Its sender asks for no automatic answer of any kind."
    elif mail.declares(phrases.NOTICE_TEXTS) and not mail.passed_on:
        reason = "Its text says that a program wrote it."
    else:
        return None
    return Machine(MachineKind.NOTIFICATION, reason)


def _list_mail(mail: _Clues) -> Machine | None:
    if any(name in mail.headers for name in phrases.LIST_HEADERS):
        return Machine(MachineKind.LIST, "It came through a mailing list.")
    if mail.headers.keyword("precedence") in ("list", "bulk", "junk"):
        return Machine(MachineKind.LIST, "Its headers mark it as bulk mail.")
    return None


def _is_postmaster(mail: _Clues) -> bool:
    return mail.name in phrases.POSTMASTERS or mail.mailbox.startswith(tuple(phrases.POSTMASTERS))


# Strictest first: a desk may let lists and notifications through, and nothing above them.
_RULES = (
    _abuse_report,
    _read_receipt,
    _delivery_report,
    _reaction,
    _calendar_response,
    _auto_reply,
    _notification,
    _list_mail,
)
