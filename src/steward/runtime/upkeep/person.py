"""Finds a person in text, raw mail and stored data, and removes them from it."""

import html
import re
from collections.abc import Iterable, Iterator
from typing import Any

from steward.mail.headers import decode_words
from steward.mail.mime import Unreadable, as_sent, parse
from steward.runtime.upkeep.name_variants import Spellings

NOBODY = "forgotten@erased.invalid"
"""The placeholder where an address is required. Nothing is ever sent to it."""
ERASED = "(erased)"

_DEEPEST = 5


class ForgottenPerson:
    """The person to erase. `names` are full names, since a first name could be anybody's."""

    def __init__(self, address: str, names: Iterable[str] = ()) -> None:
        self.address = address
        self.names = sorted(set(names), key=lambda name: (-len(name), name))
        local, _, domain = map(re.escape, address.rpartition("@"))
        # Neither olivy@x.org nor ivy@x.org.uk is ivy@x.org.
        self._address = re.compile(
            rf"(?<![\w+-])(?<!\w\.){local}(?:@|%40){domain}(?![\w-]|\.\w)", re.IGNORECASE
        )
        self._spellings = Spellings(self.names)
        self._domain = address.rpartition("@")[2]

    def is_in(self, text: str) -> bool:
        has_address = self._domain in text.lower() and self._address.search(text)
        return bool(has_address or (self.names and self._spellings.are_in(text)))

    def is_in_data(self, data: Any) -> bool:
        return any(map(self.is_in, _strings(data)))

    def is_in_mail(self, raw: bytes) -> bool:
        """Whether any header or part names them. Pictures and archives are not searched."""
        return any(map(self.is_in, _texts(raw, _DEEPEST)))

    def out_of(self, data: Any) -> Any:
        """Returns JSON or text with the address and the names replaced by placeholders."""
        if isinstance(data, str):
            text = self._address.sub(NOBODY, data)
            return self._spellings.replaced(text, ERASED) if self.names else text
        if isinstance(data, list):
            return [self.out_of(item) for item in data]
        if isinstance(data, dict):
            return {self.out_of(key): self.out_of(value) for key, value in data.items()}
        return data


def is_full_name(name: str) -> bool:
    words = name.replace(",", " ").split()
    return len(words) > 1 and name[0].isalpha() and words[-1][0].isalpha() and "@" not in name


def _strings(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, list | dict):
        for item in [*data, *data.values()] if isinstance(data, dict) else data:
            yield from _strings(item)


def _texts(raw: bytes, depth: int) -> Iterator[str]:
    yield raw.decode(errors="replace")
    try:
        root = parse(as_sent(raw))
    except Unreadable:
        return
    for part in root.walk():
        yield from (decode_words(value) for _, value in part.headers if "=?" in value)
        if part.content_type.startswith("message/") and depth:
            yield from _texts(part.content(), depth - 1)
        elif part.content_type == "text/html":
            yield html.unescape(part.text())
        elif part.content_type.startswith("text/"):
            yield part.text()
        elif not part.children:
            yield part.content().decode(errors="replace")
