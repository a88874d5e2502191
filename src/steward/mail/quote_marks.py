"""The marks at the start of quoted lines, and the lines that lost theirs."""

import re
from collections.abc import Iterator

from steward.mail.attributions import GROUPWISE
from steward.mail.html_text import HISTORY_FOLLOWS

_MARK = re.compile(r"[ \t]*+(?:>|＞|&gt;) ?")
_ALL_MARKS = re.compile(r"^[ \t]*+(?:[>＞|]|&gt;)[ \t>＞]*+", re.MULTILINE)
# These mark quotes only under an attribution; initials do so in several lines together too.
RARE_MARK = re.compile(r" {0,4}(?:\||: |[^\W\d]{1,12}>)")
_NO_MARK = re.compile(r">(?:From |=|[$€£]\d|[:;_.][-()<])")
_FORUM_QUOTE = re.compile(r"\[quote[=\]]", re.IGNORECASE)
_FULL_LINE = 66
_FEW_WORDS = 4


def find_marks(lines: list[str]) -> list[bool]:
    """Tell for each line whether it is marked as quoted."""
    quoted = [line[:1] == ">" or (len(line) > 1 and bool(_MARK.match(line))) for line in lines]
    for n in [n for n, line in enumerate(lines) if not quoted[n] and ">" in line]:
        mark = RARE_MARK.match(lines[n])
        if mark and mark[0].endswith(">") and n and lines[n - 1].startswith(mark[0]):
            quoted[n - 1] = quoted[n] = True
    for n in [n for n, line in enumerate(lines) if line.endswith(" >>>")]:
        quoted[n] = quoted[n] and not GROUPWISE.fullmatch(lines[n])
    for start, end in _forum_quotes(lines):
        quoted[start:end] = [True] * (end - start)
    fences = [n for n, line in enumerate(lines) if line.startswith("```")]
    for start, end in zip(fences[::2], fences[1::2], strict=False):
        quoted[start:end] = [False] * (end - start)
    if quoted.count(True) == 1 and _NO_MARK.match(lines[quoted.index(True)]):
        return [False] * len(lines)
    return quoted


def _forum_quotes(lines: list[str]) -> Iterator[tuple[int, int]]:
    """Yield the lines from each outermost [quote] to its [/quote]."""
    start = depth = 0
    for n, line in enumerate(lines):
        if depth or (line[:1] == "[" and _FORUM_QUOTE.match(line)):
            start = start if depth else n
            depth += len(_FORUM_QUOTE.findall(line)) - line.lower().count("[/quote]")
            if depth <= 0:
                depth = 0
                yield start, n + 1


def one_level_up(lines: list[str]) -> list[str]:
    return [line[mark.end() :] if (mark := _MARK.match(line)) else line for line in lines]


def as_written(lines: list[str]) -> str:
    """Return an older mail's text, less one level of marks if it is quoted as a whole."""
    if all(_MARK.match(line) for line in lines if line.strip()):
        lines = one_level_up(lines)
    return "\n".join(lines).replace(HISTORY_FOLLOWS, "").strip()


def last_paragraph(quote: str) -> str:
    lines = (line.strip() for line in _ALL_MARKS.sub("", quote).split("\n"))
    return "\n".join(lines).strip().rpartition("\n\n")[2]


def overflow(above: str, lines: list[str], *, before_quote: bool) -> int:
    """Count the first lines that look wrapped off the long quoted line above them."""
    enclosed = before_quote and all(line.strip() for line in lines)
    for count, line in enumerate(lines):
        words, ending = line.split(maxsplit=_FEW_WORDS), above.rstrip()[-1:]
        if words and "<http" in above and above.rfind("<") > above.rfind(">") and ">" in words[0]:
            return count + 1
        if not words or len(above) + len(words[0]) < _FULL_LINE or len(above) > 2 * _FULL_LINE:
            return count
        short = len(words) <= _FEW_WORDS
        if ending in ".!":
            wrapped = enclosed and short
        else:
            wrapped = ending != "?" and (enclosed or short or not words[0].istitle())
        if not wrapped:
            return count
        above = line
    return len(lines)
