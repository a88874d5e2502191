"""Puts the pages behind the guard."""

from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from fastapi.telemetry import TelemetryConfig
from sqlalchemy.exc import OperationalError
from starlette.exceptions import HTTPException

from steward.console.guard import guard
from steward.console.members import LinkLimit
from steward.console.pages import (
    conversations,
    grading,
    importing,
    mail,
    me,
    queue,
    reports,
    search,
    sign_in,
    subjects,
    today,
    try_it,
    write_as,
)
from steward.console.queue_cache import Queues
from steward.console.rendering import notice
from steward.console.site import Site
from steward.core.errors import BadInput, Refused, TryLater
from steward.desks.budget.app.pages import envelopes, rules, transactions
from steward.desks.property.app.pages import policies, tours, units, vendors, work_orders

_OF_THE_DESKS = (
    envelopes,
    transactions,
    rules,
    work_orders,
    tours,
    units,
    vendors,
    policies,
    importing,
)
_OF_THE_FRAME = (sign_in, me, queue, today, mail, conversations, search, subjects)
_PAGES = (*_OF_THE_FRAME, *_OF_THE_DESKS, try_it, write_as, grading, reports)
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
    for error in (*_EXPECTED, Exception):
        app.add_exception_handler(error, _explained)
    return app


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
