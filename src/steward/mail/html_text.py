"""Render HTML as the plain text that a mail client would have sent, quote marks included.

This scans tags and builds no tree: HTML5 tree builders take quadratic time on deep nesting.
"""

import re
from collections import defaultdict
from html import unescape

from steward.mail.phrases import listed
from steward.mail.phrases.replies import HISTORY_STARTS, QUOTE_CONTAINERS

HISTORY_FOLLOWS = "\x01"
"""A line of its own, where the markup says that the rest is history."""

_RULE = "_" * 32
_DEEPEST_MARK = 4
# Each branch matches once begun, so that no part of the input is scanned twice.
_MARKUP = re.compile(
    r"<(?:!--.*?(?:-->|\Z)|[!?][^<>]*+>?"
    r"|(?:style|script|title|xml)[\s>].*?(?:</(?:style|script|title|xml|head)\s*+>|(?=<body)|\Z)"
    r"""|(/?[a-z][\w:-]*+)(?=[\s/>])((?:[^<>=]++|=\s*+"[^"]*+"|=\s*+'[^']*+'|=)*)>?)""",
    re.DOTALL | re.IGNORECASE,
)
_NAMES = re.compile(r"""\b(?:class|id|name|data-marker)\s*+=\s*+("[^"]*+|'[^']*+|[^\s>]*+)""")
# Outlook and Yahoo prefix the names in any mail that they show.
_FOREIGN_PREFIX = re.compile(r"^(?:x_|ydp[0-9a-f]{8}|yiv\d++|m_-?\d++)+")
_HIDDEN = re.compile(r"display\s*+:\s*+none")
_MAY_DISOWN = re.compile(r"<(?:s|q|del|strike)[\s>]")
_NO_GAP_BELOW = re.compile(r"msonormal|msoplain|msolist|margin(?:-bottom)?:\s*+0[a-z]*+\s*+[;\"']")
_FIRST_NUMBER = re.compile(r"""\b(?:start|value)\s*+=\s*+["']?(\d{1,6})""")
_MERE_INDENT = re.compile(r"40px;\s*+border:\s*+(?:medium )?none")
_OUTLOOK_RULE = re.compile(r"border-top:\s*+solid #(?:e1e1e1|b5c4df)")
_QUOTE_BAR = re.compile(r"border-left:\s*+solid blue 1\.5pt")
_SPACE = re.compile(r"[ \t\n\r\f]++")
_HUGE_REFERENCE = re.compile(r"&#\d{10,}+;?")
_BLOCKS = listed("""
    address | article | aside | blockquote | body | center | dd | div | dl | dt | fieldset | figure
    footer | form | h1 | h2 | h3 | h4 | h5 | h6 | header | hr | includetail | li | main | ol | p
    pre | section | table | tr | ul
""")
_ALWAYS_CLOSED = listed("aside | blockquote | div | span | table | section")
_DISOWNING = listed("s | q | del | strike")
_EMPTY = listed("img | hr | wbr | input | col | meta | link")
_SIGNS_OF_A_QUOTE = ("quote", *(n for n in QUOTE_CONTAINERS | HISTORY_STARTS if "quote" not in n))


def may_quote(html: str) -> bool:
    """Tell cheaply whether rendering could find any history."""
    html = html.lower()
    return any(sign in html for sign in _SIGNS_OF_A_QUOTE)


def may_disown(html: str) -> bool:
    """Tell cheaply whether any text could be struck out, or quoted within a line."""
    html = html.lower()
    return "line-through" in html or _MAY_DISOWN.search(html) is not None


def text_of_html(html: str) -> str:
    """Return all of a page as plain text, with `>` before its quoted lines."""
    return render(html).replace(HISTORY_FOLLOWS, "")


def render(html: str, *, without_disowned: bool = False) -> str:
    pieces = _MARKUP.split(_HUGE_REFERENCE.sub("\ufffd", html.replace(HISTORY_FOLLOWS, "")))
    page = _Page(without_disowned)
    page.blockquotes_ahead = sum(1 for tag in pieces[1::3] if tag and tag.lower() == "blockquote")
    page.write(pieces[0])
    for tag, attributes, text in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        if tag and tag[0] == "/":
            page.close(tag[1:].lower())
        elif tag:
            page.open(tag.lower(), attributes.lower())
        if text:
            page.write(text)
    page.end_line()
    return "\n".join(page.lines)


