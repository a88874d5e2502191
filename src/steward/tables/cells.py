"""What every kind of file is turned into before it is understood."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import NamedTuple, TypeAlias

Cell: TypeAlias = str | Decimal | date
"""Text, or a value that a spreadsheet has typed already. A blank is the empty string."""


class Line(NamedTuple):
    number: int
    cells: list[Cell]


@dataclass(frozen=True, slots=True)
class Worksheet:
    """The lines that hold anything, numbered as a spreadsheet program shows them."""

    lines: list[Line]
    name: str = ""
    separator: str = ""


class BadCell(Exception):
    """What is wrong with a value, and the cure. The table adds the place."""


class OpenCell(BadCell):
    """A value that a person's hint would settle."""

    def __init__(self, problem: str, cure: str, hint: str) -> None:
        super().__init__(f"{problem}. {cure}")
        self.problem, self.cure, self.hint = problem, cure, hint


def quoted(cell: Cell) -> str:
    """A value as an error shows it: on one short line, without control characters."""
    text = "".join(char if char.isprintable() else " " for char in str(cell)[:61])
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'
