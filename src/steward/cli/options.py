"""The arguments and options that commands share."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from steward.runtime.home import Home

Context = typer.Context


def _desks(context: Context, incomplete: str) -> list[str]:
    """For a shell's Tab key, which has no use for an error."""
    import tomllib

    named = context.params.get("home") or context.find_root().params.get("home")
    try:
        settings = (home_path(context, named) / "steward.toml").read_text("utf-8-sig")
        return [name for name in tomllib.loads(settings)["desks"] if name.startswith(incomplete)]
    except (OSError, ValueError, LookupError, TypeError):
        return []


Desk = Annotated[
    str,
    typer.Argument(metavar="DESK", help="A desk's name in steward.toml.", autocompletion=_desks),
]
Changes = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Try it with another setting of the desk's."),
]
AsksLlm = Annotated[bool, typer.Option("--llm", help="Ask the home's LLM, which may cost money.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
HomeDir = Annotated[
    Path | None,
    typer.Option(
        "--home",
        metavar="DIR",
        help="The folder with steward.toml. Default: $STEWARD_HOME, or the user's data folder.",
    ),
]


def home_path(context: Context, home: Path | None) -> Path:
    if named := home or context.obj or os.environ.get("STEWARD_HOME"):
        return Path(named).expanduser()
    from platformdirs import user_data_path

    return user_data_path("steward")


def open_home(context: Context, home: Path | None) -> "Home":
    from steward.runtime.home import Home

    return Home(home_path(context, home))