class _Page:
    """Only its own end tag closes a quote, so that stray end tags let no history out."""

    def __init__(self, without_disowned: bool) -> None:
        self.without_disowned = without_disowned
        self.lines: list[str] = []
        self.line: list[str] = []
        self.blockquotes_ahead = 0
        self.open_tags: defaultdict[str, int] = defaultdict(int)
        self.quotes: set[tuple[str, int]] = set()
        self.hidden: tuple[str, int] | None = None
        self.has_gap_below = False
        self.next_numbers: list[int | None] = []
        self.number = ""

    def open(self, tag: str, attributes: str) -> None:
        if tag == "br":
            self.end_line(even_if_empty=True)
            return
        if tag in _BLOCKS:
            self.end_line()
            if tag in ("p", "li", "ol", "ul"):
                self._open_text_block(tag, attributes)
        elif tag in ("td", "th"):
            self.line.append(" ")
        self.open_tags[tag] += 1
        self.blockquotes_ahead -= tag == "blockquote"
        element = (tag, self.open_tags[tag])
        if self.without_disowned and not self.hidden and _is_disowned(tag, attributes):
            self.hidden = element
        names = _names(attributes) if attributes else ()
        if not HISTORY_STARTS.isdisjoint(names):
            if self.lines[-1:] == [_RULE]:
                self.lines.pop()
            self._add_line(HISTORY_FOLLOWS)
        elif tag == "hr" or (attributes and _OUTLOOK_RULE.search(attributes)):
            self._add_line(_RULE)
        elif tag not in _ALWAYS_CLOSED:
            return
        elif attributes and not self.hidden and _HIDDEN.search(attributes):
            self.hidden = element
        elif self._is_quote(tag, attributes, names):
            self.end_line()
            self.quotes.add(element)

    def close(self, tag: str) -> None:
        element = (tag, self.open_tags[tag])
        if tag in _BLOCKS or element in self.quotes:
            self.end_line()
        if tag == "p" and self.has_gap_below and self.lines and self.lines[-1].strip("> "):
            self._add_line("")
        elif tag in ("ol", "ul"):
            del self.next_numbers[-1:]
            self.number = ""
        if element in self.quotes and len(self.quotes) == 1:
            self.lines.append("")  # What follows was not wrapped off the quote's last line.
        if element[1]:
            self.open_tags[tag] -= 1
            self.quotes.discard(element)
            self.hidden = None if element == self.hidden else self.hidden

    def write(self, text: str) -> None:
        if self.hidden:
            return
        if not self.open_tags["pre"]:
            self.line.append(unescape(text))
            return
        first, *others = unescape(text).split("\n")
        self.line.append(first)
        if others:
            self.end_line(even_if_empty=True)
            self.line.append(others.pop())
            mark = self._mark()
            self.lines += [mark + line.lstrip() for line in others]

    def end_line(self, *, even_if_empty: bool = False) -> None:
        if not (self.line or even_if_empty):
            return
        text = _SPACE.sub(" ", "".join(self.line)).strip(" ")
        self.line = []
        if text and self.number:
            text, self.number = self.number + text, ""
        if text or even_if_empty:
            self._add_line("-- " if text.rstrip() == "--" else text.rstrip())

    def _open_text_block(self, tag: str, attributes: str) -> None:
        """Editors turn a typed "2. Gifts" into a list, whose number then is in no text."""
        if self.hidden == (tag, self.open_tags[tag]) and tag in ("p", "li"):
            self.close(tag)  # These need no end tag.
        given = _FIRST_NUMBER.search(attributes) if attributes else None
        if tag == "p":
            self.has_gap_below = not (attributes and _NO_GAP_BELOW.search(attributes))
        elif tag != "li":
            self.next_numbers.append(None if tag == "ul" else int(given[1]) if given else 1)
        elif self.next_numbers and (number := self.next_numbers[-1]) is not None:
            number = int(given[1]) if given else number
            self.number, self.next_numbers[-1] = f"{number}. ", number + 1

    def _add_line(self, text: str) -> None:
        self.lines.append(self._mark() + text if self.quotes else text)

    def _mark(self) -> str:
        return ">" * min(len(self.quotes), _DEEPEST_MARK) + " " if self.quotes else ""

    def _is_quote(self, tag: str, attributes: str, names: tuple[str, ...]) -> bool:
        if tag == "blockquote":
            return bool(names) or "cite" in attributes or not _MERE_INDENT.search(attributes)
        if "gmail_quote" in names:  # Inline answers stand in it, between its blockquotes.
            return not self.blockquotes_ahead
        return bool(attributes) and (
            not QUOTE_CONTAINERS.isdisjoint(names)
            or 'type="cite"' in attributes
            or _QUOTE_BAR.search(attributes) is not None
        )


def _is_disowned(tag: str, attributes: str) -> bool:
    return tag in _DISOWNING or ("line-through" in attributes and tag not in _EMPTY)


def _names(attributes: str) -> tuple[str, ...]:
    words = " ".join(value.lstrip("\"'") for value in _NAMES.findall(attributes)).split()
    return tuple(_FOREIGN_PREFIX.sub("", word) for word in words)
