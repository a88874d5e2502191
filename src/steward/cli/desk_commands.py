"""Adds the commands that desks have registered, and imports only the one that is called."""

from typing import Any

import typer
from typer.core import TyperGroup

from steward.core.registration import registrations


class WithDeskCommands(TyperGroup):
    under = ""
    """The words between `steward` and this group's commands."""

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in self.commands:
            self._add(cmd_name)
        if cmd_name not in self.commands:
            self._add()  # It is misspelt, and the suggestion may be any command.
        return super().get_command(ctx, cmd_name)

    def list_commands(self, ctx: Any) -> list[str]:
        self._add()
        return super().list_commands(ctx)

    def _add(self, wanted: str | None = None) -> None:
        for desk in registrations():
            for words, part in desk.commands.items():
                group, _, name = words.rpartition(" ")
                if group == self.under and wanted in (None, name) and name not in self.commands:
                    single = typer.Typer(add_completion=False, rich_markup_mode=None)
                    single.command(name)(desk.load(part))
                    self.add_command(typer.main.get_command(single))
            if wanted in self.commands:
                return
