"""What the console can change. Each does what the same order by mail would."""

from steward.console.page_context import SignedInUser
from steward.console.site import Seat
from steward.core.errors import BadInput
from steward.core.grounds import Completed
from steward.core.matters import Tell
from steward.core.readbacks import Withdrawn
from steward.core.records import RecordChanges
from steward.core.replies import Send, reply
from steward.desks.budget.rules.granting import RULE_READ_BACK
from steward.desks.budget.rules.rules import Rule, revoke
from steward.mail.document import note, paragraph
from steward.runtime import activity, effects, work
from steward.runtime.commit import committing
from steward.store import pauses


def pause(seat: Seat) -> None:
    with seat.home.database.transaction() as connection:
        is_public = seat.post.desk.settings.is_public
        pauses.begin(connection, seat.post.name, seat.home.now(), is_public=is_public)


def resume(seat: Seat) -> None:
    with seat.home.database.transaction() as connection:
        pauses.end(connection, seat.post.name, seat.home.now())
    if seat.sandbox:
        work.tick(seat.home)


def revoke_rule(seat: Seat, key: str, person: SignedInUser) -> None:
    with (
        effects.following_up(seat.home, seat.post.name),
        committing(seat.home, seat.post) as commit,
    ):
        draft = RecordChanges(commit.view)
        line = revoke(key, draft)
        rule = draft.record(Rule, key)
        if line is None or rule is None:
            raise BadInput("That rule is not in force, so nothing has changed.")
        by = note(f"{person.name} asked for this in the console.")
        told = reply(Completed(rule), "Your rules", paragraph(line), by)
        # Or a late yes to an older question would undo the change.
        asked = commit.view.matters(RULE_READ_BACK, key)
        commit.act([Tell(one.id, Withdrawn()) for one in asked])
        activity.note(commit, "rules", f"ended the rule for {rule.payee}", person.address)
        commit.act([draft.keep(), Send(seat.post.desk.settings.operators, told)])
