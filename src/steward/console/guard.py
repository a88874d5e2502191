"""What every request must pass: its Host, the sign-in, and for a change, proof of its page."""

import re
from collections.abc import Awaitable, Callable

from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from steward.console import access
from steward.console.forms import read_form
from steward.console.members import holder_of
from steward.console.pages.sign_in import OPEN_TO_ALL, sign_in_page, start_session
from steward.console.rendering import notice
from steward.console.sign_in_tokens import ADMINISTRATOR, Passes, Purpose
from steward.console.site import Site

# Any port, since an SSH tunnel has its own. Another name may be a stranger's, bound to loopback.
_LOOPBACK = re.compile(r"(?:127\.0\.0\.1|localhost|\[::1\])(?::\d{1,5})?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; "
    "img-src 'self'; font-src 'self'; connect-src 'self'; form-action 'self'; "
    "base-uri 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


async def guard(request: Request, go_on: Callable[[Request], Awaitable[Response]]) -> Response:
    response = await _refusal(request) or await go_on(request)
    if request.method == "POST":
        request.app.state.queues.forget()
    if request.scope["path"].startswith("/static/"):
        is_font = request.scope["path"].endswith(".woff2")
        response.headers["Cache-Control"] = "max-age=86400" if is_font else "no-cache"
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response


async def _refusal(request: Request) -> Response | None:
    site: Site = request.app.state.site
    host, path, state = request.headers.get("host", ""), request.scope["path"], request.state
    is_local = bool(_LOOPBACK.fullmatch(host))
    if not is_local and f"https://{host.lower().removesuffix(':443')}" != site.public_url:
        cure = f"Open the console at {site.public_url or '127.0.0.1 or localhost'}."
        return notice(400, "Wrong address", cure, offers_a_way_back=False)
    if path.startswith("/static/"):
        return None
    state.passes = passes = Passes(site.path)
    given = request.query_params.get("token", "")
    if path == "/login" and is_local and access.is_same(given, passes.token):
        return start_session(request, passes.issue(Purpose.SESSION, ADMINISTRATOR))
    cookie = request.cookies.get(access.cookie_name(passes.token), "")
    state.session = passes.check(Purpose.SESSION, cookie)
    state.member = holder_of(site, passes, state.session)
    state.form_key, state.form = access.form_key(passes.token, cookie if state.member else ""), {}
    if state.member is None and path not in OPEN_TO_ALL:
        return sign_in_page(request, 401)
    if path == "/login":
        return RedirectResponse("/", 303)
    if request.method in ("GET", "HEAD"):
        return None
    # A proxy may give the request its own Host, so the public address counts in either case.
    origins = [f"http://{host}" if is_local else None, site.public_url]
    return await read_form(request, list(filter(None, origins)))
