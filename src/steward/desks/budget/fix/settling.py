"""The days between a real transfer's start and its end, in which nothing is said to be done."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta

from steward.core.grounds import LookedUp
from steward.core.matters import Moment, TimerFired, Turn, View
from steward.core.replies import Reply, reply
from steward.desks.budget import phrases
from steward.desks.budget.changes import Move
from steward.desks.budget.envelopes import Place
from steward.desks.budget.fix import notices
from steward.desks.budget.fix.states import (
    FIX,
    Applying,
    Approved,
    Cancelled,
    Revised,
    Settling,
    Unclear,
    UndoAsked,
    chosen,
)
from steward.desks.budget.ledger import NotSettled, WriteChange
from steward.mail.document import bullets, note, paragraph

_SOONEST, _LATEST = timedelta(seconds=20), timedelta(minutes=30)
_OVERDUE = timedelta(days=5)


def started(
    state: Applying, news: NotSettled, moment: Moment, ledger: str, also: list[str]
) -> Turn:
    """Says so once, and again only if the transfer comes to need a person, or is overdue."""
    opening = "Started, but not done yet."
    if isinstance(state, Settling):
        is_overdue = moment.now >= state.since + _OVERDUE
        settling = replace(state, awaits_approval=news.awaits_approval, is_overdue=is_overdue)
        if is_overdue and not state.is_overdue:
            began = phrases.day(moment.day_of(state.since))
            opening = f"Still not done, though it began on {began}."
        elif state.awaits_approval or not news.awaits_approval:
            return Turn(settling, "It has not settled yet.")
    else:
        settling = Settling(
            state.offer,
            state.approval,
            state.before,
            news.key,
            moment.now,
            moment.now + _SOONEST,
            news.awaits_approval,
        )
    mail = _status(settling, opening, ledger)
    return Turn(settling, opening, [state.approval.origin.answer(mail, also=also)])


def meanwhile(state: Settling, event: object, moment: Moment, ledger: str) -> Turn:
    match event:
        case TimerFired():
            return _look_again(state, moment)
        case Approved(origin) | Unclear(origin):
            text = "That was approved already, and I will not send it twice."
        case Cancelled(origin) | UndoAsked(origin) | Revised(origin):
            text = f"I cannot stop or change a transfer that {ledger} has begun."
            if state.awaits_approval:
                text += " To stop it, decline it there."
            else:
                text += ' Once it is done, reply "undo" to move the money back.'
        case _:
            raise TypeError(f"A transfer does not expect {type(event).__name__}.")
    return Turn(state, text, [origin.answer(_status(state, text, ledger))])


def in_the_way(
    places: Iterable[Place], view: View, *, but: int | None = None, stage: type[Applying] = Settling
) -> str | None:
    """Balances may not show money that is on its way, and it would be sent or promised twice."""
    wanted = set(places)
    for matter in view.matters(FIX):
        if isinstance(matter.state, stage) and matter.id != but:
            for move in _moves(matter.state):
                if wanted & {move.source, move.target}:
                    return f"The transfer of {notices.moved(move)} has not settled yet."
    return None


def _look_again(state: Settling, moment: Moment) -> Turn:
    age = moment.now - state.since
    wait = min(max(age / 4, _SOONEST), _LATEST)
    look = WriteChange(chosen(state.offer, state.approval).change, state.before, state.key)
    return Turn(
        replace(state, next_look=moment.now + wait), "The transfer is looked at again.", [look]
    )


def _status(state: Settling, opening: str, ledger: str) -> Reply:
    where = "waits for your approval in" if state.awaits_approval else "is under way in"
    return reply(
        LookedUp(state),
        "Not done yet",
        paragraph(f"{opening} This {where} {ledger}:"),
        bullets(*(f"{notices.moved(move)}." for move in _moves(state))),
        note("I will write again when the money has arrived, or if it fails."),
    )


def _moves(state: Applying) -> tuple[Move, ...]:
    return chosen(state.offer, state.approval).change.moves
