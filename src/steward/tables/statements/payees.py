"""Who was paid. A column's title ranks it, and what it holds may rule it out."""

import re
from collections import Counter
from collections.abc import Mapping
from enum import IntEnum, auto

from steward.tables.columns import ColumnType, squeezed
from steward.tables.statements import titles
from steward.tables.statements.sample import Sample, most
from steward.tables.table import Row, Table

NEXT_LINE = "\x1f"
"""Joins the lines of a description that went on in the rows below. It counts as a space."""

_KIND_WORDS = """
    ach atm bacs bank bill card cash charge check checking cheque chq contactless credit current
    debit deposit direct domestic electronic eft faster fee funds idp in incoming interac internet
    misc of online order other out outgoing payment personal point pos purchase refund sale savings
    sepa standing standard transaction transfer visa withdrawal account
    basis basislastschrift dauerauftrag folgelastschrift erstlastschrift girokonto gutschrift
    kartenzahlung lastschrift privatkonto uberweisung ueberweisung zahlung
    debet kredit maestro mastercard banking e no description instant
    achat carte compte courant entree ordre prive paiement personnel prelevement retrait virement
    betaalautomaat incasso overschrijving bonifico pagamento compra pago tarjeta transferencia
"""
_KINDS = frozenset(_KIND_WORDS.split())
_WORD = re.compile(r"[^\W\d_]+")
_SEPA_FIELD = re.compile(r"\b(?:EREF|MREF|KREF|CRED|SVWZ)[+:]|/(?:EREF|TRTP)/")
_CODE = re.compile(r"[^\W_]*\d[^\W_]*(?:[-/][^\W_]+)*|[A-Z]{2}\d\d(?: ?[A-Z\d]){10,}|\S+@\S+")
_ENOUGH_ROWS = 5
_SPELLINGS = titles.PAYEE.spellings


class _Rank(IntEnum):
    PARTY = auto()
    DESCRIPTION = auto()
    UNKNOWN = auto()
    NOTE = auto()
    TYPE = auto()


_TITLED = (_Rank.PARTY, _Rank.DESCRIPTION, _Rank.NOTE)


def is_a_kind(text: str) -> bool:
    """Whether it only says how the money moved, as "Card payment" does."""
    words = [squeezed(word) for word in _WORD.findall(text[:100])]
    return bool(words) and _KINDS.issuperset(words)


def _is_a_name(text: str) -> bool:
    has_words = sum(map(str.isalpha, text)) > 2 or not text.isascii()
    is_a_code = _SEPA_FIELD.search(text) or _CODE.fullmatch(text[:100])
    return has_words and not (is_a_kind(text) or is_a_code)


def _rank(title: str) -> _Rank | None:
    if title not in _SPELLINGS and titles.BESIDE_THE_POINT.search(title):
        return None
    if titles.TYPE.search(title):
        return _Rank.TYPE
    if titles.PARTY.search(title):
        return _Rank.NOTE if titles.NOTE.search(title) else _Rank.PARTY
    if titles.DESCRIPTION.search(title) or titles.NAME.search(title):
        return _Rank.DESCRIPTION
    return _Rank.NOTE if titles.NOTE.search(title) else _Rank.UNKNOWN


def _ranked(sample: Sample, places: Mapping[str, int]) -> dict[int, _Rank]:
    """The columns that could name a payee, the likeliest first."""
    taken = [at for name, at in places.items() if name not in ("payee", "memo", "direction")]
    ranks = {at: _rank(sample.titles[at]) for at in sample.of_kind(ColumnType.TEXT, but=taken)}
    known = {at: rank for at, rank in ranks.items() if rank}

    def turn(at: int) -> tuple[_Rank, int]:
        title = sample.titles[at]
        return known[at], _SPELLINGS.index(title) if title in _SPELLINGS else len(_SPELLINGS)

    return {at: known[at] for at in sorted(known, key=turn)}


def place_payee(sample: Sample, places: dict[str, int], *, keeps_memo: bool) -> None:
    """A description or a reference that loses to a name becomes the memo, if there is none."""
    named = places.get("payee")
    if named is not None and sample.titles[named] == "payee":
        return
    ranks = _ranked(sample, places)
    if keeps_memo:
        ranks.pop(places["memo"], None)
    best = _best(sample, ranks)
    if best is None or best == named:
        return
    for name in [name for name, at in places.items() if at == best]:
        del places[name]
    places["payee"] = best
    notes = [at for at, rank in ranks.items() if rank in (_Rank.NOTE, _Rank.DESCRIPTION)]
    for at in [named] if named is not None else notes[:1]:
        is_a_label = ranks[best] is not _Rank.PARTY and len(set(sample.columns[at])) == 1
        if "memo" not in places and at not in places.values() and not is_a_label:
            places["memo"] = at


