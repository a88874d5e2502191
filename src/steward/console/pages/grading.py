"""Grading: one case at a time, and the mail that is offered for review."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from steward.console.page_context import Before, Visit
from steward.console.pages.mail import MailId
from steward.core.errors import BadInput
from steward.golden import grading, review
from steward.golden.desk_labels import ACTIONS, labels_of
from steward.golden.draft_verdicts import golden_set
from steward.golden.labels import Action
from steward.golden.sets import GoldenSet
from steward.store.browsing import PAGE

router = APIRouter()

_LONGEST_NOTE = 500
_CALLED = {"yes": "Says yes", "no": "Says no"}
"""An intent's key is the first letter of what it is called. `y`, `n` and `g` have other uses."""


@router.get("/grading")
def next_case(
    visit: Visit, skip: Annotated[int, Query(ge=0)] = 0, case: str = "", last: str = ""
) -> Response:
    """`case` names one to show out of turn, and `last` the one that was just graded."""
    golden = golden_set(visit.home, visit.hosted.name)
    queue = grading.queue(golden)
    waiting = _named(golden, queue, case) if case else next(iter(queue[skip:]), None)
    meanings = labels_of(visit.hosted).offered
    for label in waiting.labels if waiting else ():
        if label.intent:
            meanings.setdefault(label.intent, "a rarer kind of mail, as which it was read")
    titles = {**_CALLED, **visit.seat.pages.intent_titles}
    return visit.page(
        "grading",
        waiting=waiting,
        shown=waiting and grading.shown(golden, waiting.case, visit.hosted.desk.settings.address),
        left=len(queue),
        needed=sum(one.is_needed for one in queue),
        has_cases=bool(queue or golden.cases()),
        meanings=meanings,
        called={one: titles.get(one, one.replace("_", " ").capitalize()) for one in meanings},
        actions=ACTIONS,
        roles=labels_of(visit.hosted).roles,
        skip=skip,
        is_out_of_turn=bool(case),
        last=last,
    )


@router.post("/grading")
def grade(visit: Visit) -> Response:
    case, who = visit.field("case"), visit.field("role") or None
    try:
        action = Action(visit.field("action"))
    except ValueError:
        raise BadInput("Choose one of the actions.") from None
    intent, note = visit.field("intent"), visit.field("note").strip()
    if len(note) > _LONGEST_NOTE:
        raise BadInput(f"A note has at most {_LONGEST_NOTE} characters.")
    desk, by = visit.hosted.name, visit.person.address
    grading.record_verdict(visit.home, desk, case, intent, action, role=who, note=note, by=by)
    return visit.go("/grading", done="graded", last=case, skip=visit.field("skip"))


@router.get("/grading/review")
def to_review(visit: Visit, before: Before = None) -> Response:
    flagged = review.to_review(visit.home, visit.hosted.name, before=before, most=PAGE + 1)
    older = flagged[PAGE - 1].mail_id if len(flagged) > PAGE else None
    return visit.page("review", flagged=flagged[:PAGE], next_before=older)


@router.post("/grading/mail/{mail_id}")
def grade_a_mail(visit: Visit, mail_id: MailId) -> Response:
    return visit.go(
        "/grading", case=review.case_from_mail(visit.home, visit.hosted.name, mail_id).id
    )


def _named(golden: GoldenSet, queue: list[grading.UngradedCase], name: str) -> grading.UngradedCase:
    if waiting := next((one for one in queue if one.case.id == name), None):
        return waiting
    case, truth = grading.find_case(golden, name), golden.truths()[name]
    labels = grading.latest(golden.labels()[name])
    why = "It is graded. A new verdict replaces that one."
    return grading.UngradedCase(case, labels, truth.intent, truth.action, why, False, True)
