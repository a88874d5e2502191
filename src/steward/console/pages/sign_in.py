"""Asking for a sign-in link, using it, and signing out."""

from typing import Any

from fastapi import APIRouter, BackgroundTasks, Request, Response
from fastapi.responses import RedirectResponse

from steward.console import access, members
from steward.console.display_names import DisplayNames
from steward.console.rendering import render
from steward.console.sign_in_tokens import LINK_MINUTES, SESSION_SECONDS, Pass, Passes, Purpose
from steward.console.site import Site
from steward.core.settings import Mode

router = APIRouter()

OPEN_TO_ALL = ("/sign-in", "/enter")

_NO_LONGER = f"That link has been used, or is older than {LINK_MINUTES} minutes. Ask for a new one."


@router.get("/sign-in")
def form(request: Request) -> Response:
    return sign_in_page(request)


@router.post("/sign-in")
def ask_for_a_link(request: Request, later: BackgroundTasks) -> Response:
    """The answer is the same, and as quick, whether or not the address is known."""
    site, address = request.app.state.site, request.state.form.get("address", "").strip().lower()
    if "@" not in address:
        return sign_in_page(request, 400, error="Write your mail address, like ana@example.org.")
    if members.seats_of(site, address) and request.app.state.allowance.take(address):
        later.add_task(members.mail_links, site, request.scope["server"][1], address)
    return sign_in_page(request, asked_for=address[:200])


@router.get("/enter")
def show_the_button(request: Request, key: str = "") -> Response:
    """Mail filters open links to look at them, so opening one must not use it up."""
    passes: Passes = request.state.passes
    member = members.holder_of(request.app.state.site, passes, passes.check(Purpose.LINK, key))
    if member is None:
        return sign_in_page(request, 401, error=_NO_LONGER)
    name = DisplayNames(next(iter(member.seats.values()))).of(member.address)
    return sign_in_page(request, key=key, name=name, address=member.address)


@router.post("/enter")
def enter(request: Request) -> Response:
    passes: Passes = request.state.passes
    link = passes.check(Purpose.LINK, request.state.form.get("key", ""))
    if not (
        link and members.holder_of(request.app.state.site, passes, link) and passes.spend(link)
    ):
        return sign_in_page(request, 401, error=_NO_LONGER)
    desks = link.desks
    earlier: Pass | None = request.state.session
    if earlier:
        passes.spend(earlier)
        desks |= earlier.desks if earlier.holder == link.holder else set()
    return start_session(request, passes.issue(Purpose.SESSION, link.holder, desks))


@router.post("/sign-out")
def sign_out(request: Request) -> Response:
    passes: Passes = request.state.passes
    passes.spend(request.state.session)
    response = RedirectResponse("/sign-in?done=out", 303)
    response.delete_cookie(access.cookie_name(passes.token))
    return response


def start_session(request: Request, session: str) -> Response:
    site: Site = request.app.state.site
    came_from = (request.headers.get("origin", ""), f"https://{request.headers['host']}")
    response = RedirectResponse(site.front_page, 303)
    response.set_cookie(
        access.cookie_name(request.state.passes.token),
        session,
        max_age=SESSION_SECONDS,
        secure=site.public_url in came_from,
        httponly=True,
        samesite="lax",
    )
    return response


def sign_in_page(request: Request, status: int = 200, **values: Any) -> Response:
    site: Site = request.app.state.site
    return render(
        "sign_in",
        status,
        form_key=request.state.form_key,
        sends_mail=any(seat.hosted.mode is not Mode.SHADOW for seat in site.seats.values()),
        has_signed_out=request.query_params.get("done") == "out",
        minutes=LINK_MINUTES,
        most=members.LINKS_AN_HOUR,
        **{"error": None, "asked_for": None, "key": None} | values,
    )
