"""Ways in which people and programs save a table."""

import csv
import io
import zipfile

import openpyxl


def as_csv(rows, separator=",", end="\r\n", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=end).writerows(rows)
    return text.getvalue().encode(encoding)


def workbook(**sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def zipped(files):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return saved.getvalue()


def ofx(*transactions, account="000123456789", currency="USD"):
    """Version 1, from the day, amount, id and name of each transaction."""
    body = "".join(
        f"<STMTTRN>\r\n<TRNTYPE>{'DEBIT' if amount.startswith('-') else 'CREDIT'}\r\n"
        f"<DTPOSTED>{day}120000.000[-5:EST]\r\n<TRNAMT>{amount}\r\n<FITID>{id_}\r\n"
        f"<NAME>{name}\r\n<MEMO>\r\n</STMTTRN>\r\n"
        for day, amount, id_, name in transactions
    )
    return (
        "OFXHEADER:100\r\nDATA:OFXSGML\r\nVERSION:102\r\nENCODING:USASCII\r\nCHARSET:1252\r\n\r\n"
        f"<OFX><BANKMSGSRSV1><STMTTRNRS><STMTRS><CURDEF>{currency}\r\n"
        f"<BANKACCTFROM><BANKID>1<ACCTID>{account}<ACCTTYPE>CHECKING</BANKACCTFROM>\r\n"
        f"<BANKTRANLIST>\r\n{body}</BANKTRANLIST>\r\n"
        "<LEDGERBAL><BALAMT>900.00</LEDGERBAL></STMTRS></STMTTRNRS></BANKMSGSRSV1></OFX>\r\n"
    ).encode("cp1252")
