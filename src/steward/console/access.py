"""The login token, and what is signed with it."""

import hashlib
import hmac
import secrets
from pathlib import Path

from steward.adapters.mailboxes.atomic_files import locked, write_whole
from steward.core.errors import BadInput

_SHORTEST_TOKEN = 32


def token_of(home: Path) -> str:
    """Read at each request, so that deleting its file signs every browser out at once."""
    file = home / "run" / "console-token"
    try:
        if token := _stored(file):
            return token
        with locked(file.parent):
            if not _stored(file):
                write_whole(file, f"{secrets.token_urlsafe(32)}\n".encode())
            return _stored(file)
    except OSError as error:
        raise BadInput(f"{file}: {error.strerror}. Run this as the home's owner.") from None


def link(home: Path, port: int) -> str:
    return f"http://127.0.0.1:{port}/login?token={token_of(home)}"


def cookie_name(token: str) -> str:
    """Browsers share cookies between ports, so each home needs a name of its own."""
    return f"steward-{signed(token, 'cookie')[:8]}"


def form_key(token: str, session: str) -> str:
    return signed(token, f"form {session}")


def is_same(given: str, wanted: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), wanted.encode())


def signed(token: str, text: str) -> str:
    return hmac.new(token.encode(), text.encode(errors="replace"), hashlib.sha256).hexdigest()


def _stored(file: Path) -> str:
    try:
        token = file.read_text(encoding="ascii", errors="ignore").strip()
    except FileNotFoundError:
        return ""
    return token if len(token) >= _SHORTEST_TOKEN else ""
