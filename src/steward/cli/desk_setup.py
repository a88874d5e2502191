"""What `steward init` asks of a desk."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, TypeAlias

Answers: TypeAlias = dict[str, Any]


class DeskSetup(ABC):
    """The answers fill the desk's `app/templates/settings.toml`, with `desk` and `mailbox`."""

    usual_name: str
    """The name that is suggested for the desk."""

    @abstractmethod
    def ask(self) -> Answers:
        """The questions before those about the mailbox. The answers must include `address`."""

    def ask_more(self, answers: Answers, earlier: dict[str, Any]) -> Answers:
        """The questions after those about the mailbox. `earlier` is steward.toml so far."""
        return {}

    def next_steps(self, answers: Answers) -> Iterable[str]:
        """The commands that the person should run before the desk gets mail."""
        return ()

    def cautions(self, answers: Answers) -> Iterable[str]:
        """What else the person should know about the time in shadow mode."""
        return ()
