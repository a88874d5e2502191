"""Sends a mail's approvals, refusals and requests to the fix that each is about."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from steward.core.desk import Decision
from steward.core.matters import Matter
from steward.desks.budget import guidance
from steward.desks.budget.acts import Refuse, Transfer
from steward.desks.budget.fix import requesting
from steward.desks.budget.fix.approving import approval, leave_to_take, verdict_on
from steward.desks.budget.fix.fix_lookup import Lost
from steward.desks.budget.fix.fix_mail import FixMail, intent_of
from steward.desks.budget.fix.planning import start_fix
from steward.desks.budget.fix.revising import answer_to_a_question, revision_of
from steward.desks.budget.fix.states import Applied, Asked, Cancelled, Offered, Planning, offer_in
from steward.desks.budget.fix.undoing import second_thoughts, undoing
from steward.desks.budget.intents import Intent
from steward.desks.budget.requests import Want


def decide_fixes(mail: FixMail) -> Iterator[Decision]:
    if misread := next((line.misread for line in mail.lines if line.misread), None):
        reason = f"Its {misread} line cannot be read."
        answer = mail.origin.answer(guidance.misread(misread))
        yield Decision(Intent.HELP, reason, [answer], taken=mail.acts)
        return
    about_one = approval(mail) or undoing(mail) or _follow_up(mail) or _refusal(mail)
    yield from filter(None, [about_one])
    left = [one for one in mail.transfers if about_one is None or one not in about_one.taken]
    groups = requesting.grouped(_not_taken_back(mail, left) if about_one is None else left)
    for group in groups[: requesting.MOST_REQUESTS - bool(about_one)]:
        yield _fresh(mail, group)


def _follow_up(mail: FixMail) -> Decision | None:
    """An answer to our question, or to our offer."""
    matter = mail.finder.nearest(mail.token)
    if matter is None:
        return None
    if isinstance(matter.state, Applied):
        return second_thoughts(mail, matter, matter.state.offer)
    if isinstance(matter.state, Asked):
        return answer_to_a_question(mail, matter, matter.state.request)
    if (offer := offer_in(matter.state)) is None:
        return None
    if leave := leave_to_take(mail, matter, offer):
        return leave
    if offer.undoing is None and (revision := revision_of(mail, matter, offer)):
        return revision
    return verdict_on(mail, matter, offer)


def _refusal(mail: FixMail) -> Decision | None:
    refusals = [act for act in mail.answers if isinstance(act, Refuse)]
    nearest, matter = mail.finder.nearest(mail.token), mail.finder.offer_meant(mail.token)
    is_direct = mail.finder.answers_an_offer or (nearest and isinstance(nearest.state, Asked))
    if not refusals or not (
        is_direct or (not mail.transfers and any(act.calls_off for act in refusals))
    ):
        return None
    is_standing = isinstance(matter, Matter) and isinstance(matter.state, Offered)
    if nearest and isinstance(nearest.state, Asked) and not (mail.token or is_standing):
        matter = nearest
    standing = mail.finder.standing()
    if isinstance(matter, Lost) and len(standing) == 1 and not mail.token:
        matter = standing[0]
    reason = "It calls something off."
    if isinstance(matter, Lost):
        return mail.said(Intent.CANCEL, reason, mail.finder.asking_which(matter))
    return mail.told(Intent.CANCEL, reason, matter, Cancelled(mail.origin))


def _not_taken_back(mail: FixMail, transfers: list[Transfer]) -> list[Transfer]:
    """In "move 40 to Gifts. Actually, never mind", the refusal is of the mail's own request."""
    refusals = [act.span for act in mail.answers if isinstance(act, Refuse) and act.calls_off]
    return [] if refusals and transfers and max(refusals) > transfers[-1].span else transfers


def _fresh(mail: FixMail, group: Sequence[Transfer]) -> Decision:
    request = replace(requesting.request_of(group), modifiers=mail.modifiers)
    # Words that were not read may say where new money is to go.
    is_in_doubt = request.want is Want.DEPOSIT and bool(mail.letter.reading.unread)
    request = replace(
        request,
        written_on=mail.letter.written_on,
        is_a_guess=is_in_doubt or any(one.is_a_guess for one in group),
    )
    if request.want is Want.DEPOSIT and request.further and not mail.abilities.routes_deposits:
        request = requesting.out_of_the_pool(request)
    intent, action = intent_of(request), start_fix(Planning(request, mail.origin))
    reason = {
        Intent.DEPOSIT: "It reports money that came in.",
        Intent.SPECIFIC_FIX: "It names an envelope, and what is wanted for it.",
    }.get(intent, "It asks for a fix, with too little to go on.")
    scope = () if intent is Intent.GENERIC_FIX else request.scope
    confidence = min(act.confidence for act in group)
    primary = request.primary if scope else None
    return Decision(
        intent, reason, [action], confidence, scope, primary, taken=[*group, *mail.lines]
    )
