"""Decides whether a mail takes back a change that was made, or wants it made otherwise."""

from steward.core.desk import Decision
from steward.core.grounds import FixedText
from steward.core.matters import Matter
from steward.desks.budget.acts import Hedge, Refuse, Transfer, Undo
from steward.desks.budget.fix import amending, notices
from steward.desks.budget.fix.fix_lookup import Lost
from steward.desks.budget.fix.fix_mail import FixMail
from steward.desks.budget.fix.revising import revise
from steward.desks.budget.fix.states import Applied, Offer, UndoAsked, chosen
from steward.desks.budget.intents import Intent
from steward.desks.budget.requests import Request


def undoing(mail: FixMail) -> Decision | None:
    undos = [act for act in mail.spoken if isinstance(act, Undo)]
    if not undos:
        return None
    matter, reason = mail.finder.offer_meant(mail.token), "It asks to undo a change."
    if any(isinstance(act, Refuse) and act.span > undos[-1].span for act in mail.answers):
        return mail.said(
            Intent.CANCEL,
            "It takes its own undo back.",
            notices.unchanged(FixedText.HELP, "I have undone nothing."),
            undos,
        )
    if isinstance(matter, Lost):
        if mail.token:
            return mail.said(Intent.UNDO, reason, mail.finder.asking_which(matter), undos)
        if (latest := mail.finder.last_applied()) is None:
            why = "I cannot tell what to undo. Reply to the mail that told of it."
            return mail.said(Intent.UNDO, reason, notices.unchanged(FixedText.HELP, why), undos)
        return mail.told(Intent.UNDO, reason, latest, UndoAsked(mail.origin, False), undos)
    is_hedged = any(isinstance(act, Hedge) for act in mail.answers)
    is_plain = all(one.is_plain and not one.items.names_any and one in mail.acts for one in undos)
    then, changes = _in_place_of(mail, matter)
    asked = UndoAsked(mail.origin, is_plain and not is_hedged, then)
    return mail.told(Intent.UNDO, reason, matter, asked, [*undos, *changes])


def second_thoughts(mail: FixMail, matter: Matter, offer: Offer) -> Decision | None:
    """Another donor for a change that was made, or made and undone."""
    if offer.undoing is not None:
        undone = mail.letter.view.matter_with(offer.undoing.token)
        request, changes = _in_place_of(mail, undone) if undone else (None, [])
        return revise(mail, undone, request, request, changes) if undone and request else None
    request, changes = _in_place_of(mail, matter)
    if request is None or any(one.is_further or (one.total and one.takers) for one in changes):
        return None
    reason = "It wants a change that was made to be made otherwise."
    asked = UndoAsked(mail.origin, is_certain=False, then=request)
    return mail.told(Intent.UNDO, reason, matter, asked, changes)


def _in_place_of(mail: FixMail, done: Matter) -> tuple[Request | None, list[Transfer]]:
    """The request behind a change, as "take it from Hobbies instead" would have had it."""
    if not (isinstance(done.state, Applied) and done.state.offer.undoing is None):
        return None, []
    offer = done.state.offer
    changes = [one for one in mail.transfers if not amending.stands_alone(one, offer.request)]
    plans = [chosen(offer, done.state.approval)]
    request = amending.revised(offer.request, plans, changes[0]) if changes else None
    return request, changes[:1] if request else []
