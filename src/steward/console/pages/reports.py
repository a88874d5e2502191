"""Replay reports, and which lanes they show to be ready."""

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import HTMLResponse

from steward.console.page_context import Visit
from steward.golden import reports
from steward.golden.html_report import page_of, summary_of
from steward.golden.readiness import lanes_of
from steward.golden.sets import GoldenSet

router = APIRouter()

_MOST_LISTED = 10

# A report is one file with its styles inside. In exchange it gets no script and no origin.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'; sandbox"


@router.get("/reports")
def listing(visit: Visit) -> Response:
    golden = GoldenSet.of(visit.home.path, visit.hosted.name)
    names = reports.saved(golden)
    return visit.page(
        "reports",
        runs={name: reports.load(golden, name) for name in names[:_MOST_LISTED]},
        older=names[_MOST_LISTED:],
        lanes=lanes_of(visit.home, visit.hosted.name),
        summary_of=summary_of,
    )


@router.get("/reports/{name}")
def report(visit: Visit, name: str) -> Response:
    golden = GoldenSet.of(visit.home.path, visit.hosted.name)
    names = reports.saved(golden)
    if name not in names:
        raise HTTPException(404, "This desk has no such report.")
    run, *before = (reports.load(golden, one) for one in names[names.index(name) :][:2])
    page = page_of(run, reports.changes_between(before[0], run) if before else ())
    return HTMLResponse(page.encode(errors="replace"), headers={"Content-Security-Policy": _POLICY})
