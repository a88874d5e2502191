"""Failures as the parts of a mailbox tell them to each other."""

from steward.core.errors import TryLater


class LoginRefused(TryLater):
    """Credentials were turned down. Trying them often gets an account locked."""


def one_line(said: object) -> str:
    """A server's or a library's words, fit for a log or a terminal."""
    text = said.decode(errors="replace") if isinstance(said, bytes) else str(said)
    printable = "".join(letter if letter.isprintable() else " " for letter in text[:300])
    return " ".join(printable.split())
