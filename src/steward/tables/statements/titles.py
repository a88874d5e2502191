"""What banks write above their columns: whole titles, and the stems of squeezed ones."""

import re

from steward.tables.columns import Column, ColumnType

# fmt: off
PAYEE = Column("payee", ColumnType.TEXT, required=True, synonyms=(
    "payee name", "merchant", "merchant name", "vendor", "counterparty", "paid to", "description",
    "transaction description", "name", "narrative", "transaction details", "details",
    "particulars", "store", "desc", "empfänger", "beschreibung", "libellé", "concepto", "memo",
    "payee/description", "narration", "description 1", "verwendungszweck", "omschrijving"))
COLUMNS = (
    Column("date", ColumnType.DATE, required=True, synonyms=(
        "transaction date", "trans date", "txn date", "date of transaction", "purchase date",
        "posted date", "post date", "posting date", "date posted", "booking date", "completed date",
        "value date", "date time", "timestamp", "posted", "day", "datum", "buchungstag", "fecha",
        "buchungsdatum", "date opération", "data")),
    PAYEE,
    Column("amount", ColumnType.AMOUNT, required=True, synonyms=(
        "transaction amount", "amt", "net amount", "billing amount", "value", "sum", "total",
        "betrag", "umsatz", "montant", "importe", "bedrag", "importo", "valor", "belopp", "net")),
    Column("debit", ColumnType.AMOUNT, stands_for="amount", synonyms=(
        "debits", "debit amount", "amount debit", "outflow", "withdrawal", "withdrawals",
        "withdrawal amount", "withdrawn", "money out", "paid out", "out", "spent", "charge",
        "charges", "expense", "expenses", "cost", "payment", "soll")),
    Column("credit", ColumnType.AMOUNT, stands_for="amount", synonyms=(
        "credits", "credit amount", "amount credit", "inflow", "deposit", "deposits",
        "deposit amount", "money in", "paid in", "in", "received", "income", "haben")),
    Column("direction", synonyms=(
        "debit/credit", "credit/debit", "dr/cr", "cr/dr", "d/c", "debit or credit",
        "credit debit indicator", "af bij", "soll/haben", "transaction type", "type")),
    # It is read as text, so that a faulty fee stops nothing unless it has to be added.
    Column("fee", synonyms=("fees", "gebühr", "gebühren", "frais", "comisión", "commission")),
    Column("memo", synonyms=("notes", "note", "comment", "comments", "description", "remarks")),
    Column("account", synonyms=("account name", "account number", "card", "card no")),
    Column("id", synonyms=("transaction id", "txn id", "fitid", "source id", "unique id")),
    Column("status", guarded=True, synonyms=(
        "cleared", "transaction status", "state", "clr", "statut", "stato", "estado", "état")),
    Column("currency", synonyms=("currency code", "ccy")),
)
# fmt: on

DATE = re.compile(
    r"dat[eaou]|dag|tag$|fecha|valuta|buchung|wertstell|time|paiva|paev|tarih|created|дата|日"
)
OWN_DATE = re.compile(r"trans|opera|book|buchung|post|compta")
"""The day of the transaction, rather than that of its interest or of the statement."""
AMOUNT = re.compile(
    r"amount|amt|betrag|umsatz|bedrag|bel[oø]p|beløb|montant|import|monto|valor|kwota|castka|"
    r"suma|summa|maara|osszeg|iznos|tutar|gross|brutto|сумма|金[额額]"
)
DEBIT = re.compile(
    r"debit|debet|withdraw|outflow|(?:money|paid|funds|amount)out|^out$|^dr(?:amount|amt|$)|soll|"
    r"belastung|lastschrift|ausgang|ausgabe|^af$|cargo|addebit|uscit|uttag|^ut(?:$|av|fra)|"
    r"hævet|obciaz|расход|支出|出金"
)
CREDIT = re.compile(
    r"[ck]redit|deposit|inflow|(?:money|paid|funds)in|^in$|^cr(?:amount|amt|$)|haben|gutschrift|"
    r"eingang|einnahme|^bij$|abono|ingreso|entrat|insattning|^inn(?:$|pa|skudd)|indsat|uznan|"
    r"приход|收入|入金"
)
BALANCE = re.compile(
    r"balance|bal$|saldo|solde|kontostand|zustatek|egyenleg|bakiye|остаток|余额|残高"
)
FEE = re.compile(r"(?<!after)(?<!before)(?<!incl)(?<!with)fee|gebue?hr|commission|frais")
FOREIGN = re.compile(
    r"foreign|original|fremd|ursprung|exchange|(?:^|fx|conversion)rate$|kurs|koers"
)
CURRENCY = re.compile(r"^(?:currency|wa?e?hrung|devise|valuta|moneda|divisa|munt|waluta|mena)$")

PAYER = re.compile(
    r"^from$|sourcename|payer|sender|auftraggeber|pflichtig|avs[ae]nd|nadawca|maksaja"
)
RECIPIENT = re.compile(
    r"^to$|targetname|payee|recipient|beneficia|paidto|"
    r"empfae?nger|begue?nstig|motta[gk]|modtager|odbiorca|saaja|sanemej|gavej|получатель"
)
PARTY = re.compile(
    rf"{PAYER.pattern}|{RECIPIENT.pattern}|merchant|vendor|^store$|counterpart|partner|otherparty|"
    r"gegenseite|tegenpartij|contr[ao]part|kontrahent|protistran|protiuct|^tiers$|comercio"
)
NAME = re.compile(r"name|naam|navn|namn|^nom(?:e|bre)?$")
DESCRIPTION = re.compile(
    r"descri|^desc$|detail|narrat|particular|te(?:x|ks)t|libell|concepto|omschrijving|beschreib|"
    r"beskriv|historico|^[p]?opis|rubrik|causale|aciklama|описание|摘要"
)
NOTE = re.compile(
    r"memo|note|notiz|comment|remark|referen|zweck|purpose|mededeling|message|communica|tytul|"
    r"viesti|melding|meddelande"
)
TYPE = re.compile(r"typ[eo]?$|^tip[oa]|^art$|(?:umsatz|buchungs)art|soort")
# Of the account, its holder or the shop's address, however much a value may look like a name.
BESIDE_THE_POINT = re.compile(
    r"account|konto|compte|rekening|iban|bic$|swift|bank|card|holder|member|purchasedby|produ[ci]|"
    r"[ck]ategor|currenc|city|town|country|state$|address|zip|postal|location|id$|number|nummer|"
    r"code|status|email|emoji|labels|tags|method|mode$|^payment$|firstname|lastname|zone$"
)
CARD = re.compile(r"card(?!payment)|appearsonyourstatementas|extendeddetails|purchasedby")
