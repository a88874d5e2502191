"""A landlord's mailbox, from a seed: 19 mails a day, so that 56,000 span eight years.

Its words are the held-out mails'. No two texts are the same, so no reading is cached by chance.
"""

import base64
import html
import json
import quopri
import random
from collections import defaultdict
from datetime import timedelta
from email.header import Header
from email.utils import format_datetime
from pathlib import Path

from steward.demo.stage import DESK, START
from tests import office

__all__ = ["DESK", "make_home", "write_mail_of_people", "write_mbox"]

MIX = {
    "bulk": 30,
    "notice": 12,
    "junk": 13,
    "vendor": 12,
    "sent": 8,
    "staff": 5,
    "document": 4,
    "remark": 4,
    "lead": 7,
    "maintenance": 2,
    "renewal": 1,
    "balance": 1,
    "resident_question": 1,
}
"""Percent. Bulk mail and notices carry a machine's headers; `sent` is the team's own answers."""

_UNITS = 120
_APART = timedelta(minutes=75)
_WITH_A_FILE = {"vendor": 0.4, "document": 0.8, "maintenance": 0.2}
_ROW = (
    '<tr><td style="padding:12px 24px;font-family:Arial,sans-serif;font-size:14px;color:#333333">'
    '<a href="https://click.sender.example/{}" style="color:#1a73e8">{}</a></td></tr>\n'
)


def make_home(path: Path) -> None:
    stage = office.Office(path, office.SETTINGS)
    units = "".join(f"{n},2,1,1500,{'2026-04-01' * (n % 30 == 0)}\n" for n in range(1, _UNITS))
    tenants = "".join(f"{n},Pat Renter,t{n}@tenants.example\n" for n in range(1, _UNITS))
    stage.load("units", f"unit,bedrooms,bathrooms,rent,available_from\n{units}")
    stage.load("tenants", f"unit,name,email\n{tenants}")
    stage.load("balances", "unit,balance\n" + "".join(f"{n},{n % 7}0\n" for n in range(1, _UNITS)))
    for kind in ("vendors", "policies"):
        stage.load(kind, office.RECORDS[kind])
    stage.home.close()


def write_mbox(file: Path, count: int) -> None:
    chance, texts = random.Random(56), defaultdict(list)
    source = Path(office.__file__).parent / "golden" / "property" / "mail.jsonl"
    for row in map(json.loads, source.read_text(encoding="utf-8").splitlines()):
        texts[row["intent"]].append(row)
    texts |= {"bulk": texts["junk"], "notice": texts["document"], "sent": texts["staff"]}
    asked = (0, office.NELL, "")
    with file.open("wb") as mbox:
        for number, kind in enumerate(chance.choices(list(MIX), list(MIX.values()), k=count)):
            row = chance.choice(texts[kind])
            sender, to, subject, more = (
                _sender(kind, row, chance),
                office.ADDRESS,
                row["subject"],
                "",
            )
            text = f"{row['text']}\n\nOur reference is {number}."
            if kind == "sent":
                to, subject = asked[1], f"Re: {asked[2]}"
                more = f"In-Reply-To: <{asked[0]}@sender.example>\n"
                text += f"\n\nOn Monday, <{to}> wrote:\n> " + row["text"].replace("\n", "\n> ")
            elif row["role"] != "team" and kind not in ("bulk", "notice", "junk"):
                asked = (number, sender, subject)
            head = _head(number, count, kind, sender, to, subject, chance) + more
            mbox.write(_entry(sender, head, _body(kind, text, chance)))


def write_mail_of_people(file: Path, most: int, sources: list[Path]) -> list[str]:
    """Writes a sample of the sources as plain mail from strangers, and returns each mail's text."""
    chance = random.Random(56)
    rows = [json.loads(line) for source in sources for line in source.read_bytes().splitlines()]
    rows, texts = chance.sample(rows, min(most, len(rows))), []
    with file.open("wb") as mbox:
        for number, row in enumerate(rows):
            sender, subject = f"p{number}@people.example", " ".join(row["subject"].split())
            text = row.get("text") or row.get("body") or ""
            head = _head(number, len(rows), "lead", sender, office.ADDRESS, subject, chance)
            mbox.write(_entry(sender, head, _text("plain", text)))
            texts.append(f"{subject}\n{text}")
    return texts


