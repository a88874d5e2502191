"""The unguessable word by which a person names a matter."""

import re
import secrets

_LETTERS = "abcdefghjkmnpqrstuvwxyz"  # No i, l, o, 0 or 1: they are misread.
_DIGITS = "23456789"
_LENGTH = 10
TOKEN = re.compile(rf"\b(?=[a-z]*\d)[{_LETTERS}][{_LETTERS}{_DIGITS}]{{{_LENGTH - 1}}}\b")


def new_token() -> str:
    """About 49 random bits. It holds a letter and a digit, so it is no word and no amount."""
    while True:
        token = "".join(secrets.choice(_LETTERS + _DIGITS) for _ in range(_LENGTH))
        if TOKEN.fullmatch(token):
            return token


def tokens_in(text: str) -> list[str]:
    """Whatever could be a token, in order and without repeats."""
    return list(dict.fromkeys(TOKEN.findall(text.lower())))
