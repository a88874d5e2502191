"""The questions that `steward init` asks about a library desk."""

from steward.cli.desk_setup import Answers, DeskSetup
from steward.cli.prompts import as_setting, ask, entries_in

from ..settings import LibrarySettings

_A_DESK = {"address": "books@club.example", "members": ["you@club.example"]}


class LibrarySetup(DeskSetup):
    usual_name = "books"

    def ask(self) -> Answers:
        address = as_setting(LibrarySettings, _A_DESK, "address")
        members = as_setting(LibrarySettings, _A_DESK, "members")
        return {
            "address": ask("The library's address", "books@club.example", address),
            "members": ask("Its members", None, lambda text: list(members(entries_in(text)))),
        }

    def next_steps(self, answers: Answers) -> list[str]:
        return [f"steward import {answers['desk']} books FILE"]
