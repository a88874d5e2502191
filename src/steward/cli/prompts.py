"""Questions at the terminal, asked again until the answer will do."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import typer
from pydantic import ValidationError

from steward.cli.output import say
from steward.core.settings import Settings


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


def as_setting(table: type[Settings], rest: Mapping[str, Any], key: str) -> Callable[[Any], Any]:
    """Accepts what the settings themselves would. `rest` has the keys that they require."""
    return lambda value: getattr(table.model_validate({**rest, key: value}), key)


def entries_in(text: str) -> list[str]:
    """The entries of a list that was typed with spaces, commas or semicolons between."""
    return re.findall(r"[^\s,;]+", text)
