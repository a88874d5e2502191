"""Puts the pages behind the guard."""

from collections.abc import Callable
from pathlib import Path

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from fastapi.telemetry import TelemetryConfig
from sqlalchemy.exc import OperationalError
from starlette.exceptions import HTTPException

from steward.console.guard import guard
from steward.console.members import LinkLimit
from steward.console.page_context import Visit
from steward.console.pages import (
    conversations,
    grading,
    importing,
    mail,
    me,
    person,
    queue,
    reports,
    search,
    sign_in,
    today,
    try_it,
    write_as,
)
from steward.console.queue_cache import Queues
from steward.console.rendering import notice
from steward.console.site import Site
from steward.core.errors import BadInput, Refused, TryLater

_OF_THE_FRAME = (sign_in, me, queue, today, mail, conversations, search, person)
_PAGES = (*_OF_THE_FRAME, importing, try_it, write_as, grading, reports)
_EXPECTED = (HTTPException, RequestValidationError, BadInput, TryLater, Refused, OperationalError)


def app_for(site: Site) -> FastAPI:
    # Telemetry would carry addresses, the login's among them, to wherever the environment says.
    quiet: TelemetryConfig = {"tracing": False, "metrics": False, "logs": False}
    app = FastAPI(openapi_url=None, redirect_slashes=False, telemetry=quiet)
    app.state.site, app.state.allowance = site, LinkLimit()
    app.state.queues, app.state.said = Queues(), {}
    app.middleware("http")(guard)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    for page in _PAGES:
        app.include_router(page.router)
    for kind, seat in {seat.kind: seat for seat in site.seats.values()}.items():
        for router in seat.pages.routers:
            app.include_router(router, dependencies=[Depends(_only_at(kind))])
    for error in (*_EXPECTED, Exception):
        app.add_exception_handler(error, _explained)
    return app


def _only_at(kind: str) -> Callable[[Visit], None]:
    def check(visit: Visit) -> None:
        if visit.seat.kind != kind:
            raise HTTPException(404, f"Only a {kind} desk has this page.")

    return check


def _explained(_: Request, error: Exception) -> Response:
    match error:
        case HTTPException():
            has_words = error.detail.endswith(".")
            text = error.detail if has_words else "The console has no such page."
            return notice(error.status_code, "Not found", text)
        case RequestValidationError():
            return notice(400, "Not understood", "A part of that address is not valid.")
        case BadInput():
            return notice(400, "That did not work", str(error))
        case TryLater() | Refused():
            return notice(503, "An outside service did not answer", str(error))
        case OperationalError():
            return notice(503, "The database is not available", f"{error.orig}. Try again.")
    return notice(500, "Steward made an error", "Its log has the details.")
