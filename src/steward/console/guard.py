"""What every request must pass: its Host, the login, and for a change, proof of its page."""

import re
from collections.abc import Awaitable, Callable

from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from steward.console import access
from steward.console.forms import read_form
from steward.console.rendering import notice

# Any port, since an SSH tunnel has its own. Another name may be a stranger's, bound to loopback.
_OUR_HOST = re.compile(r"(?:127\.0\.0\.1|localhost|\[::1\])(?::\d{1,5})?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; "
    "img-src 'self'; font-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


async def guard(request: Request, go_on: Callable[[Request], Awaitable[Response]]) -> Response:
    response = await _refusal(request) or await go_on(request)
    if request.scope["path"].startswith("/static/"):
        is_font = request.scope["path"].endswith(".woff2")
        response.headers["Cache-Control"] = "max-age=86400" if is_font else "no-cache"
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
    if request.method in ("GET", "HEAD"):
        return None
    return await read_form(request, [f"http://{host}"])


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
