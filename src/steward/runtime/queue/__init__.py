"""The queue, for the console and the commands. docs/queue.md tells what is in it.

    page = listing(home, hosted, sort=ItemType.DRAFT)    # Items, a total and the counts.
    item = find(home, hosted, "WO-1001")                 # None once it has been dealt with.
    choices(home, hosted, item, Verb.VENDOR)             # What a form can offer for an action.
    act(home, hosted, item.id, Verb.VENDOR, by="dana@example.org", value="Alder")

`act` returns a sentence for the person, and raises `BadInput` with one if a value is wrong.
"""

from steward.core.away import Away
from steward.core.queue.items import ActionOption, Drafted, ItemType, QueueItem, Verb
from steward.core.queue.records import Step
from steward.runtime.queue.actions import act, come_back, go_away
from steward.runtime.queue.queries import (
    PAGE,
    Counts,
    QueuePage,
    away,
    choices,
    counted,
    counts,
    every_item,
    find,
    history,
    listing,
    rows,
    team,
)

__all__ = [
    "PAGE",
    "ActionOption",
    "Away",
    "Counts",
    "Drafted",
    "ItemType",
    "QueueItem",
    "QueuePage",
    "Step",
    "Verb",
    "act",
    "away",
    "choices",
    "come_back",
    "counted",
    "counts",
    "every_item",
    "find",
    "go_away",
    "history",
    "listing",
    "rows",
    "team",
]
