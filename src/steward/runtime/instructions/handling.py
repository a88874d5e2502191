"""Does one action on one item, inside a commit. The console and mail both come through here."""

from collections.abc import Callable
from dataclasses import replace

from steward.core.dates import day_words
from steward.core.drafts import queue_items
from steward.core.errors import BadInput
from steward.core.matters import DecideAgain, Dismiss, Turn
from steward.core.queue import reminders
from steward.core.queue.arguments import colleague_named, day_named
from steward.core.queue.items import Handling, ItemType, QueueInstruction, QueueItem, Verb
from steward.core.queue.listing import MAIL
from steward.core.queue.records import Mark, Release, Step
from steward.core.records import Keep
from steward.core.wording import listed
from steward.runtime.commit import Commit
from steward.store import mails, matters
from steward.store.mails import MailStatus

LONGEST_ANSWER = 8000


def handle(
    commit: Commit,
    item_id: str,
    wanted: QueueInstruction,
    via: int | None = None,
    check: Callable[[QueueItem], None] = lambda item: None,
) -> str:
    """Says what has changed, or raises `BadInput` having changed nothing. `via` is their mail.

    There is one writer at a time, so of two people who finish an item the second finds it gone.
    """
    queue, view = commit.hosted.desk.queue, commit.view
    name = name_on_the_team(commit, wanted.by.sender)
    earlier = view.records(Step, group=item_id)
    item = next((one for one in queue.items(view, commit) if one.id == item_id), None)
    if item is None:
        last = f" The last step was {earlier[-1].name}'s: {earlier[-1].verb}." if earlier else ""
        return f"That has been dealt with already, so nothing has changed.{last}"
    _check(item, wanted)
    check(item)
    handling = _handling(commit, item, wanted, via)
    if not handling.actions:
        return handling.sentence
    by = wanted.by.sender
    step = Step(item.id, len(earlier) + 1, wanted.verb, by, name, commit.now)
    if matter := view.matter(item.matter_id):
        turn = Turn(matter.state, f"{name} chose to {_doing(wanted.verb)}, in the queue.")
        matters.take_turn(commit.connection, matter.id, wanted, turn, via, commit.now)
    # Whoever works on a snoozed item has woken it, should it come back under the same id.
    is_woken = item.snoozed_until and wanted.verb not in (Verb.SNOOZE, Verb.ASSIGN)
    woken = [Mark(item.id, item.assigned_to)] if is_woken else []
    commit.act([Keep([step, *woken]), *handling.actions])
    return handling.sentence


def name_on_the_team(commit: Commit, address: str) -> str:
    name = commit.hosted.desk.queue.supplier.team(commit.view).get(address)
    if name is None:
        raise BadInput(f"{address} is not on the team of {commit.hosted.name}.")
    return name


def _check(item: QueueItem, wanted: QueueInstruction) -> None:
    if wanted.verb is Verb.SNOOZE and item.sort is ItemType.EMERGENCY:
        raise BadInput("An emergency cannot be snoozed.")
    if wanted.verb not in item.actions:
        others = listed([_doing(verb) for verb in item.actions], "or")
        raise BadInput(f"You cannot {_doing(wanted.verb)} there. You can {others}.")
    if wanted.verb is Verb.ANSWER and not wanted.value:
        raise BadInput(f"The answer is empty. Write the words that {item.name} should get.")
    if len(wanted.value) > LONGEST_ANSWER:
        raise BadInput(f"That is over {LONGEST_ANSWER:,} characters. Write a mail of your own.")


def _doing(verb: Verb) -> str:
    return {Verb.VENDOR: "send a vendor", Verb.URGENCY: "change the urgency"}.get(verb, verb.value)


def _handling(
    commit: Commit, item: QueueItem, wanted: QueueInstruction, via: int | None
) -> Handling:
    if wanted.verb is Verb.ASSIGN:
        return _assign(commit, item, wanted)
    if wanted.verb is Verb.SNOOZE:
        return _snooze(commit, item, wanted)
    if item.sort is ItemType.DRAFT:
        return queue_items.handle(item, wanted, commit.view)
    if item.mail_id is not None and item.id.startswith(MAIL):
        return _finish_mail(commit, item, item.mail_id, wanted, via)
    return commit.hosted.desk.queue.supplier.handle(item, wanted, commit.view, commit)


def _assign(commit: Commit, item: QueueItem, wanted: QueueInstruction) -> Handling:
    mark = replace(commit.view.record(Mark, item.id) or Mark(item.id), assigned_to=None)
    if not wanted.value:
        return Handling("It is no longer assigned to anybody.", [Keep([mark])])
    team = commit.hosted.desk.queue.supplier.team(commit.view)
    is_theirs = wanted.value.casefold() == "me"
    to = wanted.by.sender if is_theirs else colleague_named(wanted.value, team)
    if to == item.assigned_to:
        return Handling(f"It is assigned to {team[to]} already.")
    by = wanted.by.sender
    told = [] if to == by else [reminders.assigned(item, to, team[by], team)]
    return Handling(
        f"It is assigned to {team[to]}.", [Keep([replace(mark, assigned_to=to)]), *told]
    )


def _snooze(commit: Commit, item: QueueItem, wanted: QueueInstruction) -> Handling:
    if not wanted.value:
        return Handling("It is back on the list.", [Keep([Mark(item.id, item.assigned_to)])])
    day = day_named(wanted.value, commit.local(wanted.written_at))
    if day <= commit.today:
        raise BadInput(f"{day_words(day)} has come already. Name a later day.")
    mark = Mark(item.id, item.assigned_to, commit.instant(day))
    return Handling(f"It is snoozed until {day_words(day)}.", [Keep([mark])])


def _finish_mail(
    commit: Commit, item: QueueItem, mail_id: int, wanted: QueueInstruction, via: int | None
) -> Handling:
    connection, mail = commit.connection, mails.get(commit.connection, mail_id)
    if wanted.verb is Verb.RELEASE:
        if not mails.raw(connection, mail_id):
            raise BadInput("The text of that mail has been erased, so it can only be dismissed.")
        release = Release(
            mail_id, wanted.by.sender if mail.status == MailStatus.HELD else None, via
        )
        sentence = f"The mail from {item.name} is released."
        return Handling(sentence, [Keep([release]), DecideAgain((mail_id,))])
    done, handling = "dismissed", Handling(f"The mail from {item.name} is off the list.")
    if wanted.verb is Verb.ANSWER:
        supplier = commit.hosted.desk.queue.supplier
        done, handling = "answered", supplier.handle(item, wanted, commit.view, commit)
    dismissal = Dismiss((mail_id,), f"{name_on_the_team(commit, wanted.by.sender)} has {done} it.")
    return replace(handling, actions=[*handling.actions, dismissal])
