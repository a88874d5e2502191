"""The body of an outgoing mail, written once and shown as plain text and as HTML."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Literal
from urllib import parse

if TYPE_CHECKING:
    from jinja2 import Template


Style = Literal["plain", "strong", "faint", "tag"]

MOST_LISTED = 100
"""How many entries a list in a mail shows, unless it has a limit of its own."""


@dataclass(frozen=True, slots=True)
class Block:
    kind: Literal[
        "paragraph", "heading", "bullets", "command", "note", "quote", "link", "row", "button"
    ]
    lines: tuple[str, ...]
    parts: tuple[tuple[Style, str], ...] = ()
    """A row's first line, in the pieces that HTML sets apart."""
    drafts: tuple[str, str] | None = None
    """The words that a button drafts, and the token of the matter that they answer."""

    def __post_init__(self) -> None:
        # A line break inside a payee or an envelope's name must not start a line of ours.
        object.__setattr__(self, "lines", tuple(" ".join(line.split()) for line in self.lines))


def paragraph(*lines: str) -> Block:
    return Block("paragraph", lines)


def heading(text: str) -> Block:
    return Block("heading", (text,))


def bullets(*items: str, most: int | None = MOST_LISTED, rest: str = "") -> Block:
    """Lists the first `most` items, and counts the others. `rest` says where those can be seen.

    Only a list that somebody is asked to agree to should be whole, with `most=None`.
    """
    if most is not None and len(items) > most:
        items = (*items[:most], f"And {len(items) - most:,} more. {rest}")
    return Block("bullets", items)


def command(*lines: str) -> Block:
    """Words to send back. In HTML, a tap opens a mail that holds them."""
    return Block("command", lines)


def row(parts: Sequence[tuple[Style, str]], *details: str) -> Block:
    """One entry of a list that is to be skimmed. Its `parts` make one line of plain text."""
    shown = tuple(part for part in parts if part[1])
    return Block("row", (" ".join(text for _, text in shown), *details), shown)


def button(label: str, words: str, token: str) -> Block:
    """In HTML, a tap drafts the words. Such a mail has no In-Reply-To, so its subject has a token.

    The label is in the plain text too, so that a quote of it is known for ours.
    """
    return Block("button", (label,), drafts=(words, token))


def note(*lines: str) -> Block:
    return Block("note", lines)


def quote(text: str) -> Block | None:
    """Somebody else's words, set apart from ours."""
    lines = tuple(line for line in text.splitlines() if line.split())
    return Block("quote", lines) if lines else None


def as_text(blocks: Sequence[Block]) -> str:
    """Lines are left unwrapped, since a phone wraps them better than we can."""
    text = ""
    for before, block in zip([None, *blocks], blocks, strict=False):
        if before is not None:
            text += "\n" if _belong_together(before, block) else "\n\n"
        mark = {"bullets": "- ", "quote": "    "}.get(block.kind, "")
        text += "\n".join(mark + line for line in block.lines)
    return text


def as_html(blocks: Sequence[Block], *, reply_address: str, reply_subject: str) -> str:
    def link(block: Block) -> str:
        words, title = "\r\n".join(block.lines), reply_subject
        if block.drafts:
            words, title = block.drafts[0], f"{reply_subject} [{block.drafts[1]}]"
        body, subject = parse.quote(words, safe=""), parse.quote(title, safe="")
        return f"mailto:{parse.quote(reply_address, safe='@')}?subject={subject}&body={body}"

    return _page().render(blocks=blocks, link=link)


def _belong_together(before: Block, block: Block) -> bool:
    introduced = block.kind in ("bullets", "command", "quote") and before.lines[-1].endswith(":")
    return before.kind == "heading" or introduced


@cache
def _page() -> "Template":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("steward.mail"),
        autoescape=True,
        trim_blocks=True,
        undefined=StrictUndefined,
    )
    return environment.get_template("mail.html")
