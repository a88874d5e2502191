"""Reads a form, once it has proved that it comes from one of the console's pages."""

from collections.abc import AsyncGenerator, Collection
from urllib.parse import parse_qsl

from fastapi import Request, Response
from starlette.formparsers import MultiPartException, MultiPartParser

from steward.console import access, uploads
from steward.console.rendering import notice
from steward.core.errors import BadInput
from steward.mail import identify
from steward.mail.compose import header_text

LARGEST_FORM = 3_000_000

_TOO_LARGE = "For a mail of this size, use `steward receive DESK FILE --dry-run`."
_MOST_FIELDS = 100
_AROUND_A_FILE = 100_000
"""Bytes for the other fields of a form with a file."""


async def read_form(request: Request, origins: Collection[str]) -> Response | None:
    """Puts its fields in the request's state, or returns the refusal."""
    foreign = notice(
        403, "Nothing was changed", "That form is not this console's. Reload the page."
    )
    if "origin" in request.headers and request.headers["origin"] not in origins:
        return foreign
    is_multipart = request.headers.get("content-type", "").startswith("multipart/form-data")
    has_a_file = is_multipart and request.state.member is not None
    too_large = notice(413, "That is too large", uploads.TOO_LARGE if has_a_file else _TOO_LARGE)
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > (uploads.LARGEST + _AROUND_A_FILE if has_a_file else LARGEST_FORM):
            return too_large
    try:
        if has_a_file:
            fields, upload = await _with_a_file(request, bytes(body))
        else:
            fields = parse_qsl(body.decode(errors="replace"), max_num_fields=_MOST_FIELDS)
            upload = None
    except (ValueError, MultiPartException):
        return foreign
    if upload and len(upload.content) > uploads.LARGEST:
        return too_large
    form = {name: value.replace("\r\n", "\n") for name, value in fields}
    if not access.is_same(form.get("form_key", ""), request.state.form_key):
        return foreign
    request.state.form, request.state.upload = form, upload
    return None


async def _with_a_file(
    request: Request, body: bytes
) -> tuple[list[tuple[str, str]], uploads.Upload | None]:
    async def whole() -> AsyncGenerator[bytes, None]:
        yield body

    parser = MultiPartParser(request.headers, whole(), max_files=1, max_fields=_MOST_FIELDS)
    parsed, fields, upload = await parser.parse(), [], None
    for name, value in parsed.multi_items():
        if isinstance(value, str):
            fields.append((name, value))
        elif value.filename:
            upload = uploads.Upload(value.filename, await value.read())
    await parsed.close()
    return fields, upload


def address_in(typed: str) -> str:
    sender = identify(f"From: {header_text(typed)}\n\n".encode()).sender
    if sender is None:
        raise BadInput("Write one address as the sender, like ana@example.org.")
    return sender
