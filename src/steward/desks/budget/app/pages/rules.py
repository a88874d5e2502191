"""A budget desk's standing rules."""

from fastapi import APIRouter, Response

from steward.console.page_context import SignedInUser, Visit
from steward.console.site import Seat
from steward.core.errors import BadInput
from steward.core.grounds import Completed
from steward.core.matters import Tell
from steward.core.readbacks import Withdrawn
from steward.core.records import RecordChanges
from steward.core.replies import Send, reply
from steward.desks.budget.rules import rules as standing
from steward.desks.budget.rules.granting import RULE_READ_BACK
from steward.desks.budget.rules.rules import Rule, autonomy_in
from steward.desks.budget.splits import parts_in_words
from steward.mail.document import note, paragraph
from steward.runtime import activity, effects
from steward.runtime.commit import committing

router = APIRouter()


@router.get("/rules")
def rules(visit: Visit) -> Response:
    with visit.view() as view:
        found, is_paused = view.records(Rule), autonomy_in(view).is_paused
        latest = activity.latest(view, visit.home.today(), "rules")
    ordered = sorted(found, key=lambda rule: not rule.is_granted)
    return visit.page(
        "rules", rules=ordered, are_paused=is_paused, in_words=parts_in_words, changes=latest
    )


@router.post("/rules/revoke")
def revoke(visit: Visit) -> Response:
    _revoke(visit.seat, visit.field("key"), visit.person)
    return visit.go("/rules", done="revoked")


def _revoke(seat: Seat, key: str, person: SignedInUser) -> None:
    with (
        effects.following_up(seat.home, seat.hosted.name),
        committing(seat.home, seat.hosted) as commit,
    ):
        draft = RecordChanges(commit.view)
        line = standing.revoke(key, draft)
        rule = draft.record(Rule, key)
        if line is None or rule is None:
            raise BadInput("That rule is not in force, so nothing has changed.")
        by = note(f"{person.name} asked for this in the console.")
        told = reply(Completed(rule), "Your rules", paragraph(line), by)
        # Or a late yes to an older question would undo the change.
        asked = commit.view.matters(RULE_READ_BACK, key)
        commit.act([Tell(one.id, Withdrawn()) for one in asked])
        activity.note(commit, "rules", f"ended the rule for {rule.payee}", person.address)
        commit.act([draft.keep(), Send(seat.hosted.desk.settings.operators, told)])
