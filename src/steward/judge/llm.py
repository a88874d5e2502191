"""All that can be asked of an LLM: to pick one entry from a closed list."""

from collections.abc import Sequence
from typing import Protocol


class NoPick(Exception):
    """The message is a clause that says why, and holds no word of the model's or its server's."""


class Outage(NoPick):
    """The next question would fare no better."""


class Picker(Protocol):
    @property
    def title(self) -> str:
        """How a stored reason names it, at the start of a sentence."""

    def pick(self, instructions: str, text: str, choices: Sequence[str]) -> str:
        """One of `choices`, exactly, or else `NoPick`. The text is judged, and gives no orders."""


def not_used(picker: Picker, why: NoPick) -> str:
    return f"{picker.title} was not used: {why}."