def _best(sample: Sample, ranks: dict[int, _Rank]) -> int | None:
    names = {at: list(filter(_is_a_name, sample.filled(at))) for at in ranks}
    variety = {at: len(set(names[at])) for at in ranks}
    fitting = [at for at in ranks if 2 * len(names[at]) >= len(sample.filled(at))]
    fitting = [at for at in fitting if ranks[at] is not _Rank.TYPE]

    def is_outdone(at: int) -> bool:
        """The account's or its holder's name stands on every row, and a type on many."""
        rows = len(sample.columns[at])
        if ranks[at] is _Rank.UNKNOWN:
            return any(3 * variety[at] <= variety[n] for n in fitting if ranks[n] is _Rank.UNKNOWN)
        last = _Rank.UNKNOWN if rows >= _ENOUGH_ROWS else _Rank.DESCRIPTION
        last = _Rank.PARTY if ranks[at] is _Rank.PARTY else last
        is_constant = len(set(filled := sample.filled(at))) == 1 and most(len(filled), rows)
        return is_constant and any(variety[n] > 1 for n in fitting if ranks[n] <= last)

    best = next((at for at in fitting if not is_outdone(at)), None)
    for at in sample.titled(titles.NAME, fitting):
        # A bare "Name" is the other party's if it varies about as much as the description.
        is_beside = best is not None and ranks[best] is ranks[at] is _Rank.DESCRIPTION
        if is_beside and variety[at] > 1 and 3 * variety[at] > 2 * max(variety.values()):
            best = at
    first = next((at for at, rank in ranks.items() if at in fitting or rank in _TITLED), None)
    if best is None or first is None:
        return first
    if ranks[best] is _Rank.UNKNOWN and variety[best] == 1 < max(variety[n] for n in fitting):
        return None  # It may be one shop or the account, and the rows are too few to tell.
    # A few rows that only say "Deposit" do not make a bank's description worse than its notes.
    is_thin = len(sample.columns[best]) < _ENOUGH_ROWS and ranks[best] > _Rank.DESCRIPTION
    is_thin = is_thin and (len(sample.columns[first]) == 1 or len(set(sample.columns[first])) > 1)
    return first if is_thin and ranks[first] <= _Rank.DESCRIPTION else best


def name_payees(table: Table) -> None:
    """Where the payee is blank, the next column that says something stands in."""
    for row in table.rows:
        first, _, rest = str(table.cell(row, "payee")).partition(NEXT_LINE)
        if rest and is_a_kind(first):
            row.values["payee"] = " ".join(rest.split())
            row.values["memo"] = row.values.get("memo") or first
    blank = [row for row in table.rows if not row.values["payee"]]
    if not blank:
        return
    places = table.header.places
    ranks = _ranked(Sample(table.header, [row.line for row in blank]), places)
    memo = [places["memo"]] if table.has("memo") else []
    others = [at for at, rank in ranks.items() if rank is _Rank.PARTY] + memo
    others += [at for at, rank in ranks.items() if rank in _TITLED]
    if len(blank) < len(table.rows):  # A type can name the odd row, but not a whole statement.
        others += sorted(ranks, reverse=True, key=ranks.__getitem__)
    for row in blank:
        row.values["payee"] = next(filter(None, (_text(row, at) for at in others)), "")
    if not any(row.values["payee"] for row in table.rows):
        raise table.error(table.rows[0], "payee", "is blank, like all below it. Name the payees")


def name_the_other_party(table: Table) -> None:
    """With a column each for payer and recipient, one of the two is the account's holder."""
    sample = Sample.of(table)
    free = [at for at, title in enumerate(sample.titles) if _rank(title) is _Rank.PARTY]
    payers, recipients = sample.titled(titles.PAYER, free), sample.titled(titles.RECIPIENT, free)
    pair = [at for at in payers if at not in recipients][:1]
    pair += [at for at in recipients if at not in payers][:1]
    if len(pair) < 2 or table.is_given("payee"):
        return
    parties = [(_text(row, pair[0]), _text(row, pair[1])) for row in table.rows]
    counts = Counter(name for both in parties if all(both) for name in set(both)).most_common(2)
    holder = counts[0][0] if len(counts) == 2 and counts[0][1] > counts[1][1] else None
    is_the_payee = table.header.places["payee"] in pair
    for row, (payer, recipient) in zip(table.rows, parties, strict=True):
        if is_the_payee or table.cell(row, "payee") == "":
            is_out = payer == holder if holder in (payer, recipient) else row.values["amount"] < 0
            other = recipient if is_out else payer
            if other or row.values["payee"] in (payer, recipient):
                row.values["payee"] = other or row.values.get("memo") or row.values["payee"]


def _text(row: Row, at: int) -> str:
    return " ".join(str(row.line.cells[at]).split())
