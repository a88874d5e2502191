"""The body of an outgoing mail, written once and shown as plain text and as HTML."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Literal
from urllib import parse

if TYPE_CHECKING:
    from jinja2 import Template


@dataclass(frozen=True, slots=True)
class Block:
    kind: Literal["paragraph", "heading", "bullets", "command", "note", "quote", "link"]
    lines: tuple[str, ...]

    def __post_init__(self) -> None:
        # A line break inside a payee or an envelope's name must not start a line of ours.
        object.__setattr__(self, "lines", tuple(" ".join(line.split()) for line in self.lines))


def paragraph(*lines: str) -> Block:
    return Block("paragraph", lines)


def heading(text: str) -> Block:
    return Block("heading", (text,))


def bullets(*items: str) -> Block:
    return Block("bullets", items)


def command(*lines: str) -> Block:
    """Words to send back. In HTML, a tap opens a mail that holds them."""
    return Block("command", lines)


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
        body = parse.quote("\r\n".join(block.lines), safe="")
        subject = parse.quote(reply_subject, safe="")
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
