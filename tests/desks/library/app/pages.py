"""The console's page for a library desk."""

from fastapi import APIRouter, Response

from steward.console.desk_pages import DeskPages, NavLink
from steward.console.page_context import Visit

from ..desk import Book

router = APIRouter()


@router.get("/books")
def books(visit: Visit) -> Response:
    with visit.view() as view:
        return visit.page("books", books=view.records(Book))


class LibraryPages(DeskPages):
    routers = (router,)
    links = (NavLink("/books", "Books", "book", "b"),)
