"""Tokens are the short, unguessable codes by which a mail refers to a matter."""

import re
import secrets

_LETTERS = "abcdefghjkmnpqrstuvwxyz"  # No i, l, o, 0 or 1: they are misread.
_DIGITS = "23456789"
_LENGTH = 10
TOKEN = re.compile(rf"\b(?=[a-z]*\d)[{_LETTERS}][{_LETTERS}{_DIGITS}]{{{_LENGTH - 1}}}\b")


def new_token() -> str:
    """Returns about 49 random bits. A letter and a digit keep it from being a word or a number."""
    while True:
        token = "".join(secrets.choice(_LETTERS + _DIGITS) for _ in range(_LENGTH))
        if TOKEN.fullmatch(token):
            return token


def tokens_in(text: str) -> list[str]:
    """Returns everything in the text that could be a token, in order and without repeats."""
    return list(dict.fromkeys(TOKEN.findall(text.lower())))
