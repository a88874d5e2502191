"""A budget desk's transactions, on which to file, split and undo."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response

from steward.console.page_context import LARGEST_ID, Visit
from steward.core.errors import BadInput
from steward.desks.budget.app import filing, register
from steward.desks.budget.app.records import books_of
from steward.desks.budget.ledger import envelope_names
from steward.desks.budget.splits import lines_in_words
from steward.desks.budget.suggest import payee_name
from steward.desks.budget.transactions import categories_among

router = APIRouter()

_PAGE = 50
_MOST_PARTS = 12


@dataclass(frozen=True)
class TransactionFilter:
    """Which transactions are listed. With no month, it is those that are not filed."""

    month: Annotated[date | None, Query(ge=date(1970, 1, 1), le=date(2999, 1, 1))] = None
    envelope: str = ""
    skip: Annotated[int, Query(ge=0)] = 0


Selected = Annotated[TransactionFilter, Depends()]
Job = Annotated[int, Query(ge=0, le=LARGEST_ID)]


@router.get("/transactions")
def listing(visit: Visit, selection: Selected, edit: str = "", job: Job = 0) -> Response:
    """`job` is the change that was just made, whose result is shown."""
    return _page(visit, selection, edit, job)


@router.post("/transactions")
def file(visit: Visit, selection: Selected) -> Response:
    typed = ((visit.field(f"category-{n}"), visit.field(f"amount-{n}")) for n in range(_MOST_PARTS))
    parts = [(category, amount) for category, amount in typed if category or amount.strip()]
    id_, is_unfiling = visit.field("id"), bool(visit.field("unfile"))
    try:
        if not (parts or is_unfiling):
            raise BadInput("Choose an envelope.")
        order = filing.FilingRequest(
            id_,
            visit.field("seen"),
            () if is_unfiling else parts,
            visit.field("memo"),
            bool(visit.field("reconciled")),
        )
        job = filing.file(visit.home, visit.hosted, order, visit.person.address)
    except BadInput as error:
        return _page(visit, selection, id_, error=str(error))
    return visit.go("/transactions", job=job, edit=visit.field("then"), **vars(selection))


@router.post("/transactions/undo")
def undo(visit: Visit, selection: Selected, job: Job) -> Response:
    try:
        undoing = filing.undo(visit.home, visit.hosted, job, visit.person.address)
    except BadInput as error:
        return _page(visit, selection, error=str(error))
    return visit.go("/transactions", job=undoing, **vars(selection))


def _page(
    visit: Visit, selection: TransactionFilter, id_: str = "", job: int = 0, *, error: str = ""
) -> Response:
    home, hosted, skip = visit.home, visit.hosted, selection.skip
    first = (selection.month or home.today()).replace(day=1)
    after = (first + timedelta(days=31)).replace(day=1)
    unfiled = register.unfiled(home, hosted)
    found = unfiled
    if selection.month:
        found = register.between(home, hosted, first, after - timedelta(days=1), selection.envelope)
    skip = skip if skip < len(found) else 0  # The last of a later page may just have been filed.
    charges = register.with_suggestions(home, hosted, found[skip : skip + _PAGE])
    with visit.view() as view:
        categories = categories_among(envelope_names(view))
    return visit.page(
        "transactions",
        400 if error else 200,
        selection=selection,
        query=vars(selection) | {"skip": skip},
        first=first,
        before=(first - timedelta(days=1)).replace(day=1),
        after=after,
        charges=charges,
        total=len(found),
        unfiled=len(unfiled),
        next_skip=skip + _PAGE if len(found) > skip + _PAGE else None,
        chosen=next((one for one in charges if one.key == id_), None),
        categories=categories,
        most_parts=_MOST_PARTS,
        abilities=books_of(hosted.name, hosted.records).kept_in.abilities,
        job=job,
        result=filing.result_of(home, hosted, job) if job else None,
        payee_name=payee_name,
        in_words=lines_in_words,
        typed=visit.field,
        error=error,
    )
