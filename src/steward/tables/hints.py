"""A person's answers to what a file leaves open."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Hints:
    """Each is named after its command-line option. None leaves the matter to the file."""

    date_order: Literal["dmy", "mdy"] | None = None
    decimal: Literal["point", "comma"] | None = None
    spending: Literal["negative", "positive"] | None = None
