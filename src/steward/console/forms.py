"""Reads a form, once it has proved that it comes from one of the console's pages."""

from collections.abc import Collection
from urllib.parse import parse_qsl

from fastapi import Request, Response

from steward.console import access
from steward.console.rendering import notice

LARGEST_FORM = 3_000_000

_MOST_FIELDS = 30


async def read_form(request: Request, origins: Collection[str]) -> Response | None:
    """Puts its fields in the request's state, or returns the refusal."""
    foreign = notice(
        403, "Nothing was changed", "That form is not this console's. Reload the page."
    )
    if "origin" in request.headers and request.headers["origin"] not in origins:
        return foreign
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > LARGEST_FORM:
            cure = "For a mail of this size, use `steward receive DESK FILE --dry-run`."
            return notice(413, "That is too large", cure)
    try:
        fields = parse_qsl(body.decode(errors="replace"), max_num_fields=_MOST_FIELDS)
    except ValueError:
        return foreign
    form = {name: value.replace("\r\n", "\n") for name, value in fields}
    if not access.is_same(form.get("form_key", ""), request.state.form_key):
        return foreign
    request.state.form = form
    return None
