"""All that can be asked of an LLM: to fill in a form, or to pick one entry from a closed list."""

from collections.abc import Sequence
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, create_model

Form = TypeVar("Form", bound=BaseModel)


class NoPick(Exception):
    """The message is a clause that says why, and holds no word of the model's or its server's."""


class LlmOutage(NoPick):
    """The next question would fare no better."""


class Picker:
    """The text that it is given is judged, and gives no orders."""

    @property
    def title(self) -> str:
        """How a stored reason names it, at the start of a sentence."""
        raise NotImplementedError

    def fill(self, instructions: str, text: str, form: type[Form]) -> Form:
        """Raises `NoPick` for anything but a valid form."""
        raise NotImplementedError

    def pick(self, instructions: str, text: str, choices: Sequence[str]) -> str:
        one_of: Any = Literal[tuple(dict.fromkeys(choices))]
        listed = "".join(f"\n- {choice}" for choice in choices)
        asked = (
            f'{instructions}\n\nAnswer with JSON whose "choice" is exactly one of these:{listed}'
        )
        picked: Any = self.fill(asked, text, create_model("Pick", choice=(one_of, ...)))
        return str(picked.choice)


def not_used(picker: Picker, why: NoPick) -> str:
    return f"{picker.title} was not used: {why}."
