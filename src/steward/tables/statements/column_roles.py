"""Which column of a statement is which. A title suggests, and the values below it decide."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise, permutations, product

from babel.numbers import is_currency

from steward.tables.cells import Line, Worksheet
from steward.tables.columns import (
    HEADER_WITHIN,
    Column,
    ColumnType,
    Header,
    header_from,
    missing_from,
)
from steward.tables.dates import is_date
from steward.tables.grid import given_columns, layout_of, looks_like_a_record, named_header
from steward.tables.hints import Hints
from steward.tables.numbers import is_amount
from steward.tables.statements import payees, titles
from steward.tables.statements.sample import SIZE, Sample, is_written_date, most
from steward.tables.statements.statuses import find_status

_MOST_FIGURES = 8
_SIDES = ("debit", "credit")
_FIRST_RECORD_WITHIN = 4
"""Lines below the header: an opening balance or a row of units may come first."""


def find_columns(sheet: Worksheet, columns: Sequence[Column], hints: Hints) -> tuple[Header, str]:
    """Places only what leaves no doubt. The rest is missing, for a person to give."""
    header, layout = named_header(sheet, columns, hints)
    lines = sheet.lines[: HEADER_WITHIN + SIZE]
    records = [at for at, line in enumerate(lines) if looks_like_a_record(line)]
    if not (records and header.line.number):  # OFX, which has no row for it, is placed already.
        return header, layout
    if header.missing:
        header, layout = _by_shape(lines, records, header, columns, hints)
    below = [lines[at] for at in records if at >= header.span.stop]
    given = given_columns(hints, layout)
    if not below or not given.keys() <= header.places.keys():
        return header, layout
    places = _placed(Sample(header, below), header.places, given)
    if not header.is_in_file:
        _place_last_text(Sample(header, below), places, columns)
    inferred = frozenset(name for name, at in places.items() if header.places.get(name) != at)
    inferred |= {"direction"}  # A second "Dr/Cr" is the balance's, and is no mistake.
    missing = missing_from(places, columns)
    return replace(header, places=places, missing=missing, inferred=inferred), layout


def _by_shape(
    lines: list[Line], records: list[int], named: Header, columns: Sequence[Column], hints: Hints
) -> tuple[Header, str]:
    """The row of words above the records, or else a header of column numbers."""
    if len(named.places) > 1 and _heads_records(named.span.stop - 1, lines, records):
        return named, layout_of(lines[named.span.start])
    heads = [at for at in range(records[-1]) if _heads_records(at, lines, records)]
    if heads:
        at = max(heads, key=lambda at: (_filled(lines[at]), at))
        layout = layout_of(lines[at])
        return header_from(
            lines[at], range(at, at + 1), columns, given_columns(hints, layout)
        ), layout
    if len(named.places) > 1:
        return named, layout_of(lines[named.span.start])
    width = Counter(len(lines[at].cells) for at in records).most_common(1)[0][0]
    start = records[0]
    while start and any(is_date(cell) for cell in lines[start - 1].cells[:1]):
        start -= 1  # A faulty first record must fail, and not pass for a title.
    if start and _filled(lines[start - 1]) > 2 and len(lines[start - 1].cells) == width:
        start -= 1
    numbers = {str(at + 1): at for at in range(width)}
    header = Header(Line(0, list(numbers)), {}, [], range(start, start))
    # Only what every statement of a bank shares: a credit column may well be empty.
    dated = Sample(header, [lines[at] for at in records]).of_kind(ColumnType.DATE)
    layout = f"{width} columns, dated at {dated}"
    given = given_columns(hints, layout)
    places = {name: numbers[number] for name, number in given.items() if number in numbers}
    return replace(header, places=places, missing=missing_from(places, columns)), layout


def _heads_records(at: int, lines: list[Line], records: list[int]) -> bool:
    cells = lines[at].cells
    first = next((n for n in records if n > at), None)
    if first is None or first - at > _FIRST_RECORD_WITHIN or _filled(lines[at]) < 3:
        return False
    if any(cell != "" and (is_amount(cell) or is_date(cell)) for cell in cells):
        return False
    shape = _shape(lines[first])
    is_among_them = any(_shape(lines[n]) == shape for n in records if n < at)
    return most(_filled(lines[at]), _filled(lines[first])) and not is_among_them


def _filled(line: Line) -> int:
    return len(line.cells) - line.cells.count("")


def _shape(line: Line) -> tuple[int, list[int]]:
    return len(line.cells), [at for at, cell in enumerate(line.cells) if is_written_date(cell)]


def _placed(sample: Sample, named: Mapping[str, int], given: Mapping[str, str]) -> dict[str, int]:
    places = {name: at for name, at in named.items() if name in given or _fits(name, at, sample)}

    def free(kind: ColumnType) -> list[int]:
        return sample.of_kind(kind, but=list(places.values()))

    if "date" not in places:
        days = sample.titled(titles.DATE, free(ColumnType.DATE)) or free(ColumnType.DATE)
        days = [at for at in days if len(set(sample.columns[at])) > 1] or days
        places.update(zip(["date"], sample.titled(titles.OWN_DATE, days) or days, strict=False))
    if "fee" not in places:
        places.update(
            zip(["fee"], sample.titled(titles.FEE, free(ColumnType.AMOUNT)), strict=False)
        )
    if given.keys().isdisjoint(("amount", *_SIDES)) or len(places.keys() & {*_SIDES}) == 1:
        _place_amounts(sample, places, free(ColumnType.AMOUNT))
    if (
        "status" not in places
        and (status := find_status(sample, free(ColumnType.TEXT))) is not None
    ):
        places["status"] = status
    if "currency" not in places:  # One that varies is that of the purchase, not of the amount.
        found = sample.titled(titles.CURRENCY, free(ColumnType.TEXT))[:1]
        places.update(("currency", at) for at in found if len(set(sample.columns[at])) == 1)
    if "currency" not in places and (after := places.get("amount", -2) + 1) in free(
        ColumnType.TEXT
    ):
        is_codes = all(code.isupper() and is_currency(code) for code in sample.filled(after))
        places.update(
            {"currency": after} if is_codes and not sample.titled(titles.FOREIGN, [after]) else {}
        )
    if "payee" not in given:
        payees.place_payee(sample, places, keeps_memo="memo" in given)
    for name, at in named.items():  # A column of faulty values is reported by the first of them.
        if name in ("date", "amount") and at not in places.values():
            is_covered = name == "amount" and not places.keys().isdisjoint(_SIDES)
            places.update({} if is_covered or name in places else {name: at})
    return places


def _fits(name: str, at: int, sample: Sample) -> bool:
    """A "Value" may be a date, a "Debit/Credit" an amount, and a "State" part of an address."""
    kind = sample.kinds[at]
    if name == "date":
        return kind is ColumnType.DATE or any(map(is_date, sample.columns[at]))
    if name == "amount":
        return any(is_amount(cell) and not is_written_date(cell) for cell in sample.columns[at])
    if name == "direction":
        return kind is not ColumnType.AMOUNT or not any(sample.values(at))
    if name == "status" and sample.titles[at] in ("state", "estado"):
        return not all(len(value) == 2 for value in sample.filled(at))
    return True


def _place_amounts(sample: Sample, places: dict[str, int], found: list[int]) -> None:
    if "amount" in places or {*_SIDES} <= places.keys():
        return
    beside = sample.titled(titles.BALANCE, found) + sample.titled(titles.FOREIGN, found)
    found = [at for at in found if at not in beside]
    # A side with no entries is still a side.
    empty = [at for at, cells in enumerate(sample.columns) if not any(cells)]
    debits, credits = (
        sample.titled(stems, found + empty) for stems in (titles.DEBIT, titles.CREDIT)
    )
    both = [at for at in debits if at in credits and at in found]
    sides = {
        name: own[0]
        for name, its, others in (("debit", debits, credits), ("credit", credits, debits))
        if (own := [at for at in its if at not in others])
    } | {name: places[name] for name in _SIDES if name in places}
    amounts = [at for at in sample.titled(titles.AMOUNT, found) if at not in debits + credits]
    whole = [at for at in amounts + both if most(len(sample.filled(at)), len(sample.columns[at]))]
    if len(sides) < 2 and whole:
        for name in _SIDES:
            places.pop(name, None)
        proven = (
            at
            for at, balance in product(whole, sample.titled(titles.BALANCE, beside))
            if _is_running_balance(sample.values(balance), [sample.values(at)])
        )
        places["amount"] = next(proven, whole[0])
    elif any(sample.filled(at) for at in sides.values()):
        places.update(sides)
    else:
        places.update(_by_arithmetic(sample, found, sample.titled(titles.BALANCE, beside)))


def _by_arithmetic(sample: Sample, found: list[int], balances: list[int]) -> dict[str, int]:
    values = {at: sample.values(at) for at in found + balances}

    def ends_in_a_balance(places: list[int]) -> bool:
        others = [values[at] for at in places[:-1]]
        return bool(others) and _is_running_balance(values[places[-1]], others)

    # Cheque and account numbers have neither cents nor a sign, but round amounts may not either.
    if len(found) > 1 and not ends_in_a_balance(found):
        found = [at for at in found if not all(map(str.isdecimal, sample.filled(at)))]
    if ends_in_a_balance(found):
        found, balances = found[:-1], found[-1:]
    elif len(found) == 2 and ends_in_a_balance(found[::-1]):
        found = found[1:]
    elif len(found) > 2:  # Some banks give the balance both before and after.
        pairs = permutations(found[:_MOST_FIGURES], 2)
        moving = {at for at, other in pairs if _is_running_balance(values[other], [values[at]])}
        if len(moving) == 1 and all(values[min(moving)]):
            return {"amount": moving.pop()}
    if len(found) == 1 and "" not in sample.columns[found[0]]:
        at = found[0]
        neighbours = sample.columns[max(at - 1, 0) : at + 2]
        # Unsigned beside an empty column, it is one of debit and credit, and nothing says which.
        is_a_side = min(values[at]) >= 0 and not all(map(any, neighbours))
        return {} if is_a_side and not balances else {"amount": at}
    if len(found) == 2:
        first, second = (values[at] for at in found)
        if not any(one and other for one, other in zip(first, second, strict=True)):
            order = _debits_first(first, second, [values[at] for at in balances])
            return (
                {}
                if order is None
                else dict(zip(_SIDES, found[:: 1 if order else -1], strict=True))
            )
    return {}


def _debits_first(
    first: list[Decimal], second: list[Decimal], balances: list[list[Decimal]]
) -> bool | None:
    """By their signs, by which lowers the balance, or because more goes out than comes in."""
    lead = sum(map(bool, first)) - sum(map(bool, second))
    if (min(first) < 0) != (min(second) < 0) and 0 in (max(first), max(second)):
        # A card may write its few credits with the minus, so the count has to agree or be even.
        way = 1 if min(first) < 0 else -1
        return way > 0 if way * lead >= 0 else None
    net = [other - one for one, other in zip(first, second, strict=True)]
    for column in balances:
        steps = [later - earlier for earlier, later in pairwise(column)]
        for way in (1, -1):
            if steps in ([way * n for n in net[1:]], [-way * n for n in net[:-1]]):
                return way > 0 if way * lead >= 0 else None  # A card's balance is what is owed.
    return lead > 0 or None


def _is_running_balance(balances: list[Decimal], others: list[list[Decimal]]) -> bool:
    """Whether most steps are their row's amount, with the newest row first or last."""
    sizes = [sum(map(abs, row)) for row in zip(*others, strict=True)]
    steps = [abs(later - earlier) for earlier, later in pairwise(balances)]
    return any(
        most(sum(step == size for step, size in zip(steps, its, strict=True)), len(steps))
        for its in (sizes[1:], sizes[:-1])
    )


def _place_last_text(sample: Sample, places: dict[str, int], columns: Sequence[Column]) -> None:
    """Without a header, a history's category is known only if no other text is left."""
    wanted = [column for column in missing_from(places, columns) if column.kind is ColumnType.TEXT]
    left = sample.of_kind(ColumnType.TEXT, but=list(places.values()))
    if "payee" in places and len(wanted) == len(left) == 1:
        places[wanted[0].name] = left[0]
