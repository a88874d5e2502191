"""A column that says which way each amount went. It is known by its values, under any title."""

import re
from collections.abc import Iterator

from steward.tables.columns import ColumnType, squeezed
from steward.tables.statements import titles
from steward.tables.statements.sample import Sample, most
from steward.tables.table import Table

OUT, IN = -1, 1
# fmt: off
_WORDS = dict.fromkeys((
    "debit", "debits", "debet", "debito", "dr", "db", "dbit", "withdrawal", "withdraw", "expense",
    "out", "outflow", "outgoing", "sent", "purchase", "fee", "af", "soll", "belastung",
    "lastschrift", "ausgang", "ausgabe", "cargo", "addebito", "uscita", "uttag", "расход", "支出",
), OUT) | dict.fromkeys((
    "credit", "credits", "kredit", "credito", "cr", "crdt", "deposit", "income", "in", "inflow",
    "incoming", "received", "refund", "return", "bij", "haben", "gutschrift", "eingang",
    "einnahme", "abono", "ingreso", "accredito", "entrata", "insattning", "приход", "收入",
), IN)
# fmt: on
# A letter means nothing alone: D is a debit beside C, and a deposit beside W.
_LETTERS = [(pair[0], pair[1]) for pair in ("dc", "dk", "sh", "oi", "wd", "tj", "-+")]
_CARD_KIND = re.compile(r"\b(?:debit|credit)[ _]card\b")
_WORD = re.compile(r"[^\W\d_]+")
_MOST_WORDS = 3
_MARKS = {"cr", "credit", "dr", "debit"}


def stated_ways(table: Table, sample: Sample) -> list[int]:
    """For each row OUT, IN, or 0 where nothing says. The column that says most is taken."""
    best, known = [0] * len(table.rows), 0
    for at in _candidates(table, sample):
        values = [str(row.line.cells[at]).lower() for row in table.rows]
        is_titled = at == table.header.places.get("direction")
        meaning = _meanings(set(values), is_titled=is_titled, has_title=bool(sample.titles[at]))
        ways = [meaning[value] for value in values]
        count = len(ways) - ways.count(0)
        if count > known and (is_titled or most(count, len(ways))):
            best, known, place = ways, count, at
    if known:
        table.header.places["direction"] = place
    return best


def unknown_flag(table: Table, sample: Sample) -> int | None:
    """A column of two short marks, which could be a direction in a language that we do not know."""
    for at in _candidates(table, sample):
        values = {str(row.line.cells[at]) for row in table.rows}
        is_short = all(0 < len(value) <= 2 and not value.isdecimal() for value in values)
        if len(values) == 2 and (is_short or _is_a_direction(table, sample, at)):
            return at
    return None


def _is_a_direction(table: Table, sample: Sample, at: int) -> bool:
    is_placed = at == table.header.places.get("direction")
    return is_placed and (table.is_given("direction") or not titles.TYPE.search(sample.titles[at]))


def _candidates(table: Table, sample: Sample) -> Iterator[int]:
    places = table.header.places
    if "direction" in places:
        yield places["direction"]
    if table.is_given("direction"):
        return
    for at, title in enumerate(sample.titles):
        is_free = at not in places.values() and sample.kinds[at] is not ColumnType.DATE
        # Under "Card" or "Method", "Credit" is a kind of card.
        is_apt = not titles.BESIDE_THE_POINT.search(title.removesuffix("code"))
        is_apt = is_apt and not (titles.PARTY.search(title) or titles.NOTE.search(title))
        filled = sample.filled(at)
        if is_free and is_apt and filled and not any(any(map(str.isdigit, v)) for v in filled):
            yield at


def _meanings(values: set[str], *, is_titled: bool, has_title: bool) -> dict[str, int]:
    marks = values - {""}
    for out, in_ in _LETTERS:
        # One letter throughout may be anything, such as C for cleared.
        is_all_out = marks == {out} and (is_titled or out == "d" or not has_title) and out != "-"
        if marks == {out, in_} or is_all_out or (is_titled and marks == {in_}):
            return {"": 0, out: OUT, in_: IN}
    meanings = {value: _way(value) for value in values}
    if "" in values and len(marks) == 1 and (mark := marks.pop()) in _MARKS:
        meanings[""] = -meanings[mark]  # Only the rarer side is marked.
    return meanings


def _way(value: str) -> int:
    """Of "Card purchase refund" and its like, the refund counts."""
    words = [squeezed(word) for word in _WORD.findall(_CARD_KIND.sub("", value))]
    if len(words) > _MOST_WORDS:
        return 0
    if "refund" in words:
        return IN
    ways = {_WORDS[word] for word in words if word in _WORDS}
    if not ways and re.match(r"debit[ _]card", value):
        return OUT
    return ways.pop() if len(ways) == 1 else 0
