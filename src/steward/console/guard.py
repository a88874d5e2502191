"""What every request must pass: its Host, the login, and for a change, proof of its page."""

import re
from collections.abc import Awaitable, Callable
from urllib.parse import parse_qsl

from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from steward.console import access
from steward.console.rendering import notice

LARGEST_FORM = 3_000_000

# Any port, since an SSH tunnel has its own. Another name may be a stranger's, bound to loopback.
_OUR_HOST = re.compile(r"(?:127\.0\.0\.1|localhost|\[::1\])(?::\d{1,5})?", re.IGNORECASE)
_MOST_FIELDS = 30
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; "
    "img-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


async def guard(request: Request, go_on: Callable[[Request], Awaitable[Response]]) -> Response:
    response = await _refusal(request) or await go_on(request)
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response


async def _refusal(request: Request) -> Response | None:
    host, path = request.headers.get("host", ""), request.scope["path"]
    if not _OUR_HOST.fullmatch(host):
        return notice(400, "Wrong address", "Open the console at 127.0.0.1 or localhost.")
    if path.startswith("/static/"):
        return None
    token = access.token_of(request.app.state.site.path)
    if path == "/login" and access.is_same(request.query_params.get("token", ""), token):
        return _signed_in(token, request.app.state.site.front_page)
    session = request.cookies.get(access.cookie_name(token), "")
    if not access.is_session(token, session):
        return notice(401, "Sign in", "Run `steward console`, and open the link that it prints.")
    if path == "/login":
        return RedirectResponse("/", 303)
    request.state.form_key, request.state.form = access.form_key(token, session), {}
    return None if request.method in ("GET", "HEAD") else await _read_form(request, host)


def _signed_in(token: str, front_page: str) -> Response:
    response = RedirectResponse(front_page, 303)
    response.set_cookie(
        access.cookie_name(token),
        access.new_session(token),
        max_age=access.SESSION_SECONDS,
        httponly=True,
        samesite="lax",
    )
    return response


async def _read_form(request: Request, host: str) -> Response | None:
    foreign = notice(
        403, "Nothing was changed", "That form is not this console's. Reload the page."
    )
    if request.headers.get("origin", f"http://{host}") != f"http://{host}":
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
