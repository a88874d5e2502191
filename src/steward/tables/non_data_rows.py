"""Rows that are no records: repeated headers, totals and notes.

Dropping a record is worse than refusing a note, so a doubtful row is kept and fails loudly.
"""

import re

from steward.tables.cells import Cell, Line
from steward.tables.columns import ColumnType
from steward.tables.dates import is_date
from steward.tables.grid import Grid
from steward.tables.numbers import is_amount

TOTAL = (
    r"(?:(?:grand|sub|net|page|overall)[ -]?)?totals?|sum|(?:zwischen|gesamt)?summe|gesamt|totaal"
)
COUNT = r"\d+ (?:rows?|records?|items?|entries|lines?|transactions?|envelopes?|units?)\b.*"
ONLY_TOTAL = re.compile(rf"\W*(?:{TOTAL})\W*(?:{COUNT}|\d+\W*|all|rows|records)?", re.IGNORECASE)
SAYS_TOTAL = re.compile(rf"\b(?:{TOTAL})\b", re.IGNORECASE)
_AS_OF = r"(?::| (?:as of|as at|on|am|vom|per|au|al?) .*)?"
OPENING = re.compile(
    r"(?:(?:opening|beginning|starting|previous) balance|(?:balance )?brought forward|"
    r"balance (?:forward|b/f(?:wd)?)|(?:anfangs|begin|start)saldo|alter kontostand|"
    rf"ancien solde|solde initial|saldo (?:inicial|iniziale|anterior)|sākuma atlikums){_AS_OF}",
    re.IGNORECASE,
)
CLOSING = re.compile(
    r"(?:(?:closing|ending|final) balance|(?:balance )?carried forward|balance c/f(?:wd)?|"
    r"(?:end|eind|schluss)saldo|neuer kontostand|nouveau solde|solde final|saldo finale?|"
    rf"beigu atlikums){_AS_OF}",
    re.IGNORECASE,
)
BALANCE = re.compile(rf"{OPENING.pattern}|{CLOSING.pattern}|sub-?total\b.*", re.IGNORECASE)
SUMMARY = re.compile(r"\b(?:balance|\w*saldo|solde|kontostand|count|average|net)\b", re.IGNORECASE)
COUNTED = re.compile(r"(?:(?:row|record) count|(?:number of )?(?:rows|transactions)):?", re.I)
NOTE = re.compile(
    r"(?:report |data )?(?:generated|exported|printed|downloaded|created|prepared|updated|run)"
    r"(?: (?:on|by|at|from|with)\b|:| \d|$)|page \d|\W*end of |(?:source|notes?|disclaimer):|"
    rf"# |©|copyright |confidential|thank you|\(?{COUNT}",
    re.IGNORECASE,
)
RULE = re.compile(r"[-=_*:+ ]+|```\w*")
UNIT_OF_MEASURE = re.compile(r"[(\[][^\d()]{1,15}[)\]]|[$€£%-]")
FIGURE = re.compile(r"\d[.,]\d\d\b|^\d+[-/.]\d")


class NonDataRows:
    """Tells the records of one table from what stands between and after them."""

    def __init__(self, grid: Grid) -> None:
        header = grid.header
        present = [column for column in grid.columns if column.name in header.places]
        core = [column for column in present if column.required or column.stands_for]
        self._places = {
            kind: [header.places[c.name] for c in core if c.kind is kind] for kind in ColumnType
        }
        self._required = [header.places[column.name] for column in present if column.required]
        self._headers = [_folded(line) for line in grid.header_lines]
        self._titles = {_folded(line) for line in grid.titles}
        self._last_record = header.line.number
        self._is_after_note = False
        self._below_header = header.line.number + len(header.span)

    def includes(self, line: Line) -> bool:
        """Give each line after the header once, in order, padded to the header's width."""
        found = (
            self._among_dated(line) if self._places[ColumnType.DATE] else self._among_named(line)
        )
        found = found or (line.number == self._below_header and self.is_repeated(line))
        if not found:
            self._last_record = line.number
        self._is_after_note = found and not self._has_amount(line)
        return found

    def _among_dated(self, line: Line) -> bool:
        if any(is_date(line.cells[at]) for at in self._places[ColumnType.DATE]):
            # A dated payment to "Total" is fuel.
            names = [str(line.cells[at]) for at in self._places[ColumnType.TEXT]]
            is_filed = len(names) > 1 and all(names)  # An opening balance with a category.
            return not is_filed and any(map(BALANCE.fullmatch, names))
        filled = _filled(line)
        undated = all(line.cells[at] == "" for at in self._places[ColumnType.DATE])
        labels = filled if undated else [line.cells[at] for at in self._places[ColumnType.DATE]]
        for label in map(str, labels):
            if ONLY_TOTAL.fullmatch(label) or BALANCE.fullmatch(label) or COUNTED.fullmatch(label):
                return True
            if not undated and (SAYS_TOTAL.search(label) or SUMMARY.search(label)):
                return True
        if self._has_amount(line):
            return False
        is_remark = len(filled) == 1 and not FIGURE.search(str(filled[0]))
        return is_remark or self._is_note(line) or bool(SAYS_TOTAL.search(str(filled[0])))

    def _among_named(self, line: Line) -> bool:
        filled = _filled(line)
        required = [line.cells[at] for at in self._required]
        is_whole = len(required) > 1 and "" not in required and not any(map(is_amount, required))
        if str(filled[0]).endswith("?") or (is_whole and not self._places[ColumnType.AMOUNT]):
            return self.is_repeated(line)  # "# of pets allowed?" is no note.
        names = [
            str(line.cells[at]) for at in self._places[ColumnType.TEXT] if line.cells[at] != ""
        ]
        for label in names or map(str, filled[:1]):
            if ONLY_TOTAL.fullmatch(label) or COUNTED.fullmatch(label):
                return True
            if label.lower().startswith(("subtotal", "sub-total")):
                return True
        if self._has_amount(line):
            return False
        set_apart = line.number > self._last_record + 1
        if not (set_apart or self._places[ColumnType.AMOUNT]):
            return self._is_note(line)  # Among rows of text, a sentence may be half a record.
        fewest = 2 if self._is_after_note else 4 if set_apart else 7
        is_sentence = len(str(filled[0]).split()) >= fewest and not FIGURE.search(str(filled[0]))
        return self._is_note(line) or (len(filled) == 1 and is_sentence)

    def _has_amount(self, line: Line) -> bool:
        return any(is_amount(line.cells[at]) for at in self._places[ColumnType.AMOUNT])

    def _is_note(self, line: Line) -> bool:
        return self.is_repeated(line) or bool(NOTE.match(str(_filled(line)[0])))

    def is_repeated(self, line: Line) -> bool:
        """The header or a title again, as on each printed page, or what underlines a header."""
        cells = _folded(line)
        is_below = line.number == self._below_header
        if is_below and all(map(UNIT_OF_MEASURE.fullmatch, cells)):
            return True
        return cells in self._headers or cells in self._titles or all(map(RULE.fullmatch, cells))


def _folded(line: Line) -> tuple[str, ...]:
    return tuple(str(cell).casefold() for cell in line.cells if cell != "")


def _filled(line: Line) -> list[Cell]:
    return [cell for cell in line.cells if cell != ""]
