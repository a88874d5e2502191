"""How Steward finds its desks: each is a folder in `steward/desks` that defines `DESK`.

No other code imports a desk. A registration names its parts as text, and a part is imported when it
is first needed, so a command loads nothing of a desk that it does not use.
"""

import pkgutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

_PACKAGE = "steward.desks"


@dataclass(frozen=True, slots=True)
class Registration:
    """Each part is written as `module:name`, starting from the desk's own package."""

    package: str
    """The desk's `__name__`. Its last word is the `kind` in steward.toml."""
    settings: str
    """A subclass of `DeskSettings`, for the desk's table in steward.toml."""
    records: str
    """A subclass of `Records`. It builds the `Desk`, which decides and supplies the queue, and it
    has the imports, the lists, the checks and what to do after a restore."""
    setup: str
    """A subclass of `DeskSetup`, with the questions of `steward init`."""
    labels: str
    """A subclass of `DeskLabels`, for replay and the golden sets."""
    pages: str
    """A subclass of `DeskPages`, for the console."""
    commands: Mapping[str, str] = field(default_factory=dict)
    """Typer command functions, by the words that follow `steward`."""
    eraser: str | None = None
    """A subclass of `DeskEraser`, for `steward forget`."""
    demo: str | None = None
    """A `Play` for `steward demo`."""

    @property
    def kind(self) -> str:
        return self.package.rpartition(".")[2]

    def load(self, part: str) -> Any:
        """Imports one of the parts, as in `desk.load(desk.pages)`."""
        return pkgutil.resolve_name(f"{self.package}.{part}")


def desk_kinds() -> list[str]:
    """In alphabetical order. Asking imports no desk."""
    folders = pkgutil.iter_modules(import_module(_PACKAGE).__path__)
    return sorted(folder.name for folder in folders if folder.ispkg)


def registration_of(kind: str) -> Registration:
    registration: Registration = import_module(f"{_PACKAGE}.{kind}").DESK
    return registration


def registrations() -> Iterator[Registration]:
    return map(registration_of, desk_kinds())
