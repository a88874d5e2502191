"""Failures as the parts of a mailbox tell them to each other."""

from steward.core.errors import TryLater


class LoginRefused(TryLater):
    """Credentials were turned down. Trying them often gets an account locked."""


class Throttled(TryLater):
    """The server did nothing, and wants no request for this many seconds."""

    def __init__(self, message: str, seconds: float) -> None:
        super().__init__(message)
        self.seconds = seconds


def too_large(limit: int) -> str:
    """Why a mail of more than `limit` bytes is set aside."""
    return f"It is larger than the limit of {limit // 2**20} MiB."


def one_line(said: object) -> str:
    """A server's or a library's words, fit for a log or a terminal."""
    text = said.decode(errors="replace") if isinstance(said, bytes) else str(said)
    printable = "".join(letter if letter.isprintable() else " " for letter in text[:300])
    return " ".join(printable.split())
