"""Choose the parts that a person would see as the mail's body, and give their text."""

import re
from collections.abc import Iterator

from steward.mail.html_text import render
from steward.mail.mime import MimePart

_TEXT_TYPES = ("text/plain", "text/html", "text/enriched", "text/richtext", "text/markdown")
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1f\x7f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_CONTROLS_BUT_MARKER = re.compile(_CONTROLS.pattern.replace("\x00-", "\x00\x02-"))
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*+m")
_ODD_SPACES = re.compile("[\xa0\u2007\u202f]")
_ODD_BREAKS = re.compile("[\x0b\x0c\x85\u2028\u2029]")
_HTML_DOCUMENT = re.compile(r"\s*+<(?:!doctype html|html[\s>])", re.IGNORECASE)
# No client breaks a line this early, so its trailing space was typed.
_SHORTEST_FLOWED = 30


def body_parts(part: MimePart, preferred: str) -> list[MimePart]:
    """Return the parts shown as the body, taking the preferred type among alternatives."""
    if not part.children:
        return [part] if _is_body(part) else []
    options = [parts for child in part.children if (parts := body_parts(child, preferred))]
    if part.content_type == "multipart/alternative":
        options.sort(key=lambda parts: parts[0].content_type != preferred)
    if part.content_type in ("multipart/alternative", "multipart/related"):
        options = options[:1]
    elif len(options) == 2 and [parts[0].content_type for parts in options] == [*_TEXT_TYPES[:2]]:
        # Some programs send their alternatives as if they were separate parts.
        plain, html = options
        if text_of(plain).split()[:8] == text_of(html).split()[:8]:
            options = [html if preferred == "text/html" else plain]
    return [part for parts in options for part in parts]


def attached_parts(root: MimePart) -> Iterator[MimePart]:
    return (part for part in root.walk() if not part.children and not _is_body(part))


def html_of(root: MimePart) -> str | None:
    parts = [part for part in body_parts(root, "text/html") if part.content_type == "text/html"]
    return "\n".join(part.text() for part in parts) or None


def text_of(parts: list[MimePart], *, without_disowned: bool = False) -> str:
    """Return plain text with no invisible characters, in which `>` marks each quoted line."""
    return "\n".join(_text(part, without_disowned) for part in parts)


def _is_body(part: MimePart) -> bool:
    if part.content_type not in _TEXT_TYPES:
        return False
    if part.headers.keyword("content-disposition") == "attachment":
        return False
    return not part.filename()


def _text(part: MimePart, without_disowned: bool) -> str:
    text = part.text()
    if part.content_type == "text/html" or _HTML_DOCUMENT.match(text):
        text = _CONTROLS_BUT_MARKER.sub("", render(text, without_disowned=without_disowned))
    else:
        text = _CONTROLS.sub("", _COLOUR_CODE.sub("", text))
        if part.parameters.get("format", "").lower() == "flowed":
            text = _unflow(text, delete_space=part.parameters.get("delsp", "").lower() == "yes")
    return text if text.isascii() else _ODD_BREAKS.sub("\n", _ODD_SPACES.sub(" ", text))


def _unflow(text: str, *, delete_space: bool) -> str:
    """Join the lines that the sender's client broke (RFC 3676, section 4)."""
    pieces: list[str] = []
    flowing_depth = None
    for line in text.split("\n"):
        content = line.lstrip(">")
        depth = len(line) - len(content)
        content = content.removeprefix(" ")
        if depth != flowing_depth or not content or content == "-- ":
            pieces.append(f"\n{line}" if depth else f"\n{content}")
        elif delete_space:
            pieces[-1:] = pieces[-1][:-1], content
        else:
            pieces.append(content)
        is_full = delete_space or len(line) >= _SHORTEST_FLOWED
        flowing_depth = depth if is_full and content.endswith(" ") and content != "-- " else None
    return "".join(pieces)[1:]
