"""The daily reminder. Each one stores its numbered items, so a late reply still means the same."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import ClassVar

from steward.core.away import absences, present_for
from steward.core.dates import day_words
from steward.core.grounds import LookedUp, OpenQuestion
from steward.core.matters import Action, MatterKind, Moment, Start, State, Turn, View
from steward.core.queue import wording
from steward.core.queue.items import ItemType, QueueItem
from steward.core.queue.listing import MAIL, Queue
from steward.core.queue.records import IN_FORCE, Mark
from steward.core.records import Keep
from steward.core.replies import Send, reply
from steward.core.threads import Link
from steward.core.wording import counted
from steward.mail.document import Block, note, paragraph

REMINDER = "reminder"
MOST_LISTED = 20
_BEFORE_THE_BACKUP = timedelta(days=3)

Digest = Callable[[Sequence[QueueItem]], Sequence[Block]]
"""Returns the rest of today's news for the operators, given the items that their mail lists."""


@dataclass(frozen=True, slots=True)
class Listed(State):
    is_open: ClassVar[bool] = False

    item_ids: tuple[str, ...]
    """The listed items in order, starting with number 1."""
    sole_matter_id: int | None = None
    """Where it lists one item, a reply in plain words is for that item's matter."""


@dataclass(frozen=True, slots=True)
class Replied:
    report: Send
    """The report on a reply. The reminder's own matter sends it, so its numbers stay valid."""


def _step(state: Listed, event: object, moment: Moment) -> Turn:
    if not isinstance(event, Replied):
        raise TypeError(f"A reminder does not expect {type(event).__name__}.")
    return Turn(state, "A reply to it is carried out.", [event.report])


REMINDER_KIND = MatterKind(REMINDER, _step, (Listed,))


def daily(
    queue: Queue,
    moment: Moment,
    due_at: datetime,
    backup: Sequence[str] = (),
    digest: Digest | None = None,
) -> list[Action]:
    """Sends today's reminders. People with the same list share one mail.

    `due_at` is the time at which today's reminder was due.
    """
    view, team = moment.view, queue.supplier.team(moment.view)
    every, away = queue.items(view, moment), absences(view, moment.today, team)
    operators = present_for(queue.settings.operators, away)
    lists: dict[str, list[QueueItem]] = {who: [] for who in operators}
    for item in (one for one in every if one.snoozed_until is None):
        is_overdue = item.is_chased and due_at - item.since >= _BEFORE_THE_BACKUP
        owners = (item.assigned_to,) if item.assigned_to else operators
        for who in present_for((*owners, *(backup if is_overdue else ())), away):
            lists.setdefault(who, []).append(item)
    alike: dict[tuple[bool, tuple[str, ...]], list[str]] = {}
    for who, items in lists.items():
        has_digest = digest is not None and who in operators
        if has_digest or any(map(calls_for_one, items)):
            alike.setdefault((has_digest, tuple(item.id for item in items)), []).append(who)
    actions: list[Action] = []
    shown: dict[str, QueueItem] = {}
    for (has_digest, _), to in alike.items():
        items = lists[to[0]]
        shown |= {item.id: item for item in items[:MOST_LISTED]}
        actions.append(_reminder(tuple(to), items, team, moment, digest if has_digest else None))
    actions += [one for item in shown.values() for one in queue.supplier.reminded(item, view)]
    return [*actions, _tidied_marks(every, view)]


def calls_for_one(item: QueueItem) -> bool:
    return item.snoozed_until is None and (item.is_chased or item.assigned_to is not None)


def assigned(item: QueueItem, to: str, by: str, team: Mapping[str, str]) -> Start:
    """Tells somebody at once of an item that a colleague has handed to them."""

    def write(moment: Moment) -> Send:
        blocks = (
            paragraph(f"{by} has assigned this to you."),
            *wording.numbered([replace(item, assigned_to=None)], team, moment),
            *wording.how_to_answer([item]),
            note(f"Reference: {moment.token}"),
        )
        opening = "EMERGENCY assigned" if item.sort is ItemType.EMERGENCY else "Assigned"
        subject = f"{opening} to you: {item.order or item.name} [{moment.token}]"
        return Send((to,), reply(OpenQuestion(item), subject, *blocks))

    return _start([item], write)


def with_sole_items(links: Sequence[Link], view: View) -> tuple[Link, ...]:
    """A reply to a reminder of one item is also a reply to that item's own mail."""
    state = links[0].matter.state if links else None
    sole = view.matter(state.sole_matter_id) if isinstance(state, Listed) else None
    if sole is None:
        return tuple(links)
    return Link(sole, links[0].clue), *(link for link in links if link.matter.id != sole.id)


def _reminder(
    to: tuple[str, ...],
    items: Sequence[QueueItem],
    team: Mapping[str, str],
    moment: Moment,
    digest: Digest | None,
) -> Start | Send:
    shown = items[:MOST_LISTED]
    emergencies = sum(item.sort is ItemType.EMERGENCY for item in items)
    how_many = f"{len(items):,} waiting" if items else "nothing to look at"
    if emergencies:
        how_many += f", with {emergencies:,} EMERGENC{'IES' if emergencies > 1 else 'Y'}"
    subject = f"{'Digest' if digest else 'Reminder'} for {day_words(moment.today)}: {how_many}"
    rest = digest(shown) if digest else ()
    if not items:
        return Send(to, reply(LookedUp(QueueItem), subject, *rest))
    more = counted(len(items) - len(shown), "more item")
    blocks = (
        *wording.numbered(shown, team, moment),
        paragraph(f"The console shows {more}, as does `steward list DESK queue`.")
        if len(items) > len(shown)
        else None,
        *wording.how_to_answer(shown),
        *rest,
    )

    def write(own: Moment) -> Send:
        return Send(
            to, reply(OpenQuestion(*shown), subject, *blocks, note(f"Reference: {own.token}"))
        )

    return _start(shown, write)


def _start(items: Sequence[QueueItem], write: Callable[[Moment], Send]) -> Start:
    state = Listed(tuple(item.id for item in items), None if items[1:] else items[0].matter_id)
    reason = f"It lists {counted(len(items), 'item')}."
    return Start(REMINDER, state, opening=lambda moment: Turn(state, reason, [write(moment)]))


def _tidied_marks(items: Sequence[QueueItem], view: View) -> Keep:
    """Ends the marks of finished items, since every listing has to read all active marks."""
    waiting = {item.id for item in items}
    marks = view.records(Mark, status=IN_FORCE)
    pinned = (
        Mark(item.id, item.assigned_to, is_pinned=True)
        for item in items
        if item.sort is ItemType.EMERGENCY and item.id.startswith(MAIL)
    )
    return Keep([*pinned, *(Mark(mark.item_id) for mark in marks if mark.item_id not in waiting)])
