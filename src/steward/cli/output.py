"""Printing, for programs and for people. Text from mail never gets to steer a terminal."""

import csv
import io
import json
import sys
import unicodedata
from collections.abc import Iterable, Mapping
from datetime import date, datetime, tzinfo
from decimal import Decimal

_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def harmless(text: str) -> str:
    """Spell out what a terminal would obey, and what it cannot show."""
    encoding = sys.stdout.encoding or "utf-8"
    return _spelled_out(text).encode(encoding, "backslashreplace").decode(encoding)


def _spelled_out(text: str) -> str:
    spelled = {
        ord(char): ascii(char)[1:-1]
        for char in set(text) - {"\n", "\t"}
        if unicodedata.category(char) in ("Cc", "Cs") or char in _DIRECTION_OVERRIDES
    }
    return text.translate(spelled)


def say(text: str = "") -> None:
    print(harmless(text), flush=True)


def complain(text: str) -> None:
    print(harmless(f"steward: {' '.join(text.splitlines())}"), file=sys.stderr)


def indented(text: str, depth: int = 4) -> str:
    return "\n".join((" " * depth + line).rstrip() for line in text.split("\n"))


def show_records(records: Iterable[Mapping[str, object]], as_json: bool, zone: tzinfo) -> None:
    if not as_json:
        return _show_table(list(records), zone)
    for record in records:
        print(json.dumps(record, default=lambda value: _for_programs(value, zone)))
    return None


def write_bytes(data: bytes) -> None:
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def write_csv(records: Iterable[Mapping[str, object]], zone: tzinfo) -> None:
    """In UTF-8 whatever the locale. Amounts stay numbers, and no text can become a formula."""
    from steward.core.money import Money
    from steward.tables.formulas import defused

    def cell(value: object) -> str:
        if isinstance(value, Money | date):
            return _for_programs(value, zone)
        text = _for_people(value, zone)
        is_number = isinstance(value, int | float | Decimal)
        return text if is_number else defused(_spelled_out(text.replace("\r\n", "\n")))

    rows = [{name: cell(value) for name, value in record.items()} for record in records]
    if rows:
        text = io.StringIO()
        writer = csv.DictWriter(text, list({name: None for row in rows for name in row}))
        writer.writeheader()
        writer.writerows(rows)
        write_bytes(text.getvalue().encode())


def _for_programs(value: object, zone: tzinfo) -> str:
    from steward.core.money import Money

    if isinstance(value, Money):
        return value.plain()
    if isinstance(value, datetime):
        return value.astimezone(zone).isoformat(timespec="seconds")
    if isinstance(value, date):
        return value.isoformat()
    raise TypeError(f"{type(value).__name__} has no JSON form.")


def _for_people(value: object, zone: tzinfo) -> str:
    if isinstance(value, datetime):
        return f"{value.astimezone(zone):%Y-%m-%d %H:%M}"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value))
    return "" if value is None else str(value)


def _show_table(records: list[Mapping[str, object]], zone: tzinfo) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from steward.core.money import Money

    if not records:
        return say("None.")
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for key, sample in records[0].items():
        is_amount = isinstance(sample, Money)
        table.add_column(key, justify="right" if is_amount else "left", overflow="fold")
    for record in records:
        table.add_row(*(Text(harmless(_for_people(value, zone))) for value in record.values()))
    return Console(width=None if sys.stdout.isatty() else 400).print(table)