def _entry(sender: str, head: str, body: str) -> bytes:
    mail = f"{head}MIME-Version: 1.0\n{body}".replace("\nFrom ", "\n>From ")
    return f"From {sender} Mon Mar  2 09:00:00 2026\n{mail}\n".encode()


def _sender(kind: str, row: dict[str, str], chance: random.Random) -> str:
    if kind in ("bulk", "notice"):
        return f"{'news' if kind == 'bulk' else 'no-reply'}@firm{chance.randrange(300)}.example"
    return {
        "tenant": f"t{chance.randrange(1, _UNITS)}@tenants.example",
        "vendor": office.PLUMBER,
        "team": office.ADDRESS if kind == "sent" else office.COLM,
    }.get(row["role"], f"p{chance.randrange(20_000)}@people.example")


def _head(
    number: int, count: int, kind: str, sender: str, to: str, subject: str, chance: random.Random
) -> str:
    date, domain = format_datetime(START - _APART * (count - number)), sender.partition("@")[2]
    hop = f"Received: from out.{domain} by mx.home.example\n\twith ESMTPS id {number}; {date}\n"
    signature = "\n\t".join(_base64(chance.randbytes(256)).split())
    signed = f"v=1; a=rsa-sha256; c=relaxed/relaxed; d={domain}; s=s1;\n\tb={signature}\n"
    bulk = f"List-Unsubscribe: <https://{domain}/off/{number}>\nPrecedence: bulk\n"
    return (
        f"Authentication-Results: mx.home.example;\n\tdkim=pass header.d={domain};\n"
        f"\tspf=pass smtp.mailfrom={sender};\n\tdmarc=pass header.from={domain}\n"
        f"Return-Path: <{sender}>\n{hop * 3}ARC-Seal: i=1; {signed}DKIM-Signature: {signed}"
        f"From: Robin Sender <{sender}>\nTo: {to}\nDate: {date}\n"
        f"Subject: {Header(subject).encode()}\nMessage-ID: <{number}@sender.example>\n"
        + bulk
        * (kind == "bulk")
    )


def _body(kind: str, text: str, chance: random.Random) -> str:
    page = "".join(f"<div>{html.escape(line) or '<br>'}</div>" for line in text.split("\n"))
    if kind in ("bulk", "notice"):
        words, rows = text.split(), chance.randrange(20, 200 if kind == "bulk" else 60)
        lines = [" ".join(chance.choices(words, k=6)) for _ in range(rows)]
        cells = "".join(_ROW.format(chance.randbytes(24).hex(), html.escape(one)) for one in lines)
        page, text = f"{page}<table>{cells}</table>", "\n".join([text, *lines[: rows // 2]])
    body = _multipart("alternative", _text("plain", text), _text("html", page))
    if chance.random() >= _WITH_A_FILE.get(kind, 0):
        return body
    scan = _base64(chance.randbytes(chance.randrange(200_000)))
    attached = (
        'Content-Type: image/jpeg\nContent-Disposition: attachment; filename="scan.jpg"\n'
        f"Content-Transfer-Encoding: base64\n\n{scan}"
    )
    return _multipart("mixed", body, attached)


def _text(subtype: str, text: str) -> str:
    head = f"Content-Type: text/{subtype}; charset=utf-8\n"
    head += "Content-Transfer-Encoding: quoted-printable"
    return f"{head}\n\n{quopri.encodestring(text.encode()).decode()}\n"


def _multipart(subtype: str, *parts: str) -> str:
    inner = "".join(f"--={subtype}\n{part}" for part in parts)
    return f'Content-Type: multipart/{subtype}; boundary="={subtype}"\n\n{inner}--={subtype}--\n'


def _base64(content: bytes) -> str:
    return base64.encodebytes(content).decode()
