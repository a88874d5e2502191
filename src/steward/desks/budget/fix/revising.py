"""Decides whether a mail answers our question about a request, or changes an offer."""

from collections.abc import Sequence
from dataclasses import replace

from steward.core.desk import Decision
from steward.core.matters import Matter
from steward.core.reading import Act
from steward.desks.budget.acts import Agree, Transfer
from steward.desks.budget.fix import amending
from steward.desks.budget.fix.fix_mail import FixMail, intent_of
from steward.desks.budget.fix.states import Offer, Revised
from steward.desks.budget.requests import Request, Want


def answer_to_a_question(mail: FixMail, matter: Matter, earlier: Request) -> Decision | None:
    answers = [one for one in mail.transfers if one.want is not Want.FIX or not one.takers]
    for act in mail.answers:
        if isinstance(act, Agree) and (act.repeats or act.option is not None):
            answers.append(
                act.repeats or Transfer(span=act.span, want=Want.MOVE, option=act.option)
            )
    is_agreed = any(isinstance(act, Agree) and act.is_plain for act in mail.answers)
    if is_agreed and earlier.is_a_guess and not answers:
        return revise(mail, matter, earlier, earlier, ())
    if (
        not answers
        and is_agreed
        and earlier.want is Want.FIX
        and earlier.primary
        and not earlier.doubts
    ):
        more = replace(earlier, want=Want.MOVE, target=earlier.primary, is_vague=False)
        return revise(mail, matter, earlier, more, ())
    if not answers or (answers[0].givers and answers[0].takers and answers[0].total):
        return None
    request = amending.answered(earlier, answers[0])
    return revise(mail, matter, earlier, request, answers[:1]) if request else None


def revision_of(
    mail: FixMail, matter: Matter, offer: Offer, option: int | None = None
) -> Decision | None:
    agreements = [act for act in mail.answers if isinstance(act, Agree)]
    option = next((act.option for act in agreements if act.option is not None), option)
    is_agreed = any(act.is_plain for act in agreements)
    own = [
        one
        for one in mail.transfers
        if (
            mail.bears_on(one, offer) and one.want is Want.MOVE
            if is_agreed
            else not amending.stands_alone(one, offer.request)
        )
    ]
    request = offer.request
    for change in (*own, *(act.repeats for act in agreements if act.repeats)):
        change = replace(change, option=option if change.option is None else change.option)
        request = (
            change.want is not Want.FIX and amending.revised(request, offer.plans, change)
        ) or request
    if request == offer.request and not (mail.modifiers and not agreements and not mail.transfers):
        return None
    return revise(mail, matter, offer.request, request, own)


def revise(
    mail: FixMail, matter: Matter, earlier: Request, request: Request, taken: Sequence[Act]
) -> Decision:
    is_a_guess = any(isinstance(act, Transfer) and act.is_a_guess for act in taken)
    request = replace(
        request, modifiers=mail.modifiers.over(earlier.modifiers), is_a_guess=is_a_guess
    )
    event = Revised(mail.origin, request)
    told = mail.told(
        intent_of(request), "It follows up the request in its thread.", matter, event, taken
    )
    return replace(told, scope=request.scope, primary=request.primary)
