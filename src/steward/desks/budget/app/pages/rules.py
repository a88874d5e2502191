"""A budget desk's standing rules."""

from fastapi import APIRouter, Response

from steward.console import changes
from steward.console.page_context import Visit
from steward.desks.budget.rules.rules import Rule, autonomy_in
from steward.desks.budget.splits import parts_in_words
from steward.runtime import activity

router = APIRouter()


@router.get("/rules")
def rules(visit: Visit) -> Response:
    visit.only_at("budget")
    with visit.view() as view:
        found, is_paused = view.records(Rule), autonomy_in(view).is_paused
        latest = activity.latest(view, visit.home.today(), "rules")
    ordered = sorted(found, key=lambda rule: not rule.is_granted)
    return visit.page(
        "rules", rules=ordered, are_paused=is_paused, in_words=parts_in_words, changes=latest
    )


@router.post("/rules/revoke")
def revoke(visit: Visit) -> Response:
    visit.only_at("budget")
    changes.revoke_rule(visit.seat, visit.field("key"), visit.person)
    return visit.go("/rules", done="revoked")
