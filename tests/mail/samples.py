"""Small mails with invented people."""

from email.message import EmailMessage

from steward.mail import read

ATTRIBUTION = "On Mon, Mar 2, 2026 at 9:00 AM Steward <budget@home.test> wrote:"
OUTLOOK_FIELDS = (
    "From: Steward <budget@home.test>\n"
    "Sent: Monday, March 2, 2026 9:00 AM\n"
    "To: Ana Ruiz <ana@home.test>\n"
    "Subject: Groceries"
)
COMMAND = "APPLY A k7f3m2qd"
OFFER = f"""Groceries is $80.00 short, and the next deposit comes on the 15th.

Option A moves $80.00 from Dining to Groceries today. To approve it, reply:
{COMMAND}

Option B takes $40.00 from each of the next two deposits. To approve it, reply:
APPLY B k7f3m2qd"""


def raw_mail(body="Hello", subtype="plain", **headers):
    """`In_Reply_To="x"` sets a header, and None leaves one out."""
    fields = {
        "From": "Ana Ruiz <ana@home.test>",
        "To": "budget@home.test",
        "Subject": "Re: Groceries",
        "Content-Type": f"text/{subtype}; charset=utf-8",
    } | {name.replace("_", "-"): value for name, value in headers.items()}
    head = "".join(f"{name}: {value}\n" for name, value in fields.items() if value is not None)
    return f"{head}\n".encode() + (body if isinstance(body, bytes) else body.encode())


def reply(body, subtype="plain", sent=(), **headers):
    return read(raw_mail(body, subtype, **headers), sent=sent)


def quoted(text):
    return "\n".join(f"> {line}".rstrip() for line in text.split("\n"))


def message(text, subject="Re: Groceries", sender="Ana Ruiz <ana@home.test>"):
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = sender, "budget@home.test", subject
    mail.set_content(text)
    return mail


def multipart(kind, *parts, **headers):
    """Each part is a pair of its header lines and its body."""
    body = "".join(f"--cut\n{head}\n\n{text}\n" for head, text in parts) + "--cut--\n"
    return raw_mail(body, Content_Type=f"multipart/{kind}; boundary=cut", **headers)
