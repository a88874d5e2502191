"""What one owner moved, kept until the others have been told of it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from steward.core.grounds import LookedUp
from steward.core.matters import Moment
from steward.core.records import Keep, Record, RecordChanges
from steward.core.replies import Send, reply
from steward.desks.budget import phrases
from steward.desks.budget.fix import plan_wording
from steward.desks.budget.fix.states import Applied, chosen
from steward.desks.budget.owners import called
from steward.desks.budget.settings import BudgetSettings
from steward.mail.document import Block, bullets, heading, paragraph

_UNTOLD = "untold"
_TITLE = "Changes to the budget"
_WAIT_FOR_A_DIGEST = timedelta(days=7)


@dataclass(frozen=True, slots=True)
class ChangeMade(Record):
    token: str
    """Of the matter that made it."""
    email: str
    """The owner who approved it."""
    at: datetime
    steps: tuple[str, ...]
    unseen_by: tuple[str, ...]
    is_an_undo: bool = False

    @property
    def key(self) -> str:
        return self.token

    @property
    def status(self) -> str | None:
        return _UNTOLD if self.unseen_by else None


def remember_change(
    applied: Applied, told: Collection[str], settings: BudgetSettings, moment: Moment
) -> Keep:
    by, undoing = applied.approval.origin.sender, applied.offer.undoing
    steps = plan_wording.steps(chosen(applied.offer, applied.approval), done=True)
    undoes = undoing.token if undoing else None
    return remember_steps(moment.token, by, steps, told, undoes, settings, moment)


def remember_steps(
    key: str,
    by: str,
    steps: Sequence[str],
    told: Collection[str],
    undoes: str | None,
    settings: BudgetSettings,
    moment: Moment,
) -> Keep:
    """`told` got the confirmation. A change that its maker undoes in time is news to nobody."""
    unseen_by = tuple(
        owner
        for owner in settings.operators
        if not any(settings.same_owner(owner, address) for address in told)
    )
    kept = []
    undone = moment.view.record(ChangeMade, undoes) if undoes else None
    if undone and settings.same_owner(undone.email, by):
        kept.append(replace(undone, unseen_by=()))
        unseen_by = tuple(owner for owner in unseen_by if owner not in undone.unseen_by)
    if unseen_by:
        kept.append(ChangeMade(key, by, moment.now, tuple(steps), unseen_by, bool(undoes)))
    return Keep(kept)


def changes_for_the_digest(draft: RecordChanges, moment: Moment) -> list[Block]:
    """From now on they count as told."""
    changes = _untold(draft)
    return [heading(_TITLE), _tell(changes, draft, moment)] if changes else []


def overdue_changes(draft: RecordChanges, moment: Moment, settings: BudgetSettings) -> list[Send]:
    """If no digest comes to carry them, they go in one mail to those who have not seen them."""
    changes = _untold(draft)
    if not changes or moment.today < _last_day_to_wait(changes[0], moment):
        return []
    to = tuple(who for who in settings.operators if any(who in one.unseen_by for one in changes))
    subject = f"{_TITLE}, {phrases.day(moment.today)}"
    lead = paragraph("These changes were made to the budget:")
    told = reply(LookedUp(*changes), subject, lead, _tell(changes, draft, moment))
    return [Send(to, told)] if to else []


def _last_day_to_wait(change: ChangeMade, moment: Moment) -> date:
    return moment.day_of(change.at) + _WAIT_FOR_A_DIGEST


def _untold(draft: RecordChanges) -> list[ChangeMade]:
    return sorted(draft.records(ChangeMade, status=_UNTOLD), key=lambda change: change.at)


def _tell(changes: Sequence[ChangeMade], draft: RecordChanges, moment: Moment) -> Block:
    lines = []
    for change in changes:
        draft.put(replace(change, unseen_by=()))
        who, when = called(change.email, draft), phrases.day(moment.day_of(change.at))
        why = ", to undo an earlier change" if change.is_an_undo else ""
        lines.append(f"{who} on {when}{why}: {' '.join(change.steps)}")
    return bullets(*lines)
