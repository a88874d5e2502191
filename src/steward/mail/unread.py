"""Describes the parts of a mail that cannot be read, so that a desk can own up to them."""

import re
from collections.abc import Iterator, Sequence

from steward.mail.bodies import attached_parts, body_parts, text_of
from steward.mail.forwards import attached_mails, is_mail
from steward.mail.mime import Attachment, MimePart, Unreadable, parse
from steward.mail.pdf import Pdf, is_pdf
from steward.mail.smime import Encrypted, signed_content

_ENCRYPTED = "the encrypted text"
_PGP_MESSAGE = re.compile(r"^-----BEGIN PGP MESSAGE-----", re.MULTILINE)
_PROTECTED_BY_MICROSOFT = "application/x-microsoft-rpmsg-message"
_TNEF = ("application/ms-tnef", "application/vnd.ms-tnef")
# Pictures, signatures, cards, invitations and reports hold no words of the sender's.
_WORDLESS = re.compile(
    r"(?:image|video|message)/.*|.*(?:signature|pgp-keys|vcard|calendar|/ics|headers|applefile)"
    r"|.*reaction.*"
)
_WORDLESS_NAME = re.compile(
    r".*\.(?:jpe?g|png|gif|hei[cf]|webp|mov|mp4|p7s|asc|vcf|ics)|att\d+\.\w+", re.IGNORECASE
)
_NOT_IN_A_NAME = re.compile(r"[^\w .,()&+-]")
_LONGEST_NAME = 60
_MOST_NAMED = 8


def sealed_text(root: MimePart, own: str) -> str | None:
    """Describe the mail's own text if it cannot be read. `own` is what shows of that text."""
    if _PGP_MESSAGE.search(own):
        return _ENCRYPTED
    for part in root.walk():
        if part.content_type in ("multipart/encrypted", _PROTECTED_BY_MICROSOFT):
            return _ENCRYPTED
        is_the_body = part is root or not body_parts(root, "text/plain")
        if part.is_smime and not part.children and is_the_body:
            return _why_it_stayed_shut(part)
        if part.content_type in _TNEF and not own:
            return "the text that Outlook packed into winmail.dat"
    return None


def unread_files(root: MimePart, files: Sequence[Attachment], pdfs: Sequence[Pdf]) -> list[str]:
    """`files` include those of a forwarded mail, and `pdfs` are those of them that were opened."""
    problems = {pdf.file: pdf.problem for pdf in pdfs}
    shut = dict(_shut_mails(root))
    problems |= {file: "" for inner in shut for file in inner}
    found = [
        f"{_named(file)} ({problem})"
        for file in files
        if (problem := problems[file] if file in problems else _problem_with(file))
    ]
    found += [f"{sealed} in an attached mail" for sealed in shut.values()]
    if len(found) > _MOST_NAMED:
        found[_MOST_NAMED - 1 :] = [f"{len(found) - _MOST_NAMED + 1} more attachments"]
    return found


def _why_it_stayed_shut(part: MimePart) -> str:
    try:
        signed_content(part.content())
    except Encrypted:
        return _ENCRYPTED
    except ValueError:
        if "enveloped" in part.parameters.get("smime-type", "").lower():
            return _ENCRYPTED
    return "the text inside an S/MIME wrapping that does not open"


def _problem_with(file: Attachment) -> str:
    if is_pdf(file):
        return "one PDF too many"
    is_wordless = _WORDLESS.fullmatch(file.content_type) or _WORDLESS_NAME.fullmatch(file.filename)
    if is_wordless or is_mail(file.content_type, file.filename) or not file.content.strip():
        return ""
    return (
        "a damaged PDF" if file.content_type == "application/pdf" else "a file that I do not open"
    )


def _shut_mails(root: MimePart) -> Iterator[tuple[tuple[Attachment, ...], str]]:
    """For each attached mail whose text cannot be read, the files that it consists of, and why."""
    for part in attached_mails(root):
        try:
            inner = parse(part.content())
        except Unreadable:
            yield (), "the many parts"
        else:
            if sealed := sealed_text(inner, text_of(body_parts(inner, "text/plain")).strip()):
                yield tuple(one.attachment() for one in attached_parts(inner)), sealed


def name_of(file: Attachment) -> str:
    """The name is the sender's text, so nothing of it may pass for a link or a quotation."""
    return " ".join(_NOT_IN_A_NAME.sub(" ", file.filename[-_LONGEST_NAME:]).split())


def _named(file: Attachment) -> str:
    name = name_of(file)
    return f'the attachment "{name}"' if name else "an attachment with no name"
