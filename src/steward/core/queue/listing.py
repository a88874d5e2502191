"""Builds the queue from the current matters and mail.

No item is stored, so an item disappears as soon as its cause does, for whatever reason.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import timedelta

from steward.core.drafts import queue_items
from steward.core.local_time import Present
from steward.core.matters import Unhandled, View
from steward.core.queue.items import ItemType, QueueItem, QueueSupplier, Verb, actions_of
from steward.core.queue.records import IN_FORCE, Mark
from steward.core.screen import StopReason, is_among
from steward.core.settings import DeskSettings

LOOK_BACK = timedelta(days=14)
"""How long a mail that needs a look is listed. A team that reads its inbox never dismisses it."""

MAIL = "mail-"
"""What the id of an item that is a mail begins with. The mail's number follows."""

_RANK = {sort: rank for rank, sort in enumerate(ItemType)}
_UNANSWERABLE = (StopReason.AUTOMATED, StopReason.JUNK, StopReason.CAPPED)


@dataclass(frozen=True)
class Queue:
    settings: DeskSettings
    supplier: QueueSupplier

    def items(self, view: View, present: Present) -> list[QueueItem]:
        """Returns all items, snoozed ones included, by type and then oldest first."""
        names, team = self.supplier.names(view), self.supplier.team(view)
        marks = {mark.item_id: mark for mark in view.records(Mark, status=IN_FORCE)}
        kept = [int(id_.removeprefix(MAIL)) for id_ in marks if id_.startswith(MAIL)]
        found = [
            *(_named(item, names) for item in self.supplier.items(view, present)),
            *(_named(item, names) for item in queue_items.items(view, names)),
            *self._mail(view.unhandled(present.now - LOOK_BACK, kept), names),
        ]
        marked = (
            _marked(item, marks[item.id], team, present) if item.id in marks else item
            for item in found
        )
        return sorted(marked, key=_place)

    def _mail(
        self, unhandled: Iterable[Unhandled], names: Mapping[str, tuple[str, str]]
    ) -> Iterator[QueueItem]:
        for mail in unhandled:
            sender = mail.sender or ""
            name, unit = names.get(sender, (sender or "an unknown sender", ""))
            if mail.is_an_emergency:
                sort, finishing = ItemType.EMERGENCY, [Verb.ACKNOWLEDGE]
            elif mail.is_held:
                sort, finishing = ItemType.HELD, [Verb.RELEASE, Verb.DISMISS]
            else:
                sort, finishing = ItemType.LOOK, [Verb.DISMISS]
            answering = [Verb.ANSWER] if self._can_answer(mail) else []
            yield QueueItem(
                f"{MAIL}{mail.id}",
                sort,
                name,
                sender,
                mail.subject,
                mail.words,
                mail.reason,
                mail.at,
                actions_of(sort, *answering, *finishing),
                unit,
                mail_id=mail.id,
                is_chased=mail.is_an_emergency,
            )

    def _can_answer(self, mail: Unhandled) -> bool:
        """Whether a reply would reach a person. One to a listing site's own address would not."""
        settings = self.settings
        return (
            settings.is_public
            and bool(mail.sender)
            and not (mail.is_held or mail.intent in _UNANSWERABLE)
            and not is_among(mail.sender or "", (*settings.trusted, *settings.relays))
        )


def _named(item: QueueItem, names: Mapping[str, tuple[str, str]]) -> QueueItem:
    """The records fill in a name or a unit that the item lacks. An order's unit is its own."""
    if item.address not in names:
        return item
    name, unit = names[item.address]
    return replace(
        item,
        name=name if item.name == item.address else item.name,
        unit=item.unit if item.id == item.order else item.unit or unit,
    )


def _marked(item: QueueItem, mark: Mark, team: Mapping[str, str], present: Present) -> QueueItem:
    """Applies an item's mark. It cannot snooze an emergency, or assign to a former colleague."""
    until = mark.snoozed_until
    is_snoozed = until is not None and until > present.now and item.sort is not ItemType.EMERGENCY
    return replace(
        item,
        assigned_to=mark.assigned_to if mark.assigned_to in team else None,
        snoozed_until=until if is_snoozed else None,
    )


def _place(item: QueueItem) -> tuple[object, ...]:
    is_less_pressing = (
        item.urgency == "urgent" if item.sort is ItemType.EMERGENCY else (item.urgency != "urgent")
    )
    return _RANK[item.sort], is_less_pressing, item.since, len(item.id), item.id
