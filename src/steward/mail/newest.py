"""Tell the sender's own words from the history that they quote."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Answer:
    quoted: str
    text: str


def split(text: str) -> tuple[str, str]:
    lines = text.split("\n")
    old = [line.startswith(">") or line.endswith("wrote:") for line in lines]
    own = "\n".join(line for line, is_old in zip(lines, old, strict=True) if not is_old)
    return own.strip(), "\n".join(line for line, is_old in zip(lines, old, strict=True) if is_old)
