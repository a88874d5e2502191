"""Questions at the terminal, asked again until the answer will do."""

from collections.abc import Callable, Sequence
from typing import Any

import typer
from pydantic import ValidationError

from steward.cli.output import say


def ask(question: str, default: str | None, accept: Callable[[str], Any]) -> Any:
    while True:
        try:
            return accept(typer.prompt(question, default, show_default=bool(default)).strip())
        except ValidationError as error:
            say(f"  {error.errors()[0]['msg'].removeprefix('Value error, ')}")
        except ValueError as error:
            say(f"  Please {error}.")


def one_of(choices: Sequence[str]) -> Callable[[str], str]:
    def accept(text: str) -> str:
        if text.lower() not in choices:
            raise ValueError(f"choose one of {', '.join(choices)}")
        return text.lower()

    return accept
