"""A shop's mail, as each client passes it on. In a body, ` | ` parts the cells of a table row."""

import textwrap
import zlib
from dataclasses import dataclass
from datetime import date, datetime, time
from email.message import EmailMessage
from email.utils import format_datetime, parseaddr
from html import escape

from steward.mail import read

ANA = "Ana Ruiz <ana@home.test>"


@dataclass(frozen=True)
class Letter:
    sender: str
    subject: str
    sent: date
    body: str
    form: str = "plain"
    """`plain`, `html`, `cells` (HTML with each cell on its own line) or `pdf`."""
    cover: str = "Please see the attached document."

    @property
    def text(self):
        if self.form == "pdf":
            return self.cover
        return self.body.replace(" | ", {"plain": "    ", "html": " ", "cells": "\n"}[self.form])

    @property
    def html(self):
        if self.form in ("plain", "pdf"):
            return escape(self.text).replace("\n", "<br>")
        cell = "<td><p>{}</p></td>" if self.form == "cells" else "<td>{}</td>"
        rows = (map(escape, line.split(" | ")) for line in self.body.splitlines())
        table = "".join(f"<tr>{''.join(map(cell.format, row))}</tr>" for row in rows)
        return f"<style>td {{padding: 0.25em}}</style><table>{table}</table>"

    @property
    def files(self):
        return [pdf(self.body)] if self.form == "pdf" else []


def gmail(letter, note=""):
    day = letter.sent
    fields = [
        "---------- Forwarded message ---------",
        f"From: {letter.sender}",
        f"Date: {day:%a, %b} {day.day}, {day.year} at 9:14\u202fAM",
        f"Subject: {letter.subject}",
        "To: <ana@home.test>",
    ]
    wrapped = "\n".join(textwrap.fill(line, 76) for line in letter.text.splitlines())
    return mail(
        f"Fwd: {letter.subject}",
        text="\n".join([note, "", *fields, "", "", wrapped]),
        html=f'<div dir="ltr">{escape(note)}<br><div class="gmail_quote"><div class="gmail_attr">'
        f"{'<br>'.join(map(escape, fields))}<br></div><br>{letter.html}</div></div>",
        files=letter.files,
    )


def apple_mail(letter, note=""):
    """An iPhone sends HTML alone."""
    fields = {
        "From": letter.sender,
        "Date": f"{letter.sent:%B} {letter.sent.day}, {letter.sent.year} at 9:14:07 AM PST",
        "To": "ana@home.test",
        "Subject": letter.subject,
        "Reply-To": parseaddr(letter.sender)[1],
    }
    block = "".join(f"<b>{name}:</b> {escape(value)}<br>" for name, value in fields.items())
    return mail(
        f"Fwd: {letter.subject}",
        html=f"<div>{escape(note)}<br>Sent from my iPhone</div><div><br>Begin forwarded message:"
        f'<br><br></div><blockquote type="cite"><div>{block}<br></div></blockquote>'
        f'<blockquote type="cite"><div>\ufeff{letter.html}</div></blockquote>',
        files=letter.files,
    )


def outlook(letter, note=""):
    """In plain text alone."""
    day = letter.sent
    fields = [
        "_" * 32,
        f"From: {letter.sender}",
        f"Sent: {day:%A, %B} {day.day}, {day.year} 9:14 AM",
        f"To: {ANA}",
        f"Subject: {letter.subject}",
    ]
    text = "\n".join([note, "", *fields, "", letter.text])
    return mail(f"FW: {letter.subject}", text=text, files=letter.files)


def as_attachment(letter, note=""):
    parts = {"text": letter.text} if letter.form in ("plain", "pdf") else {"html": letter.html}
    inner = message(letter.subject, files=letter.files, sender=letter.sender, **parts)
    inner.replace_header("To", ANA)
    inner["Date"] = format_datetime(datetime.combine(letter.sent, time(9, 14)))
    outer = message(f"Fwd: {letter.subject}", text=note)
    outer.add_attachment(inner)
    return read(outer.as_bytes())


CLIENTS = (gmail, apple_mail, outlook, as_attachment)


def mail(subject, **parts):
    return read(message(subject, **parts).as_bytes())


def message(subject, *, text=None, html=None, files=(), sender=ANA):
    made = EmailMessage()
    made["From"], made["To"], made["Subject"] = sender, "budget@home.test", subject
    if text is None:
        made.set_content(html, subtype="html")
    else:
        made.set_content(text)
        if html:
            made.add_alternative(html, subtype="html")
    for content in files:
        made.add_attachment(content, "application", "pdf", filename="receipt.pdf")
    return made


def pdf(*pages):
    """Drawn a column at a time, as report generators do, so that the text is out of order."""
    return pdf_of_drawings([_drawing(page) for page in pages])


def pdf_of_drawings(drawings):
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(drawings)))
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(drawings)} >>".encode(),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
    ]
    for packed in map(zlib.compress, drawings):
        objects += [
            b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents %d 0 R "
            b"/Resources << /Font << /F1 3 0 R >> >> >>" % (len(objects) + 2),
            b"<< /Length %d /Filter /FlateDecode >>\nstream\n%s\nendstream" % (len(packed), packed),
        ]
    file, table = b"%PDF-1.4\n", b"0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(file)
        file += b"%d 0 obj\n%s\nendobj\n" % (number, content)
    size = len(objects) + 1
    trailer = b"trailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n" % (size, len(file))
    return file + b"xref\n0 %d\n" % size + table + trailer


def _drawing(page):
    cells = [
        (40 if column == 0 else 560 - 70 * (len(row) - column), 750 - 16 * n, cell)
        for n, row in enumerate(line.split(" | ") for line in page.splitlines())
        for column, cell in enumerate(row)
    ]
    return b"\n".join(
        b"BT /F1 9 Tf %d %d Td <%s> Tj ET" % (x, y, text.encode("cp1252").hex().encode())
        for x, y, text in sorted(cells)
    )
