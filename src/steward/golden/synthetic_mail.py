"""Gives any mail of a golden set as bytes, made-up mail too."""

import hashlib
import re
from datetime import datetime
from email import policy
from email.message import EmailMessage
from email.utils import format_datetime

from steward.core.errors import BadInput
from steward.golden.cases import Case, Earlier, SyntheticMail
from steward.golden.sets import GoldenSet
from steward.mail import base_subject
from steward.mail.compose import header_text
from steward.runtime.outcomes import CausedMail

_APPROVAL = re.compile(r"\{(APPLY [A-Z])\}")


def raw_of(
    golden: GoldenSet, item: Case | Earlier, address: str, answering: CausedMail | None = None
) -> bytes:
    """`address` is the desk's. `answering` is Steward's last mail to the sender, if any."""
    if isinstance(item.mail, str):
        return golden.mail(item.mail)
    try:
        return _composed(item.mail, item.at, address, answering)
    except ValueError as error:
        whose = f"{golden.path}: a made-up mail from {item.mail.sender}"
        raise BadInput(f"{whose} cannot be composed: {error}. Mend its case.") from None


def _composed(
    written: SyntheticMail, at: datetime, address: str, answering: CausedMail | None
) -> bytes:
    name = hashlib.sha256(f"{written!a}{at}".encode()).hexdigest()[:20]
    text = written.text
    fields = {
        "From": written.sender,
        "To": address,
        "Subject": written.subject,
        "Date": format_datetime(at),
        "Message-ID": f"<{name}@made-up.example>",
    }
    if answering is not None:
        fields["Subject"] = f"Re: {base_subject(answering.subject)}"
        fields["In-Reply-To"] = f"<{answering.message_id}>"
        text = _APPROVAL.sub(lambda asked: _words_of(asked[1], answering.text), text)
        quote = "".join(f"> {line}\n" for line in answering.text.splitlines())
        text += f"\n\nOn {at:%a, %b %d, %Y at %H:%M} <{address}> wrote:\n{quote}"
    mail = EmailMessage(policy.SMTP.clone(max_line_length=998))
    for field, value in (fields | written.headers).items():
        mail[field] = header_text(value)
    mail.set_content(text)
    return mail.as_bytes()


def _words_of(option: str, offer: str) -> str:
    found = re.search(rf"{option} \w+", offer)
    return found[0] if found else option
