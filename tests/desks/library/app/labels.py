"""The library desk in replays and golden sets."""

from typing import ClassVar

from steward.golden.desk_labels import DeskLabels

from ..desk import Book


class LibraryLabels(DeskLabels):
    duties = "Steward tells the members of a library where a book is. It answers nothing else."
    meanings: ClassVar = {"find": "gives the title of a book"}
    team_setting = "members"
    stored = (Book,)
