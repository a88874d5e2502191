"""A pass says who may come in, and until when. Sign-in links and sessions are both passes.

A pass is signed with the home's token and names nobody in the clear. All that is stored is the
number of each pass that has been used up, until it would have run out anyway.
"""

import secrets
import time
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from steward.console.access import is_same, signed, token_of

ADMINISTRATOR = "administrator"
ALL_THEIRS = "all"

LINK_MINUTES = 15
SESSION_SECONDS = 30 * 24 * 3600


class Purpose(StrEnum):
    LINK = "link"
    SESSION = "session"


@dataclass(frozen=True, slots=True)
class Pass:
    holder: str
    """The mark of an address, or `ADMINISTRATOR`."""
    desks: frozenset[str]
    """The marks of the desks that it opens, or `ALL_THEIRS`."""
    until: int
    number: str


class Passes:
    def __init__(self, home: Path) -> None:
        self.token = token_of(home)
        self._spent = home / "run" / "console-spent"

    def mark(self, name: str) -> str:
        """Stands for an address or a desk, and does not give it away."""
        return signed(self.token, f"mark {name}")[:20]

    def issue(self, purpose: Purpose, holder: str, desks: Iterable[str] = (ALL_THEIRS,)) -> str:
        seconds = LINK_MINUTES * 60 if purpose is Purpose.LINK else SESSION_SECONDS
        until = int(time.time()) + seconds
        text = f"{holder}.{'-'.join(sorted(desks))}.{until}.{secrets.token_hex(8)}"
        return f"{text}.{self._signature(purpose, text)}"

    def check(self, purpose: Purpose, given: str) -> Pass | None:
        """None if it is not ours, has run out or is used up."""
        text, _, signature = given.rpartition(".")
        if not is_same(signature, self._signature(purpose, text)):
            return None
        holder, desks, until, number = text.split(".")
        found = Pass(holder, frozenset(desks.split("-")), int(until), number)
        return found if time.time() < found.until and not self._file(found).exists() else None

    def spend(self, used: Pass) -> bool:
        """Of two that spend one pass at once, only one is told True."""
        self._spent.mkdir(mode=0o700, exist_ok=True)
        for file in self._spent.glob("[0-9]*-*"):
            if int(file.name.partition("-")[0]) < time.time() - 60:
                file.unlink(missing_ok=True)
        try:
            self._file(used).touch(mode=0o600, exist_ok=False)
        except FileExistsError:
            return False
        return True

    def _file(self, one: Pass) -> Path:
        return self._spent / f"{one.until}-{one.number}"

    def _signature(self, purpose: Purpose, text: str) -> str:
        return signed(self.token, f"{purpose} {text}")[:32]
