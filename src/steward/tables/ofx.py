"""OFX and QFX statements as a sheet.

Version 1 is SGML whose values need no closing tag, and version 2 is XML. Banks keep to neither
schema, so this follows the tags and asks only that the file is whole.
"""

import html
import re
from collections.abc import Iterator
from decimal import Decimal

from steward.core.errors import BadInput
from steward.tables.cells import Cell, Line, Worksheet, quoted
from steward.tables.limits import check_area

OPENING = re.compile(r"\s*(?:OFXHEADER|<\?xml|<\?OFX|<OFX)", re.IGNORECASE)
ROOT = re.compile(r"<OFX[\s>]", re.IGNORECASE)
TAG = re.compile(r"<(/?[A-Za-z][\w.]{0,40})\s{0,9}/?>")
ENTITY = re.compile(r"&#?\w{1,8};")  # Only with its semicolon: "SHIP&COPY" holds no ©.
NUMBER = re.compile(r"[-+]?(?:[0-9]{1,20}(?:[.,][0-9]{0,9})?|[.,][0-9]{1,9})")
TRANSACTIONS = ("STMTTRN", "STMTTRNP")
OUT = {"DEBIT", "FEE", "SRVCHG", "CHECK", "DIRECTDEBIT", "CASH"}
TITLES = ("date", "payee", "amount", "direction", "memo", "id", "account", "currency", "status")


def is_ofx(text: str) -> bool:
    return bool(OPENING.match(text[:4096]) and ROOT.search(text[:4096]))


def ofx_sheet(source: str, text: str) -> Worksheet:
    """Rows are numbered by the line on which each transaction starts."""
    check_area(source, text.count("<TRNAMT>"), len(TITLES))
    lines = [Line(0, list(TITLES))]
    statement: dict[str, str] = {}
    fields: dict[str, str] | None = None
    start, last = 0, ""
    for number, tag, value in _elements(text):
        if fields is not None and (tag.lstrip("/") in TRANSACTIONS or tag == "/BANKTRANLIST"):
            lines.append(Line(start, _cells(fields, statement)))
            fields = None
        if tag in TRANSACTIONS:
            fields, start = {tag: ""}, number
        elif fields is not None:
            fields.setdefault(tag, value)
        else:
            statement[tag] = value
        last = tag
    if last != "/OFX" or fields is not None:
        raise BadInput(f"{source} breaks off before the statement ends. Download it again.")
    if len(lines) == 1 and "CURDEF" not in statement:
        said = f" The bank says {quoted(statement['MESSAGE'])}." if "MESSAGE" in statement else ""
        raise BadInput(f"{source} holds no statement.{said} Download it again.")
    check_area(source, len(lines), len(TITLES))
    return Worksheet(lines)


def _elements(text: str) -> Iterator[tuple[int, str, str]]:
    """Each tag with its line and the text that follows it."""
    number, counted = 1, 0
    match = TAG.search(text)
    while match:
        following = TAG.search(text, match.end())
        value = text[match.end() : following.start() if following else None].strip()
        if value.startswith("<![CDATA["):
            value = value[9:].removesuffix("]]>")
        elif "&" in value:
            value = ENTITY.sub(lambda entity: html.unescape(entity[0]), value)
        number, counted = number + text.count("\n", counted, match.start()), match.start()
        yield number, match[1].upper(), value
        match = following


def _cells(fields: dict[str, str], statement: dict[str, str]) -> list[Cell]:
    day = fields.get("DTPOSTED") or fields.get("DTTRAN") or fields.get("DTUSER", "")
    written, kind = fields.get("TRNAMT", ""), fields.get("TRNTYPE", "").upper()
    is_out = written.startswith("-") or kind in OUT
    # Under ORIGCURRENCY the amount is converted already; under CURRENCY it is not.
    currency = fields.get("CURSYM") if "CURRENCY" in fields else None
    return [
        f"{day[:4]}-{day[4:6]}-{day[6:8]}" if day[:8].isdecimal() else day,
        fields.get("NAME") or fields.get("EXTDNAME") or fields.get("MEMO") or kind,
        Decimal(written.replace(",", ".")) if NUMBER.fullmatch(written) else written,
        "debit" if is_out else "credit",
        fields.get("MEMO", ""),
        fields.get("FITID", ""),
        statement.get("ACCTID", "")[-4:],  # Enough to tell accounts apart, and no use to a thief.
        currency or statement.get("CURDEF", ""),
        "pending" if "STMTTRNP" in fields else "",
    ]
