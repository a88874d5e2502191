"""Keeps exported text from being run by a spreadsheet, and gives it back on import."""

import re

_SIGN = "[-=+@－＝＋＠]"
# Where lists are split by semicolons, Excel ignores our quotation marks, so a cell can also start
# after a semicolon, a tab or a line end inside the text.
_INSIDE = r"(?<=[;\t\r\n])"
_LIVE = re.compile(rf'^(?=\s|"*{_SIGN})|{_INSIDE}(?="*{_SIGN})')
_DEFUSED = re.compile(rf"""^'(?=\s|"*{_SIGN})|{_INSIDE}'(?="*{_SIGN})""")


def defused(text: str) -> str:
    """An apostrophe goes before whatever could open a formula."""
    return _LIVE.sub("'", text)


def restored(text: str) -> str:
    return _DEFUSED.sub("", text) if "'" in text else text
